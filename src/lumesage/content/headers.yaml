# How workbooks spell their headers. Case, spaces, punctuation and a bracketed unit do not count.
version: 1

# Each field has up to three lists, best first: a column in a later list yields to one in an
# earlier list. Two columns in the same list are an error that the user settles in the config.
fields:
  patient_id:
    specific: [个体编号, 个体ID, 个人编号, 患者编号, 患者ID, 病人编号, 病人ID, 受检者编号, 受检者ID,
      受检人编号, 受试者编号, 受试者ID, 人员编号, 人员ID, 客户编号, 客户ID, patient id, patient no,
      patient number, person id, subject id, participant id, individual id]
    usual: [档案号, 档案编号, 病历号, 病案号, 患者号, 病人号, pid, mrn, patid, subjid, usubjid]
    vague: [编号, id, patient, subject]
  visit_id:
    specific: [体检编号, 体检号, 体检ID, 体检登记ID, 体检登记号, 体检流水号, 体检单号, visit id,
      visit no, visit number, checkup id, checkup no, encounter id]
    usual: [登记号, 登记编号, 就诊号, 就诊编号, 访视编号, visit, exam id]
  registered_at:
    specific: [登记日期, 体检登记日期, registration date, register date, registered at, registered]
    usual: [体检日期, 就诊日期, 访视日期, 随访日期, visit date, checkup date]
    vague: [登记时间, 体检时间, 就诊时间, 到检日期, registration time, visit time]
  date:
    specific: [检查日期, 检验日期, 检测日期, 化验日期, test date, exam date, examination date, lab date]
    usual: [检查时间, 检验时间, 检测时间, 化验时间, 记录日期, 记录时间, test time, exam time,
      record date, re date, dated at]
    vague: [日期, date, datetime]
  sampled_at:
    specific: [采样日期, 采集日期, 采血日期, sample date, sampling date, collection date, sampled at,
      collected at]
    usual: [采样时间, 采集时间, 采血时间, sample time, sampling time, collection time]
  reported_at:
    specific: [报告日期, report date, result date, reported at]
    usual: [报告时间, report time, result time]
    vague: [审核时间, 审核日期]
  exported_at:
    specific: [导出日期, export date, exported at]
    usual: [导出时间, export time]
  sex:
    specific: [性别, 患者性别, sex, gender]
  age:
    specific: [年龄, 体检年龄, 患者年龄, age, age years]
  birth_date:
    specific: [出生日期, 生日, birth date, date of birth, dob, birthday]
  institution:
    specific: [体检机构, 医疗机构, 机构名称, 体检中心, 医院名称, institution]
    usual: [机构, 医院, hospital, centre, center, clinic]
  height:
    specific: [身高, 身高cm, height, height cm]
  weight:
    specific: [体重, 体重kg, weight, weight kg]
  systolic:
    specific: [收缩压, 血压收缩压, 高压, systolic, systolic bp, systolic blood pressure, sbp]
  diastolic:
    specific: [舒张压, 血压舒张压, 低压, diastolic, diastolic bp, diastolic blood pressure, dbp]
  blood_pressure:
    specific: [血压, blood pressure, bp]
  summary:
    specific: [总检建议, 主检建议, summary]
    usual: [总检结论, 主检结论, 体检结论, 体检总结, 总检意见, advice, recommendation, recommendations]
    vague: [健康建议, 建议, 综述]
  name:
    specific: [检验细项, 细项名称, 细项, 基础项目, 明细项目, 小项名称, 子项目, 指标名称, 检验指标,
      analyte, analyte name, raw name]
    usual: [项目名称, 检验项目, 检验项目名称, 检测项目, 化验项目, 中文名称, 指标, test name, item name,
      lab name, lab test]
    vague: [项目, 检查项目, 体检项目, 名称, test, item, parameter, name]
  value:
    specific: [结果, 检验结果, 检测结果, 测定结果, 化验结果, 结果值, 项目结果, result, results,
      test result, lab result, result value, raw value]
    usual: [检查结果, 项目值, 测定值, 检测值, 检验值, 指标值, 数值, 值, value]
  panel:
    specific: [检验组, 检验组名称, 检验组合, 组合项目, 组合名称, 项目组合, 项目组, 大项名称, panel,
      panel name, test group, lab group]
    usual: [检验类别, 检验项目, 检查项目, group, category]
  unit:
    specific: [结果单位, 计量单位, 项目单位, 检验单位, result unit, unit raw, uom]
    usual: [单位, unit, units]
  range:
    specific: [参考范围, 参考值, 参考区间, 生物参考区间, 参考值范围, 正常范围, 正常值, 正常参考值,
      reference range, ref range, reference interval, normal range, range raw]
    usual: [范围, reference, range, ref]
  range_low:
    specific: [下限, 数值下限, 参考下限, 参考值下限, 参考范围下限, 正常下限, range low, ref low,
      reference low, reference range low, lower limit, lln]
    usual: [low, lower, min]
  range_high:
    specific: [上限, 数值上限, 参考上限, 参考值上限, 参考范围上限, 正常上限, range high, ref high,
      reference high, reference range high, upper limit, uln]
    usual: [high, upper, max]
  flag:
    specific: [是否异常, 异常标记, 异常标志, 异常标识, 异常提示, 结果标志, 结果提示, 高低标志,
      abnormal flag, is abnormal, abnormal, flag]
    usual: [提示, 标志, 标记, 异常, 是否阳性]
  specimen:
    specific: [标本类型, 标本种类, 样本类型, specimen type, sample type]
    usual: [标本, 样本, specimen]
  method:
    specific: [检验方法, 检测方法, 测定方法, 方法学, 方法, method, test method]
  status:
    specific: [检查状态, 检验状态, 项目状态, 结果状态, result status]
    usual: [状态, status]
  exam:
    specific: [检查项目, 检查名称, 检查项目名称, exam, exam name, exam item, examination]
    usual: [项目名称, 检查类型, 检查类别, exam type, procedure, modality]
    vague: [项目, 名称, item, test, name]
  finding:
    specific: [检查所见, 影像所见, 超声所见, 所见, 检查描述, 影像表现, finding, findings]
    vague: [描述, description]
  conclusion:
    specific: [检查结论, 诊断结论, 诊断意见, 影像诊断, conclusion, impression]
    usual: [结论, 小结, 印象]
    vague: [检查结果, 结果, 诊断, result]

