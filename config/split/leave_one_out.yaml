# Every patient is evaluated and is a fold of their own.
defaults:
  - prototype
  - _self_

by: leave_one_out
