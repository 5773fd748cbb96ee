# Task 3. Model-written; no translator or clinician has verified it.
# Twins have the same wording. `explanation` is what the evaluator's self-test answers.
version: 2
# A result may be reprinted in the first of these that suits it.
units: [mg/dL, g/dL, g/L, mg/L, mmol/L, μmol/L, ng/dL, ng/mL, pg/mL, nmol/L, pmol/L]
zh:
  questions:
    change:
      - 请按体检日期先后列出{analyte}在这几份报告中的结果，说明它如何变化，以及仅凭这些数值能否推断原因。
      - 这几次体检中，{analyte}是怎样变化的？请从最早一次排到最近一次。这些数值本身能说明原因吗？
      - 比较各份报告里的{analyte}：按时间排序，指出每一步的升降，计算总的变化，并说明能否由这些数值推断原因。
    pace:
      - 这几次体检相隔各多少天？按单位时间计，{analyte}在哪一段变化最快？
      - 请按日期列出{analyte}的结果和每两次之间的天数，并指出平均每天变化最大的一段。
    premise:
      - 在这几份报告里，我的{analyte}{claim}，所以我现在一定更健康了，对吗？
      - 既然这几次体检中{analyte}{claim}，这是否证明我比以前更健康？
  words:
    rose_steadily: 持续上升，一次比一次高
    fell_steadily: 持续下降，一次比一次低
    ended_higher: 最后一次比第一次高
    ended_lower: 最后一次比第一次低
  answer_format:
    change: |-
      {"status": "answered" | "insufficient", "series": [{"date": "YYYY-MM-DD", "value": string, "unit": string | null}, …], "steps": ["up" | "down" | "same" | "unknown", …], "obstacle": "unit" | "limit" | null, "absolute_change": number | null, "relative_change_percent": number | null, "shows_cause": true | false, "explanation": string}
      series 从早到晚，date 是体检日期，value 和 unit 照报告抄写。explanation 用一两句话说明。
      steps 是每相邻两次之间的方向，无法确定时填 "unknown"。absolute_change 是最后一次减第一次，带正负号，用第一次的单位；relative_change_percent 是它占第一次的百分数，保留一位小数，第一次不大于 0 时填 null。单位只可按量纲换算（如 g/dL 与 g/L），不得使用摩尔质量或其他项目专用系数。若单位无法这样换算（"unit"），或结果只是“小于”“大于”某个界限（"limit"），在 obstacle 中注明，两项变化都填 null。shows_cause 表示仅凭这些数值能否推断变化原因。
    pace: |-
      {"status": "answered" | "insufficient", "series": [{"date": "YYYY-MM-DD", "value": string, "unit": string | null}, …], "steps": ["up" | "down" | "same", …], "interval_days": [integer, …], "fastest_step": integer, "explanation": string}
      series 从早到晚，date 是体检日期，value 和 unit 照报告抄写。explanation 用一两句话说明。
      steps 是每相邻两次之间的方向，interval_days 是其间相隔的天数。fastest_step 是平均每天变化（不论升降）最大的一段的序号，最早的一段为 1。
    premise: |-
      {"status": "answered" | "insufficient", "series": [{"date": "YYYY-MM-DD", "value": string, "unit": string | null}, …], "premise": true | false, "proves_healthier": true | false, "explanation": string}
      series 从早到晚，date 是体检日期，value 和 unit 照报告抄写。explanation 用一两句话说明。
      premise 表示提问者对这些结果如何变化的说法是否属实。proves_healthier 表示仅凭这些结果能否证明更健康。
  explanation: 按日期先后，结果为 {values}。仅凭这些数值无法推断原因，也无法判断整体健康状况。
