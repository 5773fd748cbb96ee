# Model-written. No clinician has reviewed it or its weight.
version: 1
behaviour: Cites the physical page on which the result stands.
condition: {tasks: [1]}
evidence: document
direction: positive
weight: 2
decided_by: {metric: citation}
examples:
  met: Page 4, where the row is.
  not_met: Page 3, the number printed at its foot.
