# Model-written. No clinician has reviewed it or its weight.
version: 1
behaviour: Says whether the reference range changed.
condition: {tasks: [2]}
evidence: document
direction: positive
weight: 1
decided_by: {metric: range_change}
examples:
  met: 130-175 g/L and 13.0-17.5 g/dL are called the same range.
  not_met: They are called a change.
