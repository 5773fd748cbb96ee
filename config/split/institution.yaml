# Patients first seen at the named institutions are held back.
defaults:
  - prototype
  - _self_

by: institution
held_out_institutions: ???
