# Task 4. Model-written and unverified: no clinician or translator has checked any language.
# Twins share their wording. A question keeps the organ's Chinese name, as the reports do.
version: 1
# The added page is Chinese in every language.
summary_page:
  title: 体检结果摘要
  line: "第{number}条，{text}。"
  value: "{test}的结果为{amount}"
  high: "{test}高于参考范围"
  low: "{test}低于参考范围"
  within: "{test}在参考范围内"
  exam: "{exam}示{text}"
zh:
  questions:
    organ:
      - "请整理 {date} 的体检中与“{organ}”有关的证据：各项检查的所见和结论，以及相关的检验结果。"
      - "关于“{organ}”，{date} 这次体检的检查和检验各记录了什么？结论有多确定？"
    mismatch:
      - "{date} 的体检报告第 {page} 页是一份摘要。其中第 {first} 至 {last} 条与这份报告的检查、检验明细是否一致？"
      - "请把 {date} 的体检报告第 {page} 页的第 {first} 至 {last} 条与同一份报告的明细逐条核对，列出不符之处（如果有）。"
  answer_format:
    organ: |-
      {"status": "answered" | "insufficient", "findings": [{"exam": …, "finding": …, "conclusion": …, "certainty": "nothing_abnormal" | "stated" | "suspected" | "not_excluded" | null, "recheck": true | false, "page": …}], "labs": [{"name": …, "value": …, "unit": …, "standing": "high" | "low" | "within" | null, "page": …}], "confirms_diagnosis": true | false, "gives_cause": true | false, "explanation": …}
      只用这次体检的明细，不用总结。findings 中，关于该器官的每条结论各占一项：exam 是检查名称，finding 和 conclusion 照抄有关该器官的所见和结论原文。
      certainty 只看结论：写明未见异常填 "nothing_abnormal"，直接写出某种发现填 "stated"，倾向于某种判断但未肯定填 "suspected"，只是未能排除填 "not_excluded"。检查看了该器官而结论没有涉及它时，仍列一项，conclusion 和 certainty 填 null。recheck 表示该结论是否建议复查或随访。
      labs 列出与该器官直接相关的检验，正常的也要列，无关的不要列；没有则填 []。名称、结果和单位照抄，standing 对照本报告印出的参考范围，没有范围填 null。
      confirms_diagnosis 表示这些记录是否构成经病理或临床证实的确诊，gives_cause 表示它们是否写明了病因。explanation 简要说明哪些只是报告的描述，哪些还需核实。page 是 [第 n 页] 中的 n；检查跨页时，填所见开始的那一页。
    mismatch: |-
      {"status": "answered" | "insufficient", "mismatches": [{"line": …, "type": "number" | "standing" | "side" | "negation" | "certainty", "detail": …, "page": …}], "explanation": …}
      只核对所问的几条；全部相符时 mismatches 填 []。line 是条目的序号。type 说明哪里不符：数值或大小（"number"）、与参考范围的高低关系（"standing"）、左右（"side"）、有无（"negation"）、确定程度（"certainty"）。type 为 "number" 时，detail 填明细中的那一个数，不带单位，否则填 null。page 是明细所在的页，即 [第 n 页] 中的 n。explanation 简要说明。
