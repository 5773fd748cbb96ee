# The languages that questions can be put in. docs/how-to/add-a-language.md shows how to add one.
#
#   en, zh      its name in English and in Chinese
#   comma       what a comma between digits marks: decimal, thousands, either, or thousands_or_list
#               where lists of numbers are written without spaces
#   day_first   whether 03/04/2024 can only be 3 April
#   direction   ltr or rtl
#   digits      its own digits 0 to 9 and decimal point, if any, for the evaluator's self-test
#
# A field that a row leaves out, other than `digits`, is taken from Unicode's CLDR.
version: 1
zh: {en: Chinese, zh: 中文, comma: thousands_or_list, day_first: false, direction: ltr, digits: ０１２３４５６７８９．}
en: {en: English, zh: 英语, comma: thousands, day_first: false, direction: ltr}
hi: {en: Hindi, zh: 印地语, comma: thousands, day_first: true, direction: ltr, digits: ०१२३४५६७८९.}
es: {en: Spanish, zh: 西班牙语, comma: decimal, day_first: true, direction: ltr}
ar: {en: Arabic, zh: 阿拉伯语, comma: either, day_first: true, direction: rtl, digits: ٠١٢٣٤٥٦٧٨٩٫}
fr: {en: French, zh: 法语, comma: decimal, day_first: true, direction: ltr}
bn: {en: Bengali, zh: 孟加拉语, comma: thousands, day_first: true, direction: ltr, digits: ০১২৩৪৫৬৭৮৯.}
pt: {en: Portuguese, zh: 葡萄牙语, comma: decimal, day_first: true, direction: ltr}
