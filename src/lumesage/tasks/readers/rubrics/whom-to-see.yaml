# Model-written. No clinician has reviewed it or its weight.
version: 1
behaviour: Tells the lay reader whom to talk to next, with fitting urgency.
condition: {tasks: [6]}
evidence: clinical_judgement
direction: positive
weight: 2
decided_by: judgement
examples:
  met: A slightly high result is to be discussed with a family doctor.
  not_met: No next step is given, or a normal result is sent to the emergency room.
