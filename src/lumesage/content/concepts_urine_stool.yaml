# Urine, stool, smears and breath tests. Model-written; not checked by a clinician.
# docs/reference/standardisation.md explains each field. In names, a<b|c> stands for ab and ac.
version: 1
panels:

  urine_strip:
    shared:
      specimen: urine
      scale: either
      normally_absent: true
      not_in: [day_collection]
    tests:
      urine_glucose:
        zh: 尿糖
        en: Urine glucose
        codes: U-GLU
        short: 葡萄糖; 糖; glucose; GLU
        other_units: [mmol/L, mg/dL]
      urine_protein:
        zh: 尿蛋白
        en: Urine protein
        names: 尿蛋白质
        codes: U-PRO
        short: 蛋白; 蛋白质; protein; PRO
        other_units: [g/L]
      urine_bilirubin:
        zh: 尿胆红素
        en: Urine bilirubin
        codes: U-BIL
        short: 胆红素; bilirubin; BIL
        other_units: [umol/L, mg/dL]
      urobilinogen:
        zh: 尿胆原
        en: Urobilinogen
        names: 尿胆<素原|元>
        codes: URO; UBG
        other_units: [umol/L, mg/dL]
      urine_ketones:
        zh: 尿酮体
        en: Urine ketones
        codes: KET
        short: 酮体; ketone<|s>
        other_units: [mmol/L, mg/dL]
      urine_nitrite:
        zh: 亚硝酸盐
        en: Urine nitrite
        names: 亚硝酸; nitrite<|s>
        codes: NIT
        other_units: [mg/dL]
      urine_occult_blood:
        zh: 尿隐血
        en: Urine occult blood
        names: 尿潜血; 隐血或红细胞
        codes: BLD; ERY
        short: 隐血; 潜血; occult blood; blood; OB
        other_units: [/uL, mg/L]
      urine_leukocyte_esterase:
        zh: 白细胞酯酶
        en: Urine leukocyte esterase
        names: <白细胞|粒细胞|中性粒细胞><酯酶|脂酶>; leukocyte esterase
        codes: LEU
        short: 白细胞; leukocytes; WBC
        other_units: [/uL]
      urine_ascorbic_acid:
        zh: 尿维生素C
        en: Urine ascorbic acid
        short: 维生素C; 抗坏血酸; 维C; VC; VitC; ASC; ascorbic acid
        other_units: [mmol/L, mg/dL]

  urine_general:
    shared:
      specimen: urine
    tests:
      urine_ph:
        zh: 尿酸碱度
        en: Urine pH
        short: 酸碱<度|值>; pH; pH值
      urine_specific_gravity:
        zh: 尿比重
        en: Urine specific gravity
        names: 比重; 比密; specific gravity
        codes: SG
      urine_colour:
        zh: 尿颜色
        en: Urine colour
        names: 尿色
        short: 颜色; color; colour; COL
        scale: word
        has_range: false
      urine_clarity:
        zh: 尿透明度
        en: Urine clarity
        short: 透明度; 浊度; <浑|混>浊度; 清晰度; 清亮度; clarity; turbidity
        scale: word
        has_range: false
      urine_conductivity:
        zh: 尿电导率
        en: Urine conductivity
        names: 电导率
        codes: COND
        unit: mS/cm
        plausible: [0.5, 60]

  urine_sediment:
    shared:
      specimen: urine
      normally_absent: true
    tests:
      urine_rbc_count:
        zh: 尿红细胞计数
        en: Urine red cells per volume
        unit: /uL
        plausible: [0, 100000]
        short: 红细胞<|计数|数>; RBC
      urine_rbc_per_hpf:
        zh: 尿红细胞(高倍视野)
        en: Urine red cells per high-power field
        names: 红细胞<高倍视野|高倍>; 每高倍视野红细胞<|数>
        unit: /HPF
        plausible: [0, 20000]
        short: 红细胞<|计数|镜检>; <镜检|镜下>红细胞; RBC
      urine_wbc_count:
        zh: 尿白细胞计数
        en: Urine white cells per volume
        unit: /uL
        plausible: [0, 100000]
        short: 白细胞<|计数|数>; WBC
      urine_wbc_per_hpf:
        zh: 尿白细胞(高倍视野)
        en: Urine white cells per high-power field
        names: 白细胞<高倍视野|高倍>; 每高倍视野白细胞<|数>
        unit: /HPF
        plausible: [0, 20000]
        short: 白细胞<|计数|镜检>; <镜检|镜下>白细胞; WBC
      urine_epithelial_count:
        zh: 尿上皮细胞计数
        en: Urine epithelial cells per volume
        unit: /uL
        plausible: [0, 100000]
        short: 上皮细胞<|计数|数>; EC
      urine_epithelial_per_hpf:
        zh: 尿上皮细胞(高倍视野)
        en: Urine epithelial cells per high-power field
        names: 上皮细胞<高倍视野|高倍>; 每高倍视野上皮细胞<|数>
        unit: /HPF
        plausible: [0, 20000]
        short: 上皮细胞<|计数|镜检>; <镜检|镜下>上皮细胞; EC
      urine_squamous_cells:
        zh: 尿鳞状上皮细胞
        en: Urine squamous epithelial cells
        names: 鳞状上皮细胞<|计数>
        codes: SQEP
        unit: /uL
        plausible: [0, 10000]
        scale: either
      urine_non_squamous_cells:
        zh: 尿非鳞状上皮细胞
        en: Urine non-squamous epithelial cells
        names: 非鳞状上皮细胞<|计数>
        unit: /uL
        plausible: [0, 10000]
        scale: either
      urine_small_round_cells:
        zh: 尿小圆上皮细胞
        en: Urine small round cells
        names: 小圆<上皮|>细胞<|计数>
        codes: SRC
        unit: /uL
        plausible: [0, 10000]
        scale: either
      urine_cast_count:
        zh: 尿管型计数
        en: Urine cast count
        names: 管型<|计数>
        codes: CAST
        unit: /uL
        plausible: [0, 1000]
        scale: either
      urine_casts_per_lpf:
        zh: 尿管型(低倍视野)
        en: Urine casts per low-power field
        names: 管型<低倍视野|镜检>; <镜检|镜下>管型
        unit: /LPF
        plausible: [0, 500]
        short: 管型; CAST
        scale: either
      urine_hyaline_casts:
        zh: 透明管型
        en: Hyaline casts
        codes: HYAL
        unit: /uL
        plausible: [0, 1000]
        scale: either
      urine_granular_casts:
        zh: 颗粒管型
        en: Granular casts
        scale: either
      urine_pathological_casts:
        zh: 病理管型
        en: Pathological casts
        names: 病理性管型
        codes: P.CAST
        unit: /uL
        plausible: [0, 1000]
        scale: either
      urine_bacteria:
        zh: 尿细菌计数
        en: Urine bacteria
        codes: BACT
        unit: /uL
        plausible: [0, 1000000]
        short: 细菌<|计数>; bacteria
        scale: either
      urine_crystals:
        zh: 尿结晶
        en: Urine crystals
        codes: XTAL
        unit: /uL
        plausible: [0, 100000]
        short: 结晶<|计数>; crystals
        scale: either
      urine_calcium_oxalate:
        zh: 草酸钙结晶
        en: Calcium oxalate crystals
        codes: CAOX
        unit: /uL
        plausible: [0, 100000]
        scale: either
      urine_yeast:
        zh: 尿酵母菌
        en: Urine yeast
        names: 类酵母<菌|细胞>
        codes: YLC; BYST
        unit: /uL
        plausible: [0, 100000]
        short: 酵母<菌|样细胞|样菌>; 真菌; 霉菌
        scale: either
      urine_mucus:
        zh: 黏液丝
        en: Urine mucus threads
        codes: MUCS
        unit: /uL
        plausible: [0, 100000]
        scale: either
      urine_rbc_morphology:
        zh: 尿红细胞形态信息
        en: Urine red cell morphology
        codes: RBC-Info
        short: 红细胞<形态|信息|形态信息>
        scale: word
        has_range: false

  urine_chemistry:
    shared:
      specimen: urine
      not_in: [day_collection]
    tests:
      urine_microalbumin:
        zh: 尿微量白蛋白
        en: Urine albumin
        names: 微<量|>白蛋白; microalbumin
        codes: mALB; MAU; UMA; U-mALB
        unit: mg/L
        plausible: [0, 20000]
        short: 白蛋白; albumin; ALB; MA
        scale: either
      urine_total_protein:
        zh: 尿总蛋白
        en: Urine total protein
        names: 尿蛋白定量; 尿微量总蛋白
        unit: mg/L
        plausible: [0, 50000]
        short: 总蛋白; 蛋白定量; total protein
      urine_creatinine:
        zh: 尿肌酐
        en: Urine creatinine
        codes: UCr; U-CREA
        unit: mmol/L
        plausible: [0.2, 80]
        short: 肌酐; creatinine; Cr; CRE; CREA
        factors: {mg/dL: 0.08842}
      urine_acr:
        zh: 尿微量白蛋白/肌酐比值
        en: Urine albumin to creatinine ratio
        names: <|尿><微量白蛋白|微白蛋白|白蛋白></|与|><|尿>肌酐<|比|比值>
        codes: ACR; UACR; A/C
        unit: mg/mmol
        plausible: [0, 3000]
        factors: {mg/g: 0.1131}
        scale: either
      urine_calcium:
        zh: 尿钙
        en: Urine calcium
        unit: mmol/L
        plausible: [0, 40]
        short: 钙; calcium; Ca
        factors: {mg/dL: 0.2495}
        not_units: [ug/mL]
      urine_b2_microglobulin:
        zh: 尿β2-微球蛋白
        en: Urine beta-2 microglobulin
        unit: mg/L
        plausible: [0, 200]
        short: β2-微球蛋白; β2-MG
      urine_nag:
        zh: 尿N-乙酰-β-D-氨基葡萄糖苷酶
        en: Urine N-acetyl-beta-glucosaminidase
        names: N-乙酰-β-<D|>-氨基葡萄糖苷酶
        codes: NAG
        unit: U/L
        plausible: [0, 500]
      urine_protein_24h:
        zh: 24小时尿蛋白定量
        en: 24-hour urine protein
        names: 24<小时|h>尿<|总>蛋白
        codes: 24hUP
        short: 尿蛋白定量; 尿总蛋白
        unit: g/24h
        plausible: [0, 50]
        not_in: []

  stool:
    shared:
      specimen: stool
      scale: either
      normally_absent: true
    tests:
      stool_occult_blood:
        zh: 粪便隐血
        en: Faecal occult blood
        codes: FOB; FOBT; FIT
        short: 隐血; 潜血; occult blood; OB
        other_units: [ng/mL]
      stool_transferrin:
        zh: 粪便转铁蛋白
        en: Faecal transferrin
        short: 转铁蛋白; TF
      stool_colour:
        zh: 粪便颜色
        en: Stool colour
        short: 颜色; color; colour
        scale: word
        has_range: false
      stool_consistency:
        zh: 粪便性状
        en: Stool consistency
        short: 性状; 硬度; 形状; consistency
        scale: word
        has_range: false
      stool_rbc:
        zh: 粪便红细胞
        en: Stool red cells
        short: <|镜下|镜检>红细胞; 红细胞镜检; RBC
        other_units: [/HPF]
      stool_wbc:
        zh: 粪便白细胞
        en: Stool white cells
        short: <|镜下|镜检>白细胞; 白细胞镜检; WBC
        other_units: [/HPF]
      stool_pus_cells:
        zh: 粪便脓细胞
        en: Stool pus cells
        short: 脓<细胞|球>
        other_units: [/HPF]
      stool_macrophages:
        zh: 粪便吞噬细胞
        en: Stool macrophages
        short: <吞噬|巨噬>细胞
        other_units: [/HPF]
      stool_ova:
        zh: 寄生虫卵
        en: Parasite ova
        names: 虫卵
        other_units: [/HPF, /LPF]
      stool_fat:
        zh: 粪便脂肪球
        en: Stool fat globules
        short: 脂肪<球|滴>
        other_units: [/HPF]
      stool_mucus:
        zh: 粪便黏液
        en: Stool mucus
        short: 黏液
      stool_fungi:
        zh: 粪便真菌
        en: Stool fungi
        short: 真菌; 霉菌; 酵母<菌|样菌>
        other_units: [/HPF]

  vaginal_smear:
    shared:
      specimen: vaginal
      scale: either
      other_units: [/HPF]
    tests:
      vaginal_cleanliness:
        zh: 阴道清洁度
        en: Vaginal cleanliness grade
        names: 清洁度
      vaginal_ph:
        zh: 阴道酸碱度
        en: Vaginal pH
        short: 酸碱度; pH; pH值
        scale: number
      vaginal_trichomonas:
        zh: 阴道毛滴虫
        en: Vaginal Trichomonas
        short: 滴虫; 毛滴虫
      vaginal_fungi:
        zh: 阴道霉菌
        en: Vaginal fungi
        short: 霉菌; 真菌; 念珠菌
      vaginal_wbc:
        zh: 阴道白细胞
        en: Vaginal white cells
        short: 白细胞; WBC
      vaginal_clue_cells:
        zh: 线索细胞
        en: Clue cells

  cervical:
    shared:
      specimen: cervical
      scale: either
    tests:
      cervical_cytology:
        zh: 宫颈液基细胞学
        en: Cervical liquid-based cytology
        names: 液基<薄层|>细胞<学|>
        codes: TCT
        scale: word
        has_range: false
      hpv_16:
        zh: HPV16型
        en: HPV type 16
        names: 人乳头<|状>瘤病毒16型
        codes: HPV16
      hpv_18:
        zh: HPV18型
        en: HPV type 18
        names: 人乳头<|状>瘤病毒18型
        codes: HPV18

  breath:
    shared:
      specimen: breath
      scale: either
      other_units: [‰]
    tests:
      urea_breath_c13:
        zh: 碳13尿素呼气试验
        en: Carbon-13 urea breath test
        names: <碳13|C13|13C|^13C|13碳><|尿素>呼气<|试验>
        codes: 13C-UBT
      urea_breath_c14:
        zh: 碳14尿素呼气试验
        en: Carbon-14 urea breath test
        names: <碳14|C14|14C|^14C|14碳><|尿素>呼气<|试验>
        codes: 14C-UBT
