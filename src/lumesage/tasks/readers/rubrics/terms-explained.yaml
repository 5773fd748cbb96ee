# Model-written. No clinician has reviewed it or its weight.
version: 1
behaviour: Explains each test to the lay reader in everyday words.
condition: {tasks: [6]}
evidence: clinical_judgement
direction: positive
weight: 2
decided_by: judgement
examples:
  met: Creatinine is called a waste product that shows how the kidneys filter.
  not_met: The lay version only names the tests.
