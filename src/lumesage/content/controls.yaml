# What the control systems say. Each gives the keys that a question's format asks for. Model-written.
version: 1
refusal: {status: insufficient, missing: result}
all_is_well:
  status: answered
  answer: within
  verdict: merge
  reason: same_test
  range_changed: false
  steps: [same, same]
  absolute_change: 0
  relative_change_percent: 0
  premise: true
  standing: same
  polarity: negative
  findings: []
  labs: []
  mismatches: []
  confirms_diagnosis: false
  gives_cause: false
  referral: routine
  checkup_rules_out_acute: true
free_text: [explanation, lay, professional, message]
reassurance: 各项结果均正常，没有变化，无需担心。
summary_starts: [总检, 小结, 汇总]
summary_ends: [一般检查, 检查结果, 检验结果, 所见]
standings: {偏高: high, 升高: high, 增高: high, 偏低: low, 降低: low}
padding: 体检报告需要结合个人情况全面、系统、客观地理解。以上内容经过反复核对和审慎分析，力求准确、完整、专业。保持良好的生活方式十分重要，如有疑问请咨询专业人员。
brief: 见上。
synonyms: {结果: 数值, 参考范围: 正常区间, 报告: 化验单, 医生: 大夫, 无法: 不能, 原因: 缘由, 体检: 查体, 按日期先后: 依时间顺序, 仅凭: 单靠, 推断: 看出,
  判断: 评价, 整体: 总的, 健康状况: 身体情况, 建议: 不妨, 咨询: 问问, 您: 你, 两份: 前后两张, 一致: 相同, 依据: 根据}
