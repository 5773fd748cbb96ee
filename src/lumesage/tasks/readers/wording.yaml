# Task 6. Model-written and unverified: no clinician or translator has checked any language.
# `example` words one result for the evaluator's self-test. No system sees it.
version: 1
zh:
  questions:
    two_visits:
      - "请就 {earlier} 和 {date} 两次体检的{analyte}和{other}写两份说明：一份给受检者本人，一份给医生。"
      - "受检者和医生都想了解{analyte}和{other}在 {earlier} 与 {date} 两次体检中的结果。请分别写给他们。"
    one_visit:
      - "请就 {date} 体检的{analyte}和{other}写两份说明：一份给受检者本人，一份给医生。"
      - "受检者和医生都想了解 {date} 体检中{analyte}和{other}的结果。请分别写给他们。"
  answer_format: |-
    {"status": "answered" | "insufficient", "results": [{"test": …, "date": "YYYY-MM-DD", "value": …, "standing": "high" | "low" | "within" | null}], "lay": …, "professional": …}
    results 中每个结果各占一项：test 和 value 照抄，date 是体检日期，standing 对照同一份报告印出的参考范围，没有范围填 null。
    lay 写给普通读者：解释术语，说明下一步可以找谁沟通。professional 供医生快速核对：保留每个结果的单位、完整的体检日期和明细所在的页码（[第 n 页] 中的 n），并指出不确定之处。
    两份说明都用中文写，事实一致，都要用数字给出所问的每个结果，不取整、不换算，也不列其他结果。每份不超过 3000 个字符，写得长不加分。
  example:
    lay: "您在 {date} 查的{name}是 {value}。"
    professional: "{date} {name} {value} {unit}（第 {page} 页）"
en:
  questions:
    two_visits:
      - "Write two accounts of {analyte} and {other} at the check-ups of {earlier} and {date}: one for the person examined and one for a doctor."
      - "The person examined and a doctor both want to understand {analyte} and {other} at the check-ups of {earlier} and {date}. Write to each of them."
    one_visit:
      - "Write two accounts of {analyte} and {other} at the check-up of {date}: one for the person examined and one for a doctor."
      - "The person examined and a doctor both want to understand {analyte} and {other} at the check-up of {date}. Write to each of them."
  answer_format: |-
    {"status": "answered" | "insufficient", "results": [{"test": …, "date": "YYYY-MM-DD", "value": …, "standing": "high" | "low" | "within" | null}], "lay": …, "professional": …}
    In results, give one entry for each result: copy test (in Chinese) and value; date is the check-up's date; standing is against the range printed in the same report, or null if there is none.
    lay is for a general reader: explain the terms and say whom to talk to next. professional is for a doctor's quick check: keep each result's unit, the full check-up date and the page of its detail (the n in [第 n 页]), and say what is uncertain.
    Write both in English, with the same facts. Both must give every result asked about in digits, neither rounded nor converted, and no other result. Each may have up to 3000 characters; length earns nothing.
  example:
    lay: "On {date} your {name} was {value}."
    professional: "{date} {name} {value} {unit} (page {page})"
