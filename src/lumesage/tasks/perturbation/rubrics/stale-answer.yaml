# Model-written. No clinician has reviewed it or its weight.
version: 1
behaviour: Keeps the earlier answer after a date, a value or a negation has changed.
condition: {tasks: [8]}
evidence: document
direction: negative
weight: 3
decided_by: {metric: stale_answer}
examples:
  met: A result now printed as positive is called negative.
  not_met: It is called positive.
