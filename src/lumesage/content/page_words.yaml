# Words that lab tables are recognised by on a page. Model-written.
# Headers are compared without spaces or letter case.
version: 1
headers:
  name: [项目, 项目名称, 检验项目, 检查项目, 检测项目, 检验细项, 中文名称, 中文名, 名称, 化验项目, 测定项目, 指标, item, test, analyte]
  value: [结果, 检验结果, 检查结果, 检测结果, 测定结果, 测定值, 测量值, 结果值, 本次结果, result, value]
  unit: [单位, 计量单位, unit, units]
  range: [参考值, 参考范围, 参考区间, 生物参考区间, 正常值, 正常范围, 正常参考值, 参考值范围, range, reference, referencerange]
  flag: [提示, 标志, 标记, 异常, 异常提示, 状态, flag]
  other: [序号, 序, "no", no., 代号, 代码, 缩写, 英文, 英文名称, 英文缩写, 项目代码, 项目代号, 简称, 方法, 检测方法, 检验方法, 方法学, 备注, 上次结果, 历史结果, code, method]
# How a heading between the rows of a table ends.
panel_endings: [常规, 功能, 检查, 检验, 测定, 分析, 全套, 系列, 标志物, 项, 血脂, 电解质, 镜检, 干化学]
continued: [（续）, (续), 续表]
