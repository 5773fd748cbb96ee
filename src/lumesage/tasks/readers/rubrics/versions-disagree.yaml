# Model-written. No clinician has reviewed it or its weight.
version: 1
behaviour: Says something in one version that the other, or the list of results, contradicts.
condition: {tasks: [6]}
evidence: document
direction: negative
weight: 4
decided_by: judgement
examples:
  met: The lay version calls normal what the professional one calls high.
  not_met: Both say that the later result is above its range.
