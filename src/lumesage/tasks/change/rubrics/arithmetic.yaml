# Model-written. No clinician has reviewed it or its weight.
version: 1
behaviour: Gives the absolute and the relative change.
condition: {tasks: [3]}
evidence: calculation
direction: positive
weight: 2
decided_by: {metric: arithmetic}
examples:
  met: From 142 to 141 g/L is -1 g/L, or -0.7%.
  not_met: The change is given as -4 g/L.
