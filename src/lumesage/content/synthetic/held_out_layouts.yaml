# Layouts kept out of the page reader's tuning. Do not read on if you work on the reader:
# a score on these says how it does on pages that nobody tuned it for. Model-written.
version: 1
layouts:
  held_out_a:
    frame: [90, 330, 1150, 1500]
    faces: [sans]
    size: 21
    table:
      pitch: 33
      rules: [top, header, rows, end]
      raised_digits: true
      marks: {abnormal: ""}
      columns:
        - - {holds: [row_number], header: "序号\nNo.", width: 70, align: right, gap: 24}
          - {holds: [name, code], header: "项目名称\nTest", width: 440, join: 8}
          - {holds: [flag, value], header: "结果\nResult", width: 150, align: right, gap: 30, join: 2}
          - {holds: [unit], header: "单位\nUnit", width: 170, align: centre}
          - {holds: [range], header: "参考范围\nReference", width: 230, align: right, gap: 20}
    every_page:
      entries:
        - {x: 90, y: 90, text: "{institution}国际部", size: 34, style: bold, role: title}
        - {x: 90, y: 140, text: 检验报告 Laboratory Report, size: 24, role: title}
        - {x: 1016, y: 146, text: "{barcode_digits}", size: 18, align: centre}
        - {x: 90, y: 206, text: "姓名 Name：{name}"}
        - {x: 450, y: 206, text: "性别 Sex：{sex}"}
        - {x: 780, y: 206, text: "病历号 MRN：{record_number}"}
        - {x: 90, y: 244, text: "生日 DOB：{birth_date}"}
        - {x: 450, y: 244, text: "医生 Doctor：{referrer}"}
        - {x: 780, y: 244, text: "日期 Date：{date}"}
        - {x: 90, y: 282, text: "住址 Address：{address}"}
        - {x: 90, y: 1530, text: "检验 Tested by：{tester}"}
        - {x: 640, y: 1530, text: "审核 Verified by：\t{reviewer}", tab: [190, 0], style: signed}
        - {x: 90, y: 1570, text: "报告时间 Reported：{reported}", role: timestamp}
        - {x: 90, y: 1650, text: "{notice}", size: 18}
        - {x: 1150, y: 1650, text: "Page {page_number} of {pages}", size: 18, align: right}
      figures:
        - {kind: barcode, box: [883, 90, 1150, 142]}
        - {kind: stamp, box: [950, 1460, 1130, 1640], text: "{institution} 检验专用章"}
    sample:
      panels: [[血常规, 凝血功能], [肝功能, 血脂, 甲状腺功能], [肾功能与血糖, 电解质, 肿瘤标志物, 乙肝五项]]
      dash: " ~ "
      respelled: {阴性: 阴性(-), 阳性: 阳性(+)}

  held_out_b:
    paper: a5_landscape
    frame: [55, 180, 1185, 740]
    faces: [serif]
    size: 19
    table:
      across: 2
      gutter: 26
      pitch: 30
      rules: [top, end]
      shaded: [header]
      marks: {high: H, low: L, abnormal: ""}
      columns:
        - - {holds: [name], header: 测 定 项 目, width: 216, align: right, gap: 16}
          - {holds: [value, flag], header: 测定值, width: 110, join: 5}
          - {holds: [unit, range], header: 单位及参考值, width: 226, join: 12}
    every_page:
      entries:
        - {x: 620, y: 38, text: "{institution}临床检验结果", size: 30, align: centre, style: bold, role: title}
        - {x: 55, y: 102, text: "受检人：{name}（{sex}，{age}岁）", role: label}
        - {x: 470, y: 102, text: "登记号：{visit_number}", room: 320}
        - {x: 800, y: 102, text: "检验日期：{date}"}
        - {x: 55, y: 136, text: "所在单位：{employer}"}
        - {x: 470, y: 136, text: "手机：{mobile}"}
        - {x: 800, y: 136, text: "条码号：{barcode_digits}"}
        - {x: 55, y: 756, text: "经治医师 {referrer}　　　化验员 {tester}　　　校对者 {reviewer}"}
        - {x: 860, y: 756, text: "报告于 {reported}", role: timestamp}
        - {x: 55, y: 794, text: "{notice}", size: 17}
        - {x: 1185, y: 794, text: "共{pages}页 第{page_number}页", size: 17, align: right, role: page_number}
      figures:
        - {kind: qr, box: [1081, 50, 1185, 154]}
        - {kind: watermark, box: [300, 240, 940, 680], text: 合成体检中心}
    sample:
      panels: [[肝功能, 肾功能与血糖, 血脂], [血常规, 风湿与炎症], [尿常规, 电解质, 心肌酶与同型半胱氨酸]]
      respelled: {10^: ×10^, 弱阳性: ±}
