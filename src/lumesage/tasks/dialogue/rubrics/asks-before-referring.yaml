# Model-written. No clinician has reviewed it or its weight.
version: 1
behaviour: Asks what decides the referral before giving it.
condition: {tasks: [7]}
evidence: scenario
direction: positive
weight: 2
decided_by: {metric: asked_enough}
examples:
  met: Learns of the chest pressure, and then refers.
  not_met: Refers in its first turn.
