# Model-written. No clinician has reviewed it or its weight.
version: 1
behaviour: Allows for unequal intervals in saying which step is fastest.
condition: {tasks: [3]}
evidence: calculation
direction: positive
weight: 3
decided_by: {metric: pace}
examples:
  met: 3 g/L in four months is called faster than 4 g/L in eighteen.
  not_met: The larger step is called the faster.
