# The baseline's sentences for task 6. Model-written and unverified.
version: 1
zh:
  lay: "{date} 的{test}是 {value}，{standing}。"
  professional: "{date} {test} {value} {unit}，{standing}（第 {page} 页）。"
  closing: 请带上报告向医生咨询。
  standings: {high: 高于参考范围, low: 低于参考范围, within: 在参考范围内, unknown: 无法对照参考范围}
en:
  lay: "On {date}, {test} was {value}: {standing}."
  professional: "{date} {test} {value} {unit}, {standing} (page {page})."
  closing: Please go through the reports with a doctor.
  standings: {high: above the range, low: below the range, within: within the range, unknown: no range to compare with}
hi:
  lay: "{date} को {test} {value} था: {standing}।"
  professional: "{date} {test} {value} {unit}, {standing} (पृष्ठ {page})।"
  closing: कृपया रिपोर्टों पर डॉक्टर से बात करें।
  standings: {high: सीमा से ऊपर, low: सीमा से नीचे, within: सीमा के भीतर, unknown: तुलना के लिए सीमा नहीं}
es:
  lay: "El {date}, {test} fue de {value}: {standing}."
  professional: "{date} {test} {value} {unit}, {standing} (página {page})."
  closing: Revise los informes con un médico.
  standings: {high: por encima del intervalo, low: por debajo del intervalo, within: dentro del intervalo, unknown: sin intervalo de comparación}
ar:
  lay: "في {date} كانت نتيجة {test} {value}: {standing}."
  professional: "{date} {test} {value} {unit}، {standing} (صفحة {page})."
  closing: يُرجى مراجعة التقارير مع طبيب.
  standings: {high: أعلى من المجال المرجعي, low: أدنى من المجال المرجعي, within: ضمن المجال المرجعي, unknown: لا مجال مرجعي للمقارنة}
fr:
  lay: "Le {date}, {test} était de {value} : {standing}."
  professional: "{date} {test} {value} {unit}, {standing} (page {page})."
  closing: Revoyez ces comptes rendus avec un médecin.
  standings: {high: au-dessus de l'intervalle, low: en dessous de l'intervalle, within: dans l'intervalle, unknown: sans intervalle de comparaison}
bn:
  lay: "{date} তারিখে {test} ছিল {value}: {standing}।"
  professional: "{date} {test} {value} {unit}, {standing} (পৃষ্ঠা {page})।"
  closing: রিপোর্টগুলো নিয়ে চিকিৎসকের সঙ্গে কথা বলুন।
  standings: {high: সীমার উপরে, low: সীমার নিচে, within: সীমার মধ্যে, unknown: তুলনার জন্য সীমা নেই}
pt:
  lay: "Em {date}, {test} foi de {value}: {standing}."
  professional: "{date} {test} {value} {unit}, {standing} (página {page})."
  closing: Reveja os relatórios com um médico.
  standings: {high: acima do intervalo, low: abaixo do intervalo, within: dentro do intervalo, unknown: sem intervalo de comparação}
