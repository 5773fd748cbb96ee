# The words of results, reference ranges and flags. Model-written; not checked by a clinician.
# Spellings are compared without case or spaces.
version: 2

# Canonical term: its spellings.
qualitative:
  negative: ["-", 一, 阴性, 阴, 阴性反应, 无反应, 无反应性, 非反应性, neg, nonreactive, non-reactive]
  not_detected: [未检出, 未见, 未查见, 未检到, 未检见, 未检测到, 未找到, 未发现, 无, 未提示,
    未检测到突变, not detected, none, none seen, not seen, absent, nil]
  below_detection: [低于检测下限, 低于检测限, 低于最低检出限, 小于检测下限, 小于检测限, <检测下限, <lod, <loq]
  no_growth: [未生长, 无菌生长, 无细菌生长, 未见细菌生长, no growth]
  normal: [正常, 未见异常, 未见明显异常, 无异常, norm]
  trace: [±, +-, -+, +/-, -/+, 微量, 痕量]
  weak_positive: [弱阳性, 弱阳, 极弱阳, 极弱阳性, weak positive, weakly positive]
  positive: [阳性, 阳, 强阳性, 阳性反应, 有反应性, pos, reactive]
  detected: [检出, 查见, 检到, 找到, 可见, 有, present, seen]
  abnormal: [异常]
  equivocal: [可疑, 可疑阳性, 灰区, 临界, 不确定, indeterminate, borderline]
  occasional: [偶见, 少见, 罕见, rare]
  very_few: [极少量, 极少, very few]
  few: [少量, 少许]
  moderate: [中量, 中等量]
  many: [大量, 多量, 较多, 满视野]
  colourless: [无色, colorless]
  pale_yellow: [淡黄色, 淡黄, 浅黄色, 浅黄, 微黄色, 微黄, 稻黄色, 草黄色, pale yellow, light yellow, straw]
  yellow: [黄色, 黄]
  dark_yellow: [深黄色, 深黄, 琥珀色, dark yellow, amber]
  yellow_brown: [黄褐色, 黄褐, 棕黄色, 棕黄]
  brown: [棕色, 棕, 褐色, 褐, 棕褐色]
  red: [红色, 红, 淡红色, 暗红色]
  green: [绿色, 墨绿色]
  black: [黑色, 黑, 柏油样]
  white: [白色, 乳白色, 灰白色]
  clear: [清晰, 澄清, 清, 清亮, 透明, 清澈, 清晰透明]
  slightly_turbid: [微混, 微浑, 微浊, 微浑浊, 微混浊, 轻度浑浊, slightly cloudy, hazy]
  turbid: [浑浊, 混浊, cloudy]
  soft: [软, 软便, 有形软便, 成形软便, 成形, 成形便, formed]
  hard: [硬, 硬便, 干硬]
  pasty: [糊状, 糊状便]
  loose: [稀, 稀便, 稀软便]
  watery: [水样, 水样便]
  isomorphic: [均一型, 均一性, 均一性红细胞]
  dysmorphic: [非均一型, 非均一性, 非均一性红细胞]
  mixed_morphology: [混合型, 混合性, 混合性红细胞]
  unclassified: [未分类]
  satisfactory: [满意]
  unsatisfactory: [不满意]

# Terms on one scale can be checked against each other. Others only ever match themselves.
levels:
  absent: [negative, not_detected, below_detection, no_growth, normal]
  slight: [trace, weak_positive]
  present: [positive, detected, abnormal, moderate, many]

not_done: [未查, 未检, 未做, 未测, 未检查, 未检测, 弃查, 弃检, 拒检, 拒查, 放弃, 未送检, 未留标本,
  拒绝检查, 放弃检查, 自愿放弃, 已弃检, 已取消, 未完成, 未采样, 未采集, 延期, 待查, 待检,
  待复查, 取消, 标本不足, 标本量不足, /, not done, not tested, not applicable, n/a, pending, cancelled]

# How databases write an empty cell.
empty: ["null", nan, '\N']

# Words that may stand beside a result without changing it.
remarks: [轻度, 中度, 重度, 低水平, 高水平, 乳糜, 乳糜血, 脂血, 溶血, 黄疸, 标本, 已复查, 已复核, 复查, 复核, 危急值]

comparators:
  "<": [〈, 《, 小于, 低于, less than]
  "<=": [小于等于, 小于或等于, 不大于, 不超过, =<, "< or =", up to, upto]
  ">": [〉, 》, 大于, 高于, greater than]
  ">=": [大于等于, 大于或等于, 不小于, 不低于, =>, "> or ="]
comparators_after:
  "<=": [及以下, 以下, 以内]
  ">=": [及以上, 以上]

# 是 and 否 answer the column's question, "abnormal?".
flags:
  high: [↑, ↑↑, ↑↑↑, ▲, ⬆, h, hh, hi, "h*", "*h", very high, critical high, 高, 偏高, 升高, 增高, 过高, 极高,
    above range, above normal, above reference range, above high normal, above high reference limit,
    高于参考值, 高于参考范围, 高于正常]
  low: [↓, ↓↓, ↓↓↓, ▼, ⬇, l, ll, lo, "l*", "*l", very low, critical low, 低, 偏低, 降低, 减低, 过低, 极低,
    below range, below normal, below reference range, below low normal, below low reference limit,
    低于参考值, 低于参考范围, 低于正常]
  abnormal: [异常, 危急, 危急值, 是, 异常是, 阳性, +, "*", "!", a, aa, abn, "y", "yes", "true",
    outside range, outside reference range]
  normal: [正常, 否, 异常否, 阴性, 无异常, 未见异常, "n", "no", "false"]

ranges:
  none: [/, "null", nan, "--", "---", "~", n/a]
  # A label that says its bounds are the reference range itself.
  normal_labels: [合适水平, 合适范围, 理想水平, 理想范围, 正常范围, 正常值, 正常人, 正常, 参考范围, 参考区间,
    参考值, 健康人群, 期望值, 合适, 理想, 阴性, normal, desirable, optimal, negative]
  sexes:
    male: [男性, 男士, 男, ♂, male, men]
    female: [女性, 女士, 女, ♀, female, women]
  # Completed years. The gap is deliberate: laboratories disagree about adolescents.
  ages:
    - {spelled: [成年人, 成人, 成年, adults, adult], from: 18, to: 150}
    - {spelled: [儿童, 小儿, children, child], from: 1, to: 12}
    - {spelled: [新生儿, 婴儿], from: 0, to: 0}
  # States that a visit does not record.
  conditions: [卵泡, 排卵, 黄体, 绝经, 孕, 妊娠, 吸烟, 空腹, 餐后, 上午, 下午, 午夜, 卧位, 立位, 老年,
    follicular, luteal, menopaus, pregnan, smoker, fasting]
