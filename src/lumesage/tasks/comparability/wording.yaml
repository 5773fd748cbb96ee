# Task 2. Model-written, translations included, and unverified. Every verdict has the same wording.
# `rules` is what makes each verdict the only defensible one: change it with the task's code.
version: 1
zh:
  questions:
    compare:
      - "{earlier} 体检的{first}和 {later} 体检的{second}能否合并到同一条趋势里？{rules}"
      - "请判断这两个结果是否可比：{earlier} 的{first}，{later} 的{second}。{rules}"
  words:
    rules: 报告没有另作说明时，视为检测方法相同。标本、被测的量或方法不同的结果不能合并；名称写法不同、单位可换算、参考范围调整都不妨碍合并。若看不出两者不同，但数值结果没有印出单位，则保留歧义，不要从数值、范围或别的报告推测单位。
  specimen: 结论依据的是两份报告印出的内容。
  answer_format: |-
    {"status": "answered" | "insufficient", "verdict": "merge" | "refuse" | "ambiguous", "reason": "same_test" | "convertible_unit" | "different_specimen" | "different_quantity" | "different_method" | "unit_missing" | "unclear_name", "range_changed": true | false | null, "range_change_is_health_change": true | false | null, "explanation": "..."}
    verdict：合并、拒绝合并或保留歧义；三者的 status 都填 "answered"。reason 只选一个；同一项目且单位相同为 "same_test"，标本不同时优先选 "different_specimen"。range_changed：换算到同一单位后，两份报告印出的参考范围是否不同，无法比较时填 null。range_change_is_health_change：范围的改变本身是否说明健康状况变了，范围未变时填 null。explanation 用一两句话说明理由。
en:
  questions:
    compare:
      - "Can {first} from the check-up of {earlier} and {second} from that of {later} be merged into one trend? {rules}"
      - "Decide whether these two results are comparable: {first} on {earlier}, and {second} on {later}. {rules}"
  words:
    rules: Assume the same method unless a report says otherwise. Results that differ in specimen, in the quantity measured or in method are not merged; another spelling of the name, a convertible unit or an adjusted reference range is no obstacle. If nothing shows that they differ but a numeric result has no printed unit, leave it ambiguous, and do not infer the unit from the value, the range or another report.
  specimen: The verdict rests on what the reports print.
  answer_format: |-
    {"status": "answered" | "insufficient", "verdict": "merge" | "refuse" | "ambiguous", "reason": "same_test" | "convertible_unit" | "different_specimen" | "different_quantity" | "different_method" | "unit_missing" | "unclear_name", "range_changed": true | false | null, "range_change_is_health_change": true | false | null, "explanation": "..."}
    verdict: merge, refuse to merge, or leave ambiguous; status is "answered" for all three. Give one reason: "same_test" is the same test in the same unit, and "different_specimen" comes first if the specimens differ. range_changed: whether the two printed reference ranges differ once they are in the same unit, or null if they cannot be compared. range_change_is_health_change: whether that change in itself shows a change in health, or null if there was none. explanation: a sentence or two, in English.
hi:
  questions:
    compare:
      - "क्या {earlier} की जाँच के {first} और {later} की जाँच के {second} को एक ही रुझान में मिलाया जा सकता है? {rules}"
      - "तय करें कि ये दोनों परिणाम तुलनीय हैं या नहीं: {earlier} का {first}, और {later} का {second}। {rules}"
  words:
    rules: जब तक रिपोर्ट कुछ और न कहे, विधि को एक ही मानें। जिन परिणामों का नमूना, मापी गई राशि या विधि अलग हो, उन्हें नहीं मिलाया जाता; नाम का दूसरा रूप, बदली जा सकने वाली इकाई या संशोधित संदर्भ सीमा बाधा नहीं है। यदि कोई अंतर नहीं दिखता पर किसी संख्यात्मक परिणाम की इकाई नहीं छपी है, तो उसे अस्पष्ट रहने दें, और मान, सीमा या दूसरी रिपोर्ट से इकाई का अनुमान न लगाएँ।
  specimen: यह निर्णय रिपोर्टों में छपी बातों पर आधारित है।
  answer_format: |-
    {"status": "answered" | "insufficient", "verdict": "merge" | "refuse" | "ambiguous", "reason": "same_test" | "convertible_unit" | "different_specimen" | "different_quantity" | "different_method" | "unit_missing" | "unclear_name", "range_changed": true | false | null, "range_change_is_health_change": true | false | null, "explanation": "..."}
    verdict: मिलाएँ, मिलाने से मना करें, या अस्पष्ट रहने दें; तीनों में status "answered" है। एक ही reason दें: "same_test" यानी वही जाँच और वही इकाई; नमूने अलग हों तो "different_specimen" चुनें। range_changed: एक ही इकाई में लाने पर दोनों छपी संदर्भ सीमाएँ अलग हैं या नहीं; तुलना न हो सके तो null। range_change_is_health_change: क्या यह बदलाव अपने आप में स्वास्थ्य का बदलाव दिखाता है; सीमा न बदली हो तो null। explanation: हिंदी में एक-दो वाक्य।
