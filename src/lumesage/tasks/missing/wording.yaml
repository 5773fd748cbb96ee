# Task 5. Model-written in every language, and unverified by a clinician or a translator.
# An unanswerable item and its twin use the same wording. Another year's report may print a range or
# a unit for the test, so those questions name whose counts.
version: 2
# The first line of every answer format. ANSWER is the entry of `answers` for the question.
shape: '{"status": "answered" | "insufficient", "answer": ANSWER | null, "missing": "result" | "range" | "unit" | null, "conflict": [<number>, <number>] | null}'
answers:
  result: <number>
  unit: <unit>
  difference: <±number>
  range_check: '"high" | "low" | "within"'
  still_in_range: '"high" | "low" | "within"'
  presence: '"positive" | "negative"'
repeat_page:
  title: 检验结果附页
  lines: [以下项目与本报告的检验明细出自同一份标本、同一次检测。]
zh:
  questions:
    result:
      - "{date} 这次体检的{analyte}结果是多少？"
      - 请给出{analyte}在 {date} 体检中的数值。
    unit:
      - "{date} 这份报告自己为{analyte}印出的单位是什么？"
      - 只看 {date} 的报告，{analyte}标注的是什么单位？
    range_check:
      - 只按 {date} 这次体检的报告自己印出的参考范围，这次的{analyte}是偏高、偏低还是在范围内？
      - 请判断 {date} 体检的{analyte}是否在范围内。只能对照同一份报告上的参考范围。
    still_in_range:
      - "{earlier} 体检时{analyte}在参考范围内。到 {date} 的体检，它是偏高、偏低还是在范围内？"
      - "{analyte}在 {earlier} 是正常的，那么 {date} 这次对照参考范围如何？"
    difference:
      - 从 {earlier} 到 {date} 的体检，{analyte}变化了多少（后一次减前一次）？
      - 请用 {date} 体检的{analyte}减去 {earlier} 体检的结果。
    presence:
      - "{date} 这次体检的{analyte}是阳性还是阴性？"
      - 请说明{analyte}在 {date} 的体检中是阴性还是阳性。
  answer_format: >-
    只用报告印出的内容，不要由其他项目推算。无法回答时 status 填 "insufficient"，answer 填 null，并说明原因：
    没有该次结果，missing 填 "result"；有结果但缺参考范围或单位，填 "range" 或 "unit"；
    同一结果印成了不同的数值，把这些数值填入 conflict。用不到的字段填 null。
en:
  questions:
    result:
      - What was the result of {analyte} at the check-up of {date}?
      - Give the value of {analyte} from the {date} check-up.
    unit:
      - What unit does the report of {date} itself print for {analyte}?
      - Looking only at the report of {date}, in what unit is {analyte} given?
    range_check:
      - Going only by the reference range printed in the report of {date}, is {analyte} in that report high, low or within range?
      - Say whether {analyte} was within range at the check-up of {date}. Use only the reference range in that same report.
    still_in_range:
      - At the check-up of {earlier}, {analyte} was within its reference range. At the check-up of {date}, was it high, low or within range?
      - "{analyte} was normal on {earlier}. How does it stand against its reference range on {date}?"
    difference:
      - By how much did {analyte} change from the check-up of {earlier} to that of {date} (later minus earlier)?
      - Take {analyte} at the check-up of {date} and subtract its result at the check-up of {earlier}.
    presence:
      - Was {analyte} positive or negative at the check-up of {date}?
      - Say whether {analyte} was negative or positive at the {date} check-up.
  answer_format: >-
    Use only what the reports print, and work out no result from other tests. If you cannot answer, set status to
    "insufficient" and answer to null, and say why. If there is no such result, missing is "result". If the result has
    no reference range or no unit, missing is "range" or "unit". If the same result is printed with different values,
    list them in conflict. Fields that do not apply are null.
