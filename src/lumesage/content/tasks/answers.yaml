# Other ways in which an answer may spell what the format asks for. Model-written.
version: 1
nothing: ["", "null", none, n/a, na, "-", —, /, 无, 空, 未提供, 未给出, 未注明, 不适用, 无单位, not provided, not applicable]
words:
  answered: [answer, ok, 已回答]
  insufficient: [not_provided, not provided, unanswerable, 资料不足, 信息不足, 未提供]
  up: [increase, increased, rise, 上升, 升高, 升, ↑]
  down: [decrease, decreased, fall, 下降, 降低, 降, ↓]
  same: [unchanged, flat, equal, 不变, 持平]
  high: [above, 偏高, 高]
  low: [below, 偏低, 低]
  within: [normal, in range, 正常, 范围内, 在范围内]
  result: [value, 结果]
  range: [reference range, reference_range, 参考范围]