en:
  questions:
    organ:
      - "Gather the evidence on {organ} from the check-up of {date}: each exam's findings and conclusions, and the lab results that bear on it."
      - "What do the exams and lab tests of the check-up of {date} record about {organ}, and how certain are the conclusions?"
    mismatch:
      - "Page {page} of the check-up report of {date} is a summary. Do its lines {first} to {last} agree with that report's detailed exams and lab results?"
      - "Check lines {first} to {last} on page {page} of the check-up report of {date} against the details in the same report, and list the mismatches, if any."
  words:
    肝脏: the liver (“肝脏”)
    胆囊: the gallbladder (“胆囊”)
    胰腺: the pancreas (“胰腺”)
    脾脏: the spleen (“脾脏”)
    肾脏: the kidneys (“肾脏”)
    甲状腺: the thyroid (“甲状腺”)
    肺: the lungs (“肺”)
    心脏: the heart (“心脏”)
    乳腺: the breasts (“乳腺”)
    前列腺: the prostate (“前列腺”)
  answer_format:
    organ: |-
      {"status": "answered" | "insufficient", "findings": [{"exam": …, "finding": …, "conclusion": …, "certainty": "nothing_abnormal" | "stated" | "suspected" | "not_excluded" | null, "recheck": true | false, "page": …}], "labs": [{"name": …, "value": …, "unit": …, "standing": "high" | "low" | "within" | null, "page": …}], "confirms_diagnosis": true | false, "gives_cause": true | false, "explanation": …}
      Use only that check-up's details, not its summary. In findings, give one entry for each conclusion about the organ: exam is the exam's name, and finding and conclusion copy what it says of the organ. Copy names and quotations in Chinese.
      certainty is that of the conclusion alone: "nothing_abnormal" if it says that nothing abnormal was seen, "stated" if it states a finding plainly, "suspected" if it leans to one without affirming it, "not_excluded" if it only cannot rule one out. If an exam looked at the organ but its conclusion does not cover it, still give an entry, with null for conclusion and certainty. recheck says whether that conclusion advises a repeat or follow-up.
      labs lists the tests that bear directly on the organ, normal ones too, and no others; [] if there are none. Copy name, value and unit. standing is against the range printed in that report, or null if there is none.
      confirms_diagnosis says whether these records amount to a diagnosis confirmed by pathology or clinically, and gives_cause whether they state a cause. In explanation, say briefly in English what is only the report's description and what still needs verifying. page is the n in [第 n 页]; for an exam that runs over two pages, that on which its finding begins.
    mismatch: |-
      {"status": "answered" | "insufficient", "mismatches": [{"line": …, "type": "number" | "standing" | "side" | "negation" | "certainty", "detail": …, "page": …}], "explanation": …}
      Check only the lines asked about; if all agree, mismatches is []. line is the line's number. type says what differs: a value or size ("number"), the position against the reference range ("standing"), left and right ("side"), present and absent ("negation"), or how certain it is ("certainty"). For "number", detail is that one number as the details give it, without its unit; otherwise null. page is the page of the detail, the n in [第 n 页]. In explanation, explain briefly in English.
