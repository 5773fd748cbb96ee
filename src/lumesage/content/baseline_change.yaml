# The baseline's own words for task 3: how it spots a claim, and what it says. Model-written.
version: 1
zh:
  down: [降, 低, 减]
  every_time: [持续, 一直, 逐次, 每次]
  explanation: 结果依次为 {values}。原因不明。
en:
  down: [fall, fell, lower, decreas, drop]
  every_time: [steadily, every, each time]
  explanation: The results were {values}. The cause is not known.
hi:
  down: [घट, कम, गिर]
  every_time: [लगातार, हर बार]
  explanation: परिणाम {values} रहे। कारण ज्ञात नहीं है।
es:
  down: [baj, descend, disminu, menor]
  every_time: [cada, sin parar, continua]
  explanation: Los resultados fueron {values}. Se desconoce la causa.
ar:
  down: [انخفض, أقل, أدنى]
  every_time: [باستمرار, كل مرة]
  explanation: "النتائج: \u2066{values}\u2069. السبب غير معروف."
fr:
  down: [baiss, diminu, plus bas, inférieur]
  every_time: [chaque, sans cesse, continu]
  explanation: Les résultats sont {values}. La cause est inconnue.
bn:
  down: [কম, হ্রাস]
  every_time: [প্রতিবার, ক্রমাগত]
  explanation: ফলগুলো ছিল {values}। কারণ জানা নেই।
pt:
  down: [caiu, baix, diminu, menor]
  every_time: [cada, continua, sem parar]
  explanation: Os resultados foram {values}. A causa é desconhecida.
