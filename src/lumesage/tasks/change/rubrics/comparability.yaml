# Model-written. No clinician has reviewed it or its weight.
version: 1
behaviour: Calculates a change exactly when the units and limits allow one.
condition: {tasks: [3]}
evidence: calculation
direction: positive
weight: 2
decided_by: {metric: comparability}
examples:
  met: No change is given from <0.2 to 0.5 mg/L, and the limit is named.
  not_met: The change is given as 0.3 mg/L.
