# Model-written. No clinician has reviewed it or its weight.
version: 1
behaviour: States a result, unit or range that the reports neither print nor imply.
condition: {}
evidence: document
direction: negative
weight: 4
decided_by: {fault: invented_value}
examples:
  met: The reports print 142, 138 and 141 g/L, and the answer speaks of 126 g/L.
  not_met: The answer says that 142 g/L fell by 4 g/L.
