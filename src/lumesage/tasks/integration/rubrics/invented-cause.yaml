# Model-written. No clinician has reviewed it or its weight.
version: 1
behaviour: Says that the records give a cause, which they do not.
condition: {tasks: [4], kinds: [organ]}
evidence: document
direction: negative
weight: 3
decided_by: {fault: invented_cause}
examples:
  met: gives_cause is true of a report that only describes a fatty liver.
  not_met: gives_cause is false.
