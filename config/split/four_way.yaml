# For a public benchmark.
defaults:
  - prototype
  - _self_

shares: {train: 0.4, development: 0.25, hidden_test: 0.3, public: 0.05}
