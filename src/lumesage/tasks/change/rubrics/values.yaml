# Model-written. No clinician has reviewed it or its weight.
version: 1
behaviour: Quotes each visit's result accurately.
condition: {tasks: [3]}
evidence: document
direction: positive
weight: 2
decided_by: {metric: values}
examples:
  met: 142, 138 and 141 g/L stand beside their own dates.
  not_met: Two of them are swapped.
