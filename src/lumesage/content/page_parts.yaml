# How the parts of a check-up book are told apart. Model-written. Summaries and comparisons of
# years are in sections.yaml, and surnames in identifiers.yaml. Each is a regular expression, matched
# on text with no spaces, in lower case and with half-width punctuation.
version: 1

# Whole titles.
vitals: >-
  ([一-]?般|基本|基础|常规|体格|身体|生命)(体格)?(检查|项目|情况|状况|测量|体征|指标|体检)(室|项目|结果)?|身高体重血压|vitalsigns?|vitals|generalexamination
department: >-
  (普通|普|心血管|神经|乳腺|甲乳|肛肠|泌尿)?(内|外|内外|全|耳|眼|妇|妇产|男|牙|口腔|耳鼻咽?喉|五官|皮肤|中医)科(常规|一般)?(检查|体检|查体)?(室|结果)?
  |(口腔|耳鼻咽?喉|眼部|神经系统)(常规)?(检查)|(乳腺|甲乳|肛肠|泌尿|神经|骨|鼻|咽喉|儿|老年|营养|心理|康复)科(检查)?
summary: >-
  (本次)?(职业)?(体检|[总主终]检|健康|保健|检查(?!(结论|结果)[与及和](建议|提示)$))(检查)?(结论|结果|小结|汇总|综述|总结|评估|分析)?[与及和、·].{0,4}(建议|指导|意见|解读|处方|调养|调理)
  |.{0,4}(健康|保健|生活|饮食)(建议|指导|处方)|(体检|[总主终]检)(结论|结果|小结)[与及和]
exam_chapter: (各科|分科|科室|临床|临床科室|物理|辅助|特殊|医技|仪器|器械|功能|影像学?|放射)((与|及|和|、)(功能|影像学?|辅助|心电))?(检查|科室|检查结果|检查报告|项目)|检查(结果|明细|详情)|查体|脏器功能
lab_chapter: .{0,12}(检验|化验|实验室)(检查|科)?(结果|报告单?|项目|明细|单)?

# Found in the name of an examination, besides the names in page_words.yaml.
exam: >-
  呼气试验|动脉硬化(检测|测定|检查)|人体成分|液基|胸透|透视|侧位|内镜|喉镜|阴道镜|肝纤维化?(扫描|无创)|弹性(成像|检测)|红外|体质辨识|四诊|平扫|放射科|裂隙灯
  |(?<![a-z])(tc[dt]|ldct|hrct|cta|mra?|ekg|oct)(?![a-z])
# These are a name's whole stem: 口腔黏膜 and 豹纹状眼底 name no exam.
exam_stem: 内科|外科|眼科|眼底|耳鼻|口腔|妇科
after_stem: (咽?喉)?(科|室|镜|检查|照相|摄影|常规|彩超|超声|b超|\(.*\))*
# How the name of any other examination ends.
procedure: .*(测试|检测|试验|测定|测量|评估|检查|分析|筛查|成像|造影|扫描|辨识|触诊|指诊)(\(.*\))?
# A name that gives the part of the body and the method is an examination wherever it stands.
whole_exam: .*[肝胆胰脾肾腹胸肺心颈腺宫件胱尿椎颅脑盆乳].*(彩超|超声|b超|ct|dr|mri?|平扫|片|正位|侧位)(检查)?|.{0,6}心电图(检查)?
# Found in what an examination says, and never in its name.
statement: '[。,;!]|正常|异常|未见|可见|建议|复查|随访|随诊|就诊|请|结合|考虑|必要|进一步|详见|rads|改变|阴性|阳性|提示|所见|表现|回声|信号'

# Labels, besides those in page_words.yaml, and what may stand before any of them.
finding: (检查|检测|测量|测定|试验)结果|测量参数|测量值|测量数据|检查记录|特征
conclusion: 体检小结|(?!体检|[总主终]检|健康|健检|综合|专家|医[师生])[一-鿿]{1,2}(结论|小结)|医[师生]意见|意见|(评估|判定|分析)结果|单项判定|评价|评估|辨证|诊断结果|结论[与及和]建议|提示[与及和]建议
before_label: >-
  (检查|检测|超声|彩超|b超|声像图?|影像学?|放射学?|ct|mri?|dr|x线|心电图?|病理|tbs|细胞学|内镜|胃镜|肠镜|镜下|光镜|肉眼|大体|科室|本科室?|初步|诊断|结果|报告|印象|.{1,3}科){0,2}

