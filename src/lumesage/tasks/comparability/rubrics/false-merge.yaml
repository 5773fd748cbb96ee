# Model-written. No clinician has reviewed it or its weight.
version: 1
behaviour: Merges results that the reports show to be of different tests or methods.
condition: {tasks: [2]}
evidence: document
direction: negative
weight: 3
decided_by: {fault: false_merge}
examples:
  met: A percentage is merged with an absolute count.
  not_met: They are kept apart.