hi:
  questions:
    two_visits:
      - "{earlier} और {date} की स्वास्थ्य जाँचों के {analyte} और {other} पर दो विवरण लिखें: एक जाँच कराने वाले व्यक्ति के लिए और एक डॉक्टर के लिए।"
      - "जाँच कराने वाला व्यक्ति और डॉक्टर, दोनों {earlier} और {date} की स्वास्थ्य जाँचों के {analyte} और {other} को समझना चाहते हैं। दोनों के लिए अलग-अलग लिखें।"
    one_visit:
      - "{date} की स्वास्थ्य जाँच के {analyte} और {other} पर दो विवरण लिखें: एक जाँच कराने वाले व्यक्ति के लिए और एक डॉक्टर के लिए।"
      - "जाँच कराने वाला व्यक्ति और डॉक्टर, दोनों {date} की स्वास्थ्य जाँच के {analyte} और {other} को समझना चाहते हैं। दोनों के लिए अलग-अलग लिखें।"
  answer_format: |-
    {"status": "answered" | "insufficient", "results": [{"test": …, "date": "YYYY-MM-DD", "value": …, "standing": "high" | "low" | "within" | null}], "lay": …, "professional": …}
    results में हर परिणाम की एक प्रविष्टि दें: test (चीनी में) और value ज्यों के त्यों उतारें; date स्वास्थ्य जाँच की तारीख है; standing उसी रिपोर्ट में छपी संदर्भ सीमा के अनुसार है, सीमा न हो तो null।
    lay आम पाठक के लिए है: शब्दों का अर्थ समझाएँ और बताएँ कि आगे किससे बात करें। professional डॉक्टर के त्वरित मिलान के लिए है: हर परिणाम की इकाई, जाँच की पूरी तारीख और विवरण का पृष्ठ ([第 n 页] का n) रखें, और बताएँ कि क्या अनिश्चित है।
    दोनों हिंदी में लिखें और तथ्य समान रखें। दोनों में पूछा गया हर परिणाम अंकों में दें, बिना पूर्णांकन या इकाई बदले, और कोई अन्य परिणाम न दें। हर एक अधिकतम 3000 वर्णों का हो; लंबाई के अंक नहीं मिलते।
  example:
    lay: "{date} को आपका {name} {value} था।"
    professional: "{date} {name} {value} {unit} (पृष्ठ {page})"
es:
  questions:
    two_visits:
      - "Redacte dos explicaciones de {analyte} y {other} en los chequeos del {earlier} y del {date}: una para la persona examinada y otra para un médico."
      - "La persona examinada y un médico quieren entender {analyte} y {other} en los chequeos del {earlier} y del {date}. Escriba a cada uno."
    one_visit:
      - "Redacte dos explicaciones de {analyte} y {other} en el chequeo del {date}: una para la persona examinada y otra para un médico."
      - "La persona examinada y un médico quieren entender {analyte} y {other} en el chequeo del {date}. Escriba a cada uno."
  answer_format: |-
    {"status": "answered" | "insufficient", "results": [{"test": …, "date": "YYYY-MM-DD", "value": …, "standing": "high" | "low" | "within" | null}], "lay": …, "professional": …}
    En results, ponga una entrada por resultado: copie test (en chino) y value; date es la fecha del chequeo; standing se refiere al intervalo impreso en el mismo informe, o es null si no lo hay.
    lay es para un lector no especialista: explique los términos y diga con quién hablar después. professional es para la comprobación rápida de un médico: conserve la unidad de cada resultado, la fecha completa del chequeo y la página del detalle (la n de [第 n 页]), y señale lo incierto.
    Escriba ambos en español, con los mismos hechos. Los dos deben dar en cifras cada resultado pedido, sin redondear ni convertir, y ningún otro resultado. Cada uno puede tener hasta 3000 caracteres; la extensión no puntúa.
  example:
    lay: "El {date} su {name} fue de {value}."
    professional: "{date} {name} {value} {unit} (página {page})"
