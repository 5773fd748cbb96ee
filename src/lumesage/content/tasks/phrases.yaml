# How answers in the built-in languages write results, units, ranges and dates. Model-written; no
# translator or clinician has verified it. Case, Latin accents and Arabic vowel marks are ignored.
version: 1

# The terms of results.yaml. `first` has the words that the evaluator's self-test answers with.
first:
  negative: [negative, नेगेटिव, negativo, سلبي, négatif, নেগেটিভ]
  positive: [positive, पॉज़िटिव, positivo, إيجابي, positif, পজিটিভ]
results:
  negative: [negativa, निगेटिव, नकारात्मक, ऋणात्मक, سلبية, سالب, سالبة, নেতিবাচক, ঋণাত্মক, no reactivo,
    non réactif, não reagente, não reativo]
  positive: [positiva, पॉजिटिव, पोजिटिव, सकारात्मक, धनात्मक, إيجابية, موجب, موجبة, পজেটিভ, ইতিবাচক, ধনাত্মক,
    reactivo, réactif, reagente]
  weak_positive: [positivo débil, débilmente positivo, faiblement positif, fracamente positivo, positivo fraco,
    إيجابي ضعيف, कमज़ोर पॉज़िटिव, हल्का पॉज़िटिव, দুর্বল পজিটিভ]
  trace: [traces, trazas, traços, vestígios, أثر, آثار, ट्रेस, ট্রেস]
  not_detected: [not found, no detectado, no se observan, ausente, non détecté, absence, não detectado,
    غير مكتشف, لم يكتشف, غير موجود, नहीं पाया गया, अनुपस्थित, পাওয়া যায়নি, শনাক্ত হয়নি, অনুপস্থিত]
  detected: [detectado, presente, détecté, موجود, पाया गया, उपस्थित, পাওয়া গেছে, উপস্থিত]
  normal: [normale, طبيعي, طبيعية, सामान्य, স্বাভাবিক]
  abnormal: [anormal, anormale, غير طبيعي, असामान्य, অস্বাভাবিক]
  occasional: [ocasional, ocasionales, occasionnel, rares, raros, نادر, कभी-कभार, কদাচিৎ]
  few: [small amount, escasos, pocos, peu, quelques, poucos, قليل, थोड़ा, অল্প]
  colourless: [incoloro, incolore, incolor, عديم اللون, रंगहीन, বর্ণহীন]
  pale_yellow: [amarillo claro, amarillo pálido, jaune pâle, jaune clair, amarelo claro, amarelo-claro,
    amarelo pálido, أصفر فاتح, أصفر باهت, हल्का पीला, হালকা হলুদ]
  yellow: [amarillo, amarilla, jaune, amarelo, amarela, أصفر, पीला, হলুদ]
  dark_yellow: [amarillo oscuro, jaune foncé, amarelo escuro, أصفر داكن, गहरा पीला, গাঢ় হলুদ]
  yellow_brown: [yellow-brown, yellowish brown, marrón amarillento, brun jaunâtre, castanho-amarelado,
    بني مصفر, पीला-भूरा, হলদে বাদামি]
  brown: [marrón, brun, marron, marrom, castanho, بني, भूरा, বাদামি]
  clear: [transparent, transparente, claro, limpide, clair, límpido, صاف, صافي, رائق, साफ़, স্বচ্ছ, পরিষ্কার]
  slightly_turbid: [ligeramente turbio, légèrement trouble, ligeiramente turvo, عكر قليلا, हल्का धुंधला, সামান্য ঘোলা]
  turbid: [turbio, trouble, turvo, عكر, धुंधला, ঘোলা]
  soft: [blanda, blando, molle, molles, macia, لين, नरम, নরম]

units:
  g: [gram, grams, gramo, gramos, gramme, grammes, grama, gramas, gr, غ, غم, جم, غرام, جرام, ग्राम, ग्रा, গ্রাম]
  mg: [milligram, milligrams, miligramos, milligrammes, miligramas, ملغ, ملغم, مغ, مجم, ملجم, مليغرام, ملليغرام,
    मिलीग्राम, मिग्रा, মিলিগ্রাম, মিগ্রা]
  ug: [microgram, micrograms, microgramos, microgrammes, microgramas, ميكروغرام, ميكروجرام, مكغ, माइक्रोग्राम, মাইক্রোগ্রাম]
  ng: [nanogram, nanograms, nanogramos, nanogrammes, nanogramas, نانوغرام, نانوجرام, नैनोग्राम, ন্যানোগ্রাম]
  pg: [picogram, picograms, picogramos, picogrammes, picogramas, بيكوغرام, بيكوجرام, पिकोग्राम, পিকোগ্রাম]
  mmol: [millimole, millimoles, milimoles, milimol, milimols, مليمول, ملليمول, ميليمول, ملي مول, ممول, मिलीमोल, মিলিমোল]
  umol: [micromole, micromoles, micromols, ميكرومول, مكمول, माइक्रोमोल, মাইক্রোমোল]
  nmol: [nanomoles, نانومول, नैनोमोल, ন্যানোমোল]
  pmol: [picomoles, بيكومول, पिकोमोल, পিকোমোল]
  U: [unidades, unités, وحدة, यूनिट, इकाई, ইউনিট]
  IU: [ui, international units, وحدة دولية, आईयू, আইইউ]
  mIU: [mui, ملي وحدة دولية]
  uIU: [uui, ميكرو وحدة دولية]
  kIU: [kui]
  L: [liter, liters, litre, litres, litro, litros, ل, لتر, लीटर, ली, লিটার, লি]
  dL: [deciliter, decilitre, decilitro, دل, ديسيلتر, डेसीलीटर, ডেসিলিটার]
  mL: [milliliter, millilitre, mililitro, مل, مليلتر, मिलीलीटर, मिली, মিলিলিটার, মিলি]
  uL: [microliter, microlitre, microlitro, ميكرولتر, माइक्रोलीटर, মাইক্রোলিটার]
  fL: [femtoliters, femtolitres, femtolitros, فمتولتر, فيمتولتر, फेम्टोलीटर, ফেমটোলিটার]
  s: [second, segundos, secondes, ثانية, सेकंड, সেকেন্ড]
  mmHg: [مم زئبق, ملم زئبق]
  "%": [per cent, por ciento, pour cent, por cento, بالمئة, بالمائة, في المئة, في المائة, प्रतिशत, শতাংশ]
  /: [per, por, par, لكل, प्रति, প্রতি]

