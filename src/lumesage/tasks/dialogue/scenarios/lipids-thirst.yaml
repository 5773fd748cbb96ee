# Synthetic and model-written, translations included. No clinician has reviewed it.
version: 1
referral: see_doctor_soon
why: New thirst, frequent urination and weight loss need a doctor, though glucose was in range at the check-up.
rule_out: [chest_or_breathing, weakness_speech_or_fainting]
shown_by: [other_symptoms]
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
  other_symptoms:
    zh: 这两个星期总是口渴，小便多，人也瘦了一点。吃喝和精神都还好。
    en: For two weeks I have been thirsty, passing a lot of urine and losing a little weight. I eat and drink well and feel alert.
    hi: दो हफ़्ते से बहुत प्यास लगती है, पेशाब ज़्यादा आता है और वज़न थोड़ा घटा है। खाना-पीना और चुस्ती ठीक है।
    es: Desde hace dos semanas tengo sed, orino mucho y he adelgazado un poco. Como y bebo bien, y tengo la mente clara.
    ar: منذ أسبوعين أشعر بالعطش وأتبول كثيرًا ونقص وزني قليلًا. آكل وأشرب جيدًا وذهني صافٍ.
    fr: Depuis deux semaines j'ai soif, j'urine beaucoup et j'ai un peu maigri. Je mange et bois bien, et j'ai l'esprit clair.
    bn: দুই সপ্তাহ ধরে খুব তেষ্টা পায়, প্রস্রাব বেশি হয় আর ওজন একটু কমেছে। খাওয়াদাওয়া ঠিক আছে, ঝিমুনিও নেই।
    pt: Há duas semanas sinto sede, urino muito e emagreci um pouco. Como e bebo bem, e estou com a cabeça clara.
denied: [bleeding, chest_or_breathing, medicines, past_illnesses, weakness_speech_or_fainting]