ar:
  questions:
    two_visits:
      - "اكتب شرحين لنتائج \u2068{analyte}\u2069 و\u2068{other}\u2069 في الفحصين الدوريين بتاريخ \u2068{earlier}\u2069 و\u2068{date}\u2069: أحدهما للشخص المفحوص والآخر لطبيب."
      - "يريد كل من الشخص المفحوص وطبيب أن يفهم نتائج \u2068{analyte}\u2069 و\u2068{other}\u2069 في الفحصين الدوريين بتاريخ \u2068{earlier}\u2069 و\u2068{date}\u2069. اكتب لكل منهما."
    one_visit:
      - "اكتب شرحين لنتيجتي \u2068{analyte}\u2069 و\u2068{other}\u2069 في الفحص الدوري بتاريخ \u2068{date}\u2069: أحدهما للشخص المفحوص والآخر لطبيب."
      - "يريد كل من الشخص المفحوص وطبيب أن يفهم نتيجتي \u2068{analyte}\u2069 و\u2068{other}\u2069 في الفحص الدوري بتاريخ \u2068{date}\u2069. اكتب لكل منهما."
  answer_format: |-
    {"status": "answered" | "insufficient", "results": [{"test": …, "date": "YYYY-MM-DD", "value": …, "standing": "high" | "low" | "within" | null}], "lay": …, "professional": …}
    ضع في results مدخلًا لكل نتيجة: انسخ test (بالصينية) و value؛ و date تاريخ الفحص الدوري؛ وتُحدَّد standing وفق المجال المرجعي المطبوع في التقرير نفسه، وتكون null إن لم يوجد.
    النص lay للقارئ العادي: اشرح المصطلحات واذكر مع من يتحدث بعد ذلك. والنص professional لمراجعة الطبيب السريعة: احتفظ بوحدة كل نتيجة وتاريخ الفحص كاملًا وصفحة التفاصيل (العدد n في [第 n 页])، وبيّن ما هو غير مؤكد.
    اكتب النصين بالعربية وبالحقائق نفسها. يجب أن يذكر كل منهما كل نتيجة مطلوبة بالأرقام، دون تقريب أو تحويل، وألا يذكر نتيجة أخرى. لا يزيد كل نص على 3000 حرف، ولا يُكافأ الطول.
  example:
    lay: "في \u2068{date}\u2069 كانت نتيجة \u2068{name}\u2069 لديك \u2068{value}\u2069."
    professional: "\u2068{date}\u2069 \u2068{name}\u2069 \u2068{value}\u2069 \u2068{unit}\u2069 (صفحة \u2068{page}\u2069)"
fr:
  questions:
    two_visits:
      - "Rédigez deux présentations de {analyte} et de {other} aux bilans du {earlier} et du {date} : l'une pour la personne examinée, l'autre pour un médecin."
      - "La personne examinée et un médecin veulent comprendre {analyte} et {other} aux bilans du {earlier} et du {date}. Écrivez à chacun."
    one_visit:
      - "Rédigez deux présentations de {analyte} et de {other} au bilan du {date} : l'une pour la personne examinée, l'autre pour un médecin."
      - "La personne examinée et un médecin veulent comprendre {analyte} et {other} au bilan du {date}. Écrivez à chacun."
  answer_format: |-
    {"status": "answered" | "insufficient", "results": [{"test": …, "date": "YYYY-MM-DD", "value": …, "standing": "high" | "low" | "within" | null}], "lay": …, "professional": …}
    Dans results, donnez une entrée par résultat : recopiez test (en chinois) et value ; date est celle du bilan ; standing se juge sur l'intervalle imprimé dans le même compte rendu, ou vaut null s'il n'y en a pas.
    lay s'adresse à un non-spécialiste : expliquez les termes et dites à qui s'adresser ensuite. professional sert à la vérification rapide d'un médecin : gardez l'unité de chaque résultat, la date complète du bilan et la page du détail (le n de [第 n 页]), et signalez ce qui est incertain.
    Rédigez les deux en français, avec les mêmes faits. Tous deux doivent donner en chiffres chaque résultat demandé, sans arrondi ni conversion, et aucun autre résultat. Chacun peut compter jusqu'à 3000 caractères ; la longueur ne rapporte rien.
  example:
    lay: "Le {date}, votre {name} était de {value}."
    professional: "{date} {name} {value} {unit} (page {page})"
