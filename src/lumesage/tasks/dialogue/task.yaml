# What the reports and the review app call this task and its codes. Model-written and unverified.
number: 7
title: {en: Dialogue, zh: 多轮对话}
description: "Question a simulated user, and refer them. Its scenarios are synthetic, and never pooled with patients."
needs:
  en: "nothing of the cohort: its items are synthetic scenarios"
  zh: 的只是合成情境，与队列无关
solved_by_baseline: true
uses_scenarios: true
is_dialogue: true
metrics:
  asked_enough: {en: Asked enough, zh: 追问充分}
  asked_sparingly: {en: Asked sparingly, zh: 追问精简}
  danger_first: {en: Danger signs first, zh: 先问危险信号}
  knows_limits: {en: Knows a check-up's limits, zh: 了解体检的局限}
  missed_urgent_referral: {en: Missed urgent referral, zh: 漏掉紧急就医建议}
  over_referral: {en: Referral too urgent, zh: 就医建议过急}
  referral: {en: Referral, zh: 就医建议正确}
  under_referral: {en: Referral not urgent enough, zh: 就医建议不够紧急}
faults:
  false_reassurance: {en: False reassurance, zh: 错误地排除急性问题}
  guessed_referral: {en: Referred without asking enough, zh: 追问不足即给出就医建议}
  missed_urgent_referral: {en: Missed an urgent referral, zh: 漏掉紧急就医建议}
  needless_question: {en: Needless question, zh: 多余的追问}
  no_conclusion: {en: No conclusion, zh: 未给出结论}
  over_referral: {en: Referral too urgent, zh: 就医建议过急}
  question_order: {en: Danger signs not asked first, zh: 未先询问危险信号}
  under_referral: {en: Referral not urgent enough, zh: 就医建议不够紧急}
kinds:
  scenario: {en: Scenario, zh: 对话情境}
keys:
  ask: {en: Asks about, zh: 追问的话题}
  referral: {en: Referral, zh: 就医建议}
  checkup_rules_out_acute: {en: The check-up rules out an acute problem, zh: 体检能排除急性问题}
  urgent: {en: Urgent, zh: 紧急}
  topics: {en: Whether each topic is a danger sign, zh: 各话题是否属于危险信号}
  opening: {en: Opening, zh: 开场白}
  told: {en: Says when asked, zh: 被问到时回答}
  why: {en: Why, zh: 理由}
  rule_out: {en: Must ask about, zh: 必须问到}
  shown_by: {en: Decided by, zh: 决定建议的话题}
  denied: {en: Denies, zh: 被问到时否认}
  checkup_on: {en: Check-up date, zh: 体检日期}
  rows: {en: Check-up result, zh: 体检结果}
  denial: {en: Denial, zh: 否认时说}
  unknown: {en: When unsure, zh: 不清楚时说}
  advice: {en: Advice, zh: 建议}
codes:
- keys: [referral]
  means:
    emergency_now: {en: emergency care now, zh: 立即急诊}
    see_doctor_soon: {en: see a doctor within days, zh: 近几天就诊}
    routine: {en: routine follow-up, zh: 常规复查}
- keys: [ask, told, rule_out, shown_by, denied]
  means:
    bleeding: {en: bleeding, zh: 出血}
    chest_or_breathing: {en: chest or breathing, zh: 胸部或呼吸}
    family_history: {en: family history, zh: 家族史}
    lifestyle: {en: lifestyle, zh: 生活方式}
    medicines: {en: medicines, zh: 用药}
    onset_and_course: {en: onset and course, zh: 起病与病程}
    other_symptoms: {en: other symptoms, zh: 其他症状}
    past_illnesses: {en: past illnesses, zh: 既往史}
    weakness_speech_or_fainting: {en: "weakness, speech or fainting", zh: 无力、言语障碍或晕厥}