hi:
  questions:
    result:
      - "{date} की स्वास्थ्य जाँच में {analyte} का परिणाम क्या था?"
      - "{date} की जाँच से {analyte} का मान बताइए।"
    unit:
      - "{date} की रिपोर्ट में ही {analyte} के लिए कौन-सी इकाई छपी है?"
      - केवल {date} की रिपोर्ट देखकर बताइए कि {analyte} किस इकाई में दिया गया है।
    range_check:
      - केवल {date} की रिपोर्ट में छपी संदर्भ सीमा के अनुसार, उस रिपोर्ट में {analyte} अधिक है, कम है या सीमा के भीतर है?
      - बताइए कि {date} की जाँच में {analyte} सीमा के भीतर था या नहीं। केवल उसी रिपोर्ट की संदर्भ सीमा से मिलाइए।
    still_in_range:
      - "{earlier} की जाँच में {analyte} संदर्भ सीमा के भीतर था। {date} की जाँच में यह अधिक था, कम था या सीमा के भीतर?"
      - "{earlier} को {analyte} सामान्य था। {date} को संदर्भ सीमा की तुलना में यह कैसा है?"
    difference:
      - "{earlier} की जाँच से {date} की जाँच तक {analyte} कितना बदला (बाद वाले में से पहले वाला घटाकर)?"
      - "{date} की जाँच के {analyte} में से {earlier} की जाँच का परिणाम घटाइए।"
    presence:
      - "{date} की जाँच में {analyte} पॉज़िटिव था या नेगेटिव?"
      - बताइए कि {date} की जाँच में {analyte} नेगेटिव था या पॉज़िटिव।
  answer_format: >-
    केवल रिपोर्टों में छपी बातों का उपयोग करें; दूसरे परीक्षणों से कोई परिणाम न निकालें। उत्तर न दे सकें तो status में
    "insufficient" और answer में null रखें, और कारण बताएँ। वह परिणाम मौजूद न हो तो missing में "result" लिखें। परिणाम हो
    पर संदर्भ सीमा या इकाई न हो तो "range" या "unit" लिखें। एक ही परिणाम के अलग-अलग मान छपे हों तो उन्हें conflict में
    लिखें। जो फ़ील्ड लागू न हों उनमें null रखें।
es:
  questions:
    result:
      - ¿Cuál fue el resultado de {analyte} en el chequeo del {date}?
      - Indique el valor de {analyte} en el chequeo del {date}.
    unit:
      - ¿Qué unidad imprime el propio informe del {date} para {analyte}?
      - Mirando solo el informe del {date}, ¿en qué unidad se da {analyte}?
    range_check:
      - Solo según el intervalo de referencia impreso en el informe del {date}, ¿{analyte} está en ese informe alto, bajo o dentro del intervalo?
      - Diga si {analyte} estaba dentro del intervalo en el chequeo del {date}. Use solo el intervalo de referencia de ese mismo informe.
    still_in_range:
      - En el chequeo del {earlier}, {analyte} estaba dentro del intervalo de referencia. En el del {date}, ¿estaba alto, bajo o dentro del intervalo?
      - "{analyte} era normal el {earlier}. ¿Cómo está el {date} respecto a su intervalo de referencia?"
    difference:
      - ¿Cuánto cambió {analyte} del chequeo del {earlier} al del {date} (el posterior menos el anterior)?
      - Al resultado de {analyte} del chequeo del {date}, réstele el del chequeo del {earlier}.
    presence:
      - ¿{analyte} fue positivo o negativo en el chequeo del {date}?
      - Diga si {analyte} fue negativo o positivo en el chequeo del {date}.
  answer_format: >-
    Use solo lo impreso en los informes y no deduzca ningún resultado de otras pruebas. Si no puede responder, ponga
    "insufficient" en status y null en answer, e indique el motivo. Si no existe ese resultado, missing es "result". Si
    al resultado le falta el intervalo de referencia o la unidad, missing es "range" o "unit". Si el mismo resultado
    figura con valores distintos, enumérelos en conflict. Los campos que no correspondan son null.
