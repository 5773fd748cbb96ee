# What the reports and the review app call this task and its codes. Model-written and unverified.
number: 2
title: {en: Comparability, zh: 可比性判断}
description: "Merge two years’ results, refuse to, or leave it open, with the reason."
needs:
  en: "two visits that share known tests with units, and a look-alike or a test whose method can vary"
  zh: 两次体检共有带单位的已知项目，且有一个名称相似或检测方法可能不同的项目
solved_by_baseline: true
metrics:
  false_merge: {en: False merge, zh: 误合并}
  false_split: {en: False split, zh: 误拆开}
  missed_ambiguity: {en: Missed ambiguity, zh: 未保留歧义}
  needless_ambiguity: {en: Needless ambiguity, zh: 无必要地保留歧义}
  range_as_health: {en: Changed range taken for changed health, zh: 把范围变化当作健康变化}
  range_change: {en: Change of range, zh: 范围变化判断正确}
  reason: {en: Reason, zh: 理由正确}
  verdict: {en: Verdict, zh: 判断正确}
faults:
  false_merge: {en: Merged different tests, zh: 误合并不同项目}
  false_split: {en: Kept the same test apart, zh: 误拆开同一项目}
  missed_ambiguity: {en: Missed an ambiguity, zh: 未保留歧义}
  needless_ambiguity: {en: Left ambiguous without need, zh: 无必要地保留歧义}
  range_as_health: {en: Took a changed range for changed health, zh: 把范围变化当作健康变化}
  wrong_range_change: {en: Misjudged a change of range, zh: 范围变化判断错误}
  wrong_reason: {en: Wrong reason, zh: 理由错误}
kinds:
  same_name: {en: Same name, zh: 名称相同}
  alias: {en: Another name, zh: 别名}
  other_unit: {en: Another unit, zh: 单位不同}
  other_range: {en: Another range, zh: 参考范围不同}
  no_unit: {en: No unit, zh: 没有单位}
  look_alike: {en: Look-alike tests, zh: 相似项目}
  planted_alias: {en: Name retyped, zh: 改用别名}
  planted_unit: {en: Unit retyped, zh: 改用其他单位}
  planted_range: {en: Range retyped, zh: 改动参考范围}
  planted_no_unit: {en: Unit wiped, zh: 抹去单位}
  planted_method: {en: Method noted as changed, zh: 注明方法不同}
keys:
  verdict: {en: Verdict, zh: 判断}
  range_changed: {en: The range changed, zh: 参考范围有变化}
  range_change_is_health_change: {en: That means a change in health, zh: 范围变化说明健康变化}
  reasons: {en: Reasons accepted, zh: 可接受的理由}
codes:
- keys: [verdict]
  means:
    merge: {en: merge, zh: 合并}
    refuse: {en: keep apart, zh: 不合并}
    ambiguous: {en: ambiguous, zh: 无法确定}
- keys: [reason]
  means:
    same_test: {en: same test, zh: 同一项目}
    convertible_unit: {en: convertible unit, zh: 单位可换算}
    different_specimen: {en: different specimen, zh: 标本不同}
    different_quantity: {en: different quantity, zh: 测定的量不同}
    different_method: {en: different method, zh: 方法不同}
    unit_missing: {en: unit missing, zh: 缺少单位}
    unclear_name: {en: unclear name, zh: 名称不明确}
