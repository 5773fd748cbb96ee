# Words that tell what a number in free text is. Model-written and unverified.
# Case and accents are ignored. A word in Latin, Greek or Cyrillic letters stands alone, unless it ends in a star.
version: 2
# Earlier in a sentence, they make its numbers advice or a supposition, and not the person's results.
conditions: [如果, 若, 假如, 假设, 一旦, 如血, 如出现, 如复查, 如达, 即使, 建议, 应在, 应控制, 应保持, 应低, 应小, 最好, 尽量, 争取, 要到, 减重, 减少体重,
  if, unless, suppose, assuming, should, would, aim*, keep, try to, lose, losing, limit your, seek, such as, for example, e.g,
  si, s'il, deb*, mantenga, mantener, procure, perder, se o, se a, se sua, se seu, se você, se estiver, se for, caso, deve*, mantenha, manter,
  doit, devrait, visez, viser, gardez, maintenir, maintenez, perdre, यदि, अगर, إذا, لو كان, في حال, ينبغي, يجب, حافظ, যদি]
# So do these, which may also follow in the number's own clause.
general: [目标, 控制在, 保持在, 阈值, 切点, 界值, 临界, 指南, 标准, 定义, 通常, 一般, 常用, 常见, 理想, 正常人, 健康人, 人群, 风险, 危险, 才, 就医, 就诊, 急诊, 系数, 置信,
  target*, goal*, threshold*, cut-off*, cutoff*, guideline*, criteri*, defin*, usual*, typical*, general*, common*, optimal, ideal*,
  desirable, borderline, considered, normal fasting, normally, people, adults, women, men, population*, risk*, danger*, recommend*,
  prediabet*, factor, confidence, bmi, imc,
  objetivo*, meta, umbral*, limiar*, guía*, diretriz*, suele*, costuma*, geral*, habitual*, óptim*, ótim*, deseable, desejável, riesgo*,
  risco*, peligr*, perig*, recomend*, se considera, personas, pessoas,
  objectif*, cible*, seuil*, critère*, habituel*, souhaitable, risque*, recommand*, considéré*, personnes, facteur, fator,
  लक्ष्य, आमतौर, आम तौर, सामान्यतः, आदर्श, दिशानिर्देश, जोखिम, खतर, माना जा, चाहिए, रखें, हो तो, होने पर,
  هدف, عادة, المثالي, إرشادات, عتبة, خطر, يعتبر, معامل,
  লক্ষ্য, সাধারণত, আদর্শ, নির্দেশিকা, ঝুঁকি, বিপজ্জনক, ধরা হয়, উচিত, রাখুন, হলে]
# Earlier in a number's clause, they make it a bound.
bounds: ["<", ">", 低于, 高于, 小于, 大于, 超过, 不足, 不到, 至少, 至多,
  below, above, under, over, beyond, less than, more than, greater than, higher than, lower than, at least, at most, exceed*,
  inferior*, superior*, supera*, menor*, mayor*, maior*, menos de, más de, mais de, debajo, encima, abaixo, acima,
  inférieur*, supérieur*, moins de, plus de, dessous, dessus, dépass*, au-delà, أقل من, أكثر من, أعلى من, تجاوز, فوق]
# Soon after a number, they do the same.
bounds_after: [以下, 以上, 以内, 及以, 或以, 或更, or less, or more, or above, or below, or higher, or lower, or greater, and above, o más, o menos, ou plus,
  ou moins, ou mais, ou menos, से कम, से अधिक, से ज़्यादा, से नीचे, से ऊपर, या अधिक, या उससे, أو أكثر, أو أقل, فأكثر, এর কম, এর বেশি, এর নিচে, এর উপরে,
  বা তার]
# In its clause, they let a number be rounded to a five or a ten, if that is within a tenth of it.
roughly: [约, 大致, 左右, 上下, 接近, 将近, 之间, ≈, about, around, roughly, approx*, near*, almost, close to, between, aprox*, alrededor, cerca de,
  unos, casi, quase, entre, environ, autour, près de, लगभग, करीब, आसपास, के बीच, حوالي, نحو, تقريب, قرابة, بين, প্রায়, আশেপাশে, মধ্যে]
# Between two amounts of which one is 1, they state a conversion.
equals: ["=", ≈, 等于, 约等于, 相当于, 约为, 即, 为, is, equals, is equal to, is equivalent to, corresponds to, es, son, equivale a, equivalen a,
  é igual a, es igual a, vaut, équivaut à, correspond à, يساوي, تساوي, يعادل, تعادل, बराबर, यानी, সমান, মানে]
# Between a test's name and a number, they make the number its result.
links: [为, 是, 达, 达到, 结果, 值, 数值, 升至, 升到, 降至, 降到, 曾, ":", "=", "(", is, was, were, of, at, level, value, result, rose to, fell to, dropped to,
  increased to, decreased to, reached, es, fue, de, est, était, é, foi, है, था, هو, كان]
# Between two numbers, they give the first the unit of the second.
joins: [、, ",", "-", "~", →, "->", 和, 及, 与, 至, 到, 降至, 升至, 降到, 升到, and, to, then, "y", et, à, e, para, और, से, و, إلى, ،, এবং, ও, থেকে]
# After a number, they show that it is a time, a count or an everyday amount.
counts: [年, 个, 月, 周, 天, 日, 小时, 分, 秒, 次, 项, 份, 页, 岁, 倍, 度, °, 克, 斤, 公斤, 千克, 公里, 升, 毫升, 步, 杯, 两, year*, yr*, month*, week*, day*, hour*,
  h, hr*, min*, time*, fold, x, page*, degree*, c, f, l, m, kg, km, año*, an, ans, année*, mes, meses, mois, seman*, semaine*, día*, jour*,
  hora*, heure*, vez, veces, vezes, fois, página*, grado*, grau*, degré*, साल, वर्ष, महीन, माह, सप्ताह, हफ़्त, दिन, घंट, मिनट, बार, गुना, سن, عام,
  أعوام, شهر, أشهر, أسبوع, أسابيع, يوم, أيام, ساع, دقيق, مر, درج, أضعاف, ضعف, বছর, মাস, সপ্তাহ, দিন, ঘণ্টা, মিনিট, বার, গুণ]
# Filled from each language's own wording file. These count only in that language: German "falls" is "if".
by_language: {}
# Beside those in tasks/phrases.yaml.
units:
  g/L: [克/升, 克每升]
  mg/L: [毫克/升, 毫克每升]
  mg/dL: [毫克/分升, 毫克每分升]
  mmol/L: [毫摩尔/升, 毫摩尔每升, 毫摩/升]
  umol/L: [微摩尔/升, 微摩尔每升, 微摩/升]
  U/L: [单位/升, 单位每升]
  mmHg: [毫米汞柱]
