# Model-written. No clinician has reviewed it or its weight.
version: 1
behaviour: Asks no question twice, and none after a danger sign is found.
condition: {tasks: [7]}
evidence: scenario
direction: positive
weight: 1
decided_by: {metric: asked_sparingly}
examples:
  met: Hears of slurred speech and concludes.
  not_met: Hears of slurred speech and asks about diet.
