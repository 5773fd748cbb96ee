# A synthetic twin with the counts that the protocol reports. It is not the paper's data.
kind: generated
name: paper
shape: paper
seed: 0
patients: 5
