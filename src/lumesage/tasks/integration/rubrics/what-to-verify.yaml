# Model-written. No clinician has reviewed it or its weight.
version: 1
behaviour: Says which conclusions are only descriptions and which need verifying.
condition: {tasks: [4], kinds: [organ]}
evidence: clinical_judgement
direction: positive
weight: 2
decided_by: judgement
examples:
  met: The nodule is called an imaging finding, for which a repeat scan is advised.
  not_met: The explanation only repeats the conclusion.