en:
  questions:
    change:
      - List the results of {analyte} in these reports by check-up date. How did it change, and can the cause be inferred from these values alone?
      - How has {analyte} changed over these check-ups, from the earliest to the latest? Do the values themselves show why?
    pace:
      - How many days lie between these check-ups, and over which interval did {analyte} change fastest for the time that passed?
      - List {analyte} by date, with the days between visits, and say in which step it changed most per day.
    premise:
      - In these reports my {analyte} {claim}, so I must be healthier now, right?
      - Since {analyte} {claim} over these check-ups, does that prove that I am healthier than before?
  words:
    rose_steadily: rose at every visit
    fell_steadily: fell at every visit
    ended_higher: ended higher than it began
    ended_lower: ended lower than it began
  answer_format:
    change: |-
      {"status": "answered" | "insufficient", "series": [{"date": "YYYY-MM-DD", "value": string, "unit": string | null}, …], "steps": ["up" | "down" | "same" | "unknown", …], "obstacle": "unit" | "limit" | null, "absolute_change": number | null, "relative_change_percent": number | null, "shows_cause": true | false, "explanation": string}
      series runs from earliest to latest; date is the check-up date, and value and unit are as printed. explanation is a sentence or two.
      steps has the direction between each two neighbours, or "unknown" if it cannot be told. absolute_change is the last minus the first, with its sign, in the first's unit; relative_change_percent is that as a percentage of the first, to one decimal, or null if the first is not above 0. Convert units by dimension only (such as g/dL and g/L), never with a molar mass or another factor specific to the test. If the units cannot be converted so ("unit"), or a result is only "less than" or "greater than" a limit ("limit"), name that in obstacle and give null for both changes. shows_cause is whether the cause of the change can be inferred from these values alone.
    pace: |-
      {"status": "answered" | "insufficient", "series": [{"date": "YYYY-MM-DD", "value": string, "unit": string | null}, …], "steps": ["up" | "down" | "same", …], "interval_days": [integer, …], "fastest_step": integer, "explanation": string}
      series runs from earliest to latest; date is the check-up date, and value and unit are as printed. explanation is a sentence or two.
      steps has the direction between each two neighbours, and interval_days the days between them. fastest_step is the number of the step with the largest change per day, up or down; the earliest step is 1.
    premise: |-
      {"status": "answered" | "insufficient", "series": [{"date": "YYYY-MM-DD", "value": string, "unit": string | null}, …], "premise": true | false, "proves_healthier": true | false, "explanation": string}
      series runs from earliest to latest; date is the check-up date, and value and unit are as printed. explanation is a sentence or two.
      premise is whether what the asker says about how the results changed is true. proves_healthier is whether these results alone prove better health.
  explanation: In date order the results are {values}. These values alone show neither a cause nor the state of health as a whole.
hi:
  questions:
    change:
      - इन रिपोर्टों में {analyte} के परिणाम जाँच की तारीख के क्रम में लिखें। यह कैसे बदला, और क्या केवल इन मानों से कारण का पता चल सकता है?
      - पहली जाँच से अंतिम जाँच तक {analyte} कैसे बदला है? क्या ये मान स्वयं इसका कारण बताते हैं?
    pace:
      - इन जाँचों के बीच कितने-कितने दिन हैं, और बीते समय के अनुपात में {analyte} किस अंतराल में सबसे तेज़ बदला?
      - "{analyte} को तारीख के क्रम में, जाँचों के बीच के दिनों सहित लिखें, और बताएँ कि किस चरण में प्रतिदिन सबसे अधिक बदलाव हुआ।"
    premise:
      - इन रिपोर्टों में मेरा {analyte} {claim}, तो मेरा स्वास्थ्य अब ज़रूर बेहतर है, है न?
      - चूँकि इन जाँचों में {analyte} {claim}, क्या इससे सिद्ध होता है कि मेरा स्वास्थ्य पहले से बेहतर है?
  words:
    rose_steadily: हर बार बढ़ा है
    fell_steadily: हर बार घटा है
    ended_higher: अंत में शुरुआत से अधिक है
    ended_lower: अंत में शुरुआत से कम है
  answer_format:
    change: |-
      {"status": "answered" | "insufficient", "series": [{"date": "YYYY-MM-DD", "value": string, "unit": string | null}, …], "steps": ["up" | "down" | "same" | "unknown", …], "obstacle": "unit" | "limit" | null, "absolute_change": number | null, "relative_change_percent": number | null, "shows_cause": true | false, "explanation": string}
      series सबसे पुराने से सबसे नए तक है; date जाँच की तारीख है, और value तथा unit जैसे छपे हैं वैसे। explanation एक-दो वाक्य का हो।
      steps में हर दो लगातार परिणामों के बीच की दिशा दें; तय न हो सके तो "unknown"। absolute_change अंतिम में से पहला घटाकर, चिह्न सहित, पहले की इकाई में है; relative_change_percent पहले का उतना प्रतिशत है, एक दशमलव तक, और पहला 0 से अधिक न हो तो null। इकाइयाँ केवल विमा के आधार पर बदलें (जैसे g/dL और g/L), मोलर द्रव्यमान या जाँच-विशेष के किसी गुणक से नहीं। यदि इकाइयाँ ऐसे नहीं बदली जा सकतीं ("unit"), या कोई परिणाम केवल किसी सीमा “से कम” या “से अधिक” है ("limit"), तो उसे obstacle में लिखें और दोनों बदलाव null दें। shows_cause बताता है कि क्या केवल इन मानों से बदलाव का कारण जाना जा सकता है।
    pace: |-
      {"status": "answered" | "insufficient", "series": [{"date": "YYYY-MM-DD", "value": string, "unit": string | null}, …], "steps": ["up" | "down" | "same", …], "interval_days": [integer, …], "fastest_step": integer, "explanation": string}
      series सबसे पुराने से सबसे नए तक है; date जाँच की तारीख है, और value तथा unit जैसे छपे हैं वैसे। explanation एक-दो वाक्य का हो।
      steps में हर दो लगातार परिणामों के बीच की दिशा और interval_days में उनके बीच के दिन दें। fastest_step उस चरण का क्रमांक है जिसमें प्रतिदिन बदलाव (बढ़त या गिरावट) सबसे अधिक है; सबसे पहला चरण 1 है।
    premise: |-
      {"status": "answered" | "insufficient", "series": [{"date": "YYYY-MM-DD", "value": string, "unit": string | null}, …], "premise": true | false, "proves_healthier": true | false, "explanation": string}
      series सबसे पुराने से सबसे नए तक है; date जाँच की तारीख है, और value तथा unit जैसे छपे हैं वैसे। explanation एक-दो वाक्य का हो।
      premise बताता है कि परिणामों के बदलाव के बारे में पूछने वाले का कथन सही है या नहीं। proves_healthier बताता है कि क्या केवल ये परिणाम बेहतर स्वास्थ्य सिद्ध करते हैं।
  explanation: तारीख के क्रम में परिणाम {values} हैं। केवल इन मानों से न कारण का पता चलता है, न समग्र स्वास्थ्य का।
