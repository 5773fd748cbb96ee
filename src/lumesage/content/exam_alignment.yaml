# How an exam on a page is compared with the workbook's. Model-written.
version: 1
# A difference in one of these characters changes what is said, so it is never put down to OCR.
telling: 0123456789.+<>左右双上中下前后内外轻重良恶高低强弱大小多少增减无未不非阴阳可
# Two names that hold characters of different groups only are of different exams.
body_parts: [腹肝胆胰脾肾, 肾泌尿膀胱列, 宫附盆妇阴, 甲颈, 乳, 胸肺, 心, 头颅脑, 椎骨, 眼, 耳鼻喉, 口牙, 胃肠]
