# Examination findings of a synthetic check-up. Model-written.
# The first finding whose trait is above its threshold is reported; the last is the usual one.
version: 1
exams:
  - name: 腹部超声
    findings:
      - {trait: metabolic, above: 0.6, finding: 肝脏形态饱满，实质回声细密增强，后方回声轻度衰减。胆、胰、脾未见异常回声。, conclusion: 考虑轻度脂肪肝}
      - {trait: liver, above: 0.8, finding: 胆囊壁见一个约4mm的稍强回声，不随体位移动。肝、胰、脾未见异常回声。, conclusion: 胆囊息肉样病变，建议复查}
      - {finding: 肝、胆、胰、脾大小形态正常，实质回声均匀。, conclusion: 未见明显异常}
  - name: 心电图
    findings:
      - {trait: kidney, above: 1.0, finding: 窦性心律，心率56次/分，各间期在正常范围。, conclusion: 窦性心动过缓}
      - {finding: 窦性心律，各波形态及间期在正常范围。, conclusion: 正常心电图}
  - name: 胸部CT
    findings:
      - {trait: inflammation, above: 0.7, finding: 右肺上叶见一个约3mm的实性小结节，边界清楚。纵隔未见肿大淋巴结。, conclusion: 右肺小结节，建议复查}
      - {finding: 两肺纹理清晰，未见实变影。纵隔未见肿大淋巴结。, conclusion: 未见明显异常}
summary:
  high: "{name}偏高"
  low: "{name}偏低"
  abnormal: "{name}异常"
  labs: "检验：{findings}，建议择期复查。"
  exam: "{exam}：{conclusion}。"
  nothing: 本次体检未见明显异常，建议定期体检。