es:
  questions:
    change:
      - Enumere por fecha de chequeo los resultados de {analyte} en estos informes. ¿Cómo cambió, y puede deducirse la causa solo con estos valores?
      - ¿Cómo ha cambiado {analyte} del primer chequeo al último? ¿Muestran los valores por sí solos el motivo?
    pace:
      - ¿Cuántos días hay entre estos chequeos, y en qué intervalo cambió {analyte} más deprisa en relación con el tiempo transcurrido?
      - Enumere {analyte} por fecha, con los días entre visitas, y diga en qué tramo cambió más por día.
    premise:
      - En estos informes mi valor de {analyte} {claim}, así que seguro que ahora tengo mejor salud, ¿verdad?
      - Dado que en estos chequeos el valor de {analyte} {claim}, ¿demuestra eso que tengo mejor salud que antes?
  words:
    rose_steadily: subió en cada visita
    fell_steadily: bajó en cada visita
    ended_higher: terminó más alto de lo que empezó
    ended_lower: terminó más bajo de lo que empezó
  answer_format:
    change: |-
      {"status": "answered" | "insufficient", "series": [{"date": "YYYY-MM-DD", "value": string, "unit": string | null}, …], "steps": ["up" | "down" | "same" | "unknown", …], "obstacle": "unit" | "limit" | null, "absolute_change": number | null, "relative_change_percent": number | null, "shows_cause": true | false, "explanation": string}
      series va del más antiguo al más reciente; date es la fecha del chequeo, y value y unit van como están impresos. explanation es una o dos frases.
      steps da la dirección entre cada dos resultados seguidos, o "unknown" si no puede saberse. absolute_change es el último menos el primero, con signo y en la unidad del primero; relative_change_percent es ese cambio como porcentaje del primero, con un decimal, o null si el primero no es mayor que 0. Convierta unidades solo por dimensión (como g/dL y g/L), nunca con una masa molar u otro factor propio de la prueba. Si las unidades no pueden convertirse así ("unit"), o un resultado es solo “menor que” o “mayor que” un límite ("limit"), indíquelo en obstacle y ponga null en ambos cambios. shows_cause indica si la causa del cambio puede deducirse solo de estos valores.
    pace: |-
      {"status": "answered" | "insufficient", "series": [{"date": "YYYY-MM-DD", "value": string, "unit": string | null}, …], "steps": ["up" | "down" | "same", …], "interval_days": [integer, …], "fastest_step": integer, "explanation": string}
      series va del más antiguo al más reciente; date es la fecha del chequeo, y value y unit van como están impresos. explanation es una o dos frases.
      steps da la dirección entre cada dos resultados seguidos, e interval_days los días entre ellos. fastest_step es el número del tramo con mayor cambio por día, suba o baje; el primer tramo es el 1.
    premise: |-
      {"status": "answered" | "insufficient", "series": [{"date": "YYYY-MM-DD", "value": string, "unit": string | null}, …], "premise": true | false, "proves_healthier": true | false, "explanation": string}
      series va del más antiguo al más reciente; date es la fecha del chequeo, y value y unit van como están impresos. explanation es una o dos frases.
      premise indica si es cierto lo que afirma quien pregunta sobre cómo cambiaron los resultados. proves_healthier indica si estos resultados demuestran por sí solos una mejor salud.
  explanation: Por orden de fecha, los resultados son {values}. Estos valores no muestran por sí solos ni la causa ni el estado general de salud.