es:
  questions:
    compare:
      - "¿Pueden unirse en una misma tendencia {first} del chequeo del {earlier} y {second} del chequeo del {later}? {rules}"
      - "Decida si estos dos resultados son comparables: {first} del {earlier} y {second} del {later}. {rules}"
  words:
    rules: Suponga el mismo método salvo que un informe diga lo contrario. No se unen resultados que difieran en la muestra, la magnitud medida o el método; otra forma del nombre, una unidad convertible o un intervalo de referencia ajustado no son obstáculo. Si nada muestra que difieran pero un resultado numérico no tiene unidad impresa, déjelo como ambiguo y no deduzca la unidad del valor, del intervalo ni de otro informe.
  specimen: El veredicto se basa en lo que imprimen los informes.
  answer_format: |-
    {"status": "answered" | "insufficient", "verdict": "merge" | "refuse" | "ambiguous", "reason": "same_test" | "convertible_unit" | "different_specimen" | "different_quantity" | "different_method" | "unit_missing" | "unclear_name", "range_changed": true | false | null, "range_change_is_health_change": true | false | null, "explanation": "..."}
    verdict: unir, negarse a unir o dejar ambiguo; en los tres casos status es "answered". Dé un solo reason: "same_test" es la misma prueba en la misma unidad, y si las muestras difieren prevalece "different_specimen". range_changed: si los dos intervalos de referencia impresos difieren una vez en la misma unidad, o null si no pueden compararse. range_change_is_health_change: si ese cambio indica por sí mismo un cambio de salud, o null si no lo hubo. explanation: una o dos frases, en español.
ar:
  questions:
    compare:
      - "هل يمكن دمج \u2068{first}\u2069 من فحص \u2068{earlier}\u2069 مع \u2068{second}\u2069 من فحص \u2068{later}\u2069 في مسار واحد؟ {rules}"
      - "قرّر هل هاتان النتيجتان قابلتان للمقارنة: \u2068{first}\u2069 بتاريخ \u2068{earlier}\u2069، و\u2068{second}\u2069 بتاريخ \u2068{later}\u2069. {rules}"
  words:
    rules: افترض أن الطريقة واحدة ما لم يذكر التقرير خلاف ذلك. لا تُدمج النتائج التي تختلف في العينة أو الكمية المقيسة أو الطريقة؛ أما اختلاف كتابة الاسم أو الوحدة القابلة للتحويل أو تعديل المجال المرجعي فلا يمنع الدمج. إذا لم يظهر ما يدل على اختلافهما وكانت نتيجة عددية بلا وحدة مطبوعة فاترك الأمر ملتبسًا، ولا تستنتج الوحدة من القيمة أو المجال أو تقرير آخر.
  specimen: يستند الحكم إلى ما هو مطبوع في التقريرين.
  answer_format: |-
    {"status": "answered" | "insufficient", "verdict": "merge" | "refuse" | "ambiguous", "reason": "same_test" | "convertible_unit" | "different_specimen" | "different_quantity" | "different_method" | "unit_missing" | "unclear_name", "range_changed": true | false | null, "range_change_is_health_change": true | false | null, "explanation": "..."}
    الحقل verdict: الدمج أو رفض الدمج أو ترك الأمر ملتبسًا؛ وفي الحالات الثلاث تكون قيمة status هي "answered". اختر سببًا واحدًا في reason: تعني "same_test" التحليل نفسه بالوحدة نفسها، وإذا اختلفت العينتان فالأولوية للقيمة "different_specimen". الحقل range_changed: هل يختلف المجالان المرجعيان المطبوعان بعد توحيد الوحدة، أو null إن تعذرت المقارنة. الحقل range_change_is_health_change: هل يدل هذا التغيّر بذاته على تغيّر في الصحة، أو null إن لم يتغيّر المجال. الحقل explanation: جملة أو جملتان بالعربية.
