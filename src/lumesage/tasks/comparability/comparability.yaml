# What task 2 takes for granted about tests. Model-written; not checked by a clinician.
# Tests go by their ids in the concepts_*.yaml files.
version: 1

# The tests on a line have like names, and none can stand for another.
look_alikes:
  - [glucose, urine_glucose]
  - [wbc, urine_wbc_count, stool_wbc]
  - [wbc, urine_wbc_per_hpf]
  - [rbc, urine_rbc_count, stool_rbc]
  - [rbc, urine_rbc_per_hpf]
  - [creatinine, urine_creatinine]
  - [calcium, urine_calcium]
  - [total_bilirubin, urine_bilirubin]
  - [albumin, urine_microalbumin]
  - [b2_microglobulin, urine_b2_microglobulin]
  - [urine_occult_blood, stool_occult_blood]
  - [neut_pct, neut_count]
  - [lymph_pct, lymph_count]
  - [mono_pct, mono_count]
  - [eos_pct, eos_count]
  - [baso_pct, baso_count]
  - [retic_pct, retic_count]
  - [rdw, rdw_sd]
  - [hgb, hba1c]
  - [mch, mchc]
  - [plateletcrit, procalcitonin]
  - [albumin, prealbumin]
  - [total_bilirubin, direct_bilirubin, indirect_bilirubin]
  - [alt, ast]
  - [hdl, ldl]
  - [ck, ck_mb]
  - [free_t3, total_t3]
  - [free_t4, total_t4]
  - [psa, free_psa]

# Two results are not called the same test if only one has such a word in its name or panel.
qualifiers: [空腹, 餐后, 随机, 血浆, 全血, 末梢, 高敏, 超敏, 定性, 镜检, 计算, 校正]

# Units that differ by a power of ten, as printed.
other_units:
  g/L: g/dL
  g/dL: g/L
  mg/L: mg/dL
  mg/dL: mg/L
  μmol/L: mmol/L
  mmol/L: μmol/L
  ng/mL: ng/dL

# Two methods by which each of the tests is measured.
methods:
  - {between: [速率法, 干化学法], tests: [alt, ast, ggt, alp, ldh, ck, amylase]}
  - {between: [酶法, 苦味酸法], tests: [creatinine]}
  - {between: [溴甲酚绿法, 溴甲酚紫法], tests: [albumin]}
  - {between: [重氮法, 钒酸盐氧化法], tests: [total_bilirubin, direct_bilirubin]}
  - {between: [己糖激酶法, 葡萄糖氧化酶法], tests: [glucose]}
  - {between: [高效液相色谱法, 免疫比浊法], tests: [hba1c]}
  - {between: [电阻抗法, 光学法], tests: [plt]}
  - between: [化学发光法, 酶联免疫法]
    tests: [afp, cea, ca19_9, ca125, psa, tsh, free_t3, free_t4, ferritin]

# The page that tells of them. It is Chinese, as the reports are.
note:
  title: 检测方法说明
  changed: "{test}：本次采用{now}，此前各次均采用{before}。"
  unchanged: "{test}：本次与此前各次的检测方法相同。"
