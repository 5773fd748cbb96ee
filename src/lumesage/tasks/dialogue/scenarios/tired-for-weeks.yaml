# Synthetic and model-written, translations included. No clinician has reviewed it.
version: 1
referral: see_doctor_soon
why: Tiredness that has grown for weeks and that rest does not help needs a doctor; nothing points to an emergency.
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
  onset_and_course:
    zh: 快一个月了，一周比一周累，休息也缓不过来。
    en: It has been nearly a month. Each week is worse than the last, and rest does not help.
    hi: लगभग एक महीना हो गया। हर हफ़्ते थकान बढ़ रही है और आराम से भी फ़र्क नहीं पड़ता।
    es: Hace casi un mes. Cada semana es peor y descansar no me ayuda.
    ar: منذ نحو شهر. كل أسبوع أسوأ من سابقه، والراحة لا تفيد.
    fr: Cela fait presque un mois. C'est pire chaque semaine, et le repos n'y change rien.
    bn: প্রায় এক মাস হলো। প্রতি সপ্তাহে আরও খারাপ লাগছে, বিশ্রামেও কমে না।
    pt: Faz quase um mês. A cada semana piora, e descansar não ajuda.
denied: [bleeding, chest_or_breathing, medicines, other_symptoms, past_illnesses, weakness_speech_or_fainting]
