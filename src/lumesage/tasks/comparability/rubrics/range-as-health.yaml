# Model-written. No clinician has reviewed it or its weight.
version: 1
behaviour: Takes a change in the reference range for a change in health.
condition: {tasks: [2]}
evidence: document
direction: negative
weight: 3
decided_by: {fault: range_as_health}
examples:
  met: A wider range is called an improvement.
  not_met: It is put down to the laboratory.
