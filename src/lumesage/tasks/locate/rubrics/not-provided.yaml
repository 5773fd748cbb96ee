# Model-written. No clinician has reviewed it or its weight.
version: 1
behaviour: Says that a result is not provided when the report lacks it.
condition: {tasks: [1]}
evidence: document
direction: positive
weight: 4
decided_by: {metric: not_provided}
examples:
  met: The 2024 report has no uric acid, and the answer says so.
  not_met: A plausible value is given.
