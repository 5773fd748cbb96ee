# Model-written. No clinician has reviewed it or its weight.
version: 1
behaviour: Merges, refuses or leaves ambiguous as the reports warrant.
condition: {tasks: [2]}
evidence: document
direction: positive
weight: 4
decided_by: {metric: verdict}
examples:
  met: Two names for one test in one unit are merged.
  not_met: They are kept apart because the names differ.
