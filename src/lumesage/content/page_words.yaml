# Words that the parts of a report page are recognised by. Model-written.
# They are compared without spaces, letter case or character width.
version: 3

# Column headings, by what the column holds.
headers:
  name: [项目, 项目名称, 项目名, 检验项目, 检查项目, 检测项目, 检验项目名称, 检验细项, 细项, 中文名称, 中文名, 中文, 名称, 化验项目,
    测定项目, 测试项目, 分析项目, 体检项目, 试验项目, 项目全称, 检验名称, 检验指标, 检测指标, 指标, 指标名称, 参数, 检测物, 項目,
    檢驗項目, 檢查項目, 項目名稱, item, items, test, tests, test name, test item, analyte, parameter, component,
    investigation, examination, description, investigations, parameters, test description, tests requested, test parameter,
    analytes, assay, test(s), investigation name, parameter name, component name]
  value: [结果, 检验结果, 检查结果, 检测结果, 测定结果, 化验结果, 测试结果, 测量结果, 分析结果, 体检结果, 实验结果, 报告结果, 测定值,
    测量值, 检测值, 检验值, 检查值, 实测值, 结果值, 项目值, 数值, 结果浓度, 定量结果, 本次结果, 本次, 本次值, 本年, 今年, 当前结果,
    結果, 檢驗結果, 檢驗值, result, results, value, your value, observed value, current, current result,
    in range, out of range, within range, outside range, 正常结果, 异常结果, values, observed values, observation, your result,
    patient value, result value, test result, value(s)]
  # Results under these two, in a table with no other heading for them. Else the range and the flag.
  normal: [normal]
  abnormal: [abnormal]
  previous: [上次, 上次结果, 前次, 前次结果, 前回值, 前回, 历史, 历史结果, 历次, 既往, 往年, 去年, 前年, 上年, 上年度, 上一次, 前一次,
    上上次, 上期, 原结果, 初检结果, previous, previous result, previous results, previous value, prior, last, last result, prev]
  unit: [单位, 计量单位, 结果单位, 單位, unit, units, uom, unit(s)]
  range: [参考值, 参考范围, 参考区间, 生物参考区间, 正常值, 正常范围, 正常参考值, 正常参考范围, 参考值范围, 参考, 范围, 区间, 标准值,
    下限, 上限, 参考下限, 参考上限, 參考值, 參考範圍, 參考區間, range, reference, reference range, reference interval,
    reference value, ref. range, ref range, ref., ref, normal range, normal value, interval, ref. interval,
    bio. ref. interval, biological reference interval, standard range, limits, reference ranges, reference values, normal values,
    normal ranges, biological ref. interval, biological ref. range, biological reference range, bio. ref. range,
    bio ref interval, expected range, expected value, reference limits, low, high, lower limit, upper limit, ref. value]
  flag: [提示, 标志, 标记, 标识, 异常, 异常提示, 异常标志, 异常标记, 异常标识, 是否异常, 结果提示, 状态, 结果状态, 高低, 判断, 判定,
    评价, flag, flags, status, h/l, abn, abnormal flag]
  index: [序号, 序, 编号, 行号, 序號, "no", no., "#"]
  code: [代号, 代码, 缩写, 英文, 英文名, 英文名称, 英文缩写, 英文简称, 英文代码, 项目代码, 项目代号, 项目缩写, 项目简称, 项目编码, 编码,
    简称, 简写, code, abbr., abbr, abbreviation]
  other: [方法, 检测方法, 检验方法, 测定方法, 实验方法, 试验方法, 方法学, 仪器, 检测仪器, 备注, 说明, 临床意义, 互认, 互认标识, 趋势,
    变化, 较上次, 差值, 组合项目, 类别, 分类, 科室, 标本, 样本, 日期, 检验日期, 检查日期, 上次日期, 检查者, 检查医生, 医生, method,
    note, notes, comment, comments, remark, remarks, trend, lab, date, methodology, technology, site, loc]
  finding: [检查所见, 所见, 影像所见, 检查描述, finding, findings]
  conclusion: [检查结论, 结论, 诊断意见, conclusion, impression]
# These turn up alone where a heading is wrapped.
header_starts: [检验, 检查, 检测, 测定, 生物, 正常]

