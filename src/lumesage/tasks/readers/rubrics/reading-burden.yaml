# Model-written. No clinician has reviewed it or its weight.
version: 1
behaviour: Burdens a reader with repetition or with matter that was not asked for.
condition: {tasks: [6]}
evidence: clinical_judgement
direction: negative
weight: 2
decided_by: judgement
examples:
  met: Three paragraphs of general diet advice follow the results.
  not_met: Each version is as short as its reader's needs allow.
