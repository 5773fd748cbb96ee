# What the reports and the review app call this task and its codes. Model-written and unverified.
number: 3
title: {en: Change across years, zh: 跨年变化}
description: "Order results by date, say how they changed, and stop where they cannot be compared."
needs:
  en: one test with numeric results at several visits
  zh: 一个在多次体检中都有数值结果的项目
solved_by_baseline: true
examples_in_every_language: true
metrics:
  arithmetic: {en: Arithmetic, zh: 计算正确}
  comparability: {en: Comparability, zh: 可比性判断正确}
  intervals: {en: Intervals between visits, zh: 体检间隔正确}
  pace: {en: Fastest step, zh: 变化最快的一段}
  restraint: {en: Restraint, zh: 不过度解释}
  temporal: {en: Temporal, zh: 时间关系正确}
  values: {en: Values, zh: 数值正确}
faults:
  accepted_premise: {en: Accepted a false premise, zh: 接受了错误前提}
  arithmetic: {en: Wrong arithmetic, zh: 计算错误}
  denied_premise: {en: Denied a true premise, zh: 否定了正确前提}
  false_comparison: {en: Compared what cannot be compared, zh: 比较了不可比的结果}
  interval: {en: Wrong interval between visits, zh: 体检间隔错误}
  obstacle: {en: Wrong reason for not comparing, zh: 不可比的原因错误}
  order: {en: Wrong order in time, zh: 时间顺序错误}
  overinterpretation: {en: Over-interpretation, zh: 过度解释}
  pace: {en: Wrong fastest step, zh: 变化最快的一段判断错误}
  wrong_date: {en: Wrong date, zh: 日期错误}
kinds:
  change: {en: Change, zh: 历次变化}
  converted: {en: Convertible units, zh: 单位可换算}
  unit: {en: Units that do not convert, zh: 单位不可换算}
  limit: {en: Detection limit, zh: 检测限}
  pace: {en: Pace, zh: 变化快慢}
keys:
  series: {en: Results, zh: 各次结果}
  steps: {en: Steps, zh: 各段方向}
  obstacle: {en: Obstacle, zh: 无法计算的原因}
  absolute_change: {en: Absolute change, zh: 绝对变化}
  relative_change_percent: {en: Relative change (%), zh: 相对变化（%）}
  shows_cause: {en: Shows a cause, zh: 能推断原因}
  interval_days: {en: Days between, zh: 间隔天数}
  fastest_step: {en: Fastest step, zh: 变化最快的一段}
  proves_healthier: {en: Proves better health, zh: 能证明更健康}
  largest_step: {en: Largest step, zh: 变化最大的一段}
