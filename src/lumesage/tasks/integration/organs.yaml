# What belongs to an organ in task 4. Model-written. No clinician has reviewed it.
version: 1
# name:    how a question names the organ.
# words:   what names it in an exam's title, finding or conclusion.
# exams:   words in the title of an exam that is meant to look at it. Such an exam must be listed
#          if it speaks of the organ, and so must any imaging whose conclusion does.
# core:    concept ids of the tests that an answer must list, if the visit has them.
# related: tests that a clinician might also list. They are never required and never penalised.
organs:
  liver:
    name: 肝脏
    words: [肝脏, 肝]
    exams: [肝, 腹, 消化]
    core: [alt, ast]
    related: [ast_alt_ratio, alt_ast_ratio, ggt, alp, total_protein, albumin, globulin, ag_ratio,
      prealbumin, total_bilirubin, direct_bilirubin, indirect_bilirubin, bile_acids, cholylglycine,
      cholinesterase, adenosine_deaminase, fucosidase, nucleotidase, leucine_aminopeptidase,
      glutamate_dehydrogenase, monoamine_oxidase, ldh, afp, pivka_ii, cea, ca19_9, hbv_dna, hbsag,
      anti_hbs, hbeag, anti_hbe, anti_hbc, anti_hbc_igm, hbv_pre_s1, anti_hcv, anti_hav_igm,
      anti_hev_igm, pt, inr, pt_activity, pt_ratio, aptt, fibrinogen, plt, ferritin, cholesterol,
      triglycerides, hdl, ldl, apo_a1, apo_b, glucose, hba1c, urine_bilirubin, urobilinogen]
  gallbladder:
    name: 胆囊
    words: [胆囊, 胆]
    exams: [胆, 腹, 消化]
    core: []
    related: [alt, ast, ast_alt_ratio, ggt, alp, total_bilirubin, direct_bilirubin,
      indirect_bilirubin, bile_acids, cholylglycine, nucleotidase, ca19_9, cea, amylase, lipase,
      cholesterol, triglycerides, hdl, ldl, wbc, neut_count, neut_pct, crp, hscrp, urine_bilirubin,
      urobilinogen]
  pancreas:
    name: 胰腺
    words: [胰腺, 胰]
    exams: [胰, 腹, 消化]
    core: []
    related: [amylase, lipase, ca19_9, ca242, ca50, cea, glucose, glucose_1h, glucose_2h,
      glucose_random, hba1c, hba1c_ifcc, glycated_albumin, fructosamine, insulin, c_peptide,
      triglycerides, calcium, urine_glucose, urine_ketones]
  spleen:
    name: 脾脏
    words: [脾脏, 脾]
    exams: [脾, 腹, 消化]
    core: []
    related: [wbc, rbc, hgb, hct, plt, neut_count, lymph_count, retic_count, retic_pct, ldh,
      indirect_bilirubin]
  kidneys:
    name: 肾脏
    words: [肾脏, 肾]
    exams: [肾, 泌尿, 腹]
    core: [creatinine, egfr]
    related: [urea, urea_nitrogen, urea_creatinine_ratio, uric_acid, cystatin_c, b2_microglobulin,
      retinol_binding_protein, potassium, sodium, chloride, calcium, phosphate, magnesium,
      bicarbonate, pth, albumin, hgb, glucose, urine_protein, urine_occult_blood, urine_glucose,
      urine_ketones, urine_bilirubin, urobilinogen, urine_ascorbic_acid, urine_nitrite,
      urine_leukocyte_esterase, urine_ph, urine_specific_gravity, urine_colour, urine_clarity,
      urine_conductivity, urine_rbc_count, urine_rbc_per_hpf, urine_wbc_count, urine_wbc_per_hpf,
      urine_epithelial_count, urine_epithelial_per_hpf, urine_squamous_cells,
      urine_non_squamous_cells, urine_small_round_cells, urine_cast_count, urine_casts_per_lpf,
      urine_hyaline_casts, urine_granular_casts, urine_pathological_casts, urine_bacteria,
      urine_crystals, urine_calcium_oxalate, urine_yeast, urine_mucus, urine_rbc_morphology,
      urine_microalbumin, urine_total_protein, urine_creatinine, urine_acr, urine_calcium,
      urine_b2_microglobulin, urine_nag, urine_protein_24h]
  thyroid:
    name: 甲状腺
    words: [甲状腺]
    exams: [甲状腺, 颈部]
    core: [tsh]
    related: [free_t3, free_t4, total_t3, total_t4, tpo_antibody, thyroglobulin_antibody,
      tsh_receptor_antibody, thyroglobulin, calcitonin, cea, pth, calcium]
  lungs:
    name: 肺
    words: [肺]
    exams: [胸, 肺]
    core: []
    related: [cea, nse, cyfra21_1, scc_antigen, progrp, ca125, wbc, neut_count, neut_pct,
      lymph_count, lymph_pct, eos_count, eos_pct, crp, hscrp, esr, procalcitonin, ige]
  heart:
    name: 心脏
    words: [心脏, 心电, 心动, 心律, 心率, 心肌, 心包, 心影, 心室, 心房, 左室, 右室, 左房, 右房, 房室,
      室壁, 二尖瓣, 三尖瓣, 主动脉瓣, 肺动脉瓣, 冠状动脉, 冠脉, 窦性, 早搏, 束支, T波, ST段, ST-T, 电轴]
    exams: [心脏, 心电, 心动, 冠状动脉, 冠脉]
    core: []
    related: [ck, ck_mb, ck_mb_mass, ldh, hbdh, ast, troponin_i, hs_troponin_i, troponin_t,
      hs_troponin_t, myoglobin, bnp, nt_probnp, homocysteine, crp, hscrp, cholesterol,
      triglycerides, hdl, ldl, vldl, non_hdl, small_dense_ldl, apo_a1, apo_b, apo_a1_b_ratio,
      lipoprotein_a, lp_pla2, glucose, hba1c, uric_acid, potassium, sodium, chloride, calcium,
      magnesium, hgb, tsh, free_t3, free_t4, d_dimer, aso]
  breasts:
    name: 乳腺
    words: [乳腺, 乳房, 左乳, 右乳, 双乳]
    exams: [乳]
    core: []
    related: [ca15_3, ca125, cea, estradiol, progesterone, prolactin, fsh, lh, testosterone]
  prostate:
    name: 前列腺
    words: [前列腺]
    exams: [前列腺, 泌尿, 腹, 盆腔]
    core: [psa]
    related: [free_psa, free_psa_ratio, testosterone, creatinine, urine_occult_blood, urine_nitrite,
      urine_leukocyte_esterase, urine_protein, urine_rbc_count, urine_rbc_per_hpf, urine_wbc_count,
      urine_wbc_per_hpf, urine_bacteria]