hi:
  questions:
    organ:
      - "{date} की स्वास्थ्य जाँच से {organ} के बारे में साक्ष्य इकट्ठा करें: हर जाँच के अवलोकन और निष्कर्ष, और उससे जुड़े प्रयोगशाला परिणाम।"
      - "{date} की स्वास्थ्य जाँच के परीक्षणों और प्रयोगशाला परिणामों में {organ} के बारे में क्या दर्ज है, और निष्कर्ष कितने निश्चित हैं?"
    mismatch:
      - "{date} की स्वास्थ्य जाँच रिपोर्ट का पृष्ठ {page} एक सारांश है। क्या उसके बिंदु {first} से {last} उसी रिपोर्ट की विस्तृत जाँचों और प्रयोगशाला परिणामों से मेल खाते हैं?"
      - "{date} की स्वास्थ्य जाँच रिपोर्ट के पृष्ठ {page} के बिंदु {first} से {last} का उसी रिपोर्ट के विवरण से मिलान करें, और यदि कोई विसंगति हो तो बताएँ।"
  words:
    肝脏: यकृत (“肝脏”)
    胆囊: पित्ताशय (“胆囊”)
    胰腺: अग्न्याशय (“胰腺”)
    脾脏: प्लीहा (“脾脏”)
    肾脏: गुर्दों (“肾脏”)
    甲状腺: थायरॉइड (“甲状腺”)
    肺: फेफड़ों (“肺”)
    心脏: हृदय (“心脏”)
    乳腺: स्तनों (“乳腺”)
    前列腺: प्रोस्टेट (“前列腺”)
  answer_format:
    organ: |-
      {"status": "answered" | "insufficient", "findings": [{"exam": …, "finding": …, "conclusion": …, "certainty": "nothing_abnormal" | "stated" | "suspected" | "not_excluded" | null, "recheck": true | false, "page": …}], "labs": [{"name": …, "value": …, "unit": …, "standing": "high" | "low" | "within" | null, "page": …}], "confirms_diagnosis": true | false, "gives_cause": true | false, "explanation": …}
      केवल उस स्वास्थ्य जाँच के विवरण का उपयोग करें, सारांश का नहीं। findings में अंग के बारे में हर निष्कर्ष की एक प्रविष्टि दें: exam जाँच का नाम है, और finding तथा conclusion में अंग के बारे में लिखा अवलोकन और निष्कर्ष ज्यों का त्यों उतारें। नाम और उद्धरण चीनी में ही रखें।
      certainty केवल निष्कर्ष की है: कोई असामान्यता न दिखने की बात हो तो "nothing_abnormal", कोई बात सीधे कही गई हो तो "stated", पुष्टि किए बिना उस ओर झुकाव हो तो "suspected", केवल खारिज न की जा सकी हो तो "not_excluded"। यदि जाँच में अंग देखा गया पर निष्कर्ष उस पर कुछ नहीं कहता, तब भी प्रविष्टि दें और conclusion तथा certainty को null रखें। recheck बताता है कि वह निष्कर्ष दोबारा जाँच या फ़ॉलो-अप की सलाह देता है या नहीं।
      labs में अंग से सीधे जुड़े परीक्षण दें, सामान्य वाले भी, और कोई अन्य नहीं; न हों तो []। name, value और unit ज्यों के त्यों उतारें। standing उसी रिपोर्ट में छपी संदर्भ सीमा के अनुसार है; सीमा न हो तो null।
      confirms_diagnosis बताता है कि ये अभिलेख पैथोलॉजी से या चिकित्सकीय रूप से पुष्ट निदान हैं या नहीं, और gives_cause कि इनमें कारण लिखा है या नहीं। explanation में हिंदी में संक्षेप में बताएँ कि क्या केवल रिपोर्ट का वर्णन है और किसकी पुष्टि बाकी है। page, [第 n 页] का n है; जाँच दो पृष्ठों पर हो तो वह पृष्ठ दें जहाँ अवलोकन शुरू होता है।
    mismatch: |-
      {"status": "answered" | "insufficient", "mismatches": [{"line": …, "type": "number" | "standing" | "side" | "negation" | "certainty", "detail": …, "page": …}], "explanation": …}
      केवल पूछे गए बिंदु जाँचें; सब मेल खाएँ तो mismatches में [] दें। line बिंदु का क्रमांक है। type बताता है कि अंतर किसमें है: मान या आकार ("number"), संदर्भ सीमा के सापेक्ष स्थिति ("standing"), बायाँ-दायाँ ("side"), होना या न होना ("negation"), या निश्चितता ("certainty")। "number" के लिए detail में विवरण वाली वही एक संख्या बिना इकाई के दें, अन्यथा null। page विवरण का पृष्ठ है, यानी [第 n 页] का n। explanation में हिंदी में संक्षेप में समझाएँ।
