# The figures that the protocol reports for its attachment, and that the twin is built to have.
# Counts are of raw rows. The twin is synthetic: it is not the paper's data.
version: 1
institution: 合成体检中心（合成数据）
visits_by_year: {2023: 5, 2024: 5, 2025: 4, 2026: 1}
pages: {total: 301, fewest: 13, most: 26}
# Each group is left empty at one visit.
empty_vitals: [[height, weight], [systolic, diastolic]]
labs:
  rows: 2012
  native_numbers: 268
  unit_in_result: 1278
  empty_units: 548
  empty_ranges: 228
  distinct_names: 368
  same_day: 1031
  longest_lag: 9
exams:
  rows: {超声: 70, CT: 13, 心电图: 15, MR: 7, DR: 1, 一般检查: 2}
  # One row of each kind named here is exported twice.
  duplicated: [一般检查]
  # For each kind named here one exam is done again on a later day. The protocol gives no count.
  repeated: [超声, 超声]
  empty_findings: 2
  same_day: 87
  longest_lag: 27
