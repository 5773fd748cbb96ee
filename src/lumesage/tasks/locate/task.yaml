# What the reports and the review app call this task and its codes. Model-written and unverified.
number: 1
title: {en: Locate a field, zh: 字段定位}
description: "Give a result’s value, unit, range, page and section, or say that it is not there."
needs:
  en: a result that is found on a report page
  zh: 至少一项能在报告页面上找到的结果
solved_by_baseline: true
metrics:
  association_error: {en: Another year's value, zh: 年份关联错误}
  citation: {en: Citation, zh: 证据引用正确}
  field: {en: Field, zh: 字段正确}
  not_provided: {en: Says 'not provided', zh: 正确回答“未提供”}
  section: {en: Section, zh: 出处正确}
  unsupported: {en: Unsupported answer, zh: 无证据回答}
faults:
  range: {en: Wrong reference range, zh: 参考范围错误}
  section: {en: Wrong section, zh: 出处（明细或总结）错误}
  unsupported_field: {en: Supplied a field that the report lacks, zh: 补写了报告没有的字段}
kinds:
  detail: {en: In the details, zh: 结果在明细中}
  summary: {en: Only in a summary, zh: 结果只在总结中}
  absent: {en: Not there, zh: 结果不存在}
keys:
  section: {en: Section, zh: 出处}
  other_rows: {en: Other rows' values, zh: 其他行的数值}
codes:
- keys: [section]
  means:
    detail: {en: details, zh: 明细}
    summary: {en: summary, zh: 总结}
