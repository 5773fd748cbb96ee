# The tests of a synthetic check-up. Model-written, and only good enough to generate patients.
#
# range:    as printed; a pair is [male, female]
# median:   of the population; a pair is [male, female]
# between:  variation between people, as a coefficient of variation
# within:   variation from year to year
# follows:  correlation with a person's hidden traits
# below:    detection limit, under which the result is printed as a limit
# outcomes: a qualitative test's results and their weights
# A test with neither median nor outcomes is calculated from others.
version: 1
panels:
  - name: 血常规
    tests:
      - {id: wbc, name: 白细胞计数, unit: 10^9/L, range: 3.5-9.5, decimals: 2, median: 6.1, between: 0.22, within: 0.11, follows: {inflammation: 0.7, metabolic: 0.2}}
      - {id: neut_pct, name: 中性粒细胞百分比, unit: "%", range: 40-75, decimals: 1, median: 57, between: 0.09, within: 0.06, follows: {inflammation: 0.5}}
      - {id: neut, name: 中性粒细胞绝对值, unit: 10^9/L, range: 1.8-6.3, decimals: 2}
      - {id: rbc, name: 红细胞计数, unit: 10^12/L, range: [4.3-5.8, 3.8-5.1], decimals: 2, median: [5.0, 4.4], between: 0.07, within: 0.026, follows: {iron: 0.4}}
      - {id: hgb, name: 血红蛋白, unit: g/L, range: [130-175, 115-150], decimals: 0}
      - {id: hct, name: 红细胞压积, unit: "%", range: [40-50, 35-45], decimals: 1}
      - {id: mcv, name: 平均红细胞体积, unit: fL, range: 82-100, decimals: 1, median: 90, between: 0.045, within: 0.008, follows: {iron: 0.8}}
      - {id: mchc, name: 平均血红蛋白浓度, unit: g/L, range: 316-354, decimals: 0, median: 334, between: 0.025, within: 0.01, follows: {iron: 0.6}}
      - {id: plt, name: 血小板计数, unit: 10^9/L, range: 125-350, decimals: 0, median: 228, between: 0.22, within: 0.073, follows: {inflammation: 0.3, iron: -0.3}}
  - name: 肝功能
    tests:
      - {id: alt, name: 丙氨酸氨基转移酶, unit: U/L, range: [9-50, 7-40], decimals: 0, median: [29, 20], between: 0.5, within: 0.126, follows: {liver: 0.75, metabolic: 0.5}}
      - {id: ast, name: 天门冬氨酸氨基转移酶, unit: U/L, range: [15-40, 13-35], decimals: 0, median: [25, 21], between: 0.3, within: 0.086, follows: {liver: 0.8, metabolic: 0.3}}
      - {id: ggt, name: γ-谷氨酰转移酶, unit: U/L, range: [10-60, 7-45], decimals: 0, median: [33, 19], between: 0.55, within: 0.083, follows: {liver: 0.55, metabolic: 0.5}}
      - {id: tbil, name: 总胆红素, unit: μmol/L, range: [≤26, ≤21], decimals: 1, median: [14, 11.5], between: 0.33, within: 0.2}
      - {id: albumin, name: 白蛋白, unit: g/L, range: 40-55, decimals: 1, median: 45.5, between: 0.05, within: 0.025, follows: {inflammation: -0.3}}
      - {id: globulin, name: 球蛋白, unit: g/L, range: 20-40, decimals: 1, median: 28, between: 0.12, within: 0.04, follows: {inflammation: 0.4}}
      - {id: ag_ratio, name: 白球比, range: 1.2-2.4, decimals: 2}
  - name: 肾功能与血糖
    tests:
      - {id: urea, name: 尿素, unit: mmol/L, range: [3.1-8.0, 2.6-7.5], decimals: 2, median: [5.2, 4.5], between: 0.2, within: 0.131, follows: {kidney: 0.6}}
      - {id: creatinine, name: 肌酐, unit: μmol/L, range: [57-97, 41-73], decimals: 0, median: [78, 57], between: 0.14, within: 0.044, follows: {kidney: 0.85}}
      - {id: urate, name: 尿酸, unit: μmol/L, range: [208-428, 155-357], decimals: 0, median: [380, 285], between: 0.2, within: 0.083, follows: {kidney: 0.35, metabolic: 0.5}}
      - {id: glucose, name: 葡萄糖, unit: mmol/L, range: 3.9-6.1, decimals: 2, median: 5.4, between: 0.12, within: 0.047, follows: {metabolic: 0.7}}
  - name: 血脂
    ordered: 0.8
    tests:
      - {id: cholesterol, name: 总胆固醇, unit: mmol/L, range: <5.2, decimals: 2}
      - {id: tg, name: 甘油三酯, unit: mmol/L, range: <1.7, decimals: 2, median: [1.5, 1.15], between: 0.45, within: 0.198, follows: {metabolic: 0.75}}
      - {id: hdl, name: 高密度脂蛋白胆固醇, unit: mmol/L, range: ">1.0", decimals: 2, median: [1.18, 1.45], between: 0.2, within: 0.057, follows: {metabolic: -0.6}}
      - {id: ldl, name: 低密度脂蛋白胆固醇, unit: mmol/L, range: <3.4, decimals: 2, median: 3.0, between: 0.24, within: 0.074, follows: {metabolic: 0.4}}
  - name: 尿常规
    ordered: 0.85
    tests:
      - {id: urine_colour, name: 颜色, outcomes: {淡黄色: 6, 黄色: 4}}
      - {id: urine_gravity, name: 比重, range: 1.003-1.030, decimals: 3, median: 1.018, between: 0.003, within: 0.004}
      - {id: urine_protein, name: 蛋白质, range: 阴性, outcomes: {阴性: 16, 弱阳性: 2, 1+: 2}}
      - {id: urine_glucose, name: 葡萄糖, range: 阴性, outcomes: {阴性: 19, 1+: 1}}
  - name: 肿瘤标志物
    ordered: 0.6
    tests:
      - {id: afp, name: 甲胎蛋白, unit: ng/mL, range: ≤7.0, decimals: 2, median: 2.8, between: 0.45, within: 0.12, follows: {liver: 0.2}}
      - {id: cea, name: 癌胚抗原, unit: ng/mL, range: ≤5.0, decimals: 2, median: 1.3, between: 0.6, within: 0.15, below: 1.0}

# The tests of the one-page reports of the `small` shape.
small: [wbc, hgb, alt, creatinine, glucose, tg, urine_protein]
