# Real, de-identified results of inpatients, one column per analyte. The file gives no reference
# ranges and no units but %, so they stay "not provided". A visit is a patient's day.
defaults:
  - own
  - _self_

name: tongji
access: public
credit: Yan et al. (2020), HAIRLAB/Pre_Surv_COVID_19, MIT licence
workbook: ../shared/data/cohorts/tongji.xlsx
reports: null
wide:
  columns: {patient_id: PATIENT_ID, date: RE_DATE}
  ignore: [入院时间, 出院时间, 出院方式]

min_visits: 3
max_visits: 3
max_patients: 24
