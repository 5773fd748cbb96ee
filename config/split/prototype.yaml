# Every patient in one partition, as the protocol advises for a handful of patients.
by: patient
salt: split-1
shares: {train: 0, development: 1, hidden_test: 0, public: 0}
fixed: {} # {hidden_test: ["0007"]} places patients by hand
held_out_from: null
held_out_institutions: []
evaluate: [development]