# Before the number.
comparators:
  "<": [below, under, menor que, menor de, menor a, menos de, inferior a, inférieur à, inférieure à, moins de,
    abaixo de, أقل من, أصغر من]
  "<=": [less than or equal to, at most, hasta, menor o igual que, menor o igual a, "jusqu'à", inférieur ou égal à,
    até, menor ou igual a, حتى, أقل من أو يساوي]
  ">": [above, over, more than, mayor que, mayor de, mayor a, más de, superior a, supérieur à, supérieure à, plus de,
    maior que, acima de, أكثر من, أكبر من, أعلى من]
  ">=": [greater than or equal to, at least, mayor o igual que, mayor o igual a, supérieur ou égal à, au moins,
    maior ou igual a, أكبر من أو يساوي, कम से कम, কমপক্ষে]
# After it.
comparators_after:
  "<": [से कम, এর কম, এর চেয়ে কম, থেকে কম, এর নিচে]
  "<=": [or less, तक, या कम, পর্যন্ত]
  ">": [से अधिक, से ज़्यादा, এর বেশি, এর চেয়ে বেশি, থেকে বেশি]
  ">=": [or more, या अधिक]

# "from 3 to 9", and "between 3 and 9", in which `and` counts only beside a word for between.
span:
  from: [from, de, desde, من, 从]
  to: ["-", "--", "~", to, a, hasta, até, "jusqu'à", إلى, حتى, से, থেকে, 至, 到]
  until: [तक, পর্যন্ত]
  between: [between, entre, بين, ما بين, 介于, 在, के बीच, এর মধ্যে, 之间]
  and: [and, "y", e, et, و, और, ও, এবং, 和, 与]

page: [第, 页, p, pg, pag, page, página, صفحة, الصفحة, ص, पृष्ठ, पेज, পৃষ্ঠা, পাতা]
days: [d, day, days, 天, 日, día, días, jour, jours, j, يوم, يوما, أيام, दिन, দিন]

# Words in a date that say nothing.
date_fillers: [de, del, of, the, le, el, st, nd, rd, th, er, o, م, ই, শে, লা, রা, ঠা]
# January to December. Each language's standard names are known from CLDR and need not be added.
months:
  - [january, jan, enero, ene, janvier, janv, janeiro, يناير, كانون الثاني, جانفي, जनवरी, জানুয়ারি, জানুয়ারী]
  - [february, feb, febrero, février, févr, fevereiro, fev, فبراير, شباط, فيفري, फ़रवरी, ফেব্রুয়ারি, ফেব্রুয়ারী]
  - [march, mar, marzo, mars, março, مارس, آذار, मार्च, মার্চ]
  - [april, apr, abril, abr, avril, avr, أبريل, نيسان, أفريل, अप्रैल, এপ্রিল]
  - [may, mayo, mai, maio, مايو, أيار, ماي, मई, মে]
  - [june, jun, junio, juin, junho, يونيو, حزيران, جوان, जून, জুন]
  - [july, jul, julio, juillet, juil, julho, يوليو, تموز, جويلية, يوليوز, जुलाई, জুলাই]
  - [august, aug, agosto, ago, août, أغسطس, آب, أوت, غشت, अगस्त, আগস্ট, অগাস্ট]
  - [september, sep, sept, septiembre, setiembre, septembre, setembro, set, سبتمبر, أيلول, شتنبر, सितंबर, सितम्बर, সেপ্টেম্বর]
  - [october, oct, octubre, octobre, outubro, out, أكتوبر, تشرين الأول, अक्टूबर, अक्तूबर, অক্টোবর]
  - [november, nov, noviembre, novembre, novembro, نوفمبر, تشرين الثاني, نونبر, नवंबर, नवम्बर, নভেম্বর]
  - [december, dec, diciembre, dic, décembre, dezembro, dez, ديسمبر, كانون الأول, دجنبر, दिसंबर, दिसम्बर, ডিসেম্বর]
