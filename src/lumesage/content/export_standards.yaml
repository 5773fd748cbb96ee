# The headers of standard exports with one result a row. A set is tried only if headers.yaml finds
# no name or no value, and fits if the sheet has its patient_id, name and value. Whole sets keep an
# original result apart from a standardised unit. Of several headers, the first one present is used.
version: 1

standards:
  CDISC SDTM, original results:
    patient_id: [USUBJID, SUBJID]
    visit_id: [VISITNUM]
    sampled_at: [LBDTC]
    panel: [LBCAT]
    name: [LBTEST, LBTESTCD]
    value: [LBORRES]
    unit: [LBORRESU]
    range_low: [LBORNRLO]
    range_high: [LBORNRHI]
    flag: [LBNRIND]
    specimen: [LBSPEC]
    method: [LBMETHOD]
    status: [LBSTAT]
  CDISC SDTM, standardised results:
    patient_id: [USUBJID, SUBJID]
    visit_id: [VISITNUM]
    sampled_at: [LBDTC]
    panel: [LBCAT]
    name: [LBTEST, LBTESTCD]
    value: [LBSTRESC, LBSTRESN]
    unit: [LBSTRESU]
    range_low: [LBSTNRLO]
    range_high: [LBSTNRHI]
    flag: [LBNRIND]
    specimen: [LBSPEC]
    method: [LBMETHOD]
    status: [LBSTAT]
  Synthea observations:
    patient_id: [PATIENT]
    name: [DESCRIPTION]
    value: [VALUE]
    unit: [UNITS]
  MIMIC labevents:
    patient_id: [subject_id]
    sampled_at: [charttime]
    reported_at: [storetime]
    name: [label, itemid]
    value: [value, valuenum]
    unit: [valueuom]
    range_low: [ref_range_lower]
    range_high: [ref_range_upper]
    specimen: [fluid]
  OMOP measurement:
    patient_id: [person_id]
    date: [measurement_date, measurement_datetime]
    name: [measurement_concept_name, concept_name, measurement_source_value, measurement_concept_id]
    value: [value_as_number]
    # Read where the value is empty, as it is for a result in words.
    text_value: [value_source_value]
    comparator: [operator_concept_id]
    unit: [unit_source_value]

# What the codes in a comparator column put before the value.
comparators: {"4171756": "<", "4171754": "<=", "4172704": ">", "4172755": ">=", "4172703": "", "0": ""}
