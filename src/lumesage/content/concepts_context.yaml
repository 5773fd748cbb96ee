# Words around a test's name that say which test it is. Model-written; not checked by a clinician.
# The tests are in the other concepts_*.yaml files; docs/reference/standardisation.md explains their fields.
version: 1

# Words for a specimen, in a specimen cell, a panel's name, or before or after a test's name.
specimens:
  blood: [血, 血液, 静脉血, 末梢血, 外周血, 全血, 血清, 血浆, blood, whole blood, serum, plasma]
  urine: [尿, 尿液, 尿中, 随机尿, 晨尿, 中段尿, 小便, 尿沉渣, urine, urinary, urinalysis]
  stool: [粪, 粪便, 大便, 便, stool, fecal, faecal, feces, faeces]
  vaginal: [白带, 阴道, 阴道分泌物, vaginal]
  cervical: [宫颈, cervical]
  breath: [呼气, breath]
  other: [脑脊液, 胸水, 腹水, 胸腹水, 积液, 关节液, 穿刺液, 引流液, 透析液, 灌洗液, 体液, 精液, 精浆, 前列腺液, 痰,
    唾液, 胃液, 胆汁, 羊水, 骨髓, 脐血, 头发, 乳汁, 血气, 动脉血, csf, fluid, semen, sputum, saliva,
    blood gas, arterial]

# Panels that imply a specimen without naming it.
panels:
  blood: [生化, 肝功, 肾功, 电解质, 甲功, 甲状腺, 心肌, 肿瘤标志, 五分类, 三分类, cbc, chemistry, metabolic,
    liver, renal, lipid, hematology, haematology]
  urine: [沉渣, 有形成分, acr]
  vaginal: [妇科]

# These contain a specimen's word and say nothing of the specimen.
misleading: [尿酸, 尿素, 糖尿病, 尿肽, 泌尿, 隐血, 潜血, occult blood, 胆汁酸, 体液免疫, 宫颈癌, 便捷,
  macro]

# Settings that a concept can exclude (`not_in`) or need before its short names count (`short_in`).
settings:
  whole_blood: [全血, 末梢血, whole blood]
  serum: [血清, 血浆, serum, plasma]
  trace_elements: [微量元素, 元素, trace element]
  rheology: [流变, 粘度, 黏度, rheology]
  electrophoresis: [电泳, electrophoresis]
  after_load: [餐后, 糖耐, 耐量, 服糖, 释放, 小时, 分钟, 随机, ogtt, postprandial, tolerance, random]
  thyroid: [甲功, 甲状腺, thyroid]
  day_collection: [24小时, 24h]
  strip: [干化学]
  ifcc: [ifcc]
  bone_density: [骨密度, 人体成分]

# A code of one or two letters, with no unit, counts in a panel only if the panel has one of its
# group's words: K is not potassium in 血流变, nor TB bilirubin in 结核抗体. Other groups need none.
homes:
  liver: [肝, 蛋白, 生化, liver, hepat, chem, metabolic]
  kidney: [肾, 尿酸, 生化, renal, kidney, chem, metabolic]
  glucose: [糖, 生化, gluc, diabet, chem]
  lipids: [脂, 生化, lipid, chem]
  heart_and_pancreas: [心, 酶, 生化, cardi, chem]
  electrolytes: [电解质, 离子, 钾, 钙, 肾, 生化, electrolyte, renal, chem, metabolic]
  iron_and_elements: [铁, 元素, 贫血, 铅, 肿瘤, 生化, iron, element, chem]
  coagulation: [凝, coag]
  thyroid: [甲, thyroid]
  hormones: [激素, 内分泌, hormon]

# How a panel ends when it stands before a name, as in 尿常规-白细胞.
panel_endings: [常规, 功能, 肝功, 肾功, 甲功, 生化, 血脂, 电解质, 标志物, 沉渣, 凝血, 分析, 全套, 项]

# Words that may come before or after any name without changing the test.
neutral: [测定, 检测, 检查, 检验, 试验, 实验, 定量, 定性, 半定量, 含量, 浓度, 水平, 结果, 初筛, 筛查, 急诊, 体检, 计算值,
  计算, calc, calculated, level, test, quantitative, qualitative]

# A bracket is a method if it ends in one of the first list or is in the second.
method_endings: [法, 方程, 公式, method]
methods: [化学发光, 电化学发光, 发光, 酶免, 放免, 免疫比浊, 胶体金, 金标, 干化学, 镜检, 仪器, 手工, elisa, clia, eclia,
  cmia, ria, hplc, ifcc, ngsp, pcr, ckd-epi, mdrd, bcg, ise]