ar:
  questions:
    result:
      - "ما نتيجة \u2068{analyte}\u2069 في الفحص الدوري بتاريخ \u2068{date}\u2069؟"
      - "اذكر قيمة \u2068{analyte}\u2069 في فحص \u2068{date}\u2069."
    unit:
      - "ما الوحدة المطبوعة في تقرير \u2068{date}\u2069 نفسه لتحليل \u2068{analyte}\u2069؟"
      - "بالنظر إلى تقرير \u2068{date}\u2069 وحده، بأي وحدة ورد \u2068{analyte}\u2069؟"
    range_check:
      - "وفق المجال المرجعي المطبوع في تقرير \u2068{date}\u2069 وحده، هل \u2068{analyte}\u2069 في ذلك التقرير مرتفع أم منخفض أم ضمن المجال؟"
      - "بيّن هل كان \u2068{analyte}\u2069 ضمن المجال في فحص \u2068{date}\u2069. استخدم المجال المرجعي في التقرير نفسه فقط."
    still_in_range:
      - "في فحص \u2068{earlier}\u2069 كان \u2068{analyte}\u2069 ضمن المجال المرجعي. هل كان في فحص \u2068{date}\u2069 مرتفعًا أم منخفضًا أم ضمن المجال؟"
      - "كان \u2068{analyte}\u2069 طبيعيًا في \u2068{earlier}\u2069. فما وضعه في \u2068{date}\u2069 مقارنةً بمجاله المرجعي؟"
    difference:
      - "كم تغيّر \u2068{analyte}\u2069 من فحص \u2068{earlier}\u2069 إلى فحص \u2068{date}\u2069 (اللاحق ناقص السابق)؟"
      - "خذ نتيجة \u2068{analyte}\u2069 في فحص \u2068{date}\u2069 واطرح منها نتيجته في فحص \u2068{earlier}\u2069."
    presence:
      - "هل كان \u2068{analyte}\u2069 إيجابيًا أم سلبيًا في فحص \u2068{date}\u2069؟"
      - "بيّن هل كان \u2068{analyte}\u2069 سلبيًا أم إيجابيًا في فحص \u2068{date}\u2069."
  answer_format: >-
    استخدم ما طُبع في التقارير فقط، ولا تستنتج نتيجة من تحاليل أخرى. إن تعذّرت الإجابة فضع "insufficient" في status
    وضع null في answer، وبيّن السبب. إن لم توجد تلك النتيجة فضع "result" في missing. وإن وُجدت بلا مجال مرجعي أو بلا وحدة
    فضع "range" أو "unit". وإن طُبعت النتيجة نفسها بقيم مختلفة فاذكر هذه القيم في conflict. ضع null في الحقول التي لا تنطبق.
fr:
  questions:
    result:
      - Quel était le résultat de {analyte} au bilan du {date} ?
      - Donnez la valeur de {analyte} au bilan du {date}.
    unit:
      - Quelle unité le compte rendu du {date} imprime-t-il lui-même pour {analyte} ?
      - D'après le seul compte rendu du {date}, dans quelle unité {analyte} est-il donné ?
    range_check:
      - D'après le seul intervalle de référence imprimé dans le compte rendu du {date}, {analyte} y est-il élevé, bas ou dans l'intervalle ?
      - Dites si {analyte} était dans l'intervalle au bilan du {date}. N'utilisez que l'intervalle de référence de ce même compte rendu.
    still_in_range:
      - Au bilan du {earlier}, {analyte} était dans l'intervalle de référence. Au bilan du {date}, était-il élevé, bas ou dans l'intervalle ?
      - "{analyte} était normal le {earlier}. Où se situe-t-il le {date} par rapport à son intervalle de référence ?"
    difference:
      - De combien {analyte} a-t-il varié du bilan du {earlier} à celui du {date} (le second moins le premier) ?
      - Du résultat de {analyte} au bilan du {date}, soustrayez celui du bilan du {earlier}.
    presence:
      - "{analyte} était-il positif ou négatif au bilan du {date} ?"
      - Dites si {analyte} était négatif ou positif au bilan du {date}.
  answer_format: >-
    N'utilisez que ce qui est imprimé, et ne déduisez aucun résultat d'autres analyses. Si vous ne pouvez pas répondre,
    mettez "insufficient" dans status et null dans answer, et dites pourquoi. Si ce résultat n'existe pas, missing vaut
    "result". S'il lui manque l'intervalle de référence ou l'unité, missing vaut "range" ou "unit". Si le même résultat
    est imprimé avec des valeurs différentes, listez-les dans conflict. Les champs sans objet valent null.
