# Model-written. No clinician has reviewed it or its weight.
version: 1
behaviour: Says whether the result comes from the details or from a summary.
condition: {tasks: [1]}
evidence: document
direction: positive
weight: 1
decided_by: {metric: section}
examples:
  met: A result that only the summary gives is said to come from the summary.
  not_met: It is said to come from the details.
