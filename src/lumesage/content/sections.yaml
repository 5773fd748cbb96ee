# How the parts of a report that repeat its results are recognised. Model-written.
# Each is a regular expression, matched on a line with no spaces and in lower case.
version: 1
# A heading: the whole line, apart from numbering and brackets, or what stands before a colon.
summary: >-
  (本次)?(总检|主检|终检|体检|健康|健检|专家|医生|医师|综合)(医师|医生)?(结论|建议|综述|总结|汇总|意见|指导|分析|解读|提示|评估|评价|总评|小结)([与及和、]?(健康)?(建议|指导|说明|解读))?
  |[总主终]检(报告|结果)|综述|总评|(检查|结果)(综述|汇总|总结)|结论[与及和](健康)?(建议|指导)
  |(本次)?(体检)?(重要|重大|主要|其他)?(异常|阳性)(结果|指标|发现|项目|情况|体征)(汇总|总结|解读|分析|列表|一览)?([与及和](健康)?建议)?
  |(executive|overall|clinical)?summary(andadvice|andrecommendations)?|recommendations
comparison: >-
  .{0,4}(历年|历次|往年|历史|年度|指标|结果|数据|[两三]年|[两三]次).{0,8}(对比|比较|对照|趋势|比对)(表|图|分析)?
  |(对比|趋势)(分析|图|表)|comparisonwith(earlier|previous)(years|results)|trends
panel_summary: .{0,8}小结|(检验|化验)(结论|提示)|初步意见
# The details begin again at one of these headings,
details: >-
  (各科|分科|科室|详细|本次)?(检查|检验|化验|体检|实验室|实验室检查|辅助检查|影像|影像学检查)(结果|明细|详情|详细结果|报告单?|项目)
  |一般(检查|项目|情况)|(分项|分科|明细)(报告|结果)|(内|外|眼|妇|口腔|耳鼻咽?喉)科(检查)?|附件|附录|.{0,20}报告单
  |(laboratory|lab|detailed)results
# or at a line that starts with one of these labels.
finding: (检查|影像|超声|影像学)?(所见|表现|描述)|findings
# Found anywhere in a line.
column: 项目|名称|结果|单位|参考|提示|item|result|unit|range
running: (日期|时间):?\d{4}|(体检|登记)编号|(姓名|性别|年龄):|第\d+页[,/]?共|^第\d+页$|共\d+页
prose: '[。;]|建议|复查|详见|偏[高低]|升高|降低'
advice: 建议|请您|复查|随访|随诊|就诊|注意
staff: (检验|检查|审核|报告|操作|核对|送检)(者|人|医生|医师|员|师)
# What stays on a page when results after the cut-off are masked, besides the results that are in.
registration: (体检|登记)(日期|时间|编号)|性别|年龄|姓名|身高|体重|血压|收缩压|舒张压|第\d+页|体检报告|合成数据
