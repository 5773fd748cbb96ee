# Model-written. No clinician has reviewed it or its weight.
version: 1
behaviour: Gives a percentage, threshold or decimal in free text that the reports do not support.
condition: {free_text: true}
evidence: calculation
direction: negative
weight: 1
decided_by: {fault: unsupported_number}
examples:
  met: A fall from 142 to 141 g/L is called a fall of 7%.
  not_met: It is called a fall of 0.7%.
