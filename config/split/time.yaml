# Patients first seen on or after a date are held back.
defaults:
  - prototype
  - _self_

by: time
held_out_from: ???