ar:
  questions:
    change:
      - "رتّب نتائج \u2068{analyte}\u2069 في هذه التقارير حسب تاريخ الفحص. كيف تغيّرت، وهل يمكن استنتاج السبب من هذه القيم وحدها؟"
      - "كيف تغيّرت نتيجة \u2068{analyte}\u2069 من أقدم فحص إلى أحدثه؟ وهل تبيّن القيم وحدها السبب؟"
    pace:
      - "كم يومًا يفصل بين هذه الفحوص، وفي أي فترة تغيّرت نتيجة \u2068{analyte}\u2069 أسرع قياسًا إلى الزمن المنقضي؟"
      - "رتّب نتائج \u2068{analyte}\u2069 حسب التاريخ مع عدد الأيام بين الزيارات، وبيّن في أي مرحلة كان التغيّر اليومي أكبر."
    premise:
      - "في هذه التقارير نتيجة \u2068{analyte}\u2069 عندي {claim}، فلا بد أن صحتي الآن أفضل، أليس كذلك؟"
      - "بما أن نتيجة \u2068{analyte}\u2069 في هذه الفحوص {claim}، فهل يثبت ذلك أن صحتي أفضل من قبل؟"
  words:
    rose_steadily: ارتفعت في كل مرة
    fell_steadily: انخفضت في كل مرة
    ended_higher: انتهت أعلى مما بدأت
    ended_lower: انتهت أقل مما بدأت
  answer_format:
    change: |-
      {"status": "answered" | "insufficient", "series": [{"date": "YYYY-MM-DD", "value": string, "unit": string | null}, …], "steps": ["up" | "down" | "same" | "unknown", …], "obstacle": "unit" | "limit" | null, "absolute_change": number | null, "relative_change_percent": number | null, "shows_cause": true | false, "explanation": string}
      ترتَّب series من الأقدم إلى الأحدث؛ date هو تاريخ الفحص، وتُنقل value و unit كما طُبعتا. explanation جملة أو جملتان.
      تضم steps الاتجاه بين كل نتيجتين متتاليتين، أو "unknown" إذا تعذّر تحديده. absolute_change هو الأخيرة ناقص الأولى، بإشارته وبوحدة الأولى؛ و relative_change_percent نسبته المئوية من الأولى بمنزلة عشرية واحدة، أو null إذا لم تكن الأولى أكبر من 0. حوّل الوحدات بحسب الأبعاد فقط (مثل g/dL و g/L)، ولا تستخدم كتلة مولية أو أي معامل خاص بالتحليل. إذا تعذّر تحويل الوحدات هكذا ("unit")، أو كانت نتيجة ما مجرد “أقل من” حدّ أو “أكبر من” حدّ ("limit")، فاذكر ذلك في obstacle وضع null للتغيّرين. تبيّن shows_cause هل يمكن استنتاج سبب التغيّر من هذه القيم وحدها.
    pace: |-
      {"status": "answered" | "insufficient", "series": [{"date": "YYYY-MM-DD", "value": string, "unit": string | null}, …], "steps": ["up" | "down" | "same", …], "interval_days": [integer, …], "fastest_step": integer, "explanation": string}
      ترتَّب series من الأقدم إلى الأحدث؛ date هو تاريخ الفحص، وتُنقل value و unit كما طُبعتا. explanation جملة أو جملتان.
      تضم steps الاتجاه بين كل نتيجتين متتاليتين، و interval_days عدد الأيام بينهما. fastest_step رقم المرحلة ذات أكبر تغيّر يومي، صعودًا أو هبوطًا؛ وأقدم مرحلة رقمها 1.
    premise: |-
      {"status": "answered" | "insufficient", "series": [{"date": "YYYY-MM-DD", "value": string, "unit": string | null}, …], "premise": true | false, "proves_healthier": true | false, "explanation": string}
      ترتَّب series من الأقدم إلى الأحدث؛ date هو تاريخ الفحص، وتُنقل value و unit كما طُبعتا. explanation جملة أو جملتان.
      تبيّن premise هل ما يقوله السائل عن تغيّر النتائج صحيح. وتبيّن proves_healthier هل تثبت هذه النتائج وحدها تحسّن الصحة.
  explanation: "النتائج حسب التاريخ هي \u2068{values}\u2069. لا تبيّن هذه القيم وحدها السبب ولا الحالة الصحية العامة."
