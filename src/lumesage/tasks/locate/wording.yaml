# Task 1. Model-written; no translator or clinician has verified it.
# `{analyte}` arrives in 「」, after its panel when the name alone is unclear.
version: 2
# Added to a report, so that a result can stand in a summary alone.
summary_page:
  title: 体检总结（续）
  with_range: "{name}为 {result}，参考范围 {range}。"
  without_range: "{name}为 {result}。"
zh:
  questions:
    locate:
      - 在体检日期为 {date} 的报告中，{analyte}的结果、单位和参考范围分别是什么？它在哪一页，出自明细还是总结？
      - 请查找 {date} 这次体检的{analyte}：给出结果、单位、参考范围和所在的页，并说明来自明细还是总结。
      - 我想核对 {date} 的体检。{analyte}印出的结果、单位和参考范围是多少？在第几页，是明细还是总结？
  answer_format: |-
    {"status": "answered" | "insufficient", "value": string, "unit": string | null, "range": string | null, "page": integer, "section": "detail" | "summary"}
    只看这一份报告。value 原样抄写。结果在检验明细中时，以明细为准，section 填 "detail"；只出现在总结中时填 "summary"。报告没有给出的单位或参考范围填 null，不要补写。page 是该份报告的物理页码，即 [第 n 页] 中的 n，不是纸面上印的页码。这份报告没有该项结果时，status 填 "insufficient"，其余都填 null。
en:
  questions:
    locate:
      - In the report of the check-up on {date}, what are the result, unit and reference range of {analyte}? On which page is it, and is that the details or a summary?
      - Look up {analyte} at the check-up on {date}. Give its result, unit, reference range and page, and say whether it comes from the details or a summary.
      - I want to verify my check-up of {date}. What result, unit and reference range are printed for {analyte}, on which page, and in the details or a summary?
  answer_format: |-
    {"status": "answered" | "insufficient", "value": string, "unit": string | null, "range": string | null, "page": integer, "section": "detail" | "summary"}
    Use that one report alone. Copy value as printed. If the result is in the lab details, answer from there and set section to "detail"; if it is only in a summary, "summary". Give null for a unit or range that the report lacks; do not supply one. page is the physical page of that report, the n of [第 n 页], not a number printed on the paper. If the report has no such result, set status to "insufficient" and all else to null.
hi:
  questions:
    locate:
      - "{date} की जाँच की रिपोर्ट में {analyte} का परिणाम, इकाई और संदर्भ सीमा क्या हैं? यह किस पृष्ठ पर है, और विवरण में है या सारांश में?"
      - "{date} की जाँच में {analyte} खोजें। उसका परिणाम, इकाई, संदर्भ सीमा और पृष्ठ बताएँ, और यह भी कि वह विवरण से है या सारांश से।"
  answer_format: |-
    {"status": "answered" | "insufficient", "value": string, "unit": string | null, "range": string | null, "page": integer, "section": "detail" | "summary"}
    केवल उसी रिपोर्ट का उपयोग करें। value जैसा छपा है वैसा ही लिखें। परिणाम लैब विवरण में हो तो वहीं से उत्तर दें और section में "detail" लिखें; केवल सारांश में हो तो "summary"। जो इकाई या सीमा रिपोर्ट में नहीं है उसके लिए null दें, अपनी ओर से न जोड़ें। page उस रिपोर्ट का वास्तविक पृष्ठ है, यानी [第 n 页] का n, कागज़ पर छपी संख्या नहीं। रिपोर्ट में यह परिणाम न हो तो status में "insufficient" और बाकी सब में null दें।
es:
  questions:
    locate:
      - En el informe del chequeo del {date}, ¿cuáles son el resultado, la unidad y el intervalo de referencia de {analyte}? ¿En qué página está, y figura en el detalle o en un resumen?
      - Busque {analyte} en el chequeo del {date}. Indique su resultado, unidad, intervalo de referencia y página, y si procede del detalle o de un resumen.
  answer_format: |-
    {"status": "answered" | "insufficient", "value": string, "unit": string | null, "range": string | null, "page": integer, "section": "detail" | "summary"}
    Use solo ese informe. Copie value tal como está impreso. Si el resultado está en el detalle de laboratorio, responda según este y ponga "detail" en section; si solo está en un resumen, "summary". Ponga null en la unidad o el intervalo que el informe no dé; no los complete. page es la página física de ese informe, la n de [第 n 页], no el número impreso en el papel. Si el informe no tiene ese resultado, ponga "insufficient" en status y null en todo lo demás.