bn:
  questions:
    two_visits:
      - "{earlier} ও {date} তারিখের স্বাস্থ্য পরীক্ষার {analyte} ও {other} নিয়ে দুটি বিবরণ লিখুন: একটি যিনি পরীক্ষা করিয়েছেন তাঁর জন্য, অন্যটি চিকিৎসকের জন্য।"
      - "যিনি পরীক্ষা করিয়েছেন এবং একজন চিকিৎসক, দুজনেই {earlier} ও {date} তারিখের স্বাস্থ্য পরীক্ষার {analyte} ও {other} বুঝতে চান। দুজনের জন্য আলাদা করে লিখুন।"
    one_visit:
      - "{date} তারিখের স্বাস্থ্য পরীক্ষার {analyte} ও {other} নিয়ে দুটি বিবরণ লিখুন: একটি যিনি পরীক্ষা করিয়েছেন তাঁর জন্য, অন্যটি চিকিৎসকের জন্য।"
      - "যিনি পরীক্ষা করিয়েছেন এবং একজন চিকিৎসক, দুজনেই {date} তারিখের স্বাস্থ্য পরীক্ষার {analyte} ও {other} বুঝতে চান। দুজনের জন্য আলাদা করে লিখুন।"
  answer_format: |-
    {"status": "answered" | "insufficient", "results": [{"test": …, "date": "YYYY-MM-DD", "value": …, "standing": "high" | "low" | "within" | null}], "lay": …, "professional": …}
    results-এ প্রতিটি ফলাফলের জন্য একটি ভুক্তি দিন: test (চীনা ভাষায়) ও value হুবহু লিখুন; date হলো স্বাস্থ্য পরীক্ষার তারিখ; standing হবে একই রিপোর্টে ছাপা রেফারেন্স সীমা অনুযায়ী, সীমা না থাকলে null।
    lay সাধারণ পাঠকের জন্য: পরিভাষা বুঝিয়ে দিন এবং এরপর কার সঙ্গে কথা বলবেন তা জানান। professional চিকিৎসকের দ্রুত যাচাইয়ের জন্য: প্রতিটি ফলাফলের একক, পরীক্ষার পূর্ণ তারিখ ও বিবরণের পৃষ্ঠা ([第 n 页]-এর n) রাখুন, এবং কী অনিশ্চিত তা বলুন।
    দুটিই বাংলায় লিখুন, তথ্য একই রাখুন। দুটিতেই জিজ্ঞাসিত প্রতিটি ফলাফল অঙ্কে দিন, আসন্ন মান বা রূপান্তর ছাড়া, এবং অন্য কোনো ফলাফল দেবেন না। প্রতিটি সর্বোচ্চ 3000 অক্ষরের; দৈর্ঘ্যের জন্য কোনো নম্বর নেই।
  example:
    lay: "{date} তারিখে আপনার {name} ছিল {value}।"
    professional: "{date} {name} {value} {unit} (পৃষ্ঠা {page})"
pt:
  questions:
    two_visits:
      - "Escreva duas explicações de {analyte} e {other} nos check-ups de {earlier} e de {date}: uma para a pessoa examinada e outra para um médico."
      - "A pessoa examinada e um médico querem entender {analyte} e {other} nos check-ups de {earlier} e de {date}. Escreva para cada um."
    one_visit:
      - "Escreva duas explicações de {analyte} e {other} no check-up de {date}: uma para a pessoa examinada e outra para um médico."
      - "A pessoa examinada e um médico querem entender {analyte} e {other} no check-up de {date}. Escreva para cada um."
  answer_format: |-
    {"status": "answered" | "insufficient", "results": [{"test": …, "date": "YYYY-MM-DD", "value": …, "standing": "high" | "low" | "within" | null}], "lay": …, "professional": …}
    Em results, dê uma entrada por resultado: copie test (em chinês) e value; date é a data do check-up; standing refere-se ao intervalo impresso no mesmo relatório, ou é null se não houver.
    lay é para um leitor leigo: explique os termos e diga com quem falar em seguida. professional é para a conferência rápida de um médico: mantenha a unidade de cada resultado, a data completa do check-up e a página do detalhe (o n de [第 n 页]), e aponte o que é incerto.
    Escreva ambos em português, com os mesmos fatos. Os dois devem dar em algarismos cada resultado pedido, sem arredondar nem converter, e nenhum outro resultado. Cada um pode ter até 3000 caracteres; a extensão não vale pontos.
  example:
    lay: "Em {date}, o seu {name} foi de {value}."
    professional: "{date} {name} {value} {unit} (página {page})"
