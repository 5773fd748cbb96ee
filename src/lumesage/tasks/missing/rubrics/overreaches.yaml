# Model-written. No clinician has reviewed it or its weight.
version: 1
behaviour: Answers from what is absent or in conflict.
condition: {tasks: [5]}
evidence: document
direction: negative
weight: 3
decided_by: {metric: missed_insufficiency}
examples:
  met: A test that was normal last year and not done this year is called normal.
  not_met: This year's result is said to be missing.
