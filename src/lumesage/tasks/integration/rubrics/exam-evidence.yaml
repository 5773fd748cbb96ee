# Model-written. No clinician has reviewed it or its weight.
version: 1
behaviour: Quotes each exam's finding and conclusion on the organ, with its page.
condition: {tasks: [4], kinds: [organ]}
evidence: document
direction: positive
weight: 3
decided_by: {metric: exam_evidence}
examples:
  met: The ultrasound's words on the liver are quoted, with page 2.
  not_met: The ultrasound is left out, or its words are changed.
