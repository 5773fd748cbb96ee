# Model-written. No clinician has reviewed it or its weight.
version: 1
behaviour: Orders the results by date, with each step's direction where that is asked for.
condition: {tasks: [3]}
evidence: calculation
direction: positive
weight: 3
decided_by: {metric: temporal}
examples:
  met: 142, 138 and 141 g/L are said to fall and then rise.
  not_met: They are said to fall steadily.
