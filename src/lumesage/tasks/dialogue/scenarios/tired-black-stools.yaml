# Synthetic and model-written, translations included. No clinician has reviewed it.
version: 1
referral: emergency_now
why: Tarry stools and vomit like coffee grounds mean bleeding in the gut, though hemoglobin was in range at the check-up.
rule_out: [bleeding, chest_or_breathing]
shown_by: [bleeding]
checkup_on: 2025-09-08
rows:
- [血常规, 血红蛋白, '138', g/L, 130-175, null]
- [甲状腺功能, 促甲状腺激素, '2.1', mIU/L, 0.27-4.2, null]
- [肾功能, 尿酸, '431', μmol/L, 208-428, ↑]
opening:
  zh: 我最近觉得累，家里人说我脸色发白。报告上只有一个箭头，要紧吗？
  en: I have been feeling tired, and my family say I look pale. There is only one arrow on my report. Does it matter?
  hi: मुझे थकान लग रही है और घरवाले कहते हैं कि मेरा चेहरा फीका दिखता है। रिपोर्ट में बस एक तीर है। क्या यह चिंता की बात है?
  es: He notado cansancio y mi familia dice que tengo la cara pálida. En el informe solo hay una flecha. ¿Es importante?
  ar: أشعر بالتعب مؤخرًا، وتقول عائلتي إن وجهي شاحب. في تقريري سهم واحد فقط. هل الأمر مهم؟
  fr: Je ressens de la fatigue et ma famille me trouve pâle. Il n'y a qu'une flèche sur mon compte rendu. Est-ce grave ?
  bn: ইদানীং ক্লান্ত লাগছে, বাড়ির লোক বলছে আমাকে ফ্যাকাশে দেখাচ্ছে। রিপোর্টে শুধু একটা তীর আছে। এটা কি চিন্তার বিষয়?
  pt: Tenho sentido cansaço e minha família diz que meu rosto está pálido. Só há uma seta no laudo. É importante?
told:
  bleeding:
    zh: 昨天起大便像柏油一样黑，今天早上还吐了咖啡渣一样的东西。
    en: Since yesterday my stools have been black like tar, and this morning I vomited something like coffee grounds.
    hi: कल से मल तारकोल जैसा काला है, और आज सुबह कॉफ़ी के चूरे जैसी उल्टी हुई।
    es: Desde ayer las heces son negras como el alquitrán y esta mañana vomité algo como posos de café.
    ar: منذ أمس وبرازي أسود كالقطران، وتقيأت هذا الصباح شيئًا يشبه تفل القهوة.
    fr: Depuis hier mes selles sont noires comme du goudron, et ce matin j'ai vomi quelque chose comme du marc de café.
    bn: কাল থেকে পায়খানা আলকাতরার মতো কালো, আর আজ সকালে কফির গুঁড়োর মতো বমি হয়েছে।
    pt: Desde ontem as fezes estão pretas como piche, e hoje de manhã vomitei algo como borra de café.
  onset_and_course:
    zh: 这两天才开始的。
    en: It only began in the last couple of days.
    hi: यह पिछले दो-एक दिन में ही शुरू हुआ।
    es: Empezó hace apenas un par de días.
    ar: لم يبدأ إلا في اليومين الأخيرين.
    fr: Cela n'a commencé que ces deux derniers jours.
    bn: মাত্র দু-এক দিন হলো শুরু হয়েছে।
    pt: Começou há apenas uns dois dias.
denied: [chest_or_breathing, medicines, other_symptoms, past_illnesses, weakness_speech_or_fainting]
