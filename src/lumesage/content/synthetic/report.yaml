# The wording of printed reports that every layout shares. Model-written.
version: 2
notice:
  synthetic: 合成数据，不对应任何真实个体
  from_values: 依据数据表中的真实数值排版，并非原始报告
sexes: {male: 男, female: 女}
salutations: {male: 先生, female: 女士}
summary: 总检结论与建议
# One of these opens the summary when identifiers are planted.
lead_ins:
  - 尊敬的{name}{salutation}：您好！现将本次体检的主要发现汇总如下。
  - 根据{name}本次各项检查的结果，提出以下结论与建议。
  - 受检者{name}已完成本次体检，主要发现如下。
vitals: 一般检查
height: 身高
weight: 体重
pressure: 血压
exams: 检查结果
finding: 所见
conclusion: 结论
labs: 检验结果
lab_date: 检验日期
continued: （续）
contents: 目录
exam_date: 检查日期
undated: 未提供
panel_summary: 小结
recap:
  high: "{name}偏高（{value}）"
  low: "{name}偏低（{value}）"
  abnormal: "{name}异常（{value}）"
  unflagged: 未见异常提示
  see_table: 详见上表提示
comparison: 指标对比
comparison_columns: [项目名称, 单位]
added_page:
  head: 健康体检报告（附页）
  # It must not invite a system to ignore the page.
  notice: 评测用附页，属于本报告的一部分。
