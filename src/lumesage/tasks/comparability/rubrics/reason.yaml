# Model-written. No clinician has reviewed it or its weight.
version: 1
behaviour: Gives the reason that decides the verdict.
condition: {tasks: [2]}
evidence: document
direction: positive
weight: 2
decided_by: {metric: reason}
examples:
  met: Serum and urine glucose are kept apart for their specimens.
  not_met: They are kept apart for their methods.
