# Model-written; not checked by a clinician.
version: 1
# A report that says one of these has passed a verdict on results that it does not name.
all_clear: [体检未见明显异常, 体检未见异常, 检验未见, 未见异常提示, "小结:未见", 均未见异常, 均正常, 均在正常范围, 各项指标正常]
# A qualitative result and its opposite.
opposites: {阴性: 阳性, 阳性: 阴性}
# A unit, and one that a report could print in its place. The factor comes from units.yaml.
other_units: {g/L: g/dL, g/dL: g/L, mg/L: mg/dL, mg/dL: mg/L, mmol/L: μmol/L, μmol/L: mmol/L, nmol/L: μmol/L,
  pmol/L: nmol/L, ng/mL: ng/dL, pg/mL: ng/dL}
