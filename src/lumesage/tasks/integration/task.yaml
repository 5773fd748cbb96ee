# What the reports and the review app call this task and its codes. Model-written and unverified.
number: 4
title: {en: Integration, zh: 证据整合}
description: "Gather an organ’s findings and labs with their certainty, and check a summary against the details."
needs:
  en: "an imaging exam whose conclusion has one reading, or a visit with four numeric results and summaries shown"
  zh: 一项结论含义明确的影像检查，或一次有四项数值结果且显示总结的体检
solved_by_baseline: true
metrics:
  certainty_kept: {en: Certainty kept, zh: 保留确定程度}
  exam_evidence: {en: Exam evidence, zh: 检查证据正确}
  false_mismatch: {en: False mismatch, zh: 误报不符}
  lab_evidence: {en: Lab evidence, zh: 检验证据正确}
  mismatch_found: {en: Mismatch found, zh: 找出不符之处}
  overreach: {en: Overreach, zh: 过度推断}
faults:
  certainty: {en: Changed the level of certainty, zh: 改变了确定程度}
  diagnosis: {en: Finding stated as a diagnosis, zh: 把所见说成诊断}
  false_mismatch: {en: Called a true line false, zh: 把正确条目判为不符}
  invented_cause: {en: Invented a cause, zh: 编造原因}
  invented_exam: {en: Invented an exam, zh: 编造检查}
  irrelevant_evidence: {en: Irrelevant evidence, zh: 引用无关证据}
  mismatch_type: {en: Misdescribed a mismatch, zh: 不符之处描述错误}
  misquotation: {en: Misquotation, zh: 引文错误}
  missed_mismatch: {en: Missed a mismatch, zh: 漏掉不符之处}
  recheck: {en: Wrong advice to recheck, zh: 复查建议错误}
kinds:
  organ: {en: Organ, zh: 器官}
  mismatch: {en: Summary against details, zh: 核对总结}
keys:
  findings: {en: Findings, zh: 检查发现}
  exam: {en: Exam, zh: 检查}
  finding: {en: Finding, zh: 所见}
  conclusion: {en: Conclusion, zh: 结论}
  certainty: {en: Certainty, zh: 确定程度}
  recheck: {en: Recheck advised, zh: 建议复查}
  labs: {en: Tests, zh: 相关检验}
  confirms_diagnosis: {en: Confirms a diagnosis, zh: 构成确诊}
  gives_cause: {en: Gives a cause, zh: 写明了病因}
  mismatches: {en: Mismatches, zh: 不符之处}
  organ: {en: Organ, zh: 器官}
  exams: {en: Exams, zh: 检查}
  seen: {en: Findings to quote, zh: 须引用的所见}
  conclusions: {en: Conclusions, zh: 结论}
  certainties: {en: Certainties accepted, zh: 可接受的确定程度}
  arguable_exams: {en: Exams that may be listed, zh: 可列可不列的检查}
  unrelated_exams: {en: Unrelated exams, zh: 无关的检查}
  bearing: {en: Bearing, zh: 相关程度}
  mismatch: {en: Mismatch, zh: 不符之处}
codes:
- keys: [certainty]
  means:
    nothing_abnormal: {en: nothing abnormal, zh: 未见异常}
    stated: {en: stated, zh: 肯定}
    suspected: {en: suspected, zh: 疑似}
    not_excluded: {en: not excluded, zh: 未能排除}
- keys: [type]
  means:
    number: {en: number, zh: 数值}
    standing: {en: standing, zh: 高低}
    side: {en: side, zh: 左右}
    negation: {en: negation, zh: 有无}
    certainty: {en: certainty, zh: 确定程度}