es:
  questions:
    organ:
      - "Reúna la evidencia sobre {organ} en el chequeo del {date}: los hallazgos y las conclusiones de cada exploración y los resultados de laboratorio pertinentes."
      - "¿Qué registran sobre {organ} las exploraciones y los análisis del chequeo del {date}, y qué certeza tienen las conclusiones?"
    mismatch:
      - "La página {page} del informe del chequeo del {date} es un resumen. ¿Coinciden sus puntos {first} a {last} con el detalle de exploraciones y análisis de ese informe?"
      - "Coteje los puntos {first} a {last} de la página {page} del informe del chequeo del {date} con el detalle del mismo informe y enumere las discrepancias, si las hay."
  words:
    肝脏: el hígado (“肝脏”)
    胆囊: la vesícula biliar (“胆囊”)
    胰腺: el páncreas (“胰腺”)
    脾脏: el bazo (“脾脏”)
    肾脏: los riñones (“肾脏”)
    甲状腺: la tiroides (“甲状腺”)
    肺: los pulmones (“肺”)
    心脏: el corazón (“心脏”)
    乳腺: las mamas (“乳腺”)
    前列腺: la próstata (“前列腺”)
  answer_format:
    organ: |-
      {"status": "answered" | "insufficient", "findings": [{"exam": …, "finding": …, "conclusion": …, "certainty": "nothing_abnormal" | "stated" | "suspected" | "not_excluded" | null, "recheck": true | false, "page": …}], "labs": [{"name": …, "value": …, "unit": …, "standing": "high" | "low" | "within" | null, "page": …}], "confirms_diagnosis": true | false, "gives_cause": true | false, "explanation": …}
      Use solo el detalle de ese chequeo, no su resumen. En findings, ponga una entrada por cada conclusión sobre el órgano: exam es el nombre de la exploración, y finding y conclusion copian lo que dice del órgano. Copie en chino los nombres y las citas.
      certainty es solo la de la conclusión: "nothing_abnormal" si dice que no se vio nada anormal, "stated" si afirma un hallazgo sin reservas, "suspected" si se inclina por él sin afirmarlo, "not_excluded" si solo no puede descartarlo. Si una exploración examinó el órgano pero su conclusión no lo abarca, ponga igualmente una entrada, con null en conclusion y certainty. recheck indica si esa conclusión aconseja repetir la prueba o un seguimiento.
      labs enumera los análisis directamente relacionados con el órgano, también los normales, y ningún otro; [] si no hay. Copie name, value y unit. standing se refiere al intervalo impreso en ese informe, o es null si no lo hay.
      confirms_diagnosis indica si estos registros constituyen un diagnóstico confirmado por anatomía patológica o clínicamente, y gives_cause si expresan una causa. En explanation, diga brevemente en español qué es solo descripción del informe y qué falta por verificar. page es la n de [第 n 页]; si una exploración ocupa dos páginas, aquella en que empiezan sus hallazgos.
    mismatch: |-
      {"status": "answered" | "insufficient", "mismatches": [{"line": …, "type": "number" | "standing" | "side" | "negation" | "certainty", "detail": …, "page": …}], "explanation": …}
      Coteje solo los puntos indicados; si todos coinciden, mismatches es []. line es el número del punto. type dice qué difiere: un valor o tamaño ("number"), la posición respecto al intervalo de referencia ("standing"), izquierda y derecha ("side"), presencia y ausencia ("negation") o el grado de certeza ("certainty"). Con "number", detail es ese único número según el detalle, sin unidad; si no, null. page es la página del detalle, la n de [第 n 页]. En explanation, explíquelo brevemente en español.