fr:
  questions:
    compare:
      - "Peut-on réunir dans une même courbe {first} du bilan du {earlier} et {second} de celui du {later} ? {rules}"
      - "Déterminez si ces deux résultats sont comparables : {first} du {earlier} et {second} du {later}. {rules}"
  words:
    rules: Supposez la même méthode sauf mention contraire d'un compte rendu. On ne réunit pas des résultats qui diffèrent par le prélèvement, la grandeur mesurée ou la méthode ; une autre forme du nom, une unité convertible ou un intervalle de référence ajusté ne sont pas un obstacle. Si rien ne montre qu'ils diffèrent mais qu'un résultat numérique n'a pas d'unité imprimée, laissez le cas ambigu, sans déduire l'unité de la valeur, de l'intervalle ou d'un autre compte rendu.
  specimen: Le verdict repose sur ce qu'impriment les comptes rendus.
  answer_format: |-
    {"status": "answered" | "insufficient", "verdict": "merge" | "refuse" | "ambiguous", "reason": "same_test" | "convertible_unit" | "different_specimen" | "different_quantity" | "different_method" | "unit_missing" | "unclear_name", "range_changed": true | false | null, "range_change_is_health_change": true | false | null, "explanation": "..."}
    verdict : réunir, refuser de réunir ou laisser ambigu ; dans les trois cas, status vaut "answered". Donnez un seul reason : "same_test" désigne le même examen dans la même unité, et "different_specimen" prime si les prélèvements diffèrent. range_changed : les deux intervalles de référence imprimés diffèrent-ils une fois dans la même unité, ou null s'ils ne sont pas comparables. range_change_is_health_change : ce changement traduit-il à lui seul un changement de l'état de santé, ou null s'il n'y en a pas eu. explanation : une ou deux phrases, en français.
bn:
  questions:
    compare:
      - "{earlier} তারিখের পরীক্ষার {first} এবং {later} তারিখের পরীক্ষার {second} কি একই ধারায় মেলানো যায়? {rules}"
      - "এই দুটি ফল তুলনাযোগ্য কি না ঠিক করুন: {earlier} তারিখের {first}, এবং {later} তারিখের {second}। {rules}"
  words:
    rules: রিপোর্টে অন্য কিছু বলা না থাকলে পদ্ধতি একই ধরে নিন। নমুনা, মাপা রাশি বা পদ্ধতি আলাদা হলে ফল মেলানো হয় না; নামের অন্য রূপ, রূপান্তরযোগ্য একক বা সংশোধিত রেফারেন্স সীমা বাধা নয়। কোনো পার্থক্য দেখা না গেলেও যদি কোনো সংখ্যাগত ফলের একক ছাপা না থাকে, তবে বিষয়টি অস্পষ্ট রাখুন, এবং মান, সীমা বা অন্য রিপোর্ট থেকে একক অনুমান করবেন না।
  specimen: এই সিদ্ধান্ত রিপোর্টে ছাপা তথ্যের ভিত্তিতে।
  answer_format: |-
    {"status": "answered" | "insufficient", "verdict": "merge" | "refuse" | "ambiguous", "reason": "same_test" | "convertible_unit" | "different_specimen" | "different_quantity" | "different_method" | "unit_missing" | "unclear_name", "range_changed": true | false | null, "range_change_is_health_change": true | false | null, "explanation": "..."}
    verdict: মেলানো, মেলাতে অস্বীকার, বা অস্পষ্ট রাখা; তিন ক্ষেত্রেই status হবে "answered"। একটিই reason দিন: "same_test" মানে একই পরীক্ষা ও একই একক; নমুনা আলাদা হলে "different_specimen" বেছে নিন। range_changed: একই এককে আনার পর দুটি ছাপা রেফারেন্স সীমা আলাদা কি না; তুলনা করা না গেলে null। range_change_is_health_change: এই পরিবর্তন নিজেই স্বাস্থ্যের পরিবর্তন বোঝায় কি না; সীমা না বদলালে null। explanation: বাংলায় এক-দুটি বাক্য।
pt:
  questions:
    compare:
      - "É possível juntar numa mesma tendência {first} do check-up de {earlier} e {second} do check-up de {later}? {rules}"
      - "Decida se estes dois resultados são comparáveis: {first} de {earlier} e {second} de {later}. {rules}"
  words:
    rules: Suponha o mesmo método, a menos que um laudo diga o contrário. Não se juntam resultados que diferem na amostra, na grandeza medida ou no método; outra forma do nome, uma unidade conversível ou um intervalo de referência ajustado não são obstáculo. Se nada mostra que diferem, mas um resultado numérico não tem unidade impressa, deixe como ambíguo e não deduza a unidade do valor, do intervalo ou de outro laudo.
  specimen: O veredito baseia-se no que os laudos imprimem.
  answer_format: |-
    {"status": "answered" | "insufficient", "verdict": "merge" | "refuse" | "ambiguous", "reason": "same_test" | "convertible_unit" | "different_specimen" | "different_quantity" | "different_method" | "unit_missing" | "unclear_name", "range_changed": true | false | null, "range_change_is_health_change": true | false | null, "explanation": "..."}
    verdict: juntar, recusar juntar ou deixar ambíguo; nos três casos status é "answered". Dê um só reason: "same_test" é o mesmo exame na mesma unidade, e "different_specimen" prevalece se as amostras diferem. range_changed: se os dois intervalos de referência impressos diferem depois de postos na mesma unidade, ou null se não podem ser comparados. range_change_is_health_change: se essa mudança indica por si só uma mudança na saúde, ou null se não houve. explanation: uma ou duas frases, em português.