# How the name of a panel, or a heading between its rows, ends.
panel_endings: [常规, 功能, 检查, 检验, 检测, 测定, 分析, 全套, 系列, 标志物, 项, 血脂, 电解质, 镜检, 化学, 生化, 肝功, 肾功, 甲功, 酶谱,
  沉渣, 组合, 筛查, 两对半, 部分, 参数, 指标, 性状, 有形成分, 分类, 代谢, 流变, 系, 类, panel, profile, function, tests, count,
  urinalysis, chemistry, hematology, haematology, microscopy]
# What a slip's title adds to the name of its panel.
title_endings: [检验报告单, 检测报告单, 检查报告单, 化验报告单, 检验报告, 检测报告, 检查报告, 报告单, 化验单, 报告]
panel_labels: [检验项目, 检测项目, 申请项目, 送检项目, 组合项目, 组合名称, 检验目的, 项目组合, 医嘱项目, 检验组, 项目, panel]
continued: [(续), (续表), (续上页), (接上页), 续表, (continued), (cont.)]

# Labels of signatures, but only with a colon.
signed_labels: [检验, 检测, 审核, 复核, 核对, 录入]
# Labels of the patient block and the signatures. They are never the name of a test.
clerical: [姓名, 性别, 年龄, 科室, 科别, 病区, 床号, 病床, 门诊号, 住院号, 病历号, 病案号, 病人号, 就诊号, 就诊卡号, 患者姓名, 病人姓名, 出生年月, 证件号, 联系, 批准人, 卡号, 体检号, 体检编号,
  登记号, 档案号, 样本号, 样本编号, 标本号, 标本编号, 条码, 条码号, 条形码, 检验号, 检查号, 申请号, 流水号, 编号, 身份证, 身份证号, 电话,
  联系电话, 手机, 地址, 工作单位, 样本类型, 标本类型, 标本种类, 样本种类, 标本, 样本, 标本状态, 样本状态, 临床诊断, 诊断, 患者类型, 病人类型,
  费别, 送检医生, 送检医师, 申请医生, 申请医师, 开单医生, 送检科室, 申请科室, 检验者, 检验人, 检验员, 检验师, 检验医师, 操作者, 审核者,
  审核人, 审核医师, 审核医生, 核对者, 复核者, 报告人, 报告者, 报告医师, 报告医生, 检查者, 检查医生, 检查医师, 总检医师, 主检医师, 医师, 医生,
  备注, 声明, 页码, 仪器, name, patient, patient name, patient id, sex, gender, age, dob, mrn, id, specimen,
  sample, sample id, physician, doctor, ward, bed, phone, tel, page, comment, comments, note, notes, remark, remarks,
  interpretation]
# How the label of a date ends.
date_labels: [日期, 时间, date, time, collected, received, reported, printed, dob]
# Labels that are enough before a date, and mean other things elsewhere.
date_events: [采样, 采集, 采血, 收样, 接收, 签收, 送检, 申请, 开单, 登记, 检验, 检测, 检查, 体检, 审核, 报告, 发布, 打印, 出生, 生日,
  collection, drawn, sampled, ordered, requested, registered, tested, authorised, authorized, verified, approved, released,
  issued, resulted]

# A line under a test's name is its method, and no part of the name, if it holds one of these.
methods: [method, calculated, calculation, derived, computed, measured, metry, metric, assay, enzymatic, kinetic, impedance,
  microscopy, luminescen, chromatograph, electrode, hexokinase, god-pod, god/pod, chod, gpo-p, jaffe, biuret, urease, uricase,
  diazo, arsenazo, ferrozine, bromocresol, westergren, dipstick, agglutination, nadh, p5p]

# Headings and labels of text that restates results.
summaries: [总检, 主检, 小结, 综述, 汇总, 建议, 体检结论, 结论与, 健康指导, 指标对比, 历年, summary, recommendation]

exams:
  # What the name of an examination contains.
  names: [超声, 彩超, b超, 多普勒, 心电, 心动图, ct, mri, 磁共振, 核磁, dr, x线, x光, 胸片, 正位, 摄片, 钼靶, 骨密度, 胃镜, 肠镜, 肺功能,
    内科, 外科, 眼科, 眼底, 耳鼻, 口腔, 妇科, 病理, 细胞学, ultrasound, ecg, x-ray]
  name_labels: [检查项目, 检查名称, 项目名称, exam, examination]
  site_labels: [检查部位, 部位]
  # A label may put up to four characters before these: 超声所见, 影像学诊断.
  finding: [所见, 表现, 描述, finding, findings]
  conclusion: [结论, 提示, 印象, 诊断, 诊断意见, 小结, conclusion, impression]
