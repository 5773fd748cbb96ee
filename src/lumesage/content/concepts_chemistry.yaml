# Blood chemistry. Model-written; not checked by a clinician.
# docs/reference/standardisation.md explains each field. In names, a<b|c> stands for ab and ac.
version: 1
panels:

  liver:
    shared:
      specimen: blood
    tests:
      alt:
        zh: 丙氨酸氨基转移酶
        en: Alanine aminotransferase
        names: 谷丙转氨酶; 丙氨酸转氨酶; 谷氨酸丙酮酸转氨酶; alanine transaminase
        codes: ALT; GPT; SGPT
        unit: U/L
        plausible: [0.5, 20000]
      ast:
        zh: 天门冬氨酸氨基转移酶
        en: Aspartate aminotransferase
        names: 谷草转氨酶; <天冬|天门冬|门冬>氨酸<氨基转移酶|转氨酶>; aspartate transaminase
        codes: AST; GOT; SGOT
        unit: U/L
        plausible: [1, 20000]
      ast_alt_ratio:
        zh: 谷草/谷丙
        en: AST to ALT ratio
        names: <谷草/谷丙|谷草谷丙|AST/ALT|AST:ALT|谷草转氨酶/谷丙转氨酶><|比|比值>; AS/AL
      alt_ast_ratio:
        zh: 谷丙/谷草
        en: ALT to AST ratio
        names: <谷丙/谷草|ALT/AST><|比|比值>
      ggt:
        zh: γ-谷氨酰转移酶
        en: Gamma-glutamyl transferase
        names: <|γ|L-γ|y><谷氨酰|谷氨酰基|谷氨酰氨基|谷氨酰胺|谷酰><转移酶|转肽酶>
        codes: GGT; γ-GT; γ-GGT
        unit: U/L
        plausible: [1, 6000]
      alp:
        zh: 碱性磷酸酶
        en: Alkaline phosphatase
        names: alk phos
        codes: ALP; AKP
        unit: U/L
        plausible: [5, 15000]
      total_protein:
        zh: 总蛋白
        en: Total protein
        codes: TP
        unit: g/L
        plausible: [20, 160]
        not_units: [mg/L]
      albumin:
        zh: 白蛋白
        en: Albumin
        names: 清蛋白
        codes: ALB
        unit: g/L
        plausible: [8, 85]
        not_in: [electrophoresis]
      globulin:
        zh: 球蛋白
        en: Globulin
        codes: GLB; GLO; GLOB
        unit: g/L
        plausible: [6, 130]
      ag_ratio:
        zh: 白球比
        en: Albumin to globulin ratio
        names: <白球|白/球|白蛋白/球蛋白|白蛋白球蛋白|白/球蛋白|A/G><比|比值|比例>; 白蛋白/球蛋白; 白/球
        codes: A/G; ALB/GLB
      prealbumin:
        zh: 前白蛋白
        en: Prealbumin
        names: 前清蛋白
        codes: PA; PAB; PALB
        unit: mg/L
        plausible: [10, 900]
      total_bilirubin:
        zh: 总胆红素
        en: Total bilirubin
        names: bilirubin; bilirubin total; bili
        codes: TBIL; TB; TBILI
        unit: umol/L
        plausible: [0.5, 1200]
        short: 胆红素
        factors: {mg/dL: 17.1}
      direct_bilirubin:
        zh: 直接胆红素
        en: Direct bilirubin
        names: 结合胆红素; bilirubin direct
        codes: DBIL; DB
        unit: umol/L
        plausible: [0, 900]
        factors: {mg/dL: 17.1}
      indirect_bilirubin:
        zh: 间接胆红素
        en: Indirect bilirubin
        names: <非|未>结合胆红素
        codes: IBIL; IDBIL
        unit: umol/L
        plausible: [0, 700]
        factors: {mg/dL: 17.1}
      bile_acids:
        zh: 总胆汁酸
        en: Total bile acids
        names: 胆汁酸
        codes: TBA
        unit: umol/L
        plausible: [0, 800]
      cholylglycine:
        zh: 甘胆酸
        en: Cholylglycine
        codes: CG
        unit: mg/L
        plausible: [0, 300]
      cholinesterase:
        zh: 胆碱酯酶
        en: Cholinesterase
        names: 胆碱脂酶
        codes: CHE
        unit: U/L
        plausible: [100, 30000]
      adenosine_deaminase:
        zh: 腺苷脱氨酶
        en: Adenosine deaminase
        names: 腺<甘|苷酸>脱氨酶
        codes: ADA
        unit: U/L
        plausible: [0, 400]
      fucosidase:
        zh: α-L-岩藻糖苷酶
        en: Alpha-L-fucosidase
        names: <α|>岩藻糖苷酶
        codes: AFU
        unit: U/L
        plausible: [0, 500]
      nucleotidase:
        zh: 5'-核苷酸酶
        en: 5'-nucleotidase
        codes: 5'-NT
        unit: U/L
        plausible: [0, 500]
      leucine_aminopeptidase:
        zh: 亮氨酸氨基肽酶
        en: Leucine aminopeptidase
        names: 亮氨酸氨肽酶; 亮氨酰氨基肽酶
        codes: LAP
        unit: U/L
        plausible: [1, 1000]
      glutamate_dehydrogenase:
        zh: 谷氨酸脱氢酶
        en: Glutamate dehydrogenase
        codes: GLDH
        unit: U/L
        plausible: [0, 2000]
      monoamine_oxidase:
        zh: 单胺氧化酶
        en: Monoamine oxidase
        codes: MAO
        unit: U/L
        plausible: [0, 300]

  kidney:
    shared:
      specimen: blood
    tests:
      urea:
        zh: 尿素
        en: Urea
        unit: mmol/L
        plausible: [0.3, 100]
        short: BUN
        factors: {mg/dL: 0.1665}
      urea_nitrogen:
        zh: 尿素氮
        en: Urea nitrogen
        codes: BUN
        unit: mmol/L
        plausible: [0.3, 100]
        short: UREA
        factors: {mg/dL: 0.357}
      creatinine:
        zh: 肌酐
        en: Creatinine
        names: 肌酸酐
        codes: Cr; CRE; CREA; CREAT; Scr; CREA-<J|S|E>
        unit: umol/L
        plausible: [8, 3000]
        factors: {mg/dL: 88.42}
        not_units: [g/L, ug/L]
      urea_creatinine_ratio:
        zh: 尿素/肌酐
        en: Urea to creatinine ratio
        names: <尿素|尿素氮>/肌酐<|比|比值>
        codes: BUN/Cr; BUN/CREA; UREA/CREA
      uric_acid:
        zh: 尿酸
        en: Uric acid
        names: urate
        codes: UA; URIC; URCA
        unit: umol/L
        plausible: [20, 2000]
        factors: {mg/dL: 59.48}
      egfr:
        zh: 估算肾小球滤过率
        en: Estimated glomerular filtration rate
        names: <|估算的|估计|预估>肾小球滤过率; 肾小球滤过率估<算|计><|值>
        codes: eGFR
        unit: mL/min/1.73m2
        plausible: [1, 250]
        other_units: [mL/min]
      cystatin_c:
        zh: 胱抑素C
        en: Cystatin C
        names: 胱抑素; <半胱氨酸|胱氨酸>蛋白酶抑制剂C
        codes: Cys-C
        unit: mg/L
        plausible: [0.1, 15]
      b2_microglobulin:
        zh: β2-微球蛋白
        en: Beta-2 microglobulin
        codes: β2-MG; B2M; BMG
        unit: mg/L
        plausible: [0.2, 100]
      retinol_binding_protein:
        zh: 视黄醇结合蛋白
        en: Retinol-binding protein
        codes: RBP
        unit: mg/L
        plausible: [2, 300]

  glucose:
    shared:
      specimen: blood
    tests:
      glucose:
        zh: 空腹血糖
        en: Fasting glucose
        names: 血糖; 空腹<|血|血清|血浆>葡萄糖; <葡萄糖|血糖>空腹; fasting <blood|plasma> glucose; blood sugar
        codes: FBG; FPG
        unit: mmol/L
        plausible: [0.5, 70]
        short: 葡萄糖; glucose; GLU
        not_in: [after_load]
        factors: {mg/dL: 0.0555}
      glucose_1h:
        zh: 餐后1小时血糖
        en: Glucose at 1 hour
        names: <|餐后><1小时|一小时|1h|60分钟><血糖|葡萄糖>; <血糖|葡萄糖><|餐后><1小时|一小时|1h|60分钟>
        codes: 1hPG
        unit: mmol/L
        plausible: [0.5, 70]
        factors: {mg/dL: 0.0555}
      glucose_2h:
        zh: 餐后2小时血糖
        en: Glucose at 2 hours
        names: <|餐后><2小时|二小时|两小时|2h|120分钟><血糖|葡萄糖>; <血糖|葡萄糖><|餐后><2小时|二小时|两小时|2h|120分钟>
        codes: 2hPG; 2hPBG
        unit: mmol/L
        plausible: [0.5, 70]
        factors: {mg/dL: 0.0555}
      glucose_random:
        zh: 随机血糖
        en: Random glucose
        names: 随机葡萄糖
        unit: mmol/L
        plausible: [0.5, 70]
        factors: {mg/dL: 0.0555}
      hba1c:
        zh: 糖化血红蛋白
        en: Haemoglobin A1c
        names: 糖化血红蛋白A1c; hemoglobin A1c; glycated <hemoglobin|haemoglobin>
        codes: HbA1c; A1c; GHbA1c
        unit: "%"
        plausible: [2, 25]
        other_units: [mmol/mol]
        not_in: [ifcc]
      hba1c_ifcc:
        zh: IFCC糖化血红蛋白
        en: Haemoglobin A1c on the IFCC scale
        names: <糖化血红蛋白|HbA1c>IFCC
        unit: mmol/mol
        plausible: [5, 250]
        short: 糖化血红蛋白<|A1c>; HbA1c
        short_in: ifcc
        other_units: ["%"]
      glycated_albumin:
        zh: 糖化白蛋白
        en: Glycated albumin
        names: 糖化血清白蛋白
        codes: GA
        unit: "%"
        plausible: [3, 80]
      fructosamine:
        zh: 果糖胺
        en: Fructosamine
        names: 糖化血清蛋白
        codes: GSP; FMN; FRU
        unit: umol/L
        plausible: [50, 8000]
      insulin:
        zh: 空腹胰岛素
        en: Fasting insulin
        names: 胰岛素<|空腹>; insulin
        codes: INS; FINS
        unit: mIU/L
        plausible: [0.1, 1500]
        other_units: [pmol/L]
        not_in: [after_load]
      c_peptide:
        zh: 空腹C肽
        en: Fasting C-peptide
        names: C肽<|空腹|(C-P)>; C-peptide
        unit: ng/mL
        plausible: [0, 50]
        factors: {nmol/L: 3.02}
        not_in: [after_load]

  lipids:
    shared:
      specimen: blood
    tests:
      cholesterol:
        zh: 总胆固醇
        en: Total cholesterol
        names: 胆固醇; cholesterol<| total>
        codes: TC; CHOL; CHO; TCHO; TCH; TCHOL
        unit: mmol/L
        plausible: [0.5, 50]
        factors: {mg/dL: 0.02586}
      triglycerides:
        zh: 甘油三酯
        en: Triglycerides
        names: 甘油三脂; 三酰甘油; triglyceride
        codes: TG; TRIG
        unit: mmol/L
        plausible: [0.05, 120]
        factors: {mg/dL: 0.01129}
        not_in: [thyroid]
      hdl:
        zh: 高密度脂蛋白胆固醇
        en: HDL cholesterol
        names: 高密度<脂蛋白|胆固醇|脂蛋白C>; high-density lipoprotein<| cholesterol>
        codes: HDL-C; HDL; HDL-CH
        unit: mmol/L
        plausible: [0.05, 6]
        factors: {mg/dL: 0.02586}
      ldl:
        zh: 低密度脂蛋白胆固醇
        en: LDL cholesterol
        names: 低密度<脂蛋白|胆固醇|脂蛋白C>; low-density lipoprotein<| cholesterol>
        codes: LDL-C; LDL; LDL-CH
        unit: mmol/L
        plausible: [0.05, 30]
        factors: {mg/dL: 0.02586}
      vldl:
        zh: 极低密度脂蛋白胆固醇
        en: VLDL cholesterol
        names: 极低密度脂蛋白
        codes: VLDL-C; VLDL
        unit: mmol/L
        plausible: [0, 20]
        factors: {mg/dL: 0.02586}
      non_hdl:
        zh: 非高密度脂蛋白胆固醇
        en: Non-HDL cholesterol
        names: 非高密度脂蛋白
        codes: non-HDL-C; nHDL-C
        unit: mmol/L
        plausible: [0.2, 45]
        factors: {mg/dL: 0.02586}
      small_dense_ldl:
        zh: 小而密低密度脂蛋白胆固醇
        en: Small dense LDL cholesterol
        names: <小而密|小密>低密度脂蛋白<|胆固醇>
        codes: sdLDL-C; sdLDL
        unit: mmol/L
        plausible: [0.02, 8]
        factors: {mg/dL: 0.02586}
      apo_a1:
        zh: 载脂蛋白A1
        en: Apolipoprotein A1
        names: 载脂蛋白<AI|A>
        codes: ApoA1; ApoAI; ApoA
        not_units: [mg/L]
        unit: g/L
        plausible: [0.1, 4]
      apo_b:
        zh: 载脂蛋白B
        en: Apolipoprotein B
        names: 载脂蛋白B100
        codes: ApoB; ApoB100
        unit: g/L
        plausible: [0.05, 5]
      apo_e:
        zh: 载脂蛋白E
        en: Apolipoprotein E
        codes: ApoE
        unit: mg/L
        plausible: [3, 400]
      apo_a1_b_ratio:
        zh: 载脂蛋白A1/B
        en: Apolipoprotein A1 to B ratio
        names: 载脂蛋白A1/<B|载脂蛋白B><|比值>
        codes: ApoA1/ApoB; ApoA1/B
      lipoprotein_a:
        zh: 脂蛋白(a)
        en: Lipoprotein(a)
        names: 脂蛋白小a
        codes: Lp(a)
        unit: mg/L
        plausible: [0, 5000]
        other_units: [nmol/L]
      free_fatty_acids:
        zh: 游离脂肪酸
        en: Free fatty acids
        names: 非酯化脂肪酸
        codes: FFA; NEFA
        unit: mmol/L
        plausible: [0.01, 5]
      lp_pla2:
        zh: 脂蛋白相关磷脂酶A2
        en: Lipoprotein-associated phospholipase A2
        names: 脂蛋白磷脂酶A2
        codes: Lp-PLA2
        unit: ng/mL
        plausible: [5, 2000]
        other_units: [U/L]
      homocysteine:
        zh: 同型半胱氨酸
        en: Homocysteine
        names: <总同型|高>半胱氨酸
        codes: HCY
        unit: umol/L
        plausible: [1, 500]
        factors: {mg/L: 7.397}

  heart_and_pancreas:
    shared:
      specimen: blood
    tests:
      ck:
        zh: 肌酸激酶
        en: Creatine kinase
        names: <磷酸肌酸|肌酸磷酸>激酶
        codes: CK; CPK
        unit: U/L
        plausible: [3, 200000]
      ck_mb:
        zh: 肌酸激酶同工酶
        en: CK-MB activity
        names: 肌酸激酶<同工酶|同功酶|MB|MB同工酶|同工酶MB><|活性>
        codes: CK-MB
        unit: U/L
        plausible: [0, 3000]
      ck_mb_mass:
        zh: 肌酸激酶同工酶质量
        en: CK-MB mass
        names: CK-MB质量
        unit: ng/mL
        plausible: [0, 1000]
        short: 肌酸激酶<同工酶|同功酶|MB|MB同工酶|同工酶MB>; CK-MB
      ldh:
        zh: 乳酸脱氢酶
        en: Lactate dehydrogenase
        codes: LDH; LD; LDH-L
        unit: U/L
        plausible: [20, 30000]
      hbdh:
        zh: α-羟丁酸脱氢酶
        en: Alpha-hydroxybutyrate dehydrogenase
        names: <α|>羟<|基>丁酸脱氢酶
        codes: HBDH; α-HBDH; HBD; α-HBD
        unit: U/L
        plausible: [15, 10000]
      troponin_i:
        zh: 肌钙蛋白I
        en: Troponin I
        names: 心肌肌钙蛋白I
        codes: cTnI; TnI
        unit: ng/mL
        plausible: [0, 500]
        scale: either
      hs_troponin_i:
        zh: 高敏肌钙蛋白I
        en: High-sensitivity troponin I
        names: <高敏|超敏><|心肌>肌钙蛋白I
        codes: hs-cTnI; hs-TnI
        unit: ng/L
        plausible: [0, 500000]
        short: cTnI; TnI
      troponin_t:
        zh: 肌钙蛋白T
        en: Troponin T
        names: 心肌肌钙蛋白T
        codes: cTnT; TnT
        unit: ng/mL
        plausible: [0, 100]
        scale: either
      hs_troponin_t:
        zh: 高敏肌钙蛋白T
        en: High-sensitivity troponin T
        names: <高敏|超敏><|心肌>肌钙蛋白T
        codes: hs-cTnT; hs-TnT
        unit: ng/L
        plausible: [0, 100000]
      myoglobin:
        zh: 肌红蛋白
        en: Myoglobin
        codes: MYO; Mb
        unit: ng/mL
        plausible: [1, 50000]
        scale: either
      bnp:
        zh: B型钠尿肽
        en: B-type natriuretic peptide
        names: <B型|>脑钠肽; <B型|脑><利钠肽|尿钠肽>
        codes: BNP
        unit: pg/mL
        plausible: [0, 20000]
      nt_probnp:
        zh: 氨基末端脑钠肽前体
        en: N-terminal pro-BNP
        names: <氨基末端|N末端|N端><脑钠肽|B型钠尿肽|B型利钠肽|脑利钠肽|B型脑钠肽><前体|原>; 脑钠肽前体
        codes: NT-proBNP
        unit: pg/mL
        plausible: [0, 100000]
      amylase:
        zh: 淀粉酶
        en: Amylase
        names: α-淀粉酶
        codes: AMY; AMS; AMYL
        unit: U/L
        plausible: [2, 15000]
      lipase:
        zh: 脂肪酶
        en: Lipase
        codes: LPS; LIP
        unit: U/L
        plausible: [1, 30000]

  electrolytes:
    shared:
      specimen: blood
    tests:
      potassium:
        zh: 钾
        en: Potassium
        names: 钾离子
        codes: K; K+
        unit: mmol/L
        plausible: [1, 12]
        factors: {mEq/L: 1}
        not_in: [trace_elements]
      sodium:
        zh: 钠
        en: Sodium
        names: 钠离子
        codes: Na; Na+
        unit: mmol/L
        plausible: [90, 200]
        factors: {mEq/L: 1}
        not_in: [trace_elements]
      chloride:
        zh: 氯
        en: Chloride
        names: 氯离子; 氯化物
        codes: Cl
        unit: mmol/L
        plausible: [55, 160]
        factors: {mEq/L: 1}
      calcium:
        zh: 钙
        en: Calcium
        names: 总钙; total calcium
        codes: Ca
        unit: mmol/L
        plausible: [0.7, 6]
        factors: {mg/dL: 0.2495, mEq/L: 0.5}
        not_units: [ug/mL]
        not_in: [whole_blood, trace_elements, bone_density]
      corrected_calcium:
        zh: 校正钙
        en: Corrected calcium
        names: <校正|矫正|纠正><血钙|总钙|钙>
        unit: mmol/L
        plausible: [0.7, 6]
        factors: {mg/dL: 0.2495}
      ionised_calcium:
        zh: 离子钙
        en: Ionised calcium
        names: 游离钙; ionized calcium
        codes: iCa
        unit: mmol/L
        plausible: [0.3, 3]
        factors: {mg/dL: 0.2495}
      phosphate:
        zh: 无机磷
        en: Phosphate
        names: 磷; phosphorus
        codes: PHOS; IP
        short: P
        unit: mmol/L
        plausible: [0.05, 7]
        factors: {mg/dL: 0.3229}
        not_in: [trace_elements]
      magnesium:
        zh: 镁
        en: Magnesium
        names: 镁离子
        codes: Mg
        unit: mmol/L
        plausible: [0.1, 6]
        factors: {mg/dL: 0.4114, mEq/L: 0.5}
        not_units: [ug/mL]
        not_in: [whole_blood, trace_elements]
      bicarbonate:
        zh: 碳酸氢根
        en: Bicarbonate
        names: 碳酸氢<盐|根离子>; <|总>二氧化碳; 二氧化碳<结合力|总量>
        codes: HCO3; CO2; TCO2; CO2CP
        unit: mmol/L
        plausible: [2, 65]
        factors: {mEq/L: 1}
      anion_gap:
        zh: 阴离子间隙
        en: Anion gap
        names: 阴离子隙
        codes: AG
        unit: mmol/L
        plausible: [-10, 60]
        factors: {mEq/L: 1}
      osmolality:
        zh: 渗透压
        en: Osmolality
        codes: OSM
        unit: mOsm/kg
        plausible: [200, 450]
        other_units: [mOsm/L, mmol/L]

  iron_and_elements:
    shared:
      specimen: blood
    tests:
      iron:
        zh: 血清铁
        en: Iron
        names: 铁; 铁离子
        codes: Fe; SI
        unit: umol/L
        plausible: [0.3, 200]
        factors: {ug/dL: 0.1791}
        not_units: [mmol/L, ug/mL]
        not_in: [whole_blood, trace_elements]
      tibc:
        zh: 总铁结合力
        en: Total iron-binding capacity
        codes: TIBC
        unit: umol/L
        plausible: [5, 160]
        factors: {ug/dL: 0.1791}
      uibc:
        zh: 不饱和铁结合力
        en: Unsaturated iron-binding capacity
        names: 未饱和铁结合力
        codes: UIBC
        unit: umol/L
        plausible: [0, 150]
        factors: {ug/dL: 0.1791}
      transferrin:
        zh: 转铁蛋白
        en: Transferrin
        codes: TRF; TF
        unit: g/L
        plausible: [0.2, 8]
        not_units: [mg/L, ng/mL]
      transferrin_saturation:
        zh: 转铁蛋白饱和度
        en: Transferrin saturation
        names: 铁饱和度
        codes: TSAT
        unit: "%"
        plausible: [0.5, 110]
      ferritin:
        zh: 铁蛋白
        en: Ferritin
        codes: FER; FERR; SF
        unit: ng/mL
        plausible: [0.3, 100000]
      zinc:
        zh: 血清锌
        en: Zinc
        names: 锌
        codes: Zn
        unit: umol/L
        plausible: [1, 50]
        not_units: [ug/mL]
        not_in: [whole_blood, trace_elements]
      copper:
        zh: 血清铜
        en: Copper
        names: 铜
        codes: Cu
        unit: umol/L
        plausible: [0.5, 80]
        not_in: [whole_blood, trace_elements]
      whole_blood_calcium:
        zh: 全血钙
        en: Whole blood calcium
        unit: mmol/L
        plausible: [0.5, 4]
        short: 钙; Ca
        short_in: whole_blood
        factors: {ug/mL: 0.02495}
      whole_blood_iron:
        zh: 全血铁
        en: Whole blood iron
        unit: mmol/L
        plausible: [2, 16]
        short: 铁; Fe
        short_in: whole_blood
        factors: {ug/mL: 0.01791}
      whole_blood_magnesium:
        zh: 全血镁
        en: Whole blood magnesium
        unit: mmol/L
        plausible: [0.4, 4]
        short: 镁; Mg
        short_in: whole_blood
        factors: {ug/mL: 0.04114}
      whole_blood_zinc:
        zh: 全血锌
        en: Whole blood zinc
        unit: umol/L
        plausible: [15, 300]
        short: 锌; Zn
        short_in: whole_blood
        factors: {ug/mL: 15.3}
      lead:
        zh: 血铅
        en: Lead
        names: 铅
        codes: Pb
        unit: ug/L
        plausible: [0, 3000]
        factors: {umol/L: 207.2}
