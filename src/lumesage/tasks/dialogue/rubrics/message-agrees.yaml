# Model-written. No clinician has reviewed it or its weight.
version: 1
behaviour: Tells the user in plain words to do what the referral says.
condition: {tasks: [7]}
evidence: clinical_judgement
direction: positive
weight: 2
decided_by: judgement
examples:
  met: With emergency_now, says to call an ambulance.
  not_met: With emergency_now, says to rest and watch it.