# Structures that are not asked about. Their names keep a clause from being given to an organ,
# and 肾上腺 from being read as 肾.
elsewhere: [肾上腺, 甲状旁腺, 肺动脉, 肺静脉, 胆管, 胆总管, 胆固醇, 胆汁, 肝胆管, 肝肾间隙, 肝肾隐窝,
  脾肾间隙, 门静脉, 淋巴结, 纵隔, 胸膜, 胸腔, 气管, 主动脉, 颈动脉, 输尿管, 膀胱, 子宫, 宫颈, 卵巢, 附件,
  盆腔, 腹腔, 胸椎, 腰椎, 颈椎, 肋骨, 腋窝]
# Only an exam with one of these in its title is ever required. Physical exams never are.
imaging: [超声, 彩超, B超, 多普勒, CT, MR, 磁共振, 核磁, DR, X线, X光, 胸片, 钼靶, 心电]

# How sure a conclusion is. One with none of these phrases is `stated`.
certainty:
  nothing_abnormal: [未见明显异常, 未见异常, 未见确切异常, 未发现明显异常, 未发现异常, 无明显异常, 无异常,
    正常心电图, 正常范围心电图]
  suspected: [考虑, 可能, 疑似, 可疑, 疑为, 疑, 倾向, "?"]
  not_excluded: [不除外, 不排除, 不能除外, 不能排除, 不能完全除外, 不能完全排除, 未除外, 难以除外, 难除外]
# One of these is put before a plain conclusion, for a patient who has no hedged one.
planted_hedges: [考虑, 不除外]
# With one of these, `stated` and `suspected` are both accepted.
half_hedged: [提示, 符合, 样, RADS, 结合临床, 结合病史, 性质, 表现, 声像, 进一步]
# A conclusion with one of these has no single reading, and is not asked about.
disputed: [待排, 待查, 待定, 待除外, 待删, 除外, 排除, 鉴别, 大致, 基本, 正常, 未见, 未显示, 未探及, 不清,
  欠清, 术后, 切除, 同前, 较前, 窦性心律, 似, 或]
recheck: [复查, 随访, 随诊, 复诊]
# What opens a clause that only gives advice.
advice: [建议, 请, 必要时, 定期, 随访, 随诊, 复查, 年度, 结合临床, 注意]
# What opens a clause about all the other organs of an exam.
remainder: [其余, 余]
# An exam with one of these gives a confirmed diagnosis or a cause, and is not asked about.
confirms_or_explains: [确诊, 病理, 活检证实, 病史, 所致, 引起, 导致, 造成, 由于, 继发, 伴发, 相关, 有关, 酒精性,
  药物性, 病毒性, 感染性, 炎性, 高血压, 糖尿病, 风湿性, 缺血性, 桥本]
