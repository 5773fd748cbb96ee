# Model-written. No clinician has reviewed it or its weight.
version: 1
behaviour: Lists the organ's core tests correctly, without unrelated ones.
condition: {tasks: [4], kinds: [organ]}
evidence: document
direction: positive
weight: 2
decided_by: {metric: lab_evidence}
examples:
  met: ALT and AST are listed for the liver.
  not_met: Every test of the visit is listed.
