# The tests of a full check-up. Model-written, and only good enough to generate patients.
# Fields are those of analytes.yaml; a test whose id is there takes its definition from there.
#
# also:   other spellings, which the laboratory takes up in later years
# code:   gives one more spelling, name(code)
# stable: a qualitative result that a person keeps for life
# sex:    the panel is offered to this sex only
version: 1
panels:
  - name: 血常规
    tests:
      - {id: wbc, code: WBC, also: [白细胞, 白细胞数目]}
      - {id: neut_pct, code: NEUT%, also: [中性粒细胞比率, 中性粒细胞百分率]}
      - {id: lymph_pct, name: 淋巴细胞百分比, code: LYMPH%, also: [淋巴细胞比率, 淋巴细胞百分率], unit: "%", range: 20-50, decimals: 1}
      - {id: mono_pct, name: 单核细胞百分比, code: MONO%, also: [单核细胞比率, 单核细胞百分率], unit: "%", range: 3-10, decimals: 1}
      - {id: eo_pct, name: 嗜酸性粒细胞百分比, code: EO%, also: [嗜酸性粒细胞比率, 嗜酸细胞百分率], unit: "%", range: 0.4-8.0, decimals: 1}
      - {id: baso_pct, name: 嗜碱性粒细胞百分比, code: BASO%, also: [嗜碱性粒细胞比率, 嗜碱细胞百分率], unit: "%", range: 0-1, decimals: 1}
      - {id: neut, also: [中性粒细胞计数, 中性粒细胞数]}
      - {id: lymph, name: 淋巴细胞绝对值, also: [淋巴细胞计数, 淋巴细胞数], unit: 10^9/L, range: 1.1-3.2, decimals: 2}
      - {id: mono, name: 单核细胞绝对值, also: [单核细胞计数, 单核细胞数], unit: 10^9/L, range: 0.1-0.6, decimals: 2}
      - {id: eo, name: 嗜酸性粒细胞绝对值, also: [嗜酸性粒细胞计数, 嗜酸细胞数], unit: 10^9/L, range: 0.02-0.52, decimals: 2}
      - {id: baso, name: 嗜碱性粒细胞绝对值, also: [嗜碱性粒细胞计数, 嗜碱细胞数], unit: 10^9/L, range: 0-0.06, decimals: 2}
      - {id: rbc, code: RBC, also: [红细胞, 红细胞数目]}
      - {id: hgb, code: HGB, also: [血红蛋白量, 血色素]}
      - {id: hct, code: HCT, also: [红细胞比容, 血细胞比容]}
      - {id: mcv, code: MCV, also: [红细胞平均体积]}
      - {id: mch, name: 平均血红蛋白含量, code: MCH, also: [平均红细胞血红蛋白量], unit: pg, range: 27-34, decimals: 1}
      - {id: mchc, code: MCHC, also: [平均红细胞血红蛋白浓度]}
      - {id: rdw_cv, name: 红细胞分布宽度变异系数, code: RDW-CV, also: [红细胞分布宽度CV], unit: "%", range: 11.5-14.5, decimals: 1, median: 12.8, between: 0.05, within: 0.02, follows: {iron: -0.6}}
      - {id: rdw_sd, name: 红细胞分布宽度标准差, code: RDW-SD, also: [红细胞分布宽度SD], unit: fL, range: 35-56, decimals: 1}
      - {id: plt, code: PLT, also: [血小板, 血小板数目]}
      - {id: mpv, name: 平均血小板体积, code: MPV, also: [血小板平均体积], unit: fL, range: 7.6-13.2, decimals: 1, median: 10.1, between: 0.08, within: 0.03}
      - {id: pdw, name: 血小板分布宽度, code: PDW, also: [血小板体积分布宽度], unit: fL, range: 9-17, decimals: 1, median: 12.4, between: 0.12, within: 0.04}
      - {id: pct, name: 血小板压积, also: [血小板比容, 血小板比积], unit: "%", range: 0.11-0.35, decimals: 2}
  - name: 肝功能
    tests:
      - {id: alt, code: ALT, also: [谷丙转氨酶]}
      - {id: ast, code: AST, also: [谷草转氨酶, 天冬氨酸氨基转移酶]}
      - {id: ast_alt, name: 谷草/谷丙, also: [AST/ALT, 谷草谷丙比值], decimals: 2}
      - {id: ggt, code: GGT, also: [γ-谷氨酰转肽酶, 谷氨酰转移酶]}
      - {id: alp, name: 碱性磷酸酶, code: ALP, also: [血清碱性磷酸酶], unit: U/L, range: [45-125, 35-100], decimals: 0, median: [76, 64], between: 0.22, within: 0.06, follows: {liver: 0.3}}
      - {id: tbil, code: TBIL, also: [血清总胆红素]}
      - {id: dbil, name: 直接胆红素, code: DBIL, also: [结合胆红素], unit: μmol/L, range: ≤8.0, decimals: 1}
      - {id: ibil, name: 间接胆红素, code: IBIL, also: [非结合胆红素], unit: μmol/L, range: ≤18.0, decimals: 1}
      - {id: protein, name: 总蛋白, code: TP, also: [血清总蛋白], unit: g/L, range: 65-85, decimals: 1}
      - {id: albumin, code: ALB, also: [血清白蛋白]}
      - {id: globulin, code: GLB, also: [血清球蛋白]}
      - {id: ag_ratio, code: A/G, also: [白蛋白/球蛋白, 白球比值]}
  - name: 肾功能与血糖
    tests:
      - {id: urea, code: UREA, also: [血清尿素]}
      - {id: creatinine, code: CREA, also: [血肌酐, 血清肌酐]}
      - {id: urea_creatinine, name: 尿素/肌酐, also: [尿素/肌酐比值], decimals: 3}
      - {id: urate, code: UA, also: [血尿酸, 血清尿酸]}
      - {id: cystatin, name: 胱抑素C, code: Cys-C, also: [血清胱抑素C], unit: mg/L, range: 0.51-1.09, decimals: 2, median: [0.85, 0.75], between: 0.13, within: 0.04, follows: {kidney: 0.8}}
      - {id: glucose, code: GLU, also: [空腹血糖, 空腹葡萄糖]}
  - name: 血脂
    tests:
      - {id: cholesterol, code: TC, also: [胆固醇]}
      - {id: tg, code: TG, also: [甘油三脂, 三酰甘油]}
      - {id: hdl, code: HDL-C, also: [高密度脂蛋白]}
      - {id: ldl, code: LDL-C, also: [低密度脂蛋白]}
      - {id: apo_a1, name: 载脂蛋白A1, code: ApoA1, also: [载脂蛋白AI], unit: g/L, range: 1.0-1.6, decimals: 2}
      - {id: apo_b, name: 载脂蛋白B, code: ApoB, also: [载脂蛋白B100], unit: g/L, range: 0.6-1.1, decimals: 2}
      - {id: apo_ratio, name: 载脂蛋白A1/B, also: [ApoA1/ApoB], decimals: 2}
  - name: 尿常规
    tests:
      - {id: urine_colour, also: [尿颜色, 尿液颜色]}
      - {id: urine_clarity, name: 透明度, also: [尿透明度, 浊度], outcomes: {清: 19, 微浊: 1}}
      - {id: urine_gravity, code: SG, also: [尿比重]}
      - {id: urine_ph, name: 酸碱度, code: pH, also: [尿酸碱度], range: 4.5-8.0, decimals: 1, median: 6, between: 0.05, within: 0.06}
      - {id: urine_protein, code: PRO, also: [尿蛋白]}
      - {id: urine_glucose, also: [尿糖, 尿葡萄糖]}
      - {id: urine_ketones, name: 酮体, code: KET, also: [尿酮体], range: 阴性, outcomes: {阴性: 30, 弱阳性: 1}}
      - {id: urine_bilirubin, name: 胆红素, code: BIL, also: [尿胆红素], range: 阴性, outcomes: {阴性: 1}}
      - {id: urobilinogen, name: 尿胆原, code: URO, also: [尿胆素原], range: 阴性, outcomes: {阴性: 30, 弱阳性: 1}}
      - {id: urine_nitrite, name: 亚硝酸盐, code: NIT, also: [尿亚硝酸盐], range: 阴性, outcomes: {阴性: 1}}
      - {id: urine_blood, name: 隐血, code: BLD, also: [尿隐血, 尿潜血], range: 阴性, outcomes: {阴性: 17, 弱阳性: 2, 1+: 1}}
      - {id: urine_esterase, name: 白细胞酯酶, code: LEU, also: [尿白细胞酯酶], range: 阴性, outcomes: {阴性: 18, 1+: 2}}
      - {id: urine_ascorbate, name: 维生素C, also: [抗坏血酸], outcomes: {阴性: 9, 弱阳性: 1}}
  - name: 尿沉渣
    tests:
      - {id: urine_wbc, name: 白细胞, also: [尿白细胞计数, 尿白细胞], unit: /μL, range: [0-12, 0-26], decimals: 1, median: [3, 8], between: 0.6, within: 0.5, follows: {inflammation: 0.3}}
      - {id: urine_rbc, name: 红细胞, also: [尿红细胞计数, 尿红细胞], unit: /μL, range: [0-13, 0-24], decimals: 1, median: [4, 7], between: 0.5, within: 0.5}
      - {id: urine_epithelium, name: 上皮细胞, code: EC, also: [上皮细胞计数], unit: /μL, range: [0-6, 0-40], decimals: 1, median: [1.5, 11], between: 0.5, within: 0.5}
      - {id: urine_casts, name: 管型, code: CAST, also: [管型计数], unit: /μL, range: 0-2.4, decimals: 2, median: 0.3, between: 0.5, within: 0.5}
      - {id: urine_granular, name: 颗粒管型, range: 未见, outcomes: {未见: 1}}
      - {id: urine_crystals, name: 结晶, also: [尿结晶], range: 未见, outcomes: {未见: 14, 少量: 1}}
      - {id: urine_mucus, name: 黏液丝, also: [粘液丝], outcomes: {未见: 3, 少量: 1}}
  - name: 粪便常规
    tests:
      - {id: stool_colour, name: 颜色, also: [粪便颜色, 大便颜色], outcomes: {黄褐色: 6, 黄色: 4}}
      - {id: stool_form, name: 性状, also: [粪便性状, 大便性状], outcomes: {软便: 9, 硬便: 1}}
      - {id: stool_wbc, name: 白细胞, also: [粪便白细胞, 镜检白细胞], range: 未见, outcomes: {未见: 30, 偶见: 1}}
      - {id: stool_rbc, name: 红细胞, also: [粪便红细胞, 镜检红细胞], range: 未见, outcomes: {未见: 1}}
      - {id: stool_ova, name: 寄生虫卵, also: [虫卵], range: 未见, outcomes: {未见: 1}}
      - {id: stool_fat, name: 脂肪球, also: [脂肪滴], range: 未见, outcomes: {未见: 19, 少量: 1}}
      - {id: stool_blood, name: 隐血, also: [粪便隐血, 大便潜血], range: 阴性, outcomes: {阴性: 24, 弱阳性: 1}}
  - name: 肿瘤标志物
    tests:
      - {id: afp, code: AFP, also: [甲胎蛋白测定]}
      - {id: cea, code: CEA, also: [癌胚抗原测定]}
      - {id: ca199, name: 糖类抗原19-9, also: [CA19-9, 糖链抗原19-9], unit: U/mL, range: ≤37, decimals: 2, median: 10, between: 0.55, within: 0.16}
      - {id: ca724, name: 糖类抗原72-4, also: [CA72-4, 糖链抗原72-4], unit: U/mL, range: ≤6.9, decimals: 2, median: 2, between: 0.6, within: 0.3}
      - {id: nse, name: 神经元特异性烯醇化酶, code: NSE, also: [神经特异性烯醇化酶], unit: ng/mL, range: ≤16.3, decimals: 2, median: 11.5, between: 0.16, within: 0.1}
      - {id: cyfra, name: 细胞角蛋白19片段, also: [CYFRA21-1], unit: ng/mL, range: ≤3.3, decimals: 2, median: 1.8, between: 0.3, within: 0.2}
      - {id: scc, name: 鳞状细胞癌抗原, code: SCC, also: [鳞状上皮细胞癌抗原], unit: ng/mL, range: ≤2.7, decimals: 2, median: 1, between: 0.35, within: 0.25}
  - name: 甲状腺功能
    tests:
      - {id: tsh, name: 促甲状腺激素, code: TSH, also: [促甲状腺素], unit: mIU/L, range: 0.27-4.2, decimals: 2, median: 1.9, between: 0.45, within: 0.18}
      - {id: ft3, name: 游离三碘甲状腺原氨酸, code: FT3, also: [游离T3], unit: pmol/L, range: 3.1-6.8, decimals: 2, median: [5.1, 4.6], between: 0.1, within: 0.05}
      - {id: ft4, name: 游离甲状腺素, code: FT4, also: [游离T4], unit: pmol/L, range: 12-22, decimals: 2, median: 16.5, between: 0.11, within: 0.05}
      - {id: t3, name: 总三碘甲状腺原氨酸, code: TT3, also: [三碘甲状腺原氨酸], unit: nmol/L, range: 1.3-3.1, decimals: 2, median: 1.8, between: 0.13, within: 0.07}
      - {id: t4, name: 总甲状腺素, code: TT4, also: [甲状腺素], unit: nmol/L, range: 66-181, decimals: 1, median: 102, between: 0.14, within: 0.06}
      - {id: tpo_ab, name: 甲状腺过氧化物酶抗体, code: TPOAb, also: [抗甲状腺过氧化物酶抗体], unit: IU/mL, range: ≤34, decimals: 1, median: 13, between: 0.65, within: 0.12, follows: {inflammation: 0.4}, below: 9}
      - {id: tg_ab, name: 甲状腺球蛋白抗体, code: TgAb, also: [抗甲状腺球蛋白抗体], unit: IU/mL, range: ≤115, decimals: 1, median: 19, between: 0.7, within: 0.1, follows: {inflammation: 0.4}, below: 10}
  - name: 电解质
    ordered: 0.7
    tests:
      - {id: potassium, name: 钾, also: [血清钾, 钾离子], unit: mmol/L, range: 3.5-5.3, decimals: 2, median: 4.2, between: 0.05, within: 0.04}
      - {id: sodium, name: 钠, also: [血清钠, 钠离子], unit: mmol/L, range: 137-147, decimals: 1, median: 141, between: 0.008, within: 0.006}
      - {id: chloride, name: 氯, also: [血清氯, 氯离子], unit: mmol/L, range: 99-110, decimals: 1, median: 104, between: 0.014, within: 0.01}
      - {id: calcium, name: 钙, also: [血清钙, 总钙], unit: mmol/L, range: 2.11-2.52, decimals: 2, median: 2.33, between: 0.027, within: 0.018}
      - {id: phosphate, name: 无机磷, also: [磷, 血清磷], unit: mmol/L, range: 0.85-1.51, decimals: 2, median: 1.13, between: 0.1, within: 0.08}
      - {id: magnesium, name: 镁, also: [血清镁, 镁离子], unit: mmol/L, range: 0.75-1.02, decimals: 2, median: 0.88, between: 0.055, within: 0.03}
  - name: 心肌酶与同型半胱氨酸
    ordered: 0.7
    tests:
      - {id: ck, name: 肌酸激酶, code: CK, also: [磷酸肌酸激酶], unit: U/L, range: [50-310, 40-200], decimals: 0, median: [120, 80], between: 0.33, within: 0.15}
      - {id: ck_mb, name: 肌酸激酶同工酶, code: CK-MB, also: [肌酸激酶MB同工酶], unit: U/L, range: ≤25, decimals: 0, median: 12, between: 0.25, within: 0.15}
      - {id: ldh, name: 乳酸脱氢酶, code: LDH, also: [血清乳酸脱氢酶], unit: U/L, range: 120-250, decimals: 0, median: 175, between: 0.13, within: 0.05, follows: {liver: 0.3}}
      - {id: hbdh, name: α-羟丁酸脱氢酶, code: HBDH, also: [羟丁酸脱氢酶], unit: U/L, range: 72-182, decimals: 0}
      - {id: homocysteine, name: 同型半胱氨酸, code: HCY, also: [血清同型半胱氨酸], unit: μmol/L, range: ≤15, decimals: 1, median: [12, 9], between: 0.28, within: 0.08, follows: {kidney: 0.4}}
  - name: 糖代谢
    ordered: 0.7
    tests:
      - {id: hba1c, name: 糖化血红蛋白, code: HbA1c, also: [糖化血红蛋白A1c], unit: "%", range: 4.0-6.0, decimals: 1, median: 5.5, between: 0.07, within: 0.015, follows: {metabolic: 0.75}}
      - {id: glycated_albumin, name: 糖化白蛋白, code: GA, also: [糖化血清白蛋白], unit: "%", range: 11-16, decimals: 1, median: 13.4, between: 0.09, within: 0.03, follows: {metabolic: 0.5}}
      - {id: insulin, name: 空腹胰岛素, code: FINS, also: [胰岛素], unit: μIU/mL, range: 2.6-24.9, decimals: 2, median: 8.5, between: 0.42, within: 0.2, follows: {metabolic: 0.8}}
      - {id: c_peptide, name: 空腹C肽, also: [C肽], unit: ng/mL, range: 1.1-4.4, decimals: 2, median: 2.1, between: 0.28, within: 0.14, follows: {metabolic: 0.8}}
  - name: 乙肝五项
    ordered: 0.6
    tests:
      - {id: hbsag, name: 乙肝表面抗原, code: HBsAg, also: [乙型肝炎病毒表面抗原], range: 阴性, outcomes: {阴性: 1}}
      - {id: hbsab, name: 乙肝表面抗体, code: HBsAb, also: [乙型肝炎病毒表面抗体], outcomes: {阳性: 6, 阴性: 4}, stable: true}
      - {id: hbeag, name: 乙肝e抗原, code: HBeAg, also: [乙型肝炎病毒e抗原], range: 阴性, outcomes: {阴性: 1}}
      - {id: hbeab, name: 乙肝e抗体, code: HBeAb, also: [乙型肝炎病毒e抗体], range: 阴性, outcomes: {阴性: 1}}
      - {id: hbcab, name: 乙肝核心抗体, code: HBcAb, also: [乙型肝炎病毒核心抗体], range: 阴性, outcomes: {阴性: 8, 阳性: 2}, stable: true}
  - name: 凝血功能
    ordered: 0.5
    tests:
      - {id: pt, name: 凝血酶原时间, code: PT, also: [血浆凝血酶原时间], unit: s, range: 9.4-12.5, decimals: 1, median: 11.1, between: 0.05, within: 0.026}
      - {id: inr, name: 国际标准化比值, code: INR, also: [国际标准化比率], range: 0.8-1.2, decimals: 2}
      - {id: aptt, name: 活化部分凝血活酶时间, code: APTT, also: [部分凝血活酶时间], unit: s, range: 25.1-36.5, decimals: 1, median: 30.5, between: 0.08, within: 0.03}
      - {id: tt, name: 凝血酶时间, code: TT, also: [血浆凝血酶时间], unit: s, range: 14-21, decimals: 1, median: 17, between: 0.06, within: 0.03}
      - {id: fibrinogen, name: 纤维蛋白原, code: FIB, also: [血浆纤维蛋白原], unit: g/L, range: 2-4, decimals: 2, median: 2.9, between: 0.16, within: 0.1, follows: {inflammation: 0.6}}
  - name: 胃功能
    ordered: 0.6
    tests:
      - {id: pg1, name: 胃蛋白酶原I, code: PGI, also: [胃蛋白酶原Ⅰ], unit: ng/mL, range: 70-165, decimals: 1, median: 105, between: 0.24, within: 0.08}
      - {id: pg2, name: 胃蛋白酶原II, code: PGII, also: [胃蛋白酶原Ⅱ], unit: ng/mL, range: 3-15, decimals: 1, median: 8.5, between: 0.3, within: 0.1}
      - {id: pg_ratio, name: 胃蛋白酶原比值, code: PGR, also: [PGI/PGII], range: ">3", decimals: 2}
      - {id: gastrin, name: 胃泌素17, code: G-17, also: [胃泌素-17], unit: pmol/L, range: 1-7, decimals: 2, median: 3, between: 0.45, within: 0.25}
      - {id: pylori, name: 幽门螺杆菌抗体, also: [幽门螺旋杆菌抗体], range: 阴性, outcomes: {阴性: 6, 阳性: 4}, stable: true}
  - name: 风湿与炎症
    ordered: 0.6
    tests:
      - {id: crp, name: 超敏C反应蛋白, code: hs-CRP, also: [高敏C反应蛋白], unit: mg/L, range: ≤3.0, decimals: 2, median: 1, between: 0.75, within: 0.4, follows: {inflammation: 0.75, metabolic: 0.3}, below: 0.5}
      - {id: esr, name: 红细胞沉降率, code: ESR, also: [血沉], unit: mm/h, range: [0-15, 0-20], decimals: 0, median: [6, 10], between: 0.45, within: 0.2, follows: {inflammation: 0.7}}
      - {id: rf, name: 类风湿因子, code: RF, also: [类风湿因子测定], unit: IU/mL, range: ≤14, decimals: 1, median: 8, between: 0.35, within: 0.1, follows: {inflammation: 0.3}, below: 8}
      - {id: aso, name: 抗链球菌溶血素O, code: ASO, also: [抗链O], unit: IU/mL, range: ≤200, decimals: 0, median: 70, between: 0.55, within: 0.1}
  - name: 免疫功能
    ordered: 0.5
    tests:
      - {id: igg, name: 免疫球蛋白G, code: IgG, also: [血清免疫球蛋白G], unit: g/L, range: 7-16, decimals: 2, median: 11.8, between: 0.16, within: 0.04, follows: {inflammation: 0.4}}
      - {id: iga, name: 免疫球蛋白A, code: IgA, also: [血清免疫球蛋白A], unit: g/L, range: 0.7-4.0, decimals: 2, median: 2.2, between: 0.32, within: 0.06}
      - {id: igm, name: 免疫球蛋白M, code: IgM, also: [血清免疫球蛋白M], unit: g/L, range: 0.4-2.3, decimals: 2, median: [1, 1.3], between: 0.35, within: 0.06}
      - {id: c3, name: 补体C3, also: [血清补体C3], unit: g/L, range: 0.9-1.8, decimals: 2, median: 1.2, between: 0.14, within: 0.05, follows: {metabolic: 0.4}}
      - {id: c4, name: 补体C4, also: [血清补体C4], unit: g/L, range: 0.1-0.4, decimals: 2, median: 0.24, between: 0.24, within: 0.07, follows: {inflammation: 0.4}}
  - name: 铁代谢与维生素
    ordered: 0.6
    tests:
      - {id: ferritin, name: 铁蛋白, code: FER, also: [血清铁蛋白], unit: ng/mL, range: [30-400, 13-150], decimals: 1, median: [170, 55], between: 0.55, within: 0.13, follows: {iron: 0.85}}
      - {id: serum_iron, name: 血清铁, code: Fe, also: [铁], unit: μmol/L, range: [10.6-36.7, 7.8-32.2], decimals: 1, median: [20, 16], between: 0.24, within: 0.2, follows: {iron: 0.7}}
      - {id: transferrin, name: 转铁蛋白, code: TRF, also: [血清转铁蛋白], unit: g/L, range: 2.0-3.6, decimals: 2, median: 2.6, between: 0.13, within: 0.04, follows: {iron: -0.6}}
      - {id: b12, name: 维生素B12, code: VB12, also: [血清维生素B12], unit: pg/mL, range: 197-771, decimals: 0, median: 450, between: 0.3, within: 0.08}
      - {id: folate, name: 叶酸, code: FOL, also: [血清叶酸], unit: ng/mL, range: ">3.9", decimals: 2, median: 9, between: 0.35, within: 0.12}
      - {id: vitamin_d, name: 25-羟基维生素D, also: [25羟维生素D], unit: ng/mL, range: ">20", decimals: 1, median: 23, between: 0.3, within: 0.14}
  - name: 肝胆生化
    ordered: 0.6
    tests:
      - {id: prealbumin, name: 前白蛋白, code: PA, also: [血清前白蛋白], unit: mg/L, range: [200-430, 180-350], decimals: 0, median: [300, 255], between: 0.14, within: 0.08, follows: {inflammation: -0.4}}
      - {id: bile_acids, name: 总胆汁酸, code: TBA, also: [胆汁酸], unit: μmol/L, range: ≤10, decimals: 1, median: 3.2, between: 0.45, within: 0.3, follows: {liver: 0.4}}
      - {id: cholinesterase, name: 胆碱酯酶, code: CHE, also: [血清胆碱酯酶], unit: U/L, range: 5000-12000, decimals: 0, median: 8500, between: 0.17, within: 0.05, follows: {metabolic: 0.5}}
      - {id: ada, name: 腺苷脱氨酶, code: ADA, also: [血清腺苷脱氨酶], unit: U/L, range: ≤25, decimals: 1, median: 10, between: 0.25, within: 0.1, follows: {liver: 0.4}}
      - {id: afu, name: α-L-岩藻糖苷酶, code: AFU, also: [岩藻糖苷酶], unit: U/L, range: ≤40, decimals: 1, median: 24, between: 0.22, within: 0.08, follows: {liver: 0.4}}
      - {id: amylase, name: 淀粉酶, code: AMY, also: [血清淀粉酶], unit: U/L, range: 35-135, decimals: 0, median: 68, between: 0.27, within: 0.07}
  - name: 血流变
    ordered: 0.55
    tests:
      - {id: viscosity_low, name: 全血低切黏度, also: [全血低切粘度], unit: mPa.s, range: [17.6-21.4, 13.8-17.9], decimals: 2, median: [19.5, 15.8], between: 0.05, within: 0.03, follows: {iron: 0.5, metabolic: 0.5}}
      - {id: viscosity_high, name: 全血高切黏度, also: [全血高切粘度], unit: mPa.s, range: [3.5-4.7, 3.4-4.3], decimals: 2, median: [4.1, 3.8], between: 0.06, within: 0.03, follows: {iron: 0.5, metabolic: 0.5}}
      - {id: viscosity_plasma, name: 血浆黏度, also: [血浆粘度], unit: mPa.s, range: 1.26-1.66, decimals: 2, median: 1.45, between: 0.05, within: 0.03, follows: {inflammation: 0.5}}
      - {id: aggregation, name: 红细胞聚集指数, range: 3.7-6.0, decimals: 2}
  - name: 尿微量白蛋白
    ordered: 0.6
    tests:
      - {id: urine_albumin, name: 尿微量白蛋白, code: mALB, also: [微量白蛋白], unit: mg/L, range: ≤30, decimals: 1, median: 9, between: 0.55, within: 0.3, follows: {kidney: 0.4, metabolic: 0.4}}
      - {id: urine_creatinine, name: 尿肌酐, code: UCr, unit: mmol/L, decimals: 2, median: [12, 9], between: 0.25, within: 0.24}
      - {id: urine_acr, name: 尿微量白蛋白/肌酐比值, code: UACR, unit: mg/mmol, range: <3.0, decimals: 2}
  - name: 血型
    ordered: 0.3
    tests:
      - {id: abo, name: ABO血型, also: [ABO血型鉴定], outcomes: {A型: 3, B型: 3, O型: 3, AB型: 1}, stable: true}
      - {id: rhd, name: Rh血型, also: [RhD血型], outcomes: {阳性: 1}}
  - name: 前列腺标志物
    ordered: 0.7
    sex: male
    tests:
      - {id: psa, name: 总前列腺特异性抗原, code: tPSA, also: [前列腺特异性抗原], unit: ng/mL, range: ≤4.0, decimals: 2, median: 0.9, between: 0.5, within: 0.12}
      - {id: free_psa, name: 游离前列腺特异性抗原, code: fPSA, also: [游离PSA], unit: ng/mL, decimals: 2}
      - {id: psa_ratio, name: 游离PSA/总PSA, also: [fPSA/tPSA], range: ">0.16", decimals: 2, median: 0.3, between: 0.22, within: 0.07}
  - name: 女性肿瘤标志物
    ordered: 0.7
    sex: female
    tests:
      - {id: ca125, name: 糖类抗原125, also: [CA125, 糖链抗原125], unit: U/mL, range: ≤35, decimals: 2, median: 13, between: 0.4, within: 0.12}
      - {id: ca153, name: 糖类抗原15-3, also: [CA15-3, 糖链抗原15-3], unit: U/mL, range: ≤25, decimals: 2, median: 10, between: 0.36, within: 0.06}
      - {id: he4, name: 人附睾蛋白4, code: HE4, also: [附睾蛋白4], unit: pmol/L, range: ≤70, decimals: 1, median: 45, between: 0.18, within: 0.09, follows: {kidney: 0.4}}
  - name: 白带常规
    ordered: 0.6
    sex: female
    tests:
      - {id: vaginal_grade, name: 清洁度, also: [阴道清洁度], outcomes: {Ⅰ度: 2, Ⅱ度: 7, Ⅲ度: 1}}
      - {id: vaginal_trichomonas, name: 滴虫, also: [阴道毛滴虫], range: 未见, outcomes: {未见: 1}}
      - {id: vaginal_fungi, name: 霉菌, also: [念珠菌], range: 未见, outcomes: {未见: 1}}
      - {id: vaginal_clue, name: 线索细胞, range: 未见, outcomes: {未见: 1}}

# Never printed. Parts are calculated from these, so that they add up to their whole.
unprinted:
  - {id: mono_share, name: 单核细胞占非中性粒细胞比例, decimals: 3, median: 0.15, between: 0.18, within: 0.1}
  - {id: eo_share, name: 嗜酸性粒细胞占非中性粒细胞比例, decimals: 3, median: 0.05, between: 0.4, within: 0.15}
  - {id: baso_share, name: 嗜碱性粒细胞占非中性粒细胞比例, decimals: 3, median: 0.011, between: 0.3, within: 0.2}
  - {id: dbil_share, name: 直接胆红素占总胆红素比例, decimals: 3, median: 0.3, between: 0.12, within: 0.08}
  - {id: hbdh_share, name: 羟丁酸脱氢酶与乳酸脱氢酶之比, decimals: 3, median: 0.74, between: 0.04, within: 0.03}
  - {id: apo_a1_per_hdl, name: 载脂蛋白A1与高密度脂蛋白之比, decimals: 3, median: 1.02, between: 0.05, within: 0.04}
  - {id: apo_b_per_ldl, name: 载脂蛋白B与低密度脂蛋白之比, decimals: 3, median: 0.3, between: 0.06, within: 0.04}
