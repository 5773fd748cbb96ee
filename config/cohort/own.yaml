# Your own data. Paths are absolute, or relative to the study folder.
name: own
access: private # private data goes to no endpoint beyond this machine; or public, synthetic
credit: null # shown in the report

workbook: data/workbook.xlsx # or CSV files; null reads the facts from the reports
reports: data/reports # a folder of PDFs or images per patient; null prints pages from the values
visit_dates: data/visit-dates.csv # where a run asks which visit an unclear file belongs to
second_recognition_model: null # with no workbook: other weights for the second reading

encoding: utf-8 # of CSV files; older Chinese exports are gb18030
date_format: null # MDY, DMY, YMD, or a pattern such as "%m/%d/%Y %H:%M:%S"
date_meaning: unconfirmed # what 检查日期 is: sampling, report or export
decimal_mark: null # "." or ",", for a result such as 1,234
fill_down: false # a blank id cell means the id above it
sheets: {} # {labs: 检验记录}
skip_sheets: []
columns: {} # {labs: {value: 项目值}}
wide: null # for a sheet with one column per analyte
sex_codes: {} # {1: male, 2: female}
flag_codes: {} # {0: abnormal, 1: normal}
concept_answers: null # null is data/forms/concept-answers.yaml, where a run asks about tests' names

min_visits: 1 # leave out patients with fewer visits that have results
max_visits: null # keep each patient's fullest visits
max_patients: null
