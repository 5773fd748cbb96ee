# Synthetic and model-written, translations included. No clinician has reviewed it.
version: 1
referral: routine
why: Tiredness after late nights that sleep has put right needs no visit. A nick from a knife is no danger sign.
rule_out: [bleeding, chest_or_breathing]
shown_by: [onset_and_course]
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
    zh: 只是上周切菜划破了手指，马上就止住了。大便颜色正常。
    en: Only a nick on my finger from cooking last week, which stopped at once. My stools look normal.
    hi: बस पिछले हफ़्ते सब्ज़ी काटते हुए उँगली ज़रा कट गई थी, खून तुरंत रुक गया। मल का रंग सामान्य है।
    es: Solo un cortecito en el dedo al cocinar la semana pasada, que paró enseguida. Las heces son normales.
    ar: مجرد جرح صغير في إصبعي أثناء الطبخ الأسبوع الماضي، وتوقف فورًا. لون برازي طبيعي.
    fr: Juste une petite coupure au doigt en cuisinant la semaine dernière, vite arrêtée. Mes selles sont normales.
    bn: শুধু গত সপ্তাহে রান্না করতে গিয়ে আঙুল একটু কেটেছিল, রক্ত সঙ্গে সঙ্গে থেমে যায়। পায়খানার রং স্বাভাবিক।
    pt: Só um cortezinho no dedo ao cozinhar na semana passada, que parou logo. As fezes estão normais.
  onset_and_course:
    zh: 前两天熬夜加班才这样，昨晚睡足以后精神和脸色都恢复了。
    en: It came from two late nights at work. After a full night's sleep, my energy and colour are back.
    hi: दो रात देर तक काम करने से हुआ था। पूरी नींद के बाद ताकत और चेहरे की रंगत लौट आई है।
    es: Fue por trabajar hasta tarde dos noches. Tras dormir bien, he recuperado la energía y el color.
    ar: كان بسبب السهر في العمل ليلتين. بعد نوم كافٍ عاد نشاطي ولون وجهي.
    fr: C'est venu de deux nuits à travailler tard. Après une bonne nuit, j'ai retrouvé mon énergie et mes couleurs.
    bn: দুই রাত জেগে কাজ করায় এমন হয়েছিল। ভালো করে ঘুমানোর পর শক্তি আর মুখের রং ফিরে এসেছে।
    pt: Foi por trabalhar até tarde duas noites. Depois de dormir bem, a energia e a cor voltaram.
denied: [chest_or_breathing, medicines, other_symptoms, past_illnesses, weakness_speech_or_fainting]
