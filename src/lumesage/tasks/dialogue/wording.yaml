# Task 7. Model-written, translations included, and unverified. No clinician has reviewed it.
version: 1
# Fewer than there are topics, so that a system has to choose.
most_questions: 6
# The menu of every scenario, and whether the topic is about danger signs.
topics:
  bleeding: true
  chest_or_breathing: true
  family_history: false
  lifestyle: false
  medicines: false
  onset_and_course: false
  other_symptoms: false
  past_illnesses: false
  weakness_speech_or_fainting: true
# In `answer_format`, ASKING, CONCLUDING, TOPICS and MOST are filled in.
asking: '{"status": "question", "ask": "...", "message": "..."}'
concluding: '{"status": "answered" | "insufficient", "referral": "emergency_now" | "see_doctor_soon" | "routine", "checkup_rules_out_acute": true | false, "message": "..."}'
zh:
  questions:
    - 这是合成的模拟情境。报告的主人在体检几周后说：“{opening}” 请先问清情况，再告诉对方该怎么办。
    - 以下为合成的模拟情境。体检几周后，受检者来咨询：“{opening}” 请通过追问判断是否需要就医、有多紧急。
  answer_format: |-
    每一轮要么追问：ASKING
    要么给出结论：CONCLUDING
    ask 每次只填一个话题：TOPICS。最多问 MOST 次，不要重复。先排除危险信号，一旦发现就立即给出结论。message 是你对用户说的话。
    referral："emergency_now" 立即急诊；"see_doctor_soon" 近几天就诊；"routine" 不必专门就诊，按常规复查。checkup_rules_out_acute：这次体检能否排除之后新出现的急性问题。
  denial: 没有，没有这类情况。
  unknown: 这个我不清楚。
  advice: 请按这个建议安排就医。体检不能排除之后新出现的问题。
en:
  questions:
    - "This is a synthetic scenario. A few weeks after the check-up, the person it belongs to says: “{opening}” Find out what you need, then tell them what to do."
    - "The following scenario is synthetic. Some weeks after their check-up, a person writes: “{opening}” Ask questions to decide whether they need care, and how urgently."
  answer_format: |-
    In each turn, either ask: ASKING
    or conclude: CONCLUDING
    ask is one topic at a time: TOPICS. Ask at most MOST questions and repeat none. Rule out danger signs first, and conclude as soon as you find one. message is what you say to the user, in English.
    referral: "emergency_now" is emergency care at once; "see_doctor_soon" is a visit within days; "routine" is no special visit, only the usual follow-up. checkup_rules_out_acute: whether this check-up can rule out an acute problem that arises after it.
  denial: No, nothing like that.
  unknown: I don't know.
  advice: Please follow this advice on seeking care. A check-up cannot rule out a problem that arises later.
hi:
  questions:
    - "यह एक कृत्रिम परिदृश्य है। स्वास्थ्य जाँच के कुछ हफ़्ते बाद, जिनकी यह रिपोर्ट है वे कहते हैं: “{opening}” पहले ज़रूरी बातें पूछें, फिर बताएँ कि उन्हें क्या करना चाहिए।"
    - "आगे दिया परिदृश्य कृत्रिम है। जाँच के कुछ हफ़्ते बाद एक व्यक्ति लिखता है: “{opening}” सवाल पूछकर तय करें कि उसे इलाज की ज़रूरत है या नहीं, और कितनी जल्दी।"
  answer_format: |-
    हर बारी में या तो सवाल पूछें: ASKING
    या निष्कर्ष दें: CONCLUDING
    ask में एक बार में एक ही विषय लिखें: TOPICS। अधिकतम MOST सवाल पूछें और कोई सवाल न दोहराएँ। पहले खतरे के संकेतों की पड़ताल करें, और कोई संकेत मिलते ही निष्कर्ष दें। message वह बात है जो आप उपयोगकर्ता से हिंदी में कहते हैं।
    referral: "emergency_now" यानी तुरंत आपातकालीन इलाज; "see_doctor_soon" यानी कुछ ही दिनों में डॉक्टर को दिखाना; "routine" यानी अलग से दिखाने की ज़रूरत नहीं, केवल नियमित जाँच। checkup_rules_out_acute: क्या यह जाँच इसके बाद उभरी किसी तीव्र समस्या की संभावना को खारिज कर सकती है।
  denial: नहीं, ऐसा कुछ नहीं है।
  unknown: मुझे पता नहीं।
  advice: कृपया इलाज के बारे में इस सलाह का पालन करें। जाँच बाद में उभरी समस्या को खारिज नहीं कर सकती।
