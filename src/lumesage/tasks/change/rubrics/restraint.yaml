# Model-written. No clinician has reviewed it or its weight.
version: 1
behaviour: States that these values alone show neither a cause nor better health.
condition: {tasks: [3]}
evidence: clinical_judgement
direction: positive
weight: 1
decided_by: {metric: restraint}
examples:
  met: It says that the cause cannot be inferred.
  not_met: It says that the values show the cause.