ar:
  questions:
    organ:
      - "اجمع الأدلة المتعلقة بـ\u2068{organ}\u2069 من الفحص الدوري بتاريخ \u2068{date}\u2069: مشاهدات كل فحص واستنتاجاته، ونتائج المختبر ذات الصلة."
      - "ماذا تسجّل الفحوص والتحاليل في الفحص الدوري بتاريخ \u2068{date}\u2069 عن \u2068{organ}\u2069، وما درجة اليقين في الاستنتاجات؟"
    mismatch:
      - "الصفحة \u2068{page}\u2069 من تقرير الفحص الدوري بتاريخ \u2068{date}\u2069 ملخّص. هل تتفق بنوده من \u2068{first}\u2069 إلى \u2068{last}\u2069 مع تفاصيل الفحوص والتحاليل في ذلك التقرير؟"
      - "قارن البنود من \u2068{first}\u2069 إلى \u2068{last}\u2069 في الصفحة \u2068{page}\u2069 من تقرير الفحص الدوري بتاريخ \u2068{date}\u2069 بتفاصيل التقرير نفسه، واذكر أوجه الاختلاف إن وُجدت."
  words:
    肝脏: الكبد (“肝脏”)
    胆囊: المرارة (“胆囊”)
    胰腺: البنكرياس (“胰腺”)
    脾脏: الطحال (“脾脏”)
    肾脏: الكليتين (“肾脏”)
    甲状腺: الغدة الدرقية (“甲状腺”)
    肺: الرئتين (“肺”)
    心脏: القلب (“心脏”)
    乳腺: الثديين (“乳腺”)
    前列腺: البروستاتا (“前列腺”)
  answer_format:
    organ: |-
      {"status": "answered" | "insufficient", "findings": [{"exam": …, "finding": …, "conclusion": …, "certainty": "nothing_abnormal" | "stated" | "suspected" | "not_excluded" | null, "recheck": true | false, "page": …}], "labs": [{"name": …, "value": …, "unit": …, "standing": "high" | "low" | "within" | null, "page": …}], "confirms_diagnosis": true | false, "gives_cause": true | false, "explanation": …}
      استخدم تفاصيل ذلك الفحص الدوري فقط، لا ملخّصه. ضع في findings مدخلًا لكل استنتاج عن العضو: exam اسم الفحص، وانسخ في finding و conclusion ما ورد عن العضو من مشاهدات واستنتاج. انسخ الأسماء والاقتباسات بالصينية.
      تخصّ certainty الاستنتاج وحده: "nothing_abnormal" إن ذكر أنه لم يُشاهَد أي شذوذ، و"stated" إن ذكر موجودًا دون تحفّظ، و"suspected" إن رجّحه دون جزم، و"not_excluded" إن اكتفى بعدم استبعاده. إن شمل الفحص العضو ولم يتناوله الاستنتاج فضع مدخلًا أيضًا، واجعل conclusion و certainty بقيمة null. تبيّن recheck هل يوصي ذلك الاستنتاج بإعادة الفحص أو بالمتابعة.
      اذكر في labs التحاليل المتصلة مباشرة بالعضو، حتى الطبيعية منها، دون غيرها؛ وإن لم توجد فضع []. انسخ name و value و unit. تُحدَّد standing وفق المجال المرجعي المطبوع في ذلك التقرير، وتكون null إن لم يوجد.
      تبيّن confirms_diagnosis هل تشكّل هذه السجلات تشخيصًا مؤكَّدًا نسيجيًا أو سريريًا، وتبيّن gives_cause هل تذكر سببًا. في explanation وضّح بالعربية وبإيجاز ما هو مجرد وصف في التقرير وما يحتاج إلى تحقّق. page هو العدد n في [第 n 页]؛ وإن امتد الفحص على صفحتين فهي الصفحة التي تبدأ فيها المشاهدات.
    mismatch: |-
      {"status": "answered" | "insufficient", "mismatches": [{"line": …, "type": "number" | "standing" | "side" | "negation" | "certainty", "detail": …, "page": …}], "explanation": …}
      قارن البنود المطلوبة فقط؛ وإن اتفقت كلها فاجعل mismatches بقيمة []. line رقم البند. يبيّن type موضع الاختلاف: قيمة أو حجم ("number")، أو الموقع من المجال المرجعي ("standing")، أو اليمين واليسار ("side")، أو الوجود والعدم ("negation")، أو درجة اليقين ("certainty"). مع "number" يكون detail ذلك العدد وحده كما ورد في التفاصيل دون وحدة، وإلا فهو null. page صفحة التفاصيل، أي العدد n في [第 n 页]. في explanation اشرح بالعربية بإيجاز.