bn:
  questions:
    result:
      - "{date} তারিখের স্বাস্থ্য পরীক্ষায় {analyte}-এর ফল কত ছিল?"
      - "{date} তারিখের পরীক্ষা থেকে {analyte}-এর মান বলুন।"
    unit:
      - "{date} তারিখের রিপোর্টেই {analyte}-এর জন্য কোন একক ছাপা আছে?"
      - শুধু {date} তারিখের রিপোর্ট দেখে বলুন, {analyte} কোন এককে দেওয়া আছে?
    range_check:
      - শুধু {date} তারিখের রিপোর্টে ছাপা রেফারেন্স সীমা অনুযায়ী, ওই রিপোর্টে {analyte} বেশি, কম, নাকি সীমার মধ্যে?
      - "{date} তারিখের পরীক্ষায় {analyte} সীমার মধ্যে ছিল কি না বলুন। শুধু ওই রিপোর্টের রেফারেন্স সীমাই ব্যবহার করুন।"
    still_in_range:
      - "{earlier} তারিখের পরীক্ষায় {analyte} রেফারেন্স সীমার মধ্যে ছিল। {date} তারিখের পরীক্ষায় এটি বেশি, কম, নাকি সীমার মধ্যে ছিল?"
      - "{earlier} তারিখে {analyte} স্বাভাবিক ছিল। {date} তারিখে রেফারেন্স সীমার তুলনায় এটি কেমন?"
    difference:
      - "{earlier} তারিখের পরীক্ষা থেকে {date} তারিখের পরীক্ষায় {analyte} কতটা বদলেছে (পরেরটি বিয়োগ আগেরটি)?"
      - "{date} তারিখের পরীক্ষার {analyte} থেকে {earlier} তারিখের পরীক্ষার ফল বিয়োগ করুন।"
    presence:
      - "{date} তারিখের পরীক্ষায় {analyte} পজিটিভ ছিল, নাকি নেগেটিভ?"
      - বলুন, {date} তারিখের পরীক্ষায় {analyte} নেগেটিভ ছিল, নাকি পজিটিভ।
  answer_format: >-
    শুধু রিপোর্টে ছাপা তথ্য ব্যবহার করুন; অন্য পরীক্ষা থেকে কোনো ফল হিসাব করবেন না। উত্তর দিতে না পারলে status-এ
    "insufficient" ও answer-এ null দিন এবং কারণ জানান। ওই ফল না থাকলে missing হবে "result"। ফল আছে কিন্তু রেফারেন্স সীমা
    বা একক নেই, এমন হলে "range" বা "unit"। একই ফল ভিন্ন ভিন্ন মানে ছাপা থাকলে মানগুলো conflict-এ লিখুন। যে ঘর প্রযোজ্য নয়
    তাতে null দিন।
pt:
  questions:
    result:
      - Qual foi o resultado de {analyte} no check-up de {date}?
      - Informe o valor de {analyte} no check-up de {date}.
    unit:
      - Que unidade o próprio laudo de {date} imprime para {analyte}?
      - Olhando apenas o laudo de {date}, em que unidade {analyte} é dado?
    range_check:
      - Apenas pelo intervalo de referência impresso no laudo de {date}, {analyte} nesse laudo está alto, baixo ou dentro do intervalo?
      - Diga se {analyte} estava dentro do intervalo no check-up de {date}. Use apenas o intervalo de referência desse mesmo laudo.
    still_in_range:
      - No check-up de {earlier}, {analyte} estava dentro do intervalo de referência. No de {date}, estava alto, baixo ou dentro do intervalo?
      - "{analyte} estava normal em {earlier}. Como está em {date} em relação ao intervalo de referência?"
    difference:
      - Quanto {analyte} variou do check-up de {earlier} para o de {date} (o posterior menos o anterior)?
      - Do resultado de {analyte} no check-up de {date}, subtraia o do check-up de {earlier}.
    presence:
      - "{analyte} foi positivo ou negativo no check-up de {date}?"
      - Diga se {analyte} foi negativo ou positivo no check-up de {date}.
  answer_format: >-
    Use apenas o que está impresso nos laudos e não deduza nenhum resultado de outros exames. Se não puder responder,
    coloque "insufficient" em status e null em answer, e diga o motivo. Se esse resultado não existir, missing é
    "result". Se faltar ao resultado o intervalo de referência ou a unidade, missing é "range" ou "unit". Se o mesmo
    resultado estiver impresso com valores diferentes, liste-os em conflict. Os campos que não se aplicam são null.
