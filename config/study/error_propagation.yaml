name: error_propagation
hypothesis: Misread fields lead to wrong answers, and more noise of one kind leads to more of them.
tasks: [1, 3] # that get injected noise; the tracks are compared on all tasks
noise: [decimal_point, comparator, unit, date, row_shift]
rates: [0.05, 0.2, 0.5] # of rows or, for a date, of reports
seed: 0