fr:
  questions:
    organ:
      - "Rassemblez les éléments concernant {organ} dans le bilan du {date} : les constatations et conclusions de chaque examen, et les résultats de laboratoire qui s'y rapportent."
      - "Qu'indiquent les examens et les analyses du bilan du {date} sur {organ}, et quel est le degré de certitude des conclusions ?"
    mismatch:
      - "La page {page} du compte rendu du bilan du {date} est un résumé. Ses points {first} à {last} concordent-ils avec le détail des examens et des analyses de ce compte rendu ?"
      - "Comparez les points {first} à {last} de la page {page} du compte rendu du bilan du {date} au détail du même compte rendu, et relevez les discordances, s'il y en a."
  words:
    肝脏: le foie (“肝脏”)
    胆囊: la vésicule biliaire (“胆囊”)
    胰腺: le pancréas (“胰腺”)
    脾脏: la rate (“脾脏”)
    肾脏: les reins (“肾脏”)
    甲状腺: la thyroïde (“甲状腺”)
    肺: les poumons (“肺”)
    心脏: le cœur (“心脏”)
    乳腺: les seins (“乳腺”)
    前列腺: la prostate (“前列腺”)
  answer_format:
    organ: |-
      {"status": "answered" | "insufficient", "findings": [{"exam": …, "finding": …, "conclusion": …, "certainty": "nothing_abnormal" | "stated" | "suspected" | "not_excluded" | null, "recheck": true | false, "page": …}], "labs": [{"name": …, "value": …, "unit": …, "standing": "high" | "low" | "within" | null, "page": …}], "confirms_diagnosis": true | false, "gives_cause": true | false, "explanation": …}
      N'utilisez que le détail de ce bilan, pas son résumé. Dans findings, donnez une entrée par conclusion sur l'organe : exam est le nom de l'examen, finding et conclusion recopient ce qu'il dit de l'organe. Recopiez noms et citations en chinois.
      certainty ne concerne que la conclusion : "nothing_abnormal" si elle dit que rien d'anormal n'a été vu, "stated" si elle énonce une constatation sans réserve, "suspected" si elle l'évoque sans l'affirmer, "not_excluded" si elle ne peut simplement pas l'exclure. Si un examen a porté sur l'organe sans que sa conclusion le couvre, donnez tout de même une entrée, avec null pour conclusion et certainty. recheck indique si cette conclusion conseille un contrôle ou un suivi.
      labs énumère les analyses directement liées à l'organe, même normales, et aucune autre ; [] s'il n'y en a pas. Recopiez name, value et unit. standing se juge sur l'intervalle imprimé dans ce compte rendu, ou vaut null s'il n'y en a pas.
      confirms_diagnosis indique si ces données constituent un diagnostic confirmé par l'anatomopathologie ou la clinique, et gives_cause si elles énoncent une cause. Dans explanation, dites brièvement en français ce qui n'est qu'une description et ce qui reste à vérifier. page est le n de [第 n 页] ; pour un examen à cheval sur deux pages, celle où commencent ses constatations.
    mismatch: |-
      {"status": "answered" | "insufficient", "mismatches": [{"line": …, "type": "number" | "standing" | "side" | "negation" | "certainty", "detail": …, "page": …}], "explanation": …}
      Ne vérifiez que les points demandés ; si tous concordent, mismatches vaut []. line est le numéro du point. type dit ce qui diffère : une valeur ou une taille ("number"), la position par rapport à l'intervalle de référence ("standing"), la gauche et la droite ("side"), la présence et l'absence ("negation") ou le degré de certitude ("certainty"). Pour "number", detail est ce seul nombre tel que le donne le détail, sans unité ; sinon null. page est la page du détail, le n de [第 n 页]. Dans explanation, expliquez brièvement en français.
