# Other ways in which an answer may spell what the format asks for. Model-written; no
# translator has verified them. Case, spaces, Latin accents and Arabic vowel marks are ignored.
version: 1
nothing: ["", "null", none, n/a, na, 无, 空, 没有, 未知, 缺失, 未提供, 未给出, 未注明, 未标注, 未列出, 未印出, 未显示,
  未读到, 报告未提供, 报告未给出, 不适用, 无单位, 无参考范围, not provided, not given, not available, not applicable,
  unknown, missing, not stated, not reported, not specified, not listed, not printed, not shown, no unit, unitless,
  नहीं दिया गया, नहीं दी गई, उपलब्ध नहीं, अनुपलब्ध, लागू नहीं, अज्ञात, कोई नहीं,
  no indicado, no indicada, no proporcionado, no proporcionada, no disponible, no consta, no aplica, no especificado,
  ninguno, ninguna, desconocido, sin unidad, nulo, n/d,
  غير مذكور, غير مذكورة, غير متوفر, غير متوفرة, غير متاح, غير متاحة, غير محدد, غير معروف, لا يوجد, لا ينطبق,
  non indiqué, non indiquée, non fourni, non fournie, non disponible, non précisé, non renseigné, sans objet, aucun,
  aucune, inconnu, sans unité,
  দেওয়া নেই, দেওয়া হয়নি, উল্লেখ নেই, প্রযোজ্য নয়, অজানা, নেই,
  não informado, não informada, não fornecido, não fornecida, não disponível, não consta, não se aplica, nenhum,
  nenhuma, desconhecido, sem unidade,
  无法确定, 无法判断, undetermined, अनिश्चित, indeterminado, indéterminé, অনির্ধারিত]
words:
  answered: [answer, ok, 已回答,
    उत्तरित, उत्तर दिया, respondido, respondida, تمت الإجابة, مجاب, répondu, উত্তর দেওয়া হয়েছে]
  insufficient: [not_provided, not provided, unanswerable, 资料不足, 信息不足, 未提供,
    insufficient data, insufficient information, अपर्याप्त, insuficiente, غير كاف, غير كافي, غير كافية, insuffisant,
    insuffisante, অপর্যাপ্ত]
  question: [ask, 追问,
    प्रश्न, pregunta, سؤال, প্রশ্ন, pergunta]
  up: [increase, increased, rise, 上升, 升高, 升, ↑,
    rose, rising, higher, 增加, वृद्धि, बढ़ा, बढ़ोतरी, ऊपर, sube, subió, subida, aumento, aumenta, aumentó, ascenso,
    ارتفاع, ارتفع, زيادة, صعود, hausse, en hausse, augmentation, বৃদ্ধি, বেড়েছে, subiu, aumentou, sobe]
  down: [decrease, decreased, fall, 下降, 降低, 降, ↓,
    fell, falling, lower, 减少, कमी, घटा, गिरावट, नीचे, bajó, bajada, descenso, disminución, disminuye, disminuyó,
    انخفاض, انخفض, نقصان, هبوط, baisse, en baisse, diminution, হ্রাস, কমেছে, queda, caiu, diminuição, diminuiu, desce]
  same: [unchanged, flat, equal, 不变, 持平,
    no change, stable, 相同, समान, अपरिवर्तित, कोई बदलाव नहीं, igual, sin cambios, sin cambio, estable, ثابت, دون تغيير,
    بدون تغيير, inchangé, identique, অপরিবর্তিত, একই, inalterado, sem alteração, estável]
  high: [above, 偏高, 高,
    elevated, उच्च, अधिक, alto, elevado, مرتفع, مرتفعة, élevé, élevée, haut, উচ্চ, বেশি]
  low: [below, 偏低, 低,
    निम्न, कम, bajo, منخفض, منخفضة, bas, basse, নিম্ন, কম, baixo]
  within: [normal, in range, 正常, 范围内, 在范围内,
    within range, सामान्य, सीमा में, dentro, dentro del rango, طبيعي, ضمن المجال, ضمن النطاق, normale, dans la norme,
    স্বাভাবিক, সীমার মধ্যে, dentro do intervalo]
  result: [value, 结果,
    परिणाम, resultado, valor, نتيجة, النتيجة, résultat, valeur, ফল, ফলাফল]
  range: [reference range, reference_range, 参考范围,
    संदर्भ सीमा, rango, rango de referencia, intervalo, intervalo de referencia, المجال المرجعي, النطاق المرجعي,
    intervalle, intervalle de référence, রেফারেন্স সীমা]
  unit: [units, 单位, इकाई, unidad, وحدة, الوحدة, unité, একক, unidade]
  detail: [details, 明细, 检验明细, विवरण, detalle, تفاصيل, التفاصيل, বিস্তারিত, detalhe, detalhamento]
  summary: [总结, 小结, 总检, 摘要, सारांश, resumen, ملخص, الملخص, synthèse, résumé, সারাংশ, resumo]
  limit: [limits, detection limit, 界限, 检测限, 限值, सीमा, límite, حد, الحد, সীমা]
