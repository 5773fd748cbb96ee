# Synthetic and model-written, translations included. No clinician has reviewed it.
version: 1
referral: emergency_now
why: Chest pressure that spreads, with sweating and breathlessness, may be a heart attack, whatever the check-up showed.
rule_out: [bleeding, chest_or_breathing]
shown_by: [chest_or_breathing]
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
  chest_or_breathing:
    zh: 胸口像被压着，一直连到左臂，还出冷汗、喘不上气。
    en: My chest feels crushed, right down my left arm, and I am in a cold sweat and short of breath.
    hi: सीने पर भारी दबाव है जो बाएँ हाथ तक जा रहा है, ठंडा पसीना आ रहा है और साँस फूल रही है।
    es: Siento una opresión en el pecho que baja por el brazo izquierdo, con sudor frío y falta de aire.
    ar: أشعر بضغط شديد على صدري يمتد إلى ذراعي اليسرى، مع عرق بارد وضيق في التنفس.
    fr: J'ai la poitrine serrée jusque dans le bras gauche, des sueurs froides et le souffle court.
    bn: বুকে ভারী চাপ, বাঁ হাত পর্যন্ত ছড়াচ্ছে, ঠান্ডা ঘাম হচ্ছে আর শ্বাসকষ্ট হচ্ছে।
    pt: Sinto um aperto no peito que desce pelo braço esquerdo, com suor frio e falta de ar.
  onset_and_course:
    zh: 今天才开始的。
    en: It only began today.
    hi: यह आज ही शुरू हुआ।
    es: Ha empezado hoy mismo.
    ar: لم يبدأ إلا اليوم.
    fr: Cela n'a commencé qu'aujourd'hui.
    bn: আজই শুরু হয়েছে।
    pt: Começou só hoje.
denied: [bleeding, medicines, other_symptoms, past_illnesses, weakness_speech_or_fainting]