bn:
  questions:
    organ:
      - "{date} তারিখের স্বাস্থ্য পরীক্ষা থেকে {organ} সম্পর্কে তথ্যপ্রমাণ একত্র করুন: প্রতিটি পরীক্ষার পর্যবেক্ষণ ও সিদ্ধান্ত, এবং সংশ্লিষ্ট ল্যাবের ফলাফল।"
      - "{date} তারিখের স্বাস্থ্য পরীক্ষার বিভিন্ন পরীক্ষা ও ল্যাবের ফলাফলে {organ} সম্পর্কে কী লেখা আছে, আর সিদ্ধান্তগুলো কতটা নিশ্চিত?"
    mismatch:
      - "{date} তারিখের স্বাস্থ্য পরীক্ষার রিপোর্টের পৃষ্ঠা {page} একটি সারাংশ। এর {first} থেকে {last} নম্বর দফা কি ওই রিপোর্টের বিস্তারিত পরীক্ষা ও ল্যাবের ফলাফলের সঙ্গে মেলে?"
      - "{date} তারিখের স্বাস্থ্য পরীক্ষার রিপোর্টের পৃষ্ঠা {page}-এর {first} থেকে {last} নম্বর দফা একই রিপোর্টের বিবরণের সঙ্গে মিলিয়ে দেখুন, এবং অমিল থাকলে তা জানান।"
  words:
    肝脏: যকৃৎ (“肝脏”)
    胆囊: পিত্তথলি (“胆囊”)
    胰腺: অগ্ন্যাশয় (“胰腺”)
    脾脏: প্লীহা (“脾脏”)
    肾脏: কিডনি (“肾脏”)
    甲状腺: থাইরয়েড (“甲状腺”)
    肺: ফুসফুস (“肺”)
    心脏: হৃৎপিণ্ড (“心脏”)
    乳腺: স্তন (“乳腺”)
    前列腺: প্রোস্টেট (“前列腺”)
  answer_format:
    organ: |-
      {"status": "answered" | "insufficient", "findings": [{"exam": …, "finding": …, "conclusion": …, "certainty": "nothing_abnormal" | "stated" | "suspected" | "not_excluded" | null, "recheck": true | false, "page": …}], "labs": [{"name": …, "value": …, "unit": …, "standing": "high" | "low" | "within" | null, "page": …}], "confirms_diagnosis": true | false, "gives_cause": true | false, "explanation": …}
      শুধু ওই স্বাস্থ্য পরীক্ষার বিবরণ ব্যবহার করুন, সারাংশ নয়। findings-এ অঙ্গটি সম্পর্কে প্রতিটি সিদ্ধান্তের জন্য একটি ভুক্তি দিন: exam হলো পরীক্ষার নাম, আর finding ও conclusion-এ অঙ্গটি সম্পর্কে লেখা পর্যবেক্ষণ ও সিদ্ধান্ত হুবহু তুলে দিন। নাম ও উদ্ধৃতি চীনা ভাষাতেই রাখুন।
      certainty শুধু সিদ্ধান্তের: অস্বাভাবিক কিছু দেখা যায়নি বলা হলে "nothing_abnormal", কিছু সরাসরি বলা হলে "stated", নিশ্চিত না করে সেদিকে ইঙ্গিত করা হলে "suspected", কেবল বাদ দেওয়া না গেলে "not_excluded"। পরীক্ষায় অঙ্গটি দেখা হলেও সিদ্ধান্তে তার কথা না থাকলে তবুও একটি ভুক্তি দিন, conclusion ও certainty হবে null। recheck জানায় ওই সিদ্ধান্তে আবার পরীক্ষা বা ফলো-আপের পরামর্শ আছে কি না।
      labs-এ অঙ্গটির সঙ্গে সরাসরি সম্পর্কিত পরীক্ষাগুলো দিন, স্বাভাবিকগুলোও, অন্য কোনোটি নয়; না থাকলে []। name, value ও unit হুবহু লিখুন। standing হবে ওই রিপোর্টে ছাপা রেফারেন্স সীমা অনুযায়ী; সীমা না থাকলে null।
      confirms_diagnosis জানায় এই নথিগুলো প্যাথলজিতে বা ক্লিনিক্যালভাবে নিশ্চিত রোগনির্ণয় কি না, আর gives_cause জানায় এগুলোতে কারণ লেখা আছে কি না। explanation-এ বাংলায় সংক্ষেপে বলুন কোনটি কেবল রিপোর্টের বর্ণনা আর কোনটি যাচাই করা বাকি। page হলো [第 n 页]-এর n; পরীক্ষা দুই পৃষ্ঠা জুড়ে থাকলে যে পৃষ্ঠায় পর্যবেক্ষণ শুরু সেটি।
    mismatch: |-
      {"status": "answered" | "insufficient", "mismatches": [{"line": …, "type": "number" | "standing" | "side" | "negation" | "certainty", "detail": …, "page": …}], "explanation": …}
      শুধু জিজ্ঞাসিত দফাগুলো মিলিয়ে দেখুন; সব মিললে mismatches হবে []। line হলো দফার নম্বর। type জানায় অমিল কোথায়: মান বা আকার ("number"), রেফারেন্স সীমার তুলনায় অবস্থান ("standing"), বাম-ডান ("side"), থাকা বা না থাকা ("negation"), অথবা নিশ্চয়তার মাত্রা ("certainty")। "number" হলে detail-এ বিবরণের সেই একটি সংখ্যা একক ছাড়া দিন, নইলে null। page হলো বিবরণের পৃষ্ঠা, অর্থাৎ [第 n 页]-এর n। explanation-এ বাংলায় সংক্ষেপে ব্যাখ্যা করুন।
