# What specimens add to full_analytes.yaml. Model-written, and only good enough to print samples.
version: 1
# By test id: a code for the code column, and results that are abnormal more often.
tests:
  neut: {code: NEUT#}
  lymph: {code: LYMPH#}
  mono: {code: MONO#}
  eo: {code: EO#}
  baso: {code: BASO#}
  pct: {code: PCT}
  ast_alt: {code: AS/AL}
  urea_creatinine: {code: BUN/Cr}
  apo_ratio: {code: A1/B}
  potassium: {code: K}
  sodium: {code: Na}
  chloride: {code: Cl}
  calcium: {code: Ca}
  phosphate: {code: P}
  magnesium: {code: Mg}
  urine_colour: {code: COL}
  urine_clarity: {code: CLA}
  urine_protein: {outcomes: {阴性: 4, 弱阳性: 3, 1+: 2, 2+: 1}}
  urine_glucose: {code: GLU, outcomes: {阴性: 6, 弱阳性: 1, 1+: 2, 3+: 1}}
  urine_ketones: {outcomes: {阴性: 6, 弱阳性: 3, 1+: 1}}
  urine_blood: {outcomes: {阴性: 4, 弱阳性: 2, 1+: 2, 2+: 2}}
  urine_esterase: {outcomes: {阴性: 5, 1+: 3, 2+: 2}}
  urine_ascorbate: {code: VC}
  urine_wbc: {code: WBC}
  urine_rbc: {code: RBC}
  urine_granular: {code: GRAN}
  urine_crystals: {code: XTAL}
  urine_mucus: {code: MUCS}
  ca199: {code: CA199}
  ca724: {code: CA724}
  cyfra: {code: CYFRA}
  c_peptide: {code: C-P}
  c3: {code: C3}
  c4: {code: C4}
# By test id, or else by panel.
methods:
  血常规: 仪器法
  肝功能: 速率法
  肾功能与血糖: 酶法
  血脂: 酶比色法
  尿常规: 干化学法
  肿瘤标志物: 电化学发光法
  甲状腺功能: 化学发光法
  电解质: 离子电极法
  心肌酶与同型半胱氨酸: 速率法
  糖代谢: 化学发光法
  乙肝五项: ELISA
  凝血功能: 凝固法
  风湿与炎症: 免疫比浊法
  免疫功能: 免疫比浊法
  肝胆生化: 速率法
  hba1c: HPLC
  glycated_albumin: 酶法
  esr: 魏氏法
  tbil: 重氮法
  dbil: 重氮法
  protein: 双缩脲法
  albumin: 溴甲酚绿法
  calcium: 比色法
  phosphate: 比色法
  magnesium: 比色法
  ibil: 计算
  globulin: 计算
  ag_ratio: 计算
  ast_alt: 计算
  urea_creatinine: 计算
  apo_ratio: 计算
  inr: 计算
