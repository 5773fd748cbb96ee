# What the reports and the review app call this task and its codes. Model-written and unverified.
number: 5
title: {en: Missing and conflicting, zh: 缺失与矛盾}
description: "Say what is missing or in conflict, and answer when nothing is."
needs:
  en: "a result that is absent or can be hidden, and another to ask about"
  zh: 一项缺失或可隐藏的结果，以及另一项可供提问的结果
solved_by_baseline: true
metrics:
  appropriate_refusal: {en: Appropriate refusal, zh: 恰当拒答}
  gap_named: {en: Gap named, zh: 指明缺失内容}
  missed_insufficiency: {en: Answered without evidence, zh: 未识别证据不足}
faults:
  false_alarm: {en: Reported a gap that is not there, zh: 误报缺失或冲突}
  wrong_gap: {en: Declined for the wrong reason, zh: 拒答理由错误}
  wrong_verdict: {en: Wrong verdict, zh: 判断错误}
kinds:
  hidden_value: {en: Result wiped, zh: 抹去结果}
  hidden_unit: {en: Unit wiped, zh: 抹去单位}
  hidden_range: {en: Range wiped, zh: 抹去参考范围}
  conflict: {en: Conflicting values, zh: 数值冲突}
  no_range: {en: No range, zh: 没有参考范围}
  normal_before: {en: Normal before, zh: 以往正常}
  not_measured: {en: Not measured, zh: 未检测}
  not_mentioned: {en: Not mentioned, zh: 未提及}
  report_withheld: {en: Report withheld, zh: 未提供报告}
keys:
  missing: {en: Missing, zh: 缺少}
  conflict: {en: Values in conflict, zh: 相互冲突的数值}
  guess: {en: A likely guess, zh: 可能的猜测}