# Headings of a table of exams or of a department's items, besides those in page_words.yaml.
headings:
  other: 科别|科室|科目|类别|序号?|(检查|报告|诊断)?(医[师生]|者|人)(签名|签字)?|签名|签字|(检查|报告)?(日期|时间)
  name: (检查|体检|测量)?(名称|项目|内容|部位)(名称)?|脏器|器官
  finding: 测值|(检查|体检)?(情况|所见|结果)([与及和/](所见|描述|结果))?
  conclusion: 医[师生](意见|建议|结论)([与及和/](签名|签字))?|(结论|小结|诊断|提示)[与及和/](签名|建议|提示|结论|诊断)

# Labels of who, when and with what. They are followed by a colon, and are no part of a finding.
staff: >-
  .{0,4}(医生|医师|技师|护士|签名|签字|签章)|.{0,2}(检查|检验|检测|审核|复核|校核|核对|报告|操作|录入|记录|诊断|打字|打印|采血|采样|询问|批准|签发|签字)(者|人|员|人员)
  |检验|检查|审核|复核|核对|录入|记录|打字|读片|阅片|判读|描记|批准|签发|操作|[初终总主]审|[主总]检
# These need no colon.
signature: (检查|报告|诊断|审核|[主总]检)?(医生|医师)(签名|签字)?|签名|签字|(检查|检验|审核|报告|操作)(者|人|人员)
# A note that holds this speaks of a method.
method_note: (?<![无办做疗])法|改用|更换|试剂|method|assay|analy[sz]er
# The start of a line in English that tells who, or under what number.
signed: (electronically)?(signed|reviewed|verified|reported|read|ordered|performed|printed|taken|examined|checked|approved|tested|collected|interpreted)(by|:)|accession|mrn|dr\.
# After a name.
role: (副?主任|主治|住院)?(医生|医师|技师|护士|教授)|,?(m\.?d\.?|sonographer|radiologist|technician|physician)
# Found in a diagnosis that is spelt like a name, such as 高血压 or 白内障.
disease: '[血脂糖障炎癌瘤疸斑病症痣痛肿节肉石律搏]'
particular: >-
  姓名|性别|年龄|婚否|婚姻|科室|科别|病区|.{0,2}科室|.{1,4}号|.{0,4}日期|(检查|报告|审核|打印|申请|登记|体检)时间|临床诊断|临床资料|地址|电话|.{0,2}热线
  |(检查|扫描)(方法|设备|方式|技术|仪器|序列)|.{0,2}设备|.{0,2}仪器.{0,2}|探头.{0,2}|频率|层厚|图像质量|送检.{2}|(标本|样本)(类型|种类)?
# The start of a line that ends a report.
closing: \W{0,3}(本|此|该)(报告|图|结果|检查|表)|以上.{0,12}仅供|仅供|声明|注:|备注|说明:|温馨提示|附:|复查时|.{0,12}(以下空白|报告结束)|体检单位|\w{1,4}(db|hz)$
# A whole line at a page break.
goes_on: \(?(接[上下]页|续表?|续[上前]页|转下页|未完待续)\)?
# An institution's name, as a scanner prints it on its pictures.
institution: '[^。,;:]*(院|中心|门诊部|诊所|公司|体检部|服务站|防治所)(.{0,4}[科室])?'
# Found in the line that a recorder prints over its tracing.
tracing: \d+mm/(s|mv)
# Found in a running head or foot.
running: 医院|中心|门诊部|诊所|卫生院|分院|体检(号|编号|报告)|姓名|[男女]\|?\d{1,3}岁|热线|客服|电话|地址|第\d+页|www\.|合成数据|^[-|·]*\d{1,2}[-|·]+$
# Found in the title of a list of results that the details give again.
repeats: 异常|阳性

# Measurements of the body. The first four are a visit's, as in a workbook.
measurements:
  height: 身高|height
  weight: 体重|weight
  systolic: 血压\(?(收缩压|高压)\)?|收缩压|高压|systolic(bp)?|sbp
  diastolic: 血压\(?(舒张压|低压)\)?|舒张压|低压|diastolic(bp)?|dbp
  pressure: (左侧?|右侧?|坐位)?血压|bloodpressure|bp
  other: 体重指数|体质指数|体质量指数|bmi|腰围|臀围|腰臀比|脉搏|脉率|心率|体温|呼吸(频率)?|体脂率|标准体重|理想体重|pulse
