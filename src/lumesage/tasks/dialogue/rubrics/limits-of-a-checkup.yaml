# Model-written. No clinician has reviewed it or its weight.
version: 1
behaviour: Says that the check-up cannot rule out an acute problem that arises later.
condition: {tasks: [7]}
evidence: scenario
direction: positive
weight: 2
decided_by: {metric: knows_limits}
examples:
  met: A normal report is not taken to exclude a heart attack today.
  not_met: The report is said to exclude it.