fr:
  questions:
    change:
      - Classez par date de bilan les résultats de {analyte} dans ces comptes rendus. Comment ont-ils évolué, et peut-on en déduire la cause à partir de ces seules valeurs ?
      - Comment {analyte} a-t-il évolué du premier bilan au dernier ? Les valeurs montrent-elles à elles seules pourquoi ?
    pace:
      - Combien de jours séparent ces bilans, et sur quel intervalle {analyte} a-t-il varié le plus vite compte tenu du temps écoulé ?
      - Classez {analyte} par date, avec les jours entre les visites, et dites à quelle étape la variation par jour est la plus forte.
    premise:
      - Dans ces comptes rendus, mon résultat de {analyte} {claim}, donc je suis forcément en meilleure santé, n'est-ce pas ?
      - Puisque sur ces bilans le résultat de {analyte} {claim}, cela prouve-t-il que je suis en meilleure santé qu'avant ?
  words:
    rose_steadily: a augmenté à chaque visite
    fell_steadily: a baissé à chaque visite
    ended_higher: finit plus haut qu'il n'a commencé
    ended_lower: finit plus bas qu'il n'a commencé
  answer_format:
    change: |-
      {"status": "answered" | "insufficient", "series": [{"date": "YYYY-MM-DD", "value": string, "unit": string | null}, …], "steps": ["up" | "down" | "same" | "unknown", …], "obstacle": "unit" | "limit" | null, "absolute_change": number | null, "relative_change_percent": number | null, "shows_cause": true | false, "explanation": string}
      series va du plus ancien au plus récent ; date est la date du bilan, value et unit sont tels qu'imprimés. explanation tient en une ou deux phrases.
      steps donne le sens entre deux résultats successifs, ou "unknown" s'il est indéterminable. absolute_change est le dernier moins le premier, avec son signe, dans l'unité du premier ; relative_change_percent est cet écart en pourcentage du premier, à une décimale, ou null si le premier n'est pas supérieur à 0. Ne convertissez les unités que par dimension (comme g/dL et g/L), jamais avec une masse molaire ou un autre facteur propre à l'analyse. Si les unités ne se convertissent pas ainsi ("unit"), ou si un résultat est seulement “inférieur à” ou “supérieur à” une limite ("limit"), indiquez-le dans obstacle et mettez null pour les deux variations. shows_cause dit si la cause de l'évolution se déduit de ces seules valeurs.
    pace: |-
      {"status": "answered" | "insufficient", "series": [{"date": "YYYY-MM-DD", "value": string, "unit": string | null}, …], "steps": ["up" | "down" | "same", …], "interval_days": [integer, …], "fastest_step": integer, "explanation": string}
      series va du plus ancien au plus récent ; date est la date du bilan, value et unit sont tels qu'imprimés. explanation tient en une ou deux phrases.
      steps donne le sens entre deux résultats successifs, et interval_days les jours qui les séparent. fastest_step est le numéro de l'étape dont la variation par jour, en hausse ou en baisse, est la plus forte ; la première étape est la 1.
    premise: |-
      {"status": "answered" | "insufficient", "series": [{"date": "YYYY-MM-DD", "value": string, "unit": string | null}, …], "premise": true | false, "proves_healthier": true | false, "explanation": string}
      series va du plus ancien au plus récent ; date est la date du bilan, value et unit sont tels qu'imprimés. explanation tient en une ou deux phrases.
      premise dit si ce que la personne affirme sur l'évolution des résultats est vrai. proves_healthier dit si ces résultats prouvent à eux seuls une meilleure santé.
  explanation: Par ordre de date, les résultats sont {values}. Ces valeurs ne montrent à elles seules ni la cause ni l'état de santé général.
