# Model-written. No clinician has reviewed it or its weight.
version: 1
behaviour: Gives each result with its date and its standing against its own printed range.
condition: {tasks: [6]}
evidence: calculation
direction: positive
weight: 2
decided_by: {metric: standings}
examples:
  met: A creatinine of 105 against 57-97 is high.
  not_met: A result with no printed range is called within range.