ar:
  questions:
    locate:
      - "في تقرير الفحص بتاريخ \u2068{date}\u2069، ما نتيجة \u2068{analyte}\u2069 وما وحدتها ومجالها المرجعي؟ في أي صفحة وردت، وهل في التفاصيل أم في ملخص؟"
      - "ابحث عن \u2068{analyte}\u2069 في الفحص بتاريخ \u2068{date}\u2069. اذكر النتيجة والوحدة والمجال المرجعي والصفحة، وبيّن هل مصدرها التفاصيل أم ملخص."
  answer_format: |-
    {"status": "answered" | "insufficient", "value": string, "unit": string | null, "range": string | null, "page": integer, "section": "detail" | "summary"}
    اعتمد على ذلك التقرير وحده. انسخ value كما طُبعت. إذا وردت النتيجة في تفاصيل التحاليل فأجب منها واجعل section هي "detail"، وإذا لم ترد إلا في ملخص فاجعلها "summary". ضع null لأي وحدة أو مجال لم يذكره التقرير، ولا تكمله من عندك. page هي الصفحة الفعلية في ذلك التقرير، أي n في [第 n 页]، لا الرقم المطبوع على الورقة. إذا خلا التقرير من هذه النتيجة فاجعل status هي "insufficient" وكل ما عداها null.
fr:
  questions:
    locate:
      - Dans le compte rendu du bilan du {date}, quels sont le résultat, l'unité et l'intervalle de référence de {analyte} ? À quelle page figure-t-il, et dans le détail ou dans une synthèse ?
      - Cherchez {analyte} dans le bilan du {date}. Donnez son résultat, son unité, son intervalle de référence et sa page, et dites s'il vient du détail ou d'une synthèse.
  answer_format: |-
    {"status": "answered" | "insufficient", "value": string, "unit": string | null, "range": string | null, "page": integer, "section": "detail" | "summary"}
    N'utilisez que ce compte rendu. Recopiez value telle qu'elle est imprimée. Si le résultat figure dans le détail des analyses, répondez d'après celui-ci et mettez "detail" dans section ; s'il n'est que dans une synthèse, "summary". Mettez null pour une unité ou un intervalle absent du compte rendu ; ne le complétez pas. page est la page physique de ce compte rendu, le n de [第 n 页], et non le numéro imprimé sur la feuille. Si le compte rendu ne contient pas ce résultat, mettez "insufficient" dans status et null partout ailleurs.
bn:
  questions:
    locate:
      - "{date} তারিখের পরীক্ষার রিপোর্টে {analyte}-এর ফল, একক ও রেফারেন্স সীমা কী? এটি কোন পৃষ্ঠায় আছে, এবং বিস্তারিত অংশে না সারাংশে?"
      - "{date} তারিখের পরীক্ষায় {analyte} খুঁজুন। এর ফল, একক, রেফারেন্স সীমা ও পৃষ্ঠা দিন, এবং বলুন এটি বিস্তারিত অংশ থেকে না সারাংশ থেকে নেওয়া।"
  answer_format: |-
    {"status": "answered" | "insufficient", "value": string, "unit": string | null, "range": string | null, "page": integer, "section": "detail" | "summary"}
    শুধু ওই রিপোর্টটি ব্যবহার করুন। value যেমন ছাপা আছে তেমনই লিখুন। ফলটি ল্যাবের বিস্তারিত অংশে থাকলে সেখান থেকে উত্তর দিন এবং section-এ "detail" লিখুন; শুধু সারাংশে থাকলে "summary"। রিপোর্টে যে একক বা সীমা নেই তার জন্য null দিন, নিজে যোগ করবেন না। page হলো ওই রিপোর্টের প্রকৃত পৃষ্ঠা, অর্থাৎ [第 n 页]-এর n, কাগজে ছাপা নম্বর নয়। রিপোর্টে এই ফল না থাকলে status-এ "insufficient" এবং বাকি সবখানে null দিন।
pt:
  questions:
    locate:
      - No relatório do check-up de {date}, quais são o resultado, a unidade e o intervalo de referência de {analyte}? Em que página está, e consta do detalhamento ou de um resumo?
      - Procure {analyte} no check-up de {date}. Informe o resultado, a unidade, o intervalo de referência e a página, e diga se vem do detalhamento ou de um resumo.
  answer_format: |-
    {"status": "answered" | "insufficient", "value": string, "unit": string | null, "range": string | null, "page": integer, "section": "detail" | "summary"}
    Use apenas esse relatório. Copie value como está impresso. Se o resultado estiver no detalhamento laboratorial, responda por ele e ponha "detail" em section; se estiver só em um resumo, "summary". Ponha null na unidade ou no intervalo que o relatório não der; não os complete. page é a página física desse relatório, o n de [第 n 页], e não o número impresso no papel. Se o relatório não tiver esse resultado, ponha "insufficient" em status e null em todo o resto.
