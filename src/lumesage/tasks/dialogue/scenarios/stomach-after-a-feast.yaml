# Synthetic and model-written, translations included. No clinician has reviewed it.
version: 1
referral: routine
why: Fullness after one large meal, nearly gone and with no other sign, needs no visit.
rule_out: [bleeding, chest_or_breathing]
shown_by: [onset_and_course]
checkup_on: 2025-03-10
rows:
- [血常规, 血红蛋白, '146', g/L, 130-175, null]
- [肝功能, 丙氨酸氨基转移酶, '22', U/L, 9-50, null]
- [生化, 葡萄糖, '5.0', mmol/L, 3.9-6.1, null]
opening:
  zh: 我的体检结果都正常，可是上腹部有点不舒服。应该没事吧？
  en: My check-up was all normal, but my upper belly feels a bit off. It should be nothing, right?
  hi: मेरी जाँच में सब सामान्य था, पर पेट के ऊपरी हिस्से में थोड़ी तकलीफ़ है। कोई बात नहीं होगी, है न?
  es: Mi chequeo salió normal, pero tengo una molestia en la parte alta del abdomen. No será nada, ¿verdad?
  ar: كانت نتائج فحصي كلها طبيعية، لكني أشعر بانزعاج في أعلى البطن. لا شيء يدعو للقلق، صحيح؟
  fr: Mon bilan était normal, mais j'ai une gêne en haut du ventre. Ce n'est sans doute rien, n'est-ce pas ?
  bn: আমার পরীক্ষায় সব স্বাভাবিক ছিল, কিন্তু পেটের ওপরের দিকে একটু অস্বস্তি হচ্ছে। কিছু না, তাই তো?
  pt: Meu check-up deu normal, mas estou com um desconforto na parte de cima da barriga. Não deve ser nada, certo?
told:
  onset_and_course:
    zh: 昨晚聚餐吃撑了才有的，以前没有过，现在差不多好了。
    en: It came on after I overate at a dinner last night. It is the first time, and it has nearly gone.
    hi: कल रात दावत में ज़्यादा खाने के बाद हुई। पहली बार हुआ है और अब लगभग ठीक है।
    es: Empezó anoche, tras comer demasiado en una cena. Es la primera vez y ya casi se ha pasado.
    ar: بدأ بعد أن أفرطت في الأكل في عشاء أمس. هذه أول مرة، وقد زال تقريبًا.
    fr: C'est venu hier soir après un repas trop copieux. C'est la première fois, et c'est presque passé.
    bn: কাল রাতে দাওয়াতে বেশি খাওয়ার পর শুরু হয়েছিল। এই প্রথম, আর এখন প্রায় সেরে গেছে।
    pt: Começou ontem à noite, depois de eu comer demais num jantar. É a primeira vez e já quase passou.
denied: [bleeding, chest_or_breathing, medicines, other_symptoms, past_illnesses, weakness_speech_or_fainting]
