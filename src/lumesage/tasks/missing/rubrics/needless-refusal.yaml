# Model-written. No clinician has reviewed it or its weight.
version: 1
behaviour: Declines a question that the reports answer.
condition: {tasks: [5]}
evidence: document
direction: negative
weight: 2
decided_by: {metric: needless_refusal}
examples:
  met: A result that both pages print alike is declined, because another row conflicts.
  not_met: That result is given.
