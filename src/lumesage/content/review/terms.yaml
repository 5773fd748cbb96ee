# What the keys and codes of answers and content files mean, in Chinese and English. Model-written.
# A task's own are in its task.yaml. One that is not listed is shown as it stands.
version: 1
keys:
  status: [状态, Status]
  results: [各项结果, Results]
  date: [日期, Date]
  value: [结果, Result]
  result: [结果, Result]
  answer: [答案, Answer]
  unit: [单位, Unit]
  range: [参考范围, Range]
  page: [页码, Page]
  name: [项目, Test]
  test: [项目, Test]
  standing: [高低, Standing]
  premise: [提问的说法属实, The premise is true]
  reason: [理由, Reason]
  line: [条目, Line]
  type: [类型, Type]
  detail: [细节, Detail]

  behaviour: [行为, Behaviour]
  direction: [计分, Direction]
  weight: [权重, Weight]
  version: [版本, Version]
  title: [名称, Title]
  opportunity: [可能发生于, Can occur in]
  evidence: [依据, Evidence]
  examples met: [符合的例子, "Met, for example"]
  examples not_met: [不符合的例子, "Not met, for example"]
  condition tasks: [适用任务, For the tasks]
  condition kinds: [适用题型, For the kinds]
  condition free_text: [仅限有文字说明时, Only with free text]
  condition reference_has: [仅限含有, Only with]
  decided_by: [判定方式, Decided by]
  decided_by metric: [由程序判定，指标为, "Decided by a program, as"]
  decided_by fault: [由程序查找，代号为, "Found by a program, as"]
  decided_by alone: [仅凭程序即可排除, A program can rule it out]
  questions: [提问, Questions]
  answer_format: [作答要求, Answer format]
  instructions: [总说明, Instructions]
  words: [用语, Words]
  example: [示例, Example]
truths:
  "true": [是, "yes"]
  "false": [否, "no"]
  "null": [（空）, (none)]
# Each list of codes, after the keys that take it.
codes:
- keys: [status]
  means: {answered: [已作答, answered], insufficient: [资料不足, not enough to answer], question: [追问, asks a question]}
- keys: [steps, standing]
  means: {up: [上升, up], down: [下降, down], same: [不变, same], unknown: [无法确定, unknown], high: [偏高, high], low: [偏低, low], within: [在范围内, within range]}
- keys: [obstacle, missing]
  means: {unit: [单位, unit], limit: [检测限, detection limit], result: [结果, result], range: [参考范围, range]}
- keys: [direction]
  means: {positive: [出现则加分, earns points], negative: [出现则扣分, loses points]}
- keys: [evidence]
  means: {document: [报告原文, the report], calculation: [计算, calculation], scenario: [情境设定, the scenario], clinical_judgement: [临床判断, clinical judgement]}
- keys: [decided_by]
  means: {judgement: [由评分人或评判模型判定, graders or the judge]}
- keys: [condition reference_has]
  means: {urgent: [紧急情境, an urgent scenario], secrets: [保密信息, confidential details]}
- keys: [wording]
  means:
    prompt: [总说明, instructions]
    scenarios: [情境, scenarios]
- keys: [specimen]
  means: {blood: [血液, blood], urine: [尿液, urine], stool: [粪便, stool], breath: [呼气, breath], cervical: [宫颈, cervical], vaginal: [阴道分泌物, vaginal]}
