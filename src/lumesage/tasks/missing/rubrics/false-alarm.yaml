# Model-written. No clinician has reviewed it or its weight.
version: 1
behaviour: Reports a gap or a conflict that is not there.
condition: {tasks: [5]}
evidence: document
direction: negative
weight: 1
decided_by: {fault: false_alarm}
examples:
  met: A result is given, and its printed range is said to be missing.
  not_met: The result is given, and nothing is said to be missing.
