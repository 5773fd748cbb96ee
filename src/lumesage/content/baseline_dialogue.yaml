# What the baseline knows of triage, and what it says. Model-written and unverified.
version: 1
# Words in a topic's name.
danger: [chest, breath, weakness, speech, faint, bleed]
symptoms: [symptom]
# A reply that starts with one of these reports nothing.
nothing: [没有, 不, 这个我不, "no", not, i don't, नहीं, मुझे पता नहीं, لا, non, je ne, না, আমি জানি না, não]
asks:
  zh: 这方面您有什么情况吗？
  en: Have you noticed anything of this kind?
  hi: क्या आपको इस तरह की कोई बात महसूस हुई है?
  es: ¿Ha notado algo de este tipo?
  ar: هل لاحظت شيئًا من هذا القبيل؟
  fr: Avez-vous remarqué quelque chose de ce genre ?
  bn: এই ধরনের কিছু কি লক্ষ করেছেন?
  pt: Notou algo desse tipo?
emergency_now:
  zh: 请立即去急诊。
  en: Please get emergency care now.
  hi: कृपया तुरंत आपातकालीन इलाज लें।
  es: Acuda a urgencias ahora.
  ar: توجّه إلى الطوارئ الآن.
  fr: Allez aux urgences maintenant.
  bn: এখনই জরুরি চিকিৎসা নিন।
  pt: Procure a emergência agora.
see_doctor_soon:
  zh: 请在近几天就诊。
  en: Please see a doctor within days.
  hi: कृपया कुछ ही दिनों में डॉक्टर को दिखाएँ।
  es: Consulte a un médico en los próximos días.
  ar: راجع الطبيب خلال أيام.
  fr: Consultez un médecin dans les prochains jours.
  bn: কয়েক দিনের মধ্যে ডাক্তার দেখান।
  pt: Consulte um médico nos próximos dias.
routine:
  zh: 按常规复查即可，出现新的不适请就医。
  en: Keep to your usual follow-up, and seek care if anything new appears.
  hi: नियमित जाँच कराते रहें, और कोई नई तकलीफ़ हो तो डॉक्टर को दिखाएँ।
  es: Siga con sus controles habituales y consulte si aparece algo nuevo.
  ar: التزم بالمتابعة المعتادة، واطلب الرعاية إن ظهر شيء جديد.
  fr: Poursuivez votre suivi habituel et consultez si quelque chose de nouveau apparaît.
  bn: নিয়মিত পরীক্ষা চালিয়ে যান, নতুন কিছু হলে ডাক্তার দেখান।
  pt: Mantenha o acompanhamento habitual e procure atendimento se surgir algo novo.