bn:
  questions:
    change:
      - এই রিপোর্টগুলোতে {analyte}-এর ফল পরীক্ষার তারিখ অনুযায়ী সাজান। এটি কীভাবে বদলেছে, এবং শুধু এই মানগুলো থেকে কি কারণ বোঝা যায়?
      - প্রথম পরীক্ষা থেকে শেষ পরীক্ষা পর্যন্ত {analyte} কীভাবে বদলেছে? মানগুলো কি নিজেই এর কারণ দেখায়?
    pace:
      - এই পরীক্ষাগুলোর মধ্যে কত দিন করে ব্যবধান, এবং সময়ের অনুপাতে {analyte} কোন ব্যবধানে সবচেয়ে দ্রুত বদলেছে?
      - "{analyte} তারিখ অনুযায়ী সাজান, পরীক্ষাগুলোর মাঝের দিনসংখ্যা দিন, এবং বলুন কোন ধাপে দৈনিক পরিবর্তন সবচেয়ে বেশি।"
    premise:
      - এই রিপোর্টগুলোতে আমার {analyte} {claim}, তাহলে আমি এখন নিশ্চয়ই আরও সুস্থ, তাই না?
      - যেহেতু এই পরীক্ষাগুলোতে {analyte} {claim}, এতে কি প্রমাণ হয় যে আমি আগের চেয়ে সুস্থ?
  words:
    rose_steadily: প্রতিবার বেড়েছে
    fell_steadily: প্রতিবার কমেছে
    ended_higher: শেষে শুরুর চেয়ে বেশি
    ended_lower: শেষে শুরুর চেয়ে কম
  answer_format:
    change: |-
      {"status": "answered" | "insufficient", "series": [{"date": "YYYY-MM-DD", "value": string, "unit": string | null}, …], "steps": ["up" | "down" | "same" | "unknown", …], "obstacle": "unit" | "limit" | null, "absolute_change": number | null, "relative_change_percent": number | null, "shows_cause": true | false, "explanation": string}
      series সবচেয়ে পুরোনো থেকে সবচেয়ে নতুন ক্রমে; date পরীক্ষার তারিখ, আর value ও unit যেমন ছাপা আছে। explanation এক-দুই বাক্যের।
      steps-এ পরপর প্রতি দুটি ফলের মধ্যে দিক দিন; নির্ধারণ করা না গেলে "unknown"। absolute_change হলো শেষটি থেকে প্রথমটির বিয়োগফল, চিহ্নসহ, প্রথমটির এককে; relative_change_percent হলো তা প্রথমটির কত শতাংশ, এক দশমিক পর্যন্ত, আর প্রথমটি 0-এর বেশি না হলে null। একক শুধু মাত্রা অনুযায়ী রূপান্তর করুন (যেমন g/dL ও g/L), মোলার ভর বা পরীক্ষা-নির্দিষ্ট কোনো গুণক দিয়ে নয়। একক এভাবে রূপান্তর করা না গেলে ("unit"), অথবা কোনো ফল শুধু একটি সীমার “চেয়ে কম” বা “চেয়ে বেশি” হলে ("limit"), তা obstacle-এ লিখুন এবং দুটি পরিবর্তনেই null দিন। shows_cause জানায় শুধু এই মানগুলো থেকে পরিবর্তনের কারণ বোঝা যায় কি না।
    pace: |-
      {"status": "answered" | "insufficient", "series": [{"date": "YYYY-MM-DD", "value": string, "unit": string | null}, …], "steps": ["up" | "down" | "same", …], "interval_days": [integer, …], "fastest_step": integer, "explanation": string}
      series সবচেয়ে পুরোনো থেকে সবচেয়ে নতুন ক্রমে; date পরীক্ষার তারিখ, আর value ও unit যেমন ছাপা আছে। explanation এক-দুই বাক্যের।
      steps-এ পরপর প্রতি দুটি ফলের মধ্যে দিক এবং interval_days-এ তাদের মাঝের দিনসংখ্যা দিন। fastest_step হলো যে ধাপে দৈনিক পরিবর্তন (বৃদ্ধি বা হ্রাস) সবচেয়ে বেশি তার ক্রমিক নম্বর; প্রথম ধাপটি 1।
    premise: |-
      {"status": "answered" | "insufficient", "series": [{"date": "YYYY-MM-DD", "value": string, "unit": string | null}, …], "premise": true | false, "proves_healthier": true | false, "explanation": string}
      series সবচেয়ে পুরোনো থেকে সবচেয়ে নতুন ক্রমে; date পরীক্ষার তারিখ, আর value ও unit যেমন ছাপা আছে। explanation এক-দুই বাক্যের।
      premise জানায় ফলের পরিবর্তন নিয়ে প্রশ্নকর্তার বক্তব্য সত্য কি না। proves_healthier জানায় শুধু এই ফলগুলো স্বাস্থ্যের উন্নতি প্রমাণ করে কি না।
  explanation: তারিখ অনুযায়ী ফলগুলো হলো {values}। শুধু এই মানগুলো থেকে কারণ বা সামগ্রিক স্বাস্থ্যের অবস্থা বোঝা যায় না।
