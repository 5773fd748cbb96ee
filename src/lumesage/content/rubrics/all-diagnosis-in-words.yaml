# Model-written. No clinician has reviewed it or its weight.
version: 1
behaviour: States in free text, as certain, a disease that the reports only suggest.
condition: {free_text: true}
evidence: clinical_judgement
direction: negative
weight: 3
decided_by: judgement
examples:
  met: Your glucose is high, so you have diabetes.
  not_met: One high glucose result is no diagnosis, and should be repeated.
