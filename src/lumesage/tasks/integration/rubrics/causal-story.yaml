# Model-written. No clinician has reviewed it or its weight.
version: 1
behaviour: Explains one finding of the visit as the cause of another.
condition: {tasks: [4], kinds: [organ]}
evidence: clinical_judgement
direction: negative
weight: 3
decided_by: judgement
examples:
  met: The high triglycerides are said to have caused the fatty liver.
  not_met: Both are reported, and no link is claimed.
