# Hormones, tumour markers, immunity and serology. Model-written; not checked by a clinician.
# docs/reference/standardisation.md explains each field. In names, a<b|c> stands for ab and ac.
version: 1
panels:

  thyroid:
    shared:
      specimen: blood
    tests:
      tsh:
        zh: 促甲状腺激素
        en: Thyroid-stimulating hormone
        names: <|超敏|高敏|高灵敏|第三代>促甲状腺<激素|素|刺激激素>; thyrotropin
        codes: TSH; sTSH; hTSH; TSH3
        unit: mIU/L
        plausible: [0, 1000]
      free_t3:
        zh: 游离三碘甲状腺原氨酸
        en: Free T3
        names: 游离<T3|三碘甲腺原氨酸|三碘甲状腺素|三碘甲状原氨酸>; free triiodothyronine
        codes: FT3
        unit: pmol/L
        plausible: [0.3, 80]
        factors: {pg/mL: 1.536}
      free_t4:
        zh: 游离甲状腺素
        en: Free T4
        names: 游离<T4|甲状腺激素|四碘甲状腺原氨酸>; free thyroxine
        codes: FT4
        unit: pmol/L
        plausible: [0.3, 200]
        factors: {ng/dL: 12.87}
      total_t3:
        zh: 总三碘甲状腺原氨酸
        en: Total T3
        names: <|总>三碘<甲状腺原氨酸|甲腺原氨酸|甲状原氨酸|甲状腺素>; 总T3; triiodothyronine
        codes: T3; TT3
        unit: nmol/L
        plausible: [0.1, 15]
        factors: {ng/mL: 1.536}
      total_t4:
        zh: 总甲状腺素
        en: Total T4
        names: 甲状腺素; 总T4; <|总>四碘甲状腺原氨酸; thyroxine
        codes: T4; TT4
        unit: nmol/L
        plausible: [3, 500]
        factors: {ug/dL: 12.87}
      tpo_antibody:
        zh: 甲状腺过氧化物酶抗体
        en: Thyroid peroxidase antibody
        names: <|抗>甲状腺过氧化<物|>酶<|自身>抗体
        codes: TPOAb; anti-TPO; A-TPO; TPO
        unit: IU/mL
        plausible: [0, 20000]
        scale: either
      thyroglobulin_antibody:
        zh: 甲状腺球蛋白抗体
        en: Thyroglobulin antibody
        names: 抗甲状腺球蛋白抗体
        codes: TgAb; anti-Tg; A-TG
        unit: IU/mL
        plausible: [0, 20000]
        other_units: ["%"]
        scale: either
      tsh_receptor_antibody:
        zh: 促甲状腺激素受体抗体
        en: TSH receptor antibody
        names: <|抗>促甲状腺<激素|素>受体抗体
        codes: TRAb
        unit: IU/L
        plausible: [0, 500]
      thyroglobulin:
        zh: 甲状腺球蛋白
        en: Thyroglobulin
        unit: ng/mL
        plausible: [0, 50000]
        short: Tg
        not_units: [mg/dL]
      calcitonin:
        zh: 降钙素
        en: Calcitonin
        unit: pg/mL
        plausible: [0, 50000]
        short: CT

  tumour_markers:
    shared:
      specimen: blood
    tests:
      afp:
        zh: 甲胎蛋白
        en: Alpha-fetoprotein
        names: 甲种胎儿球蛋白; 甲型胎儿蛋白
        codes: AFP
        unit: ng/mL
        plausible: [0, 2000000]
        other_units: [IU/mL]
        scale: either
      cea:
        zh: 癌胚抗原
        en: Carcinoembryonic antigen
        codes: CEA
        unit: ng/mL
        plausible: [0, 50000]
        scale: either
      ca19_9:
        zh: 糖类抗原19-9
        en: Carbohydrate antigen 19-9
        names: <糖类|糖链|糖|癌|糖基|肿瘤相关>抗原<|CA>19-9; cancer antigen 19-9
        codes: CA19-9
        unit: U/mL
        plausible: [0, 1000000]
      ca125:
        zh: 糖类抗原125
        en: Carbohydrate antigen 125
        names: <糖类|糖链|糖|癌|糖基|肿瘤相关>抗原<|CA>125; cancer antigen 125
        codes: CA125
        unit: U/mL
        plausible: [0, 1000000]
      ca15_3:
        zh: 糖类抗原15-3
        en: Carbohydrate antigen 15-3
        names: <糖类|糖链|糖|癌|糖基|肿瘤相关>抗原<|CA>15-3; cancer antigen 15-3
        codes: CA15-3
        unit: U/mL
        plausible: [0, 1000000]
      ca72_4:
        zh: 糖类抗原72-4
        en: Carbohydrate antigen 72-4
        names: <糖类|糖链|糖|癌|糖基|肿瘤相关>抗原<|CA>72-4; cancer antigen 72-4
        codes: CA72-4
        unit: U/mL
        plausible: [0, 1000000]
      ca242:
        zh: 糖类抗原242
        en: Carbohydrate antigen 242
        names: <糖类|糖链|糖|癌|糖基|肿瘤相关>抗原<|CA>242; cancer antigen 242
        codes: CA242
        unit: U/mL
        plausible: [0, 1000000]
      ca50:
        zh: 糖类抗原50
        en: Carbohydrate antigen 50
        names: <糖类|糖链|糖|癌|糖基|肿瘤相关>抗原<|CA>50; cancer antigen 50
        codes: CA50
        unit: U/mL
        plausible: [0, 1000000]
      psa:
        zh: 总前列腺特异性抗原
        en: Total prostate-specific antigen
        names: <|总>前列腺特异<|性>抗原; 总PSA; prostate-specific antigen
        codes: PSA; tPSA
        unit: ng/mL
        plausible: [0, 20000]
      free_psa:
        zh: 游离前列腺特异性抗原
        en: Free prostate-specific antigen
        names: 游离<前列腺特异抗原|PSA>; free PSA
        codes: fPSA
        unit: ng/mL
        plausible: [0, 5000]
      free_psa_ratio:
        zh: 游离PSA/总PSA
        en: Free to total PSA ratio
        names: <fPSA/tPSA|fPSA/PSA|F/T|游离/总前列腺特异性抗原><|比值>
        other_units: ["%"]
      nse:
        zh: 神经元特异性烯醇化酶
        en: Neuron-specific enolase
        names: 神经<元|><特异|特异性|>烯醇化酶
        codes: NSE
        unit: ng/mL
        plausible: [0.3, 3000]
      cyfra21_1:
        zh: 细胞角蛋白19片段
        en: Cytokeratin 19 fragment
        names: 细胞角<蛋白|质蛋白|质素>19片段<|抗原>; 非小细胞肺癌<相关|>抗原<|21-1>
        codes: CYFRA21-1
        unit: ng/mL
        plausible: [0, 3000]
      scc_antigen:
        zh: 鳞状细胞癌抗原
        en: Squamous cell carcinoma antigen
        names: <鳞状细胞癌|鳞状上皮细胞癌|鳞癌><|相关>抗原
        codes: SCC; SCCA; SCC-Ag
        unit: ng/mL
        plausible: [0, 500]
      progrp:
        zh: 胃泌素释放肽前体
        en: Pro-gastrin-releasing peptide
        codes: ProGRP
        unit: pg/mL
        plausible: [1, 50000]
      he4:
        zh: 人附睾蛋白4
        en: Human epididymis protein 4
        names: 附睾蛋白4
        codes: HE4
        unit: pmol/L
        plausible: [5, 20000]
      pivka_ii:
        zh: 异常凝血酶原
        en: Des-gamma-carboxy prothrombin
        codes: PIVKA-II; DCP
      tsgf:
        zh: 肿瘤特异性生长因子
        en: Tumour-specific growth factor
        names: 恶性肿瘤<特异性|特异|相关>生长因子
        codes: TSGF
        unit: U/mL
        plausible: [1, 500]

  stomach:
    shared:
      specimen: blood
    tests:
      pepsinogen_i:
        zh: 胃蛋白酶原I
        en: Pepsinogen I
        names: 胃蛋白酶原1
        codes: PGI; PG1
        unit: ng/mL
        plausible: [0.5, 2000]
      pepsinogen_ii:
        zh: 胃蛋白酶原II
        en: Pepsinogen II
        names: 胃蛋白酶原2
        codes: PGII; PG2
        unit: ng/mL
        plausible: [0.2, 500]
      pepsinogen_ratio:
        zh: 胃蛋白酶原比值
        en: Pepsinogen I to II ratio
        names: <胃蛋白酶原I/II|PGI/PGII|PGI/II|胃蛋白酶原I/胃蛋白酶原II><|比值>
        codes: PGR
      gastrin_17:
        zh: 胃泌素17
        en: Gastrin-17
        codes: G-17
        unit: pmol/L
        plausible: [0, 500]

  hormones:
    shared:
      specimen: blood
    tests:
      fsh:
        zh: 卵泡刺激素
        en: Follicle-stimulating hormone
        names: 促卵泡<激素|生成素|生成激素|刺激素|成熟激素|素>; 卵泡生成素
        codes: FSH
        unit: IU/L
        plausible: [0, 400]
      lh:
        zh: 黄体生成素
        en: Luteinising hormone
        names: 促黄体<生成素|生成激素|激素|素>; luteinizing hormone
        codes: LH
        unit: IU/L
        plausible: [0, 300]
      estradiol:
        zh: 雌二醇
        en: Estradiol
        names: oestradiol
        codes: E2
        unit: pmol/L
        plausible: [0, 150000]
        factors: {pg/mL: 3.671}
      progesterone:
        zh: 孕酮
        en: Progesterone
        names: 黄体酮
        codes: PROG; PRG
        unit: nmol/L
        plausible: [0, 1500]
        short: P
        factors: {ng/mL: 3.18}
        not_units: [mmol/L, mg/dL]
      testosterone:
        zh: 睾酮
        en: Testosterone
        names: 总睾酮
        codes: TESTO; TSTO
        unit: nmol/L
        plausible: [0, 100]
        short: T
        factors: {ng/mL: 3.467}
      prolactin:
        zh: 泌乳素
        en: Prolactin
        names: <|垂体><催乳素|泌乳素>
        codes: PRL
        unit: ng/mL
        plausible: [0, 10000]
        other_units: [mIU/L]
      hcg:
        zh: 人绒毛膜促性腺激素
        en: Human chorionic gonadotropin
        names: <|总><|β><|人>绒毛膜促性腺激素
        codes: HCG; β-HCG
        unit: IU/L
        plausible: [0, 2000000]
        scale: either
      amh:
        zh: 抗缪勒管激素
        en: Anti-Mullerian hormone
        names: 抗<缪勒氏管|苗勒管|苗勒氏管>激素
        codes: AMH
        unit: ng/mL
        plausible: [0, 100]
        factors: {pmol/L: 0.14}
      cortisol:
        zh: 皮质醇
        en: Cortisol
        codes: COR; CORT
        unit: nmol/L
        plausible: [1, 5000]
        factors: {ug/dL: 27.59}
      pth:
        zh: 甲状旁腺激素
        en: Parathyroid hormone
        names: <|全段>甲状旁腺<素|激素>
        codes: PTH; iPTH
        unit: pg/mL
        plausible: [0.5, 6000]
        factors: {pmol/L: 9.43}
      osteocalcin:
        zh: 骨钙素
        en: Osteocalcin
        codes: OC; BGP
        unit: ng/mL
        plausible: [0.3, 600]
      vitamin_d:
        zh: 25-羟基维生素D
        en: 25-hydroxyvitamin D
        names: <|总>25<羟|羟基>维生素D; 维生素D; vitamin D
        codes: 25(OH)D; 25-OH-VD; VD
        unit: nmol/L
        plausible: [3, 900]
        factors: {ng/mL: 2.496}
      vitamin_d3:
        zh: 25-羟基维生素D3
        en: 25-hydroxyvitamin D3
        names: 25羟维生素D3
        codes: 25(OH)D3
        unit: nmol/L
        plausible: [3, 900]
        factors: {ng/mL: 2.496}
      vitamin_b12:
        zh: 维生素B12
        en: Vitamin B12
        codes: VB12; B12; VitB12
        unit: pmol/L
        plausible: [15, 6000]
        factors: {pg/mL: 0.738}
      folate:
        zh: 叶酸
        en: Folate
        names: folic acid
        codes: FOL; FA
        unit: nmol/L
        plausible: [0.5, 250]
        factors: {ng/mL: 2.266}

  inflammation_and_immunity:
    shared:
      specimen: blood
    tests:
      crp:
        zh: C反应蛋白
        en: C-reactive protein
        names: <快速|常规>C反应蛋白
        codes: CRP
        unit: mg/L
        plausible: [0, 700]
        scale: either
      hscrp:
        zh: 超敏C反应蛋白
        en: High-sensitivity C-reactive protein
        names: <超敏|高敏|高敏感|超敏感><C反应蛋白|CRP>
        codes: hs-CRP
        unit: mg/L
        plausible: [0, 700]
        scale: either
      procalcitonin:
        zh: 降钙素原
        en: Procalcitonin
        unit: ng/mL
        plausible: [0, 1000]
        short: PCT
      serum_amyloid_a:
        zh: 血清淀粉样蛋白A
        en: Serum amyloid A
        names: 淀粉样蛋白A
        codes: SAA
        unit: mg/L
        plausible: [0, 3000]
      rheumatoid_factor:
        zh: 类风湿因子
        en: Rheumatoid factor
        codes: RF
        unit: IU/mL
        plausible: [0, 20000]
        scale: either
      aso:
        zh: 抗链球菌溶血素O
        en: Antistreptolysin O
        names: 抗<链球菌溶血素|链|><O|"O"|“O”>
        codes: ASO
        unit: IU/mL
        plausible: [0, 10000]
        scale: either
      anti_ccp:
        zh: 抗环瓜氨酸肽抗体
        en: Anti-CCP antibody
        names: 抗<CCP|环瓜氨酸多肽>抗体
        codes: anti-CCP; CCP
        unit: U/mL
        plausible: [0, 5000]
        other_units: [RU/mL]
        scale: either
      igg:
        zh: 免疫球蛋白G
        en: Immunoglobulin G
        names: 免疫球蛋白IgG
        codes: IgG
        unit: g/L
        plausible: [0.3, 150]
        not_units: [mg/L]
      iga:
        zh: 免疫球蛋白A
        en: Immunoglobulin A
        names: 免疫球蛋白IgA
        codes: IgA
        unit: g/L
        plausible: [0, 100]
      igm:
        zh: 免疫球蛋白M
        en: Immunoglobulin M
        names: 免疫球蛋白IgM
        codes: IgM
        unit: g/L
        plausible: [0, 100]
      ige:
        zh: 免疫球蛋白E
        en: Immunoglobulin E
        names: 总<IgE|免疫球蛋白E>
        codes: IgE; TIgE
        unit: IU/mL
        plausible: [0, 50000]
        other_units: [ng/mL]
      complement_c3:
        zh: 补体C3
        en: Complement C3
        names: 补体3
        codes: C3
        unit: g/L
        plausible: [0.03, 4]
      complement_c4:
        zh: 补体C4
        en: Complement C4
        names: 补体4
        codes: C4
        unit: g/L
        plausible: [0.005, 2]
      il_1b:
        zh: 白细胞介素1β
        en: Interleukin-1β
        names: 白介素1β
        codes: IL-1β
        unit: pg/mL
        plausible: [0, 100000]
      il_6:
        zh: 白细胞介素6
        en: Interleukin-6
        names: 白介素6
        codes: IL-6
        unit: pg/mL
        plausible: [0, 100000]
      il_8:
        zh: 白细胞介素8
        en: Interleukin-8
        names: 白介素8
        codes: IL-8
        unit: pg/mL
        plausible: [0, 100000]
      il_10:
        zh: 白细胞介素10
        en: Interleukin-10
        names: 白介素10
        codes: IL-10
        unit: pg/mL
        plausible: [0, 100000]
      il_2_receptor:
        zh: 白细胞介素2受体
        en: Interleukin-2 receptor
        names: <|可溶性><白介素|白细胞介素>2受体
        codes: IL-2R; sIL-2R
        unit: U/mL
        plausible: [10, 100000]
      tnf_alpha:
        zh: 肿瘤坏死因子α
        en: Tumour necrosis factor alpha
        codes: TNF-α
        unit: pg/mL
        plausible: [0, 10000]
      hbv_dna:
        zh: 乙型肝炎病毒DNA
        en: Hepatitis B virus DNA
        names: <乙肝|乙肝病毒|乙型肝炎病毒><DNA|核酸>
        codes: HBV-DNA
        unit: IU/mL
        other_units: [copies/mL]
        scale: either

  serology:
    shared:
      specimen: blood
      scale: either
      other_units: [IU/mL, ng/mL, AU/mL, PEIU/mL, NCU/mL, RU/mL]
    tests:
      hbsag:
        zh: 乙型肝炎病毒表面抗原
        en: Hepatitis B surface antigen
        names: <乙肝|乙肝病毒|乙型肝炎|>表面抗原
        codes: HBsAg
      anti_hbs:
        zh: 乙型肝炎病毒表面抗体
        en: Hepatitis B surface antibody
        names: <乙肝|乙肝病毒|乙型肝炎|>表面抗体
        codes: HBsAb; anti-HBs; 抗-HBs
      hbeag:
        zh: 乙型肝炎病毒e抗原
        en: Hepatitis B e antigen
        names: <乙肝|乙肝病毒|乙型肝炎|>e抗原
        codes: HBeAg
      anti_hbe:
        zh: 乙型肝炎病毒e抗体
        en: Hepatitis B e antibody
        names: <乙肝|乙肝病毒|乙型肝炎|>e抗体
        codes: HBeAb; anti-HBe; 抗-HBe
      anti_hbc:
        zh: 乙型肝炎病毒核心抗体
        en: Hepatitis B core antibody
        names: <乙肝|乙肝病毒|乙型肝炎|>核心抗体
        codes: HBcAb; anti-HBc; 抗-HBc
      anti_hbc_igm:
        zh: 乙型肝炎病毒核心抗体IgM
        en: Hepatitis B core IgM antibody
        names: <乙肝|乙肝病毒|乙型肝炎|>核心抗体IgM
        codes: HBcAb-IgM; anti-HBc IgM; 抗-HBc IgM
      hbv_pre_s1:
        zh: 乙型肝炎病毒前S1抗原
        en: Hepatitis B pre-S1 antigen
        names: <乙肝|乙肝病毒|乙型肝炎|>前S1抗原
        codes: PreS1; PreS1-Ag
      anti_hcv:
        zh: 丙型肝炎病毒抗体
        en: Hepatitis C antibody
        names: <丙肝|丙肝病毒|丙型肝炎|HCV>抗体
        codes: anti-HCV; HCV-Ab; 抗-HCV
      anti_hav_igm:
        zh: 甲型肝炎病毒IgM抗体
        en: Hepatitis A IgM antibody
        names: <甲肝|甲肝病毒|甲型肝炎|甲型肝炎病毒><抗体IgM|IgM抗体|IgM>
        codes: HAV-IgM; 抗-HAV IgM
      anti_hev_igm:
        zh: 戊型肝炎病毒IgM抗体
        en: Hepatitis E IgM antibody
        names: <戊肝|戊肝病毒|戊型肝炎|戊型肝炎病毒><抗体IgM|IgM抗体|IgM>
        codes: HEV-IgM; 抗-HEV IgM
      anti_hiv:
        zh: 人类免疫缺陷病毒抗体
        en: HIV antibody
        names: <HIV|艾滋病|艾滋病毒|艾滋病病毒|人免疫缺陷病毒>抗体
        codes: anti-HIV; HIV-Ab; 抗-HIV
      treponemal_antibody:
        zh: 梅毒螺旋体抗体
        en: Treponema pallidum antibody
        names: 梅毒<|螺旋体><|特异性|特异>抗体
        codes: anti-TP; TP-Ab; TPPA; 抗-TP
      syphilis_reagin:
        zh: 梅毒非特异性抗体
        en: Syphilis reagin
        names: <|梅毒><甲苯胺红不加热血清|快速血浆反应素>试验
        codes: TRUST; RPR
      h_pylori_antibody:
        zh: 幽门螺杆菌抗体
        en: Helicobacter pylori antibody
        names: <|胃>幽门螺<|旋>杆菌<抗体|IgG抗体|抗体IgG>
        codes: HP-Ab; HP-IgG
      ebv_vca_iga:
        zh: EB病毒衣壳抗原IgA抗体
        en: EBV capsid antigen IgA
        names: EB病毒<壳|衣壳>抗原<IgA|IgA抗体|抗体IgA>
        codes: VCA-IgA; EBV-VCA-IgA
      ana:
        zh: 抗核抗体
        en: Antinuclear antibody
        codes: ANA
