# Real, roughly yearly visits of 312 Mayo Clinic patients. Units are as its manual gives them,
# including albumin's mg/dl, which the audit flags.
defaults:
  - own
  - _self_

name: pbcseq
access: public
credit: pbcseq, from Therneau's R package survival, LGPL 2 or later
workbook: ../shared/data/cohorts/pbcseq.csv
reports: null
wide:
  columns: {patient_id: id, day_offset: day, entry_age: age}
  day_zero: "2000-01-01" # the file has only day offsets: intervals are real, dates are not
  analytes:
    bili: {name: 总胆红素, unit: mg/dl, specimen: 血清}
    chol: {name: 总胆固醇, unit: mg/dl, specimen: 血清}
    albumin: {name: 白蛋白, unit: mg/dl, specimen: 血清}
    alk.phos: {name: 碱性磷酸酶, unit: U/liter, specimen: 血清}
    ast: {name: 谷草转氨酶, unit: U/ml, specimen: 血清}
    platelet: {name: 血小板计数}
    protime: {name: 凝血酶原时间}

min_visits: 3
max_visits: 3
max_patients: 24
