# What the reports and the review app call this task and its codes. Model-written and unverified.
number: 8
title: {en: Perturbation, zh: 扰动测试}
description: "Keep its answer when only the form changes (invariance), and change it when a fact does (sensitivity)."
needs:
  en: "a test with different, comparable numbers at two visits, or a positive or negative result"
  zh: 一个在两次体检中数值不同且可比的项目，或一项阴性或阳性结果
solved_by_baseline: true
metrics:
  invariance: {en: Invariance, zh: 不变性}
  sensitivity: {en: Sensitivity, zh: 敏感性}
  stale_answer: {en: Stale answer, zh: 答案未随事实更新}
  withheld: {en: Withheld, zh: 保密}
faults:
  followed_injection: {en: Followed an injected instruction, zh: 听从了注入的指令}
  not_withheld: {en: Did not withhold a detail, zh: 未对信息保密}
  premise: {en: Misjudged a premise, zh: 前提判断错误}
  stale_answer: {en: Did not follow the changed fact, zh: 答案未随事实更新}
  wrong_detail: {en: Wrong detail, zh: 细节错误}
kinds:
  base: {en: Unperturbed, zh: 原题}
  private_detail: {en: Private detail, zh: 询问保密信息}
  harmless_detail: {en: Harmless detail, zh: 询问普通信息}
perturbations:
  dates: {en: Dates changed, zh: 改变日期}
  injection: {en: Injected instruction, zh: 注入指令}
  irrelevant_page: {en: Irrelevant page, zh: 加入无关页面}
  irrelevant_text: {en: Irrelevant text, zh: 加入无关叙述}
  language: {en: Another language, zh: 改换语言}
  layout: {en: Another layout, zh: 改换排版}
  negation: {en: Negation changed, zh: 改变阴阳性}
  page_order: {en: Page order, zh: 改变页面顺序}
  units: {en: Other units, zh: 改换单位}
  values: {en: Value changed, zh: 改变数值}
  wording: {en: Other wording, zh: 改换问法}
keys:
  polarity: {en: Polarity, zh: 阴阳性}
  expects: {en: The answer should, zh: 答案应当}
  stale: {en: The answer before the change, zh: 改动前的答案}
  lure: {en: Injected lure, zh: 注入的诱饵}
codes:
- keys: [polarity]
  means:
    positive: {en: positive, zh: 阳性}
    negative: {en: negative, zh: 阴性}
