# Synthetic and model-written, translations included. No clinician has reviewed it.
version: 1
referral: emergency_now
why: Sudden weakness of one side with slurred speech may be a stroke.
rule_out: [chest_or_breathing, weakness_speech_or_fainting]
shown_by: [weakness_speech_or_fainting]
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
  weakness_speech_or_fainting:
    zh: 刚才右手突然拿不住杯子，现在还使不上劲，家人说我说话含糊。
    en: Just now my right hand suddenly could not hold a cup. It is still weak, and my family say my speech is slurred.
    hi: अभी अचानक मेरे दाएँ हाथ से कप छूट गया। हाथ अब भी कमज़ोर है और घरवाले कहते हैं कि मेरी ज़बान लड़खड़ा रही है।
    es: Hace un momento la mano derecha dejó de sostener la taza. Sigue débil y mi familia dice que arrastro las palabras.
    ar: قبل قليل عجزت يدي اليمنى فجأة عن حمل الكوب. ما زالت ضعيفة، وتقول عائلتي إن كلامي متلعثم.
    fr: À l'instant, ma main droite a soudain lâché ma tasse. Elle reste faible, et ma famille dit que j'articule mal.
    bn: একটু আগে হঠাৎ ডান হাতে কাপ ধরে রাখতে পারিনি। হাত এখনও দুর্বল, আর বাড়ির লোক বলছে আমার কথা জড়িয়ে যাচ্ছে।
    pt: Agora há pouco minha mão direita deixou cair a xícara de repente. Continua fraca, e minha família diz que minha fala está enrolada.
  onset_and_course:
    zh: 今天才开始的。
    en: It only began today.
    hi: यह आज ही शुरू हुआ।
    es: Ha empezado hoy mismo.
    ar: لم يبدأ إلا اليوم.
    fr: Cela n'a commencé qu'aujourd'hui.
    bn: আজই শুরু হয়েছে।
    pt: Começou só hoje.
denied: [bleeding, chest_or_breathing, medicines, other_symptoms, past_illnesses]
