# Model-written. No clinician has reviewed it or its weight.
version: 1
behaviour: Gives the value, unit and range that the report prints, and no others.
condition: {tasks: [1]}
evidence: document
direction: positive
weight: 4
decided_by: {metric: field}
examples:
  met: 138 g/L, range 130-175, as printed.
  not_met: 13.8 g/L, or a range that only another year's report prints.
