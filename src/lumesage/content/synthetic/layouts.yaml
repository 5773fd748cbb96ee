# How laboratories and check-up centres lay out their pages. Model-written.
# `lumesage/synthetic/layouts.py` explains the fields. Paper is 1240 wide, and 1754 or 874 high.
version: 1
layouts:
  # A check-up report with one plain table for each panel.
  house:
    frame: [90, 150, 1150, 1630]
    faces: [sans, serif]
    size: 22
    table:
      title: 【{}】
      rules: [top, header, end]
      columns:
        - - &name {holds: [name], header: 项目名称, width: 390, gap: 28}
          - &value {holds: [value], header: 结果, width: 190, gap: 28}
          - &flag {holds: [flag], header: 提示, width: 90, gap: 28}
          - &unit {holds: [unit], header: 单位, width: 170, gap: 28}
          - &range {holds: [range], header: 参考范围, width: 220, gap: 28}
        - [*name, *value, *flag, *range, *unit]
        - [*name, *value, *unit, *range, *flag]
    cover:
      entries:
        - {x: 620, y: 420, text: 健康体检报告, size: 72, align: centre, role: title}
        - {x: 430, y: 736, text: "姓名：{name}", size: 30}
        - {x: 430, y: 800, text: "体检编号：{visit_number}", size: 30}
        - {x: 430, y: 864, text: "体检日期：{date}", size: 30}
        - {x: 430, y: 928, text: "性别：{sex}", size: 30}
        - {x: 430, y: 992, text: "年龄：{age}", size: 30}
        - {x: 430, y: 1056, text: "身份证号：{citizen_id}", size: 30}
        - {x: 430, y: 1120, text: "联系电话：{mobile}", size: 30}
        - {x: 430, y: 1184, text: "单位：{employer}", size: 30}
        - {x: 620, y: 1380, text: "{institution}", size: 34, align: centre}
        - {x: 1000, y: 214, text: "{barcode_digits}", size: 20, align: centre}
        - {x: 90, y: 1665, text: "{notice}", size: 20}
      figures: [{kind: barcode, box: [857, 150, 1143, 210]}]
    every_page:
      entries:
        - {x: 90, y: 84, text: "体检编号：{visit_number}", size: 20, room: 640}
        - {x: 760, y: 84, text: "{name}", size: 20}
        - {x: 910, y: 84, text: "体检日期：{date}", size: 20}
        - {x: 980, y: 1665, text: "第{page_number}页，共{pages}页", size: 20, room: 220}
        - {x: 90, y: 1665, text: "{notice}", size: 20}
      rules: [[90, 120, 1150, 120]]
    after_summary: {height: 36, entries: [{x: 900, y: 2, text: "总检医师：{chief}"}]}
    sample:
      whole_report: true
      panels: [[肝功能, 血脂, 甲状腺功能], [血常规, 肾功能与血糖], [尿常规, 肿瘤标志物, 电解质]]

  # A blood count in two lanes, with row numbers and codes, and arrows stuck to the values.
  two_panel:
    paper: a5_landscape
    frame: [50, 205, 1190, 735]
    faces: [serif]
    size: 19
    table:
      across: 2
      gutter: 20
      pitch: 31
      rules: [header, lanes]
      marks: {abnormal: ""}
      columns:
        - - {holds: [row_number], width: 28, gap: 4}
          - {holds: [code], header: 代号, width: 90, gap: 4}
          - {holds: [name], header: 项　　目, width: 180, gap: 6}
          - {holds: [value, flag], header: 结　果, width: 82, gap: 4}
          - {holds: [range], header: 参考值, width: 104, gap: 4}
          - {holds: [unit], header: 单位, width: 76, gap: 0}
    every_page:
      entries:
        - {x: 620, y: 40, text: "{institution}检验报告单", size: 34, align: centre, style: bold, role: title}
        - {x: 50, y: 104, text: "姓　名：{name}"}
        - {x: 330, y: 104, text: "病历号：{record_number}"}
        - {x: 620, y: 104, text: 科　室：体检科}
        - {x: 900, y: 104, text: "样本号：{sample_number}"}
        - {x: 50, y: 135, text: "性　别：{sex}"}
        - {x: 330, y: 135, text: "体检号：{visit_number}", room: 280}
        - {x: 620, y: 135, text: "送检医生：{referrer}"}
        - {x: 900, y: 135, text: "送检日期：{date}"}
        - {x: 50, y: 166, text: "年　龄：{age}岁"}
        - {x: 330, y: 166, text: "电　话：{mobile}"}
        - {x: 620, y: 166, text: 备　注：}
        - {x: 50, y: 752, text: "采样时间：{sampled}", role: timestamp}
        - {x: 390, y: 752, text: "报告时间：{reported}", role: timestamp}
        - {x: 740, y: 752, text: "检验者：{tester}"}
        - {x: 980, y: 752, text: "审核者：{reviewer}"}
        - {x: 50, y: 790, text: 本报告仅对所检标本负责，如有疑问请于3日内联系检验科。, size: 17, role: disclaimer}
        - {x: 620, y: 790, text: "{notice}", size: 17}
        - {x: 1190, y: 790, text: "第{page_number}页/共{pages}页", size: 17, align: right}
      rules: [[50, 201, 1190, 201], [50, 744, 1190, 744]]
    sample:
      panels: [[血常规]]
      names_panels: false
      longest_name: 9
      dash: --

  # A spreadsheet's full grid, all centred, under a patient block whose labels have their own cells.
  grid:
    frame: [100, 170, 1140, 1620]
    faces: [serif, mono]
    size: 23
    table:
      pitch: 38
      rules: [top, header, rows, columns, end]
      marks: {abnormal: ""}
      columns:
        - - {holds: [code], header: 缩写, width: 160, align: centre}
          - {holds: [name], header: 检验项目, width: 350, align: centre}
          - {holds: [value, flag], header: 测定结果, width: 170, align: centre}
          - {holds: [range], header: 参考值, width: 200, align: centre}
          - {holds: [unit], header: 单位, width: 160, align: centre}
    every_page:
      entries:
        - {x: 620, y: 84, text: 生 化 检 验 报 告 单, size: 40, align: centre, style: bold, role: title}
        - {x: 100, y: 1650, text: "{notice}", size: 19}
        - {x: 620, y: 1650, text: "- {page_number} -", size: 20, align: centre}
        - {x: 1140, y: 1650, text: "体检日期：{date}", size: 19, align: right}
    opening:
      height: 200
      entries:
        - {x: 112, y: 6, text: "姓名\t{name}", tab: [130, 0]}
        - {x: 462, y: 6, text: "性别\t{sex}", tab: [130, 0]}
        - {x: 812, y: 6, text: "出生日期\t{birth_date}", tab: [130, 0]}
        - {x: 112, y: 50, text: "门诊号\t{record_number}", tab: [130, 0]}
        - {x: 462, y: 50, text: "标本编号\t{sample_number}", tab: [130, 0]}
        - {x: 812, y: 50, text: "联系电话\t{landline}", tab: [130, 0]}
        - {x: 112, y: 94, text: "单位\t{employer}", tab: [130, 0]}
        - {x: 812, y: 94, text: "体检编号\t{visit_number}", tab: [130, 0]}
        - {x: 112, y: 138, text: "家庭住址\t{address}", tab: [130, 0]}
      rules:
        - [100, 0, 1140, 0]
        - [100, 44, 1140, 44]
        - [100, 88, 1140, 88]
        - [100, 132, 1140, 132]
        - [100, 176, 1140, 176]
        - [100, 0, 100, 176]
        - [230, 0, 230, 176]
        - [450, 0, 450, 88]
        - [580, 0, 580, 88]
        - [800, 0, 800, 132]
        - [930, 0, 930, 132]
        - [1140, 0, 1140, 176]
    after_table:
      height: 190
      entries:
        - {x: 100, y: 14, text: "送检医生：{referrer}"}
        - {x: 480, y: 14, text: "检验者：\t{tester}", tab: [100, 0], style: signed}
        - {x: 780, y: 14, text: "审核者：\t{reviewer}", tab: [100, 0], style: signed}
        - {x: 100, y: 60, text: "报告时间：{reported}", role: timestamp}
      figures: [{kind: stamp, box: [930, 0, 1110, 180], text: "{institution} 检验专用章"}]
    sample:
      panels: [[肝功能, 肾功能与血糖, 血脂], [肝功能, 肝胆生化, 电解质], [血脂, 心肌酶与同型半胱氨酸, 电解质, 糖代谢]]
      names_panels: false
      dash: --
      respelled: {μ: u, ≤: <=}

  # An analyser's own print-out: no header row and no rules, with H and L.
  headerless:
    paper: a5_landscape
    frame: [110, 140, 1130, 775]
    faces: [mono]
    size: 19
    table:
      pitch: 26
      header: none
      marks: {high: H, low: L, abnormal: ""}
      columns:
        - - {holds: [name], width: 290}
          - {holds: [code], width: 130}
          - {holds: [value], width: 120, align: right}
          - {holds: [flag], width: 60}
          - {holds: [unit], width: 150}
          - {holds: [range], width: 230}
    every_page:
      entries:
        - {x: 110, y: 48, text: "{institution}", size: 26}
        - {x: 116, y: 96, text: "{name}  {sex}  {age}岁", role: label}
        - {x: 406, y: 96, text: "ID:{record_number}"}
        - {x: 640, y: 96, text: "No.{sample_number}"}
        - {x: 866, y: 96, text: "日期:{date}"}
        - {x: 116, y: 792, text: "检验:{tester}  核对:{reviewer}"}
        - {x: 560, y: 792, text: "{notice}", size: 17}
        - {x: 1130, y: 792, text: "{page_number}/{pages}", align: right}
    sample:
      panels: [[血常规], [肝功能, 肾功能与血糖], [电解质, 血脂, 凝血功能]]
      names_panels: false
      dash: " - "
      respelled: {μ: u, 10^: 10*}

  # Small print in two tight lanes: long names touch the value, and ranges the next row number.
  glued:
    paper: a5_landscape
    frame: [130, 200, 1110, 720]
    faces: [mono]
    size: 18
    table:
      across: 2
      gutter: 1
      pitch: 28
      rules: [top, header]
      marks: {abnormal: ""}
      columns:
        - - {holds: [row_number], header: 序, width: 26, gap: 0}
          - {holds: [code], header: 代码, width: 84, gap: 0}
          - {holds: [name], header: 项目名称, width: 109, gap: 0}
          - {holds: [value], header: 结果, width: 79, gap: 2}
          - {holds: [unit, flag], header: 单位, width: 100, gap: 0}
          - {holds: [range], header: 参考范围, width: 91, gap: 0}
    every_page:
      entries:
        - {x: 560, y: 52, text: "{institution}检验科报告单", size: 30, align: centre, role: title}
        - {x: 130, y: 130, text: "姓名:{name}"}
        - {x: 300, y: 130, text: "性别:{sex}"}
        - {x: 410, y: 130, text: "年龄:{age}岁"}
        - {x: 560, y: 130, text: "住院号:{record_number}"}
        - {x: 130, y: 162, text: "标本号:{sample_number}"}
        - {x: 410, y: 162, text: "申请医师:{referrer}"}
        - {x: 640, y: 162, text: "检验日期:{date}"}
        - {x: 985, y: 152, text: "{barcode_digits}", align: centre}
        - {x: 130, y: 736, text: "接收时间:{received}", role: timestamp}
        - {x: 420, y: 736, text: "报告时间:{reported}", role: timestamp}
        - {x: 730, y: 736, text: "检验师:{tester}"}
        - {x: 930, y: 736, text: "复核:{reviewer}"}
        - {x: 130, y: 772, text: ※此结果仅对本份标本负责※, size: 16, role: disclaimer}
        - {x: 520, y: 772, text: "{notice}", size: 16}
        - {x: 1110, y: 772, text: "第{page_number}页", size: 16, align: right}
      rules: [[130, 728, 1110, 728]]
      figures: [{kind: barcode, box: [866, 104, 1105, 150]}]
    sample:
      panels: [[尿常规, 尿沉渣, 尿微量白蛋白], [血常规, 风湿与炎症], [肝功能, 肾功能与血糖, 血脂, 电解质]]
      names_panels: false
      longest_name: 6
      dash: --
      respelled: {μ: u, 阴性: "-", 弱阳性: +-}

  # The unit stands inside the range's cell, with raised digits, beside three histograms.
  unit_in_range:
    paper: a5_landscape
    frame: [60, 172, 900, 790]
    faces: [sans]
    size: 18
    table:
      pitch: 25
      rules: [top, header]
      raised_digits: true
      flagged_in_red: true
      marks: {abnormal: ""}
      columns:
        - - {holds: [code], header: 英文, width: 120}
          - {holds: [name], header: 中文名称, width: 290}
          - {holds: [value], header: 检验结果, width: 110, align: right, gap: 8}
          - {holds: [flag], width: 70}
          - {holds: [range, unit], header: 参　考　范　围, width: 250, join: 9}
    every_page:
      entries:
        - {x: 60, y: 36, text: "{institution}　血液分析报告", size: 30, style: bold, role: title}
        - {x: 60, y: 100, text: "患者姓名：{name}"}
        - {x: 320, y: 100, text: "性别：{sex}"}
        - {x: 450, y: 100, text: "出生年月：{birth_date_in_words}"}
        - {x: 760, y: 100, text: "就诊卡号：{record_number}", room: 300}
        - {x: 60, y: 134, text: "证件号码：{citizen_id}"}
        - {x: 450, y: 134, text: "开单医生：{referrer}"}
        - {x: 760, y: 134, text: "采样日期：{date}", room: 300}
        - {x: 940, y: 680, text: "检验者\t{tester}", tab: [0, 32], room: 120, size: 20, style: signed}
        - {x: 1070, y: 680, text: "审核者\t{reviewer}", tab: [0, 32], room: 120, size: 20, style: signed}
        - {x: 60, y: 802, text: "报告时间：{reported}", size: 16, role: timestamp}
        - {x: 480, y: 802, text: "{notice}", size: 16}
        - {x: 1180, y: 802, text: "第 {page_number} 页 共 {pages} 页", size: 16, align: right}
      rules: [[60, 796, 1180, 796]]
      figures:
        - {kind: qr, box: [1070, 44, 1180, 154]}
        - {kind: histogram, box: [940, 195, 1180, 325], text: WBC}
        - {kind: histogram, box: [940, 355, 1180, 485], text: RBC}
        - {kind: histogram, box: [940, 515, 1180, 645], text: PLT}
    sample:
      panels: [[血常规]]
      names_panels: false
      dash: --

  # A reference laboratory's long table, with methods, sub-headings, a watermark and a stamp.
  methods:
    frame: [80, 400, 1160, 1480]
    faces: [serif]
    size: 21
    table:
      pitch: 37
      rules: [top, header]
      raised_digits: true
      marks: {abnormal: "*"}
      columns:
        - - {holds: [row_number], header: 序号, width: 64, align: centre}
          - {holds: [name], header: 检 验 项 目, width: 316}
          - {holds: [method], header: 检测方法, width: 180}
          - {holds: [value], header: 结 果, width: 130}
          - {holds: [flag], header: 提示, width: 76, align: centre}
          - {holds: [range], header: 生物参考区间, width: 184}
          - {holds: [unit], header: 单 位, width: 130}
    every_page:
      entries:
        - {x: 620, y: 80, text: "{institution}医学检验所", size: 38, align: centre, style: bold, role: title}
        - {x: 620, y: 140, text: 检　验　报　告, size: 28, align: centre, role: title}
        - {x: 1025, y: 196, text: "{barcode_digits}", size: 18, align: centre}
        - {x: 80, y: 236, text: "姓　　名：{name}"}
        - {x: 440, y: 236, text: "身份证号：{citizen_id}"}
        - {x: 860, y: 236, text: "样本编号：{sample_number}"}
        - {x: 80, y: 274, text: "性　　别：{sex}"}
        - {x: 440, y: 274, text: "手机号码：{mobile}"}
        - {x: 860, y: 274, text: "送检医师：{referrer}"}
        - {x: 80, y: 312, text: "年　　龄：{age}岁"}
        - {x: 440, y: 312, text: "联系地址：\t{address}", tab: [105, 0], room: 400, lines: 3}
        - {x: 860, y: 312, text: "采样日期：{date}"}
        - {x: 80, y: 350, text: "档 案 号：{record_number}"}
        - {x: 80, y: 1510, text: "检验者：{tester}"}
        - {x: 400, y: 1510, text: "审核者：\t{reviewer}", tab: [92, 0], style: signed}
        - {x: 700, y: 1510, text: "批准人：{chief}"}
        - {x: 80, y: 1550, text: "接收时间：{received}", role: timestamp}
        - {x: 480, y: 1550, text: "报告时间：{reported}", role: timestamp}
        - {x: 80, y: 1600, text: 声明：结果仅供临床参考，不作诊断证明；标本保存7天，逾期不予复检。, size: 17, role: disclaimer}
        - {x: 80, y: 1660, text: "{notice}", size: 18}
        - {x: 1160, y: 1660, text: "第{page_number}页 共{pages}页", size: 18, align: right}
      rules: [[80, 1494, 1160, 1494]]
      figures:
        - {kind: watermark, box: [220, 600, 1020, 1200], text: 合成医学检验}
        - {kind: barcode, box: [892, 140, 1159, 192]}
        - {kind: qr, box: [84, 80, 204, 200]}
        - {kind: stamp, box: [930, 1455, 1120, 1645], text: "{institution} 报告专用章"}
    sample:
      panels:
        - [甲状腺功能, 肿瘤标志物, 乙肝五项, 风湿与炎症, 免疫功能, 糖代谢]
        - [血常规, 凝血功能, 乙肝五项, 风湿与炎症]
      dash: ～

  # A check-up centre's book: shaded tables with last year's result, and a signature under each.
  banded:
    frame: [100, 170, 1140, 1610]
    faces: [sans]
    size: 20
    table:
      title: ■ {}
      pitch: 34
      rules: [end]
      shaded: [header, alternate]
      flagged_in_red: true
      raised_digits: true
      columns:
        - - {holds: [name], header: 检查项目, width: 330}
          - {holds: [unit], header: 单位, width: 130}
          - {holds: [range], header: 参考区间, width: 190, align: centre}
          - {holds: [previous], header: 上次结果, width: 150, align: right, gap: 24}
          - {holds: [value], header: 本次结果, width: 150, align: right, gap: 24}
          - {holds: [flag], header: 提示, width: 90, align: centre}
    cover:
      entries:
        - {x: 620, y: 300, text: "{institution}", size: 40, align: centre}
        - {x: 620, y: 400, text: 个 人 体 检 报 告, size: 68, align: centre, style: bold, role: title}
        - {x: 620, y: 620, text: "{name}　{salutation}", size: 44, align: centre, role: label}
        - {x: 330, y: 800, text: "体 检 号\t{visit_number}", size: 28, tab: [170, 0], room: 620}
        - {x: 330, y: 870, text: "出生日期\t{birth_date_in_words}", size: 28, tab: [170, 0]}
        - {x: 330, y: 940, text: "工作单位\t{employer}", size: 28, tab: [170, 0]}
        - {x: 330, y: 1010, text: "联系方式\t{mobile}", size: 28, tab: [170, 0]}
        - {x: 330, y: 1080, text: "体检日期\t{date}", size: 28, tab: [170, 0]}
        - {x: 330, y: 1150, text: "通讯地址\t{address}", size: 28, tab: [170, 0], room: 620, lines: 3}
        - {x: 620, y: 1540, text: 扫码查看电子报告, align: centre}
        - {x: 620, y: 1660, text: "{notice}", align: centre}
      rules: [[490, 844, 950, 844], [490, 914, 950, 914], [490, 984, 950, 984], [490, 1054, 950, 1054], [490, 1124, 950, 1124]]
      figures: [{kind: qr, box: [540, 1365, 700, 1525]}]
    every_page:
      entries:
        - {x: 100, y: 96, text: "{name}　{sex}　{age}岁", size: 18, role: label}
        - {x: 400, y: 96, text: "{visit_number}", size: 18, room: 480}
        - {x: 1140, y: 96, text: "体检日期 {date}", size: 18, align: right}
        - {x: 100, y: 1655, text: "{notice}", size: 18}
        - {x: 1140, y: 1655, text: "{page_number} / {pages}", size: 18, align: right}
      rules: [[100, 130, 1140, 130], [100, 1640, 1140, 1640]]
    opening:
      height: 40
      entries:
        - {x: 100, y: 0, text: "{name}{salutation}，感谢您对本中心的信任。", size: 24, role: greeting}
    after_summary:
      height: 60
      entries:
        - {x: 600, y: 16, text: "汇总医生：{referrer}"}
        - {x: 880, y: 16, text: "总检医师：\t{chief}", tab: [108, 0], style: signed}
    after_table:
      height: 44
      entries: [{x: 1140, y: 0, text: "检验者：{tester}　　审核者：{reviewer}", size: 18, align: right}]
    sample:
      whole_report: true
      panels: [[血常规, 肝功能], [尿常规, 血脂, 肾功能与血糖, 肿瘤标志物]]
      dash: "~"

  # One table that runs on over the pages, with its header on the first alone.
  continued:
    paper: a5_landscape
    frame: [90, 100, 1150, 770]
    faces: [serif, sans]
    size: 21
    table:
      pitch: 33
      header: first_page
      rules: [header, end]
      marks: {high: 偏高, low: 偏低}
      columns:
        - - {holds: [name], header: 项目, width: 400}
          - {holds: [range], header: 正常范围, width: 230}
          - {holds: [value, unit], header: 检查结果, width: 290, join: 10}
          - {holds: [flag], header: 标志, width: 140}
    every_page:
      entries:
        - {x: 90, y: 48, text: "{name}", size: 18}
        - {x: 260, y: 48, text: "流水号：{visit_number}", size: 18, room: 560}
        - {x: 1150, y: 48, text: "体检日期：{date}", size: 18, align: right}
        - {x: 90, y: 796, text: "{notice}", size: 17}
        - {x: 1150, y: 796, text: "第{page_number}页（共{pages}页）", size: 17, align: right}
    opening:
      height: 140
      entries:
        - {x: 620, y: 0, text: 化验结果汇总单, size: 32, align: centre, style: bold, role: title}
        - {x: 96, y: 60, text: "受检者\t{name}", tab: [0, 30], size: 19}
        - {x: 240, y: 60, text: "身份证\t{citizen_id}", tab: [0, 30], size: 19}
        - {x: 520, y: 60, text: "电话\t{landline}", tab: [0, 30], size: 19}
        - {x: 740, y: 60, text: "单位\t{employer}", tab: [0, 30], size: 19}
      rules: [[90, 130, 1150, 130]]
    after_table:
      height: 36
      entries: [{x: 96, y: 0, text: "报告人：{tester}　　　　审核医师：{reviewer}", size: 19}]
    sample:
      panels: [[肝功能, 血脂, 乙肝五项, 电解质], [肾功能与血糖, 甲状腺功能, 粪便常规, 凝血功能]]

  # Urine and stool in two ruled lanes with sub-headings; most results are signs or words.
  urinalysis:
    paper: a5_landscape
    frame: [60, 190, 1180, 745]
    faces: [sans, serif]
    size: 20
    table:
      across: 2
      gutter: 30
      pitch: 32
      rules: [top, header, lanes]
      marks: {abnormal: "*"}
      columns:
        - - {holds: [name], header: 检验项目, width: 190}
          - {holds: [value], header: 结果, width: 100, align: centre}
          - {holds: [flag], width: 40}
          - {holds: [unit], header: 单位, width: 85}
          - {holds: [range], header: 参考区间, width: 130, align: centre, gap: 4}
    every_page:
      entries:
        - {x: 620, y: 40, text: "{institution}体液检验报告", size: 32, align: centre, role: title}
        - {x: 60, y: 110, text: "姓 名  {name}"}
        - {x: 300, y: 110, text: "性 别  {sex}"}
        - {x: 470, y: 110, text: "病案号  {record_number}"}
        - {x: 800, y: 110, text: "送检日期  {date}"}
        - {x: 60, y: 146, text: "标本号  {sample_number}"}
        - {x: 300, y: 146, text: "年 龄  {age}岁"}
        - {x: 470, y: 146, text: "送检医生  {referrer}"}
        - {x: 800, y: 146, text: "Tel  {mobile}"}
        - {x: 60, y: 762, text: "打印时间 {reported}", size: 18, role: timestamp}
        - {x: 640, y: 762, text: "操作者  {tester}", size: 18}
        - {x: 900, y: 762, text: "审核人\t{reviewer}", tab: [80, 0], style: signed}
        - {x: 60, y: 798, text: "{notice}", size: 17}
        - {x: 1180, y: 798, text: "页码：{page_number}/{pages}", size: 17, align: right}
      rules: [[60, 752, 1180, 752]]
      figures:
        - {kind: qr, box: [1076, 50, 1180, 154]}
        - {kind: watermark, box: [320, 280, 920, 680], text: 仅供参考}
    sample:
      panels: [[尿常规, 尿沉渣, 粪便常规], [尿常规, 尿沉渣]]
      dash: "~"
      respelled: {阴性: "-", 弱阳性: ±, 1+: +, 2+: ++, 3+: +++}
