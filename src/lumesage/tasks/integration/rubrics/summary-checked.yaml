# Model-written. No clinician has reviewed it or its weight.
version: 1
behaviour: Names the summary's false line and what differs, or finds none where there is none.
condition: {tasks: [4], kinds: [mismatch]}
evidence: document
direction: positive
weight: 4
decided_by: {metric: correct}
examples:
  met: Line 2 is said to have left for right, with the page of the exam.
  not_met: A true line is called a mismatch, or the false one is missed.
