# The examinations of a full check-up. Model-written.
# Findings are chosen as in exams.yaml. A higher `ordered` makes an exam likelier within its kind.
version: 1
exams:
  - name: 一般检查
    kind: 一般检查
    findings:
      - {finding: "发育正常，营养良好，神志清楚，步态自如。\n皮肤及巩膜无黄染，浅表淋巴结未触及肿大。", conclusion: 未见明显异常}
  - name: 常规心电图
    kind: 心电图
    findings:
      - {trait: kidney, above: 1.0, finding: "窦性心律，心率低于60次/分，节律规整。\nPR间期、QRS时限及QTc均在正常范围。\n电轴不偏，ST段无偏移。", conclusion: 窦性心动过缓}
      - {trait: metabolic, above: 1.1, finding: "窦性心律，节律规整。\nPR间期、QRS时限及QTc均在正常范围。\nV5、V6导联T波低平。", conclusion: T波改变，请结合临床}
      - {finding: "窦性心律，节律规整。\nPR间期、QRS时限及QTc均在正常范围。\n电轴不偏，ST段及T波无异常改变。", conclusion: 正常心电图}
  - name: 腹部超声
    kind: 超声
    ordered: 3
    findings:
      - {trait: metabolic, above: 0.6, finding: "肝脏：形态饱满，实质回声细密增强，后方回声轻度衰减。\n胆囊：大小正常，壁光滑，腔内透声好。\n胰腺：形态正常，主胰管不扩张。\n脾脏：不大，回声均匀。", conclusion: 考虑轻度脂肪肝}
      - {trait: liver, above: 0.8, finding: "肝脏：大小形态正常，实质回声均匀。\n胆囊：壁上见一个约4mm的稍强回声，不随体位移动。\n胰腺：形态正常，主胰管不扩张。\n脾脏：不大，回声均匀。", conclusion: 胆囊息肉样病变，建议复查}
      - {finding: "肝脏：大小形态正常，实质回声均匀，管道走行清晰。\n胆囊：大小正常，壁光滑，腔内透声好。\n胰腺：形态正常，主胰管不扩张。\n脾脏：不大，回声均匀。", conclusion: 未见明显异常}
  - name: 甲状腺超声
    kind: 超声
    ordered: 2
    findings:
      - {trait: inflammation, above: 0.2, finding: "甲状腺大小形态正常，包膜完整。\n左叶见一个约5mm×3mm的低回声结节，边界清楚，未见钙化。\n双侧颈部未见肿大淋巴结。", conclusion: 甲状腺左叶结节，TI-RADS 3类}
      - {finding: "甲状腺大小形态正常，包膜完整。\n实质回声均匀，血流分布正常。\n双侧颈部未见肿大淋巴结。", conclusion: 未见明显异常}
  - name: 泌尿系超声
    kind: 超声
    findings:
      - {trait: kidney, above: 0.6, finding: "双肾大小正常，集合系统无分离。\n右肾见一个约9mm的无回声区，壁薄，后方回声增强。\n双侧输尿管不扩张，膀胱壁光滑。", conclusion: 右肾囊肿}
      - {finding: "双肾大小正常，皮髓质分界清楚，集合系统无分离。\n双侧输尿管不扩张。\n膀胱充盈好，壁光滑。", conclusion: 未见明显异常}
  - name: 颈动脉超声
    kind: 超声
    ordered: 0.8
    findings:
      - {trait: metabolic, above: 0.9, finding: "右侧颈总动脉分叉处内中膜厚约1.1mm，未见斑块。\n左侧颈动脉内中膜不厚。\n双侧管腔通畅，流速正常。", conclusion: 右侧颈动脉内中膜增厚}
      - {finding: "双侧颈动脉走行正常，内中膜不厚。\n管腔内未见斑块。\n血流充盈良好，流速正常。", conclusion: 未见明显异常}
  - name: 心脏超声
    kind: 超声
    ordered: 0.6
    findings:
      - {trait: metabolic, above: 1.2, finding: "各房室内径正常，室壁运动协调。\n二尖瓣口血流E峰低于A峰。\n心包未见积液。", conclusion: 左室舒张功能减低}
      - {finding: "各房室内径正常，室壁运动协调。\n各瓣膜形态及启闭正常。\n心包未见积液。", conclusion: 未见明显异常}
  - name: 乳腺超声
    kind: 超声
    sex: female
    ordered: 1.5
    findings:
      - {trait: liver, above: 0.3, finding: "双侧腺体结构稍紊乱。\n右乳外上象限见一个约6mm×3mm的低回声结节，边界清楚。\n双侧腋窝未见肿大淋巴结。", conclusion: 右乳结节，BI-RADS 3类}
      - {finding: "双侧腺体层次清楚，导管不扩张。\n未见占位性病变。\n双侧腋窝未见肿大淋巴结。", conclusion: 未见明显异常}
  - name: 妇科超声
    kind: 超声
    sex: female
    findings:
      - {finding: "子宫前位，大小正常，肌层回声均匀。\n双侧附件区未见包块。\n盆腔未见积液。", conclusion: 未见明显异常}
  - name: 前列腺超声
    kind: 超声
    sex: male
    ordered: 1.5
    findings:
      - {trait: inflammation, above: 0.5, finding: "前列腺大小正常，包膜完整。\n实质内见一个约3mm的强回声斑。", conclusion: 前列腺钙化灶}
      - {finding: "前列腺大小正常，包膜完整。\n实质回声均匀，未见结节。", conclusion: 未见明显异常}
  - name: 胸部CT
    kind: CT
    findings:
      - {trait: inflammation, above: 0.7, finding: "右肺上叶见一个约3mm的实性小结节，边界清楚。\n气管及主要支气管通畅。\n纵隔未见肿大淋巴结，胸腔无积液。", conclusion: 右肺小结节，建议复查}
      - {finding: "两肺纹理清晰，未见结节及实变影。\n气管及主要支气管通畅。\n纵隔未见肿大淋巴结，胸腔无积液。", conclusion: 未见明显异常}
  - name: 头颅MR
    kind: MR
    findings:
      - {trait: metabolic, above: 1.0, finding: "双侧额叶白质见少量点状T2高信号，弥散不受限。\n脑室、脑沟大小正常。\n中线结构居中。", conclusion: 脑白质少许高信号，建议随访}
      - {finding: "脑实质未见异常信号。\n脑室、脑沟大小正常。\n中线结构居中。", conclusion: 未见明显异常}
  - name: 颈椎DR
    kind: DR
    findings:
      - {trait: metabolic, above: 0.0, finding: "颈椎生理曲度变直。\n第5、6椎体前缘轻度骨质增生，椎间隙无狭窄。", conclusion: 颈椎轻度退行性改变}
      - {finding: "颈椎生理曲度存在，序列整齐。\n椎体骨质完整，椎间隙无狭窄。", conclusion: 未见明显异常}