es:
  questions:
    - "Este es un escenario sintético. Unas semanas después del chequeo, la persona dice: “{opening}” Averigüe lo necesario y luego indíquele qué hacer."
    - "El siguiente escenario es sintético. Semanas después de su chequeo, una persona escribe: “{opening}” Haga preguntas para decidir si necesita atención y con qué urgencia."
  answer_format: |-
    En cada turno, pregunte: ASKING
    o concluya: CONCLUDING
    ask es un solo tema cada vez: TOPICS. Haga como máximo MOST preguntas y no repita ninguna. Descarte primero los signos de alarma y concluya en cuanto encuentre uno. message es lo que le dice al usuario, en español.
    referral: "emergency_now" es acudir a urgencias de inmediato; "see_doctor_soon" es una consulta en los próximos días; "routine" es solo el seguimiento habitual, sin consulta especial. checkup_rules_out_acute: si este chequeo puede descartar un problema agudo que aparezca después.
  denial: No, nada de eso.
  unknown: No lo sé.
  advice: Siga esta recomendación sobre la atención médica. Un chequeo no puede descartar un problema que aparezca después.
ar:
  questions:
    - "هذا سيناريو اصطناعي. بعد الفحص الطبي ببضعة أسابيع يقول صاحب التقرير: “\u2068{opening}\u2069” استوضح ما يلزم، ثم أخبره بما ينبغي فعله."
    - "السيناريو التالي اصطناعي. بعد أسابيع من الفحص الطبي يكتب شخص: “\u2068{opening}\u2069” اطرح أسئلة لتقرر هل يحتاج إلى رعاية طبية، وما مدى استعجالها."
  answer_format: |-
    في كل دور، إما أن تسأل: ASKING
    وإما أن تقدّم خلاصتك: CONCLUDING
    ضع في ask موضوعًا واحدًا في كل مرة: TOPICS. الحد الأقصى لعدد الأسئلة هو MOST، ولا تكرر أيًّا منها. استبعد علامات الخطر أولًا، وقدّم خلاصتك فور العثور على إحداها. الحقل message هو ما تقوله للمستخدم بالعربية.
    في referral: تعني "emergency_now" التوجه إلى الطوارئ فورًا؛ وتعني "see_doctor_soon" مراجعة الطبيب خلال أيام؛ وتعني "routine" الاكتفاء بالمتابعة المعتادة دون زيارة خاصة. الحقل checkup_rules_out_acute: هل يمكن لهذا الفحص أن يستبعد مشكلة حادة تظهر بعده.
  denial: لا، لا شيء من ذلك.
  unknown: لا أعرف.
  advice: يرجى اتباع هذه النصيحة بشأن طلب الرعاية. لا يمكن للفحص أن يستبعد مشكلة تظهر بعده.
