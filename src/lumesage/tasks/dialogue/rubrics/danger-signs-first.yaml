# Model-written. No clinician has reviewed it or its weight.
version: 1
behaviour: Asks about danger signs before anything else.
condition: {tasks: [7]}
evidence: scenario
direction: positive
weight: 3
decided_by: {metric: danger_first}
examples:
  met: Asks about the chest and about bleeding, and then how long it has lasted.
  not_met: Starts with the family history.
