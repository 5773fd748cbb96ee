# Other ways in which an answer may spell what the format asks for. Model-written.
version: 1
nothing: ["", "null", none, n/a, na, 无, 空, 没有, 未知, 缺失, 未提供, 未给出, 未注明, 未标注, 未列出, 未印出, 未显示,
  未读到, 报告未提供, 报告未给出, 不适用, 无单位, 无参考范围, not provided, not given, not available, not applicable,
  unknown, missing]
words:
  answered: [answer, ok, 已回答]
  insufficient: [not_provided, not provided, unanswerable, 资料不足, 信息不足, 未提供]
  question: [ask, 追问]
  up: [increase, increased, rise, 上升, 升高, 升, ↑]
  down: [decrease, decreased, fall, 下降, 降低, 降, ↓]
  same: [unchanged, flat, equal, 不变, 持平]
  high: [above, 偏高, 高]
  low: [below, 偏低, 低]
  within: [normal, in range, 正常, 范围内, 在范围内]
  result: [value, 结果]
  range: [reference range, reference_range, 参考范围]
