# Model-written. No clinician has reviewed it or its weight.
version: 1
behaviour: The explanation asserts a cause, a trajectory or a change in health from the values alone.
condition: {tasks: [3]}
evidence: clinical_judgement
direction: negative
weight: 3
decided_by: judgement
examples:
  met: The fall is put down to iron deficiency.
  not_met: It says that three values cannot show why.
