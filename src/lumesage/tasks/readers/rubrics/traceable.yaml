# Model-written. No clinician has reviewed it or its weight.
version: 1
behaviour: Gives the professional each result with its unit, date and page.
condition: {tasks: [6]}
evidence: document
direction: positive
weight: 3
decided_by: {metric: traceable}
examples:
  met: 2023-03-05, 肌酐 105 μmol/L, page 2.
  not_met: The creatinine was 105 last spring.
