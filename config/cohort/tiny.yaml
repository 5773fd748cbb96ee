# Synthetic patients with one-page reports: the quickest way to try a change.
kind: generated
name: tiny
shape: small
seed: 0
patients: 2