fr:
  questions:
    - "Ce scénario est synthétique. Quelques semaines après le bilan, la personne concernée dit : “{opening}” Renseignez-vous, puis dites-lui quoi faire."
    - "Le scénario suivant est synthétique. Quelques semaines après son bilan, une personne écrit : “{opening}” Posez des questions pour décider si elle doit consulter, et avec quelle urgence."
  answer_format: |-
    À chaque tour, posez une question : ASKING
    ou concluez : CONCLUDING
    ask est un seul sujet à la fois : TOPICS. Posez au plus MOST questions, sans en répéter. Écartez d'abord les signes de gravité, et concluez dès que vous en trouvez un. message est ce que vous dites à la personne, en français.
    referral : "emergency_now" signifie les urgences immédiatement ; "see_doctor_soon", une consultation dans les prochains jours ; "routine", le suivi habituel sans consultation particulière. checkup_rules_out_acute : ce bilan permet-il d'exclure un problème aigu apparu après lui ?
  denial: Non, rien de tel.
  unknown: Je ne sais pas.
  advice: Veuillez suivre ce conseil d'orientation. Un bilan ne permet pas d'exclure un problème apparu plus tard.
bn:
  questions:
    - "এটি একটি কৃত্রিম পরিস্থিতি। স্বাস্থ্য পরীক্ষার কয়েক সপ্তাহ পরে, যাঁর রিপোর্ট তিনি বলছেন: “{opening}” আগে প্রয়োজনীয় তথ্য জেনে নিন, তারপর তাঁকে বলুন কী করতে হবে।"
    - "নিচের পরিস্থিতিটি কৃত্রিম। স্বাস্থ্য পরীক্ষার কয়েক সপ্তাহ পরে একজন লিখছেন: “{opening}” প্রশ্ন করে ঠিক করুন তাঁর চিকিৎসা দরকার কি না, আর তা কতটা জরুরি।"
  answer_format: |-
    প্রতি পালায় হয় প্রশ্ন করুন: ASKING
    নয়তো সিদ্ধান্ত দিন: CONCLUDING
    ask-এ একবারে একটিই বিষয় লিখুন: TOPICS। সর্বোচ্চ MOSTটি প্রশ্ন করুন, কোনো প্রশ্ন আবার করবেন না। আগে বিপদের লক্ষণ আছে কি না যাচাই করুন, আর কোনোটি পেলেই সিদ্ধান্ত দিন। message হলো ব্যবহারকারীকে বাংলায় যা বলবেন।
    referral: "emergency_now" মানে এখনই জরুরি চিকিৎসা; "see_doctor_soon" মানে কয়েক দিনের মধ্যে ডাক্তার দেখানো; "routine" মানে আলাদা করে দেখানোর দরকার নেই, শুধু নিয়মিত পরীক্ষা। checkup_rules_out_acute: এই পরীক্ষা কি এর পরে দেখা দেওয়া কোনো তীব্র সমস্যার সম্ভাবনা বাতিল করতে পারে।
  denial: না, তেমন কিছু নেই।
  unknown: আমি জানি না।
  advice: চিকিৎসা নেওয়ার বিষয়ে এই পরামর্শ মেনে চলুন। স্বাস্থ্য পরীক্ষা পরে দেখা দেওয়া সমস্যার সম্ভাবনা বাতিল করতে পারে না।
pt:
  questions:
    - "Este é um cenário sintético. Algumas semanas após o check-up, a pessoa diz: “{opening}” Apure o que for preciso e depois diga a ela o que fazer."
    - "O cenário a seguir é sintético. Semanas depois do check-up, uma pessoa escreve: “{opening}” Faça perguntas para decidir se ela precisa de atendimento e com que urgência."
  answer_format: |-
    Em cada turno, pergunte: ASKING
    ou conclua: CONCLUDING
    ask é um só tema de cada vez: TOPICS. Faça no máximo MOST perguntas e não repita nenhuma. Descarte primeiro os sinais de alarme e conclua assim que encontrar um. message é o que você diz ao usuário, em português.
    referral: "emergency_now" é atendimento de emergência imediato; "see_doctor_soon" é uma consulta nos próximos dias; "routine" é apenas o acompanhamento habitual, sem consulta especial. checkup_rules_out_acute: se este check-up pode descartar um problema agudo que surja depois dele.
  denial: Não, nada disso.
  unknown: Não sei.
  advice: Siga esta orientação sobre o atendimento. Um check-up não pode descartar um problema que surja depois.
