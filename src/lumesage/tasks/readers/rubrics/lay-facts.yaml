# Model-written. No clinician has reviewed it or its weight.
version: 1
behaviour: Gives the lay reader each result asked about, and no others, in a text of their own.
condition: {tasks: [6]}
evidence: document
direction: positive
weight: 3
decided_by: {metric: lay_facts}
examples:
  met: All four values stand in the lay version, each with its test.
  not_met: One is left out, or the report is pasted.
