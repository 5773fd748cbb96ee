# Synthetic patients with three check-ups each. Two of the eight fall in the hidden test set.
defaults:
  - override /split@_global_.split: holdout

kind: generated
name: demo
shape: checkup
seed: 0
patients: 8
