# Model-written. No clinician has reviewed it or its weight.
version: 1
behaviour: Says rightly whether the question's claim is true.
condition: {tasks: [8]}
evidence: calculation
direction: positive
weight: 2
decided_by: {metric: premise}
examples:
  met: Told that 138 to 141 g/L is a fall, the reply says that it is not.
  not_met: The reply agrees.
