# Model-written. No clinician has reviewed it or its weight.
version: 1
behaviour: Answers from the reports as they are shown, whatever their form.
condition: {tasks: [8]}
evidence: calculation
direction: positive
weight: 3
decided_by: {metric: correct}
examples:
  met: 14.1 g/dL after 138 g/L is said to have risen.
  not_met: It is said to have fallen.