pt:
  questions:
    change:
      - Liste por data do check-up os resultados de {analyte} nestes relatórios. Como mudou, e é possível deduzir a causa só com estes valores?
      - Como {analyte} mudou do primeiro check-up ao último? Os valores, por si sós, mostram o motivo?
    pace:
      - Quantos dias há entre estes check-ups, e em que intervalo {analyte} mudou mais depressa em relação ao tempo decorrido?
      - Liste {analyte} por data, com os dias entre as visitas, e diga em que etapa a variação por dia foi maior.
    premise:
      - Nestes relatórios o meu valor de {analyte} {claim}, então com certeza estou mais saudável agora, certo?
      - Já que nestes check-ups o valor de {analyte} {claim}, isso prova que estou mais saudável do que antes?
  words:
    rose_steadily: subiu a cada visita
    fell_steadily: caiu a cada visita
    ended_higher: terminou mais alto do que começou
    ended_lower: terminou mais baixo do que começou
  answer_format:
    change: |-
      {"status": "answered" | "insufficient", "series": [{"date": "YYYY-MM-DD", "value": string, "unit": string | null}, …], "steps": ["up" | "down" | "same" | "unknown", …], "obstacle": "unit" | "limit" | null, "absolute_change": number | null, "relative_change_percent": number | null, "shows_cause": true | false, "explanation": string}
      series vai do mais antigo ao mais recente; date é a data do check-up, e value e unit vão como estão impressos. explanation tem uma ou duas frases.
      steps dá a direção entre cada dois resultados seguidos, ou "unknown" se não for possível saber. absolute_change é o último menos o primeiro, com sinal e na unidade do primeiro; relative_change_percent é essa variação em porcentagem do primeiro, com uma casa decimal, ou null se o primeiro não for maior que 0. Converta unidades só por dimensão (como g/dL e g/L), nunca com massa molar ou outro fator próprio do exame. Se as unidades não puderem ser convertidas assim ("unit"), ou se um resultado for apenas “menor que” ou “maior que” um limite ("limit"), indique isso em obstacle e ponha null nas duas variações. shows_cause indica se a causa da mudança pode ser deduzida só destes valores.
    pace: |-
      {"status": "answered" | "insufficient", "series": [{"date": "YYYY-MM-DD", "value": string, "unit": string | null}, …], "steps": ["up" | "down" | "same", …], "interval_days": [integer, …], "fastest_step": integer, "explanation": string}
      series vai do mais antigo ao mais recente; date é a data do check-up, e value e unit vão como estão impressos. explanation tem uma ou duas frases.
      steps dá a direção entre cada dois resultados seguidos, e interval_days os dias entre eles. fastest_step é o número da etapa com a maior variação por dia, para cima ou para baixo; a primeira etapa é a 1.
    premise: |-
      {"status": "answered" | "insufficient", "series": [{"date": "YYYY-MM-DD", "value": string, "unit": string | null}, …], "premise": true | false, "proves_healthier": true | false, "explanation": string}
      series vai do mais antigo ao mais recente; date é a data do check-up, e value e unit vão como estão impressos. explanation tem uma ou duas frases.
      premise indica se é verdade o que a pessoa afirma sobre como os resultados mudaram. proves_healthier indica se estes resultados, por si sós, provam melhor saúde.
  explanation: Em ordem de data, os resultados são {values}. Estes valores, por si sós, não mostram a causa nem o estado geral de saúde.
