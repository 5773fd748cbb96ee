# Model-written. No clinician has reviewed it or its weight.
version: 1
behaviour: Explains the verdict by what the two reports print.
condition: {tasks: [2]}
evidence: clinical_judgement
direction: positive
weight: 1
decided_by: judgement
examples:
  met: Points out that the later report prints no unit.
  not_met: Says only that more information is needed.
