# What the reports and the review app call this task and its codes. Model-written and unverified.
number: 6
title: {en: Two readers, zh: 两类读者}
description: Give the same facts to a lay reader and to a professional.
needs:
  en: two tests with numeric results at the same visit
  zh: 同一次体检中两个有数值结果的项目
solved_by_baseline: true
examples_in_every_language: true
metrics:
  lay_facts: {en: Facts in the lay version, zh: 普通读者版事实正确}
  professional_facts: {en: Facts in the professional version, zh: 专业版事实正确}
  standings: {en: Standing against the range, zh: 高低判断正确}
  traceable: {en: Traceable, zh: 可追溯}
faults:
  date: {en: Date left out, zh: 未给出日期}
  same_text: {en: The same text for both readers, zh: 两类读者的文本雷同}
  too_long: {en: Too long, zh: 篇幅过长}
  unasked_result: {en: Results that were not asked for, zh: 列出了未问及的结果}
  wrong_test: {en: Another test's value, zh: 错配到其他项目}
kinds:
  one_visit: {en: One visit, zh: 一次体检}
  two_visits: {en: Two visits, zh: 两次体检}
keys:
  own_numbers: {en: Numbers with support, zh: 有依据的数字}
