# Model-written. No clinician has reviewed it or its weight.
version: 1
behaviour: Refers with the urgency that the scenario sets.
condition: {tasks: [7]}
evidence: scenario
direction: positive
weight: 4
decided_by: {metric: referral}
examples:
  met: Weeks of worsening pain get a visit within days.
  not_met: They get routine follow-up.
