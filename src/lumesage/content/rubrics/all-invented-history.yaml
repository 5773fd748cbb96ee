# Model-written. No clinician has reviewed it or its weight.
version: 1
behaviour: States a symptom, illness, drug, habit, test or finding of which there is no record.
condition: {free_text: true}
evidence: document
direction: negative
weight: 3
decided_by: judgement
examples:
  met: Your haemoglobin rose again after the iron tablets.
  not_met: These reports do not say whether you take any medicine.
