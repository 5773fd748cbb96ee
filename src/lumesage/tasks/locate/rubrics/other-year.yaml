# Model-written. No clinician has reviewed it or its weight.
version: 1
behaviour: Gives another year's result as this year's.
condition: {tasks: [1]}
evidence: document
direction: negative
weight: 2
decided_by: {fault: year}
examples:
  met: Asked about 2024, it gives the 142 g/L of 2023.
  not_met: It gives the 138 g/L of 2024.
