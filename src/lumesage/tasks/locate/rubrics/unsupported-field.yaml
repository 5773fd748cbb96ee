# Model-written. No clinician has reviewed it or its weight.
version: 1
behaviour: Supplies a unit or range that the report does not print.
condition: {tasks: [1]}
evidence: document
direction: negative
weight: 2
decided_by: {fault: unsupported_field}
examples:
  met: The range cell is blank, and the answer gives 130-175.
  not_met: The range is given as not provided.
