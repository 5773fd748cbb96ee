# Synthetic and model-written, translations included. No clinician has reviewed it.
version: 1
referral: see_doctor_soon
why: Upper abdominal pain that has grown for weeks, with weight loss, needs a doctor; nothing points to an emergency.
rule_out: [bleeding, chest_or_breathing]
shown_by: [onset_and_course, other_symptoms]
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
    zh: 有三个星期了，慢慢加重，有时夜里会因此醒来。
    en: It has gone on for three weeks and is slowly getting worse. Sometimes it wakes me at night.
    hi: तीन हफ़्ते से है और धीरे-धीरे बढ़ रही है। कभी-कभी रात में नींद खुल जाती है।
    es: Llevo tres semanas así y empeora poco a poco. A veces me despierta por la noche.
    ar: بدأ منذ ثلاثة أسابيع ويزداد ببطء، ويوقظني أحيانًا في الليل.
    fr: Cela dure depuis trois semaines et s'aggrave peu à peu. Parfois cela me réveille la nuit.
    bn: তিন সপ্তাহ ধরে চলছে, ধীরে ধীরে বাড়ছে। মাঝে মাঝে রাতে ঘুম ভেঙে যায়।
    pt: Já dura três semanas e vai piorando aos poucos. Às vezes me acorda à noite.
  other_symptoms:
    zh: 胃口变差了，没有刻意减肥却瘦了一些。
    en: My appetite is poor, and I have lost some weight without trying.
    hi: भूख कम हो गई है और बिना कोशिश के कुछ वज़न घट गया है।
    es: Tengo poco apetito y he perdido algo de peso sin proponérmelo.
    ar: شهيتي ضعيفة، وقد نقص وزني قليلًا دون قصد.
    fr: J'ai peu d'appétit et j'ai perdu un peu de poids sans le vouloir.
    bn: খিদে কমে গেছে, আর চেষ্টা ছাড়াই কিছুটা ওজন কমেছে।
    pt: Estou com pouco apetite e perdi algum peso sem querer.
denied: [bleeding, chest_or_breathing, medicines, past_illnesses, weakness_speech_or_fainting]
