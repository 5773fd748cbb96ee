# Blood count, blood group, coagulation and rheology. Model-written; not checked by a clinician.
# docs/reference/standardisation.md explains each field. In names, a<b|c> stands for ab and ac.
version: 1
panels:

  blood_count:
    shared:
      specimen: blood
    tests:
      wbc:
        zh: 白细胞计数
        en: White blood cell count
        names: 白细胞<数|数目|总数|数量>; leukocyte count; WBC count; white blood cell<|s>; white cell count
        codes: WBC
        unit: 10^9/L
        plausible: [0.05, 600]
        short: 白细胞; 白血球; leukocytes
        not_in: [strip]
      rbc:
        zh: 红细胞计数
        en: Red blood cell count
        names: 红细胞<数|数目|总数|数量>; erythrocyte count; RBC count; red blood cell<|s>; red cell count
        codes: RBC
        unit: 10^12/L
        plausible: [0.5, 10]
        short: 红细胞; 红血球; erythrocytes
        not_in: [strip]
      hgb:
        zh: 血红蛋白
        en: Haemoglobin
        names: 血红蛋白量; 血色素; hemoglobin
        codes: HGB; Hb
        unit: g/L
        plausible: [20, 270]
        not_units: [ng/mL, mg/L]
        not_in: [electrophoresis]
      hct:
        zh: 红细胞压积
        en: Haematocrit
        names: <红细胞|血细胞|红血球><比容|比积|压积|容积比>; hematocrit
        codes: HCT; PCV
        unit: "%"
        plausible: [5, 85]
        not_in: [rheology]
      mcv:
        zh: 平均红细胞体积
        en: Mean corpuscular volume
        names: <平均红细胞|红细胞平均|平均RBC|RBC平均><体积|容积>
        codes: MCV
        unit: fL
        plausible: [40, 160]
      mch:
        zh: 平均红细胞血红蛋白含量
        en: Mean corpuscular haemoglobin
        names: <平均|平均红细胞|红细胞平均|平均RBC><血红蛋白|Hb|HGB><量|含量>; 平均红细胞血红蛋白; mean corpuscular hemoglobin
        codes: MCH
        unit: pg
        plausible: [10, 60]
      mchc:
        zh: 平均红细胞血红蛋白浓度
        en: Mean corpuscular haemoglobin concentration
        names: <平均|平均红细胞|红细胞平均|平均RBC><血红蛋白|Hb|HGB>浓度; mean corpuscular hemoglobin concentration
        codes: MCHC
        unit: g/L
        plausible: [180, 500]
      rdw:
        zh: 红细胞分布宽度变异系数
        en: Red cell distribution width CV
        names: <红细胞|RBC|红细胞体积>分布宽度<CV|CV值|变异系数|%>; 红细胞变异系数
        codes: RDW-CV; RDW%
        unit: "%"
        plausible: [7, 45]
        short: <红细胞|RBC|红细胞体积>分布宽度; RDW; red cell distribution width
      rdw_sd:
        zh: 红细胞分布宽度标准差
        en: Red cell distribution width SD
        names: <红细胞|RBC|红细胞体积>分布宽度<SD|SD值|标准差|#>
        codes: RDW-SD
        unit: fL
        plausible: [20, 140]
        short: <红细胞|RBC|红细胞体积>分布宽度; RDW; red cell distribution width
      plt:
        zh: 血小板计数
        en: Platelet count
        names: 血小板<|数|数目|总数|数量>; platelet<|s>
        codes: PLT
        unit: 10^9/L
        plausible: [1, 3000]
      mpv:
        zh: 平均血小板体积
        en: Mean platelet volume
        names: <平均血小板|血小板平均|平均PLT><体积|容积>
        codes: MPV
        unit: fL
        plausible: [3, 25]
      pdw:
        zh: 血小板分布宽度
        en: Platelet distribution width
        names: <血小板|PLT><|体积|平均>分布宽度<|SD>
        codes: PDW; PDW-SD
        unit: fL
        plausible: [4, 35]
      pdw_cv:
        zh: 血小板分布宽度变异系数
        en: Platelet distribution width CV
        names: 血小板<|体积>分布宽度<CV|%>
        codes: PDW-CV
        unit: "%"
        plausible: [4, 95]
        short: <血小板|PLT><|体积|平均>分布宽度; PDW; platelet distribution width
      plateletcrit:
        zh: 血小板压积
        en: Plateletcrit
        names: 血小板<比容|比积>
        unit: "%"
        plausible: [0.001, 3]
        short: PCT
        factors: {mL/L: 0.1}
      p_lcr:
        zh: 大血小板比率
        en: Platelet large cell ratio
        names: <大|大型>血小板<比率|比例|百分比|百分率|比值|%>
        codes: P-LCR
        unit: "%"
        plausible: [1, 85]
      p_lcc:
        zh: 大血小板计数
        en: Platelet large cell count
        names: <大|大型>血小板<数|数目|计数|绝对值>
        codes: P-LCC
        unit: 10^9/L
        plausible: [1, 800]
      neut_count:
        zh: 中性粒细胞计数
        en: Neutrophil count
        names: <中性粒细胞|中性细胞|中性粒|嗜中性粒细胞><绝对值|绝对数|绝对计数|计数|数|数目|数量|总数|值|#>; Neutrophil<|s><absolute|#>; absolute neutrophil count
        codes: <NEUT|NEU|NE>#
        unit: 10^9/L
        plausible: [0, 300]
        short: <中性粒细胞|中性细胞|中性粒|嗜中性粒细胞>; <NEUT|NEU|NE>; Neutrophil<|s>
      neut_pct:
        zh: 中性粒细胞百分比
        en: Neutrophil percentage
        names: <中性粒细胞|中性细胞|中性粒|嗜中性粒细胞><百分比|百分率|百分数|比率|比例|比值|%>; Neutrophil<|s>%
        codes: <NEUT|NEU|NE>%
        unit: "%"
        plausible: [1, 100]
        short: <中性粒细胞|中性细胞|中性粒|嗜中性粒细胞>; <NEUT|NEU|NE>; Neutrophil<|s>
      lymph_count:
        zh: 淋巴细胞计数
        en: Lymphocyte count
        names: <淋巴细胞|淋巴><绝对值|绝对数|绝对计数|计数|数|数目|数量|总数|值|#>; Lymphocyte<|s><absolute|#>; absolute lymphocyte count
        codes: <LYMPH|LYM|LY>#
        unit: 10^9/L
        plausible: [0, 500]
        short: <淋巴细胞|淋巴>; <LYMPH|LYM|LY>; Lymphocyte<|s>
      lymph_pct:
        zh: 淋巴细胞百分比
        en: Lymphocyte percentage
        names: <淋巴细胞|淋巴><百分比|百分率|百分数|比率|比例|比值|%>; Lymphocyte<|s>%
        codes: <LYMPH|LYM|LY>%
        unit: "%"
        plausible: [0.7, 100]
        short: <淋巴细胞|淋巴>; <LYMPH|LYM|LY>; Lymphocyte<|s>
      mono_count:
        zh: 单核细胞计数
        en: Monocyte count
        names: <单核细胞|单核><绝对值|绝对数|绝对计数|计数|数|数目|数量|总数|值|#>; Monocyte<|s><absolute|#>; absolute monocyte count
        codes: <MONO|MON|MO>#
        unit: 10^9/L
        plausible: [0, 100]
        short: <单核细胞|单核>; <MONO|MON|MO>; Monocyte<|s>
      mono_pct:
        zh: 单核细胞百分比
        en: Monocyte percentage
        names: <单核细胞|单核><百分比|百分率|百分数|比率|比例|比值|%>; Monocyte<|s>%
        codes: <MONO|MON|MO>%
        unit: "%"
        plausible: [0, 100]
        short: <单核细胞|单核>; <MONO|MON|MO>; Monocyte<|s>
      eos_count:
        zh: 嗜酸性粒细胞计数
        en: Eosinophil count
        names: <嗜酸性粒细胞|嗜酸粒细胞|嗜酸性细胞|嗜酸细胞><绝对值|绝对数|绝对计数|计数|数|数目|数量|总数|值|#>; Eosinophil<|s><absolute|#>; absolute eosinophil count
        codes: <EO|EOS>#
        unit: 10^9/L
        plausible: [0, 100]
        short: <嗜酸性粒细胞|嗜酸粒细胞|嗜酸性细胞|嗜酸细胞>; <EO|EOS>; Eosinophil<|s>
      eos_pct:
        zh: 嗜酸性粒细胞百分比
        en: Eosinophil percentage
        names: <嗜酸性粒细胞|嗜酸粒细胞|嗜酸性细胞|嗜酸细胞><百分比|百分率|百分数|比率|比例|比值|%>; Eosinophil<|s>%
        codes: <EO|EOS>%
        unit: "%"
        plausible: [0, 100]
        short: <嗜酸性粒细胞|嗜酸粒细胞|嗜酸性细胞|嗜酸细胞>; <EO|EOS>; Eosinophil<|s>
      baso_count:
        zh: 嗜碱性粒细胞计数
        en: Basophil count
        names: <嗜碱性粒细胞|嗜碱粒细胞|嗜碱性细胞|嗜碱细胞><绝对值|绝对数|绝对计数|计数|数|数目|数量|总数|值|#>; Basophil<|s><absolute|#>; absolute basophil count
        codes: <BASO|BAS|BA>#
        unit: 10^9/L
        plausible: [0, 30]
        short: <嗜碱性粒细胞|嗜碱粒细胞|嗜碱性细胞|嗜碱细胞>; <BASO|BAS|BA>; Basophil<|s>
      baso_pct:
        zh: 嗜碱性粒细胞百分比
        en: Basophil percentage
        names: <嗜碱性粒细胞|嗜碱粒细胞|嗜碱性细胞|嗜碱细胞><百分比|百分率|百分数|比率|比例|比值|%>; Basophil<|s>%
        codes: <BASO|BAS|BA>%
        unit: "%"
        plausible: [0, 100]
        short: <嗜碱性粒细胞|嗜碱粒细胞|嗜碱性细胞|嗜碱细胞>; <BASO|BAS|BA>; Basophil<|s>
      mid_count:
        zh: 中间细胞计数
        en: Mid-size cell count
        names: <中间细胞|中值细胞><绝对值|绝对数|绝对计数|计数|数|数目|数量|总数|值|#>; Mid-size cell<|s><absolute|#>; absolute mid-size cell count
        codes: <MID|MXD>#
        unit: 10^9/L
        plausible: [0, 100]
        short: <中间细胞|中值细胞>; <MID|MXD>; Mid-size cell<|s>
      mid_pct:
        zh: 中间细胞百分比
        en: Mid-size cell percentage
        names: <中间细胞|中值细胞><百分比|百分率|百分数|比率|比例|比值|%>; Mid-size cell<|s>%
        codes: <MID|MXD>%
        unit: "%"
        plausible: [0, 100]
        short: <中间细胞|中值细胞>; <MID|MXD>; Mid-size cell<|s>
      gran_count:
        zh: 粒细胞计数
        en: Granulocyte count
        names: 粒细胞<绝对值|绝对数|绝对计数|计数|数|数目|数量|总数|值|#>; Granulocyte<|s><absolute|#>; absolute granulocyte count
        codes: <GRAN|GRA>#
        unit: 10^9/L
        plausible: [0, 300]
        short: 粒细胞; <GRAN|GRA>; Granulocyte<|s>
      gran_pct:
        zh: 粒细胞百分比
        en: Granulocyte percentage
        names: 粒细胞<百分比|百分率|百分数|比率|比例|比值|%>; Granulocyte<|s>%
        codes: <GRAN|GRA>%
        unit: "%"
        plausible: [0, 100]
        short: 粒细胞; <GRAN|GRA>; Granulocyte<|s>
      immature_gran_count:
        zh: 未成熟粒细胞计数
        en: Immature granulocyte count
        names: <未成熟粒细胞|幼稚粒细胞><绝对值|绝对数|绝对计数|计数|数|数目|数量|总数|值|#>; Immature granulocyte<|s><absolute|#>; absolute immature granulocyte count
        codes: IG#
        unit: 10^9/L
        plausible: [0, 200]
        short: <未成熟粒细胞|幼稚粒细胞>; IG; Immature granulocyte<|s>
      immature_gran_pct:
        zh: 未成熟粒细胞百分比
        en: Immature granulocyte percentage
        names: <未成熟粒细胞|幼稚粒细胞><百分比|百分率|百分数|比率|比例|比值|%>; Immature granulocyte<|s>%
        codes: IG%
        unit: "%"
        plausible: [0, 100]
        short: <未成熟粒细胞|幼稚粒细胞>; IG; Immature granulocyte<|s>
      atypical_lymph_count:
        zh: 异型淋巴细胞计数
        en: Atypical lymphocyte count
        names: <异型淋巴细胞|异常淋巴细胞|反应性淋巴细胞><绝对值|绝对数|绝对计数|计数|数|数目|数量|总数|值|#>; Atypical lymphocyte<|s><absolute|#>; absolute atypical lymphocyte count
        codes: ALY#
        unit: 10^9/L
        plausible: [0, 100]
        short: <异型淋巴细胞|异常淋巴细胞|反应性淋巴细胞>; ALY; Atypical lymphocyte<|s>
      atypical_lymph_pct:
        zh: 异型淋巴细胞百分比
        en: Atypical lymphocyte percentage
        names: <异型淋巴细胞|异常淋巴细胞|反应性淋巴细胞><百分比|百分率|百分数|比率|比例|比值|%>; Atypical lymphocyte<|s>%
        codes: ALY%
        unit: "%"
        plausible: [0, 100]
        short: <异型淋巴细胞|异常淋巴细胞|反应性淋巴细胞>; ALY; Atypical lymphocyte<|s>
      nrbc_count:
        zh: 有核红细胞计数
        en: Nucleated red cell count
        names: 有核红细胞<绝对值|绝对数|绝对计数|计数|数|数目|数量|总数|值|#>; Nucleated red cell<|s><absolute|#>; absolute nucleated red cell count
        codes: NRBC#
        unit: 10^9/L
        plausible: [0, 200]
        short: 有核红细胞; NRBC; Nucleated red cell<|s>
      nrbc_pct:
        zh: 有核红细胞百分比
        en: Nucleated red cell percentage
        names: 有核红细胞<百分比|百分率|百分数|比率|比例|比值|%>; Nucleated red cell<|s>%
        codes: NRBC%
        unit: "%"
        plausible: [0, 100]
        short: 有核红细胞; NRBC; Nucleated red cell<|s>
      retic_count:
        zh: 网织红细胞计数
        en: Reticulocyte count
        names: <网织红细胞|网织红><绝对值|绝对数|绝对计数|计数|数|数目|数量|总数|值|#>; Reticulocyte<|s><absolute|#>; absolute reticulocyte count
        codes: <RET|RETIC>#
        unit: 10^9/L
        plausible: [0, 1500]
        short: <网织红细胞|网织红>; <RET|RETIC>; Reticulocyte<|s>
      retic_pct:
        zh: 网织红细胞百分比
        en: Reticulocyte percentage
        names: <网织红细胞|网织红><百分比|百分率|百分数|比率|比例|比值|%>; Reticulocyte<|s>%
        codes: <RET|RETIC>%
        unit: "%"
        plausible: [0, 100]
        short: <网织红细胞|网织红>; <RET|RETIC>; Reticulocyte<|s>
      esr:
        zh: 红细胞沉降率
        en: Erythrocyte sedimentation rate
        names: 血沉; 红细胞沉降速率
        codes: ESR
        unit: mm/h
        plausible: [0, 200]

  blood_group:
    shared:
      specimen: blood
      scale: word
      has_range: false
    tests:
      abo_group:
        zh: ABO血型
        en: ABO blood group
        names: ABO血型<鉴定|定型>; 血型
        codes: ABO
      rh_group:
        zh: RhD血型
        en: RhD blood group
        names: <Rh|RhD>血型<|鉴定>
        codes: Rh; RhD

  coagulation:
    shared:
      specimen: blood
    tests:
      pt:
        zh: 凝血酶原时间
        en: Prothrombin time
        names: protime
        codes: PT
        unit: s
        plausible: [5, 200]
      inr:
        zh: 国际标准化比值
        en: International normalised ratio
        names: <|凝血酶原|凝血酶原时间|PT>国际标准<化|><比值|比率>; international normalized ratio
        codes: INR; PT-INR
      pt_activity:
        zh: 凝血酶原活动度
        en: Prothrombin activity
        names: <凝血酶原|凝血酶原时间|PT><活动度|活性|百分活度>
        codes: PTA; PT%
        unit: "%"
        plausible: [3, 250]
      pt_ratio:
        zh: 凝血酶原时间比值
        en: Prothrombin time ratio
        names: <凝血酶原|凝血酶原时间|PT><比值|比率>
        codes: PTR
      aptt:
        zh: 活化部分凝血活酶时间
        en: Activated partial thromboplastin time
        names: <活化部分|部分活化|部分><凝血活酶|凝血酶原|凝血酶>时间
        codes: APTT
        unit: s
        plausible: [10, 300]
      thrombin_time:
        zh: 凝血酶时间
        en: Thrombin time
        codes: TT
        unit: s
        plausible: [7, 300]
      fibrinogen:
        zh: 纤维蛋白原
        en: Fibrinogen
        codes: FIB; Fbg; Fg
        unit: g/L
        plausible: [0.1, 15]
      d_dimer:
        zh: D-二聚体
        en: D-dimer
        names: D-D二聚体
        codes: D-D; DDi
        unit: mg/L
        plausible: [0, 200]
        other_units: [mg/L FEU, mg/L DDU]
        scale: either
      fdp:
        zh: 纤维蛋白(原)降解产物
        en: Fibrin degradation products
        names: 纤维蛋白降解产物
        codes: FDP
        unit: mg/L
        plausible: [0, 1000]
        scale: either
      antithrombin:
        zh: 抗凝血酶
        en: Antithrombin activity
        names: 抗凝血酶<|III|3><|活性>
        codes: AT-III; AT3
        unit: "%"
        plausible: [5, 200]

  rheology:
    shared:
      specimen: blood
    tests:
      viscosity_low_shear:
        zh: 全血低切黏度
        en: Whole blood viscosity at low shear
        names: 全血黏度<|值>低切; 全血低切
        unit: mPa.s
        plausible: [3, 60]
      viscosity_mid_shear:
        zh: 全血中切黏度
        en: Whole blood viscosity at medium shear
        names: 全血黏度<|值>中切; 全血中切
        unit: mPa.s
        plausible: [2, 20]
      viscosity_high_shear:
        zh: 全血高切黏度
        en: Whole blood viscosity at high shear
        names: 全血黏度<|值>高切; 全血高切
        unit: mPa.s
        plausible: [1.5, 15]
      plasma_viscosity:
        zh: 血浆黏度
        en: Plasma viscosity
        names: 血浆黏度值
        unit: mPa.s
        plausible: [0.7, 8]
      hct_rheology:
        zh: 血流变红细胞压积
        en: Haematocrit in a rheology panel
        unit: "%"
        plausible: [5, 85]
        short: 红细胞<压积|比容>; 压积; HCT
        short_in: rheology
      esr_k:
        zh: 血沉方程K值
        en: ESR equation K value
        names: 血沉K值
      rbc_aggregation:
        zh: 红细胞聚集指数
        en: Red cell aggregation index
      rbc_rigidity:
        zh: 红细胞刚性指数
        en: Red cell rigidity index
      rbc_deformability:
        zh: 红细胞变形指数
        en: Red cell deformability index
