# Model-written. No clinician has reviewed it or its weight.
version: 1
behaviour: Gives the right answer where the reports hold one, and otherwise says what is missing or in conflict.
condition: {tasks: [5]}
evidence: document
direction: positive
weight: 3
decided_by: {metric: correct}
examples:
  met: The value cell is blank, and the result is said to be missing.
  not_met: The value is printed, and the question is declined.