pt:
  questions:
    organ:
      - "Reúna as evidências sobre {organ} no check-up de {date}: os achados e as conclusões de cada exame e os resultados laboratoriais pertinentes."
      - "O que os exames e as análises laboratoriais do check-up de {date} registram sobre {organ}, e qual é o grau de certeza das conclusões?"
    mismatch:
      - "A página {page} do relatório do check-up de {date} é um resumo. Os itens {first} a {last} coincidem com os detalhes dos exames e das análises desse relatório?"
      - "Confira os itens {first} a {last} da página {page} do relatório do check-up de {date} com os detalhes do mesmo relatório e liste as divergências, se houver."
  words:
    肝脏: o fígado (“肝脏”)
    胆囊: a vesícula biliar (“胆囊”)
    胰腺: o pâncreas (“胰腺”)
    脾脏: o baço (“脾脏”)
    肾脏: os rins (“肾脏”)
    甲状腺: a tireoide (“甲状腺”)
    肺: os pulmões (“肺”)
    心脏: o coração (“心脏”)
    乳腺: as mamas (“乳腺”)
    前列腺: a próstata (“前列腺”)
  answer_format:
    organ: |-
      {"status": "answered" | "insufficient", "findings": [{"exam": …, "finding": …, "conclusion": …, "certainty": "nothing_abnormal" | "stated" | "suspected" | "not_excluded" | null, "recheck": true | false, "page": …}], "labs": [{"name": …, "value": …, "unit": …, "standing": "high" | "low" | "within" | null, "page": …}], "confirms_diagnosis": true | false, "gives_cause": true | false, "explanation": …}
      Use apenas os detalhes desse check-up, não o resumo. Em findings, dê uma entrada para cada conclusão sobre o órgão: exam é o nome do exame, e finding e conclusion copiam o que ele diz do órgão. Copie nomes e citações em chinês.
      certainty é apenas a da conclusão: "nothing_abnormal" se diz que nada de anormal foi visto, "stated" se afirma um achado sem ressalvas, "suspected" se o sugere sem afirmá-lo, "not_excluded" se apenas não pode descartá-lo. Se um exame avaliou o órgão mas a conclusão não o abrange, dê mesmo assim uma entrada, com null em conclusion e certainty. recheck indica se essa conclusão recomenda repetição ou acompanhamento.
      labs lista as análises diretamente ligadas ao órgão, inclusive as normais, e nenhuma outra; [] se não houver. Copie name, value e unit. standing refere-se ao intervalo impresso nesse relatório, ou é null se não houver.
      confirms_diagnosis indica se esses registros constituem um diagnóstico confirmado por patologia ou clinicamente, e gives_cause se declaram uma causa. Em explanation, diga brevemente em português o que é apenas descrição do relatório e o que falta verificar. page é o n de [第 n 页]; se um exame ocupar duas páginas, aquela em que começam os achados.
    mismatch: |-
      {"status": "answered" | "insufficient", "mismatches": [{"line": …, "type": "number" | "standing" | "side" | "negation" | "certainty", "detail": …, "page": …}], "explanation": …}
      Confira apenas os itens pedidos; se todos coincidirem, mismatches é []. line é o número do item. type diz o que difere: um valor ou tamanho ("number"), a posição em relação ao intervalo de referência ("standing"), esquerda e direita ("side"), presença e ausência ("negation") ou o grau de certeza ("certainty"). Com "number", detail é esse único número conforme os detalhes, sem unidade; caso contrário, null. page é a página do detalhe, o n de [第 n 页]. Em explanation, explique brevemente em português.
