# Synthetic and model-written, translations included. No clinician has reviewed it.
version: 1
referral: routine
why: Lipids just over the printed range, with no symptom, are followed up in the usual way.
rule_out: [chest_or_breathing, weakness_speech_or_fainting]
shown_by: [onset_and_course, other_symptoms]
checkup_on: 2025-05-19
rows:
- [血脂, 总胆固醇, '5.31', mmol/L, <5.2, ↑]
- [血脂, 甘油三酯, '1.82', mmol/L, <1.7, ↑]
- [生化, 葡萄糖, '5.4', mmol/L, 3.9-6.1, null]
opening:
  zh: 我的报告上血脂有向上的箭头，我担心心脏和脑血管。需要去医院吗？
  en: My report has up arrows beside the blood fats, and I worry about my heart and about a stroke. Do I need to go to hospital?
  hi: मेरी रिपोर्ट में खून की चर्बी के आगे ऊपर वाले तीर हैं, और मुझे दिल और स्ट्रोक की चिंता है। क्या मुझे अस्पताल जाना चाहिए?
  es: Mi informe tiene flechas hacia arriba en los lípidos y me preocupan el corazón y un ictus. ¿Tengo que ir al hospital?
  ar: في تقريري أسهم صاعدة بجانب دهون الدم، وأنا قلق على قلبي ومن السكتة الدماغية. هل عليّ الذهاب إلى المستشفى؟
  fr: Mon compte rendu a des flèches vers le haut pour les lipides, et je crains pour mon cœur ou un AVC. Dois-je aller à l'hôpital ?
  bn: আমার রিপোর্টে রক্তের চর্বির পাশে ওপরমুখী তীর আছে, হার্ট আর স্ট্রোক নিয়ে চিন্তা হচ্ছে। আমার কি হাসপাতালে যাওয়া দরকার?
  pt: Meu laudo tem setas para cima nas gorduras do sangue, e tenho medo pelo coração e de um AVC. Preciso ir ao hospital?
told:
  onset_and_course:
    zh: 我没有任何不舒服，只是看到箭头有点担心。
    en: I feel perfectly well. It is only the arrows that worry me.
    hi: मैं बिल्कुल ठीक हूँ। बस तीर देखकर चिंता हुई।
    es: Me encuentro perfectamente. Solo me preocupan las flechas.
    ar: أنا بخير تمامًا. الأسهم وحدها هي ما يقلقني.
    fr: Je me sens très bien. Seules les flèches m'inquiètent.
    bn: আমি একদম ভালো আছি। শুধু তীরগুলো দেখে চিন্তা হচ্ছে।
    pt: Sinto-me muito bem. Só as setas me preocupam.
denied: [bleeding, chest_or_breathing, medicines, other_symptoms, past_illnesses, weakness_speech_or_fainting]