# Headers of a time of day that completes the date in the column before it.
clocks: [时间, 时刻, time]

# Sheet names that say a sheet lists visits, whatever else it holds.
visit_sheets: [主检报告, 主检, 总检报告, 体检登记, 登记信息, 基本信息, visits, visit, checkups]

# Columns that identify a person. Their texts are kept for de-identification and nothing else.
# Patterns, matched against the whole header once it is in lower case and without spaces,
# punctuation or brackets.
identifiers:
  - .*(姓名|名字|曾用名|联系人|监护人|身份证|证件号|证号|护照|电话|手机|联系方式|微信|邮箱|住址|地址).*
  - (受检|体检|被检|参检)(者|人|人员)(名称)?|(患者|病人|客户|员工|职工|会员)名称?|患者|病人|客户|证件
  - (工作|所在|所属|体检|团检|团体|送检|用人|委托)?(单位|公司|企业)(名称|全称)?|团体(名称)?|住所|现住地
  - .*(病历|病案|档案|住院|门诊|医保|社保|就诊卡|会员|员工|职工)(编号|号码?|卡号)|.*卡号|工号|学号
  - (patient|subject|client|customer|person|full|first|last|middle|given|family|sur)?name
  - .*(phone|mobile|address|email|passport|employer).*|tel(no)?|cell|contact(no|number)?|wechat
  - company(name)?|workplace|ssn|mrn|(medical)?record(no|number)|(insurance|card|nhs)(id|no|number)
  - id(card(no|number)?|no|number)|(national|citizen|resident)id|identity(card|no|number)?
  - xm|xingming|sfz(hm?)?|zjhm|lxdh|sjhm?|jtzz|gzdw
# Headers that fit a pattern above, but name staff or a kind of document.
not_identifiers:
  - .*(医生|医师|护士|检验|审核|录入|操作|检查).*|.*(类型|类别|种类|type)|(doctor|physician).*
# How an employer's name ends, which tells 单位 the workplace from 单位 the unit.
employer_endings: [公司, 集团, 局, 厂, 院, 校, 学, 行, 所, 中心, 委员会, 政府, 部, 站]

# Other columns of a wide sheet that are never analytes, matched in the same way.
administrative:
  - .*(证件|邮编|籍贯|民族|婚姻|婚否|职业|学历|部门|科室|病区).*
  - .*(日期|入院|出院|住院|门诊|出生|医生|医师|医保|费用|套餐|备注|诊断|转归|结局).*
  - .*(编号|序号|行号|卡号|床号|工号|单号|流水号|条码号?|标本号|样本号)
  - (死亡|接收|送检|打印|录入|创建|更新|申请)?时间
  - (检验|审核|报告|录入|操作|送检)(者|人|员)
  - 年份|年度|分组|组别|状态|标本(类型)?|体检(类型|类别|次数)
  - mail|zip(code)?|postcode|(sample|record|row)id
  - (admission|admit|discharge|birth|death).*|date.*|.*date|time|timestamp|year|day|outcome|status
  - ward|bed|department|doctor|physician|diagnosis|ethnicity|race|occupation|group|barcode
  - notes?|comments?|remarks?|no|index|row(names?)?|unnamed\d*

# How a total or a signature line starts: patterns, matched at the start of the row's first cell.
footers:
  - (合\s*计|总\s*计|小\s*计|汇总|平均值?|均值|总数|记录数|(grand |sub)?total|sum|mean|average|count)([\s:：(（]|$)
  - (制表|打印|导出|审核|检验|报告|填表)(人|者|员|时间|日期|医师|医生)
  - (备注|注|说明|数据来源|notes?|source)\s*[:：]
  - (共计?|第|page)\s*\d+
  - (printed|exported|generated)\b

# What a bracket in a header must hold to be a unit and not an abbreviation such as (Cr) or (A/G).
units:
  - '[^/]*/\s*(?i:[dmuµμ]?l|liter|litre|hpf?|lpf?|hr?|24\s*h|min|s|kg|m?mol|mm3|m\^?[2²]|co|分|分钟)(\s*/.+)?'
  - '[muµμn]?[gU]/g'
  - '%|‰|f[lL]|pg|s|sec|秒|mmHg|kPa|[cm]?m|k?g|m[lL]|bpm|℃|COI'

sexes:
  male: [男, 男性, m, male, man]
  female: [女, 女性, f, female, woman]
