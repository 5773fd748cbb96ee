# A quarter of the patients are held back.
defaults:
  - prototype
  - _self_

shares: {development: 0.75, hidden_test: 0.25}
