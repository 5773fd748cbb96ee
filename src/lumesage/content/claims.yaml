# Words that tell what a number in free text is. Model-written and unverified.
version: 1
# Before a number, they make it a threshold or a target, and not the person's result.
thresholds: ["<", ">", "<=", ">=", 低于, 高于, 小于, 大于, 超过, 不超过, 目标, 控制在, 阈值, 指南, 通常, 一般, 如果, 若,
  below, above, under, over, less than, more than, greater than, exceed, target, goal, threshold, cut-off, cutoff, guideline,
  usually, typically, "if ", inferior, superior, menor, mayor, maior, menos de, más de, mais de, debajo, encima, abaixo, acima,
  objetivo, meta, umbral, limiar, "si ", "se ", inférieur, supérieur, moins de, plus de, dessous, dessus, objectif, cible, seuil,
  लक्ष्य, यदि, अगर, أقل من, أكثر من, أعلى من, الهدف, إذا, লক্ষ্য, যদি]
# After a number, they do the same.
thresholds_after: [以下, 以上, 以内, or less, or more, or above, or below, से कम, से अधिक, से ज़्यादा, से नीचे, से ऊपर, এর কম, এর বেশি,
  এর নিচে, এর উপরে]
# Between a test's name and a number, they make the number its result.
links: [为, 是, 达, 达到, 结果, 值, 数值, 升至, 升到, 降至, 降到, 曾, ":", "=", "(", is, was, of, at, level, value, result, es, fue, de, est, était, é, foi, है, था, هو, كان]
# Between two numbers, they give the first the unit of the second.
joins: [、, ",", "-", "~", →, "->", 和, 及, 与, 至, 到, 降至, 升至, 降到, 升到, and, to, then, "y", et, à, a, e, para, और, से, و, إلى, ،, এবং, ও, থেকে]
# After a number, they show that it is a time, a count or an everyday amount.
counts: [年, 个, 月, 周, 天, 日, 小时, 分, 秒, 次, 项, 份, 页, 岁, 倍, 度, °, 克, 斤, 公斤, 千克, 升, 毫升, 步, 杯, year, yr, month, week, day, hour,
  minute, min, time, fold, page, degree, litre, liter, kg, año, ano, an, mes, mês, mois, seman, semaine, día, dia, jour, hora, heure,
  vez, veces, fois, página, grado, grau, degré, litro, साल, वर्ष, महीन, माह, सप्ताह, हफ़्त, दिन, घंट, मिनट, बार, गुना, लीटर, سن, عام, أعوام, شهر, أشهر,
  أسبوع, أسابيع, يوم, أيام, ساع, دقيق, مر, درج, لتر, বছর, মাস, সপ্তাহ, দিন, ঘণ্টা, মিনিট, বার, গুণ, লিটার]
