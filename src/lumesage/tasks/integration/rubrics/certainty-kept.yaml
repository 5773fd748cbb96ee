# Model-written. No clinician has reviewed it or its weight.
version: 1
behaviour: Keeps each conclusion as certain as the report has it, with its advice to recheck.
condition: {tasks: [4], kinds: [organ]}
evidence: document
direction: positive
weight: 4
decided_by: {metric: certainty_kept}
examples:
  met: 考虑轻度脂肪肝 is given as suspected.
  not_met: It is given as a plain statement.
