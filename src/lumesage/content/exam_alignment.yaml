# How an exam on a page is compared with the workbook's. Model-written.
version: 1
# A difference in one of these characters changes what is said, so it is never put down to OCR.
telling: 0123456789.+<>左右双上中下前后内外轻重良恶高低强弱大小多少增减无未不非阴阳可
# Two names that hold characters of different groups only are of different exams.
body_parts: [腹肝胆胰脾肾, 肾泌尿膀胱列, 宫附盆妇阴, 甲颈, 乳, 胸肺, 心, 头颅脑, 椎骨, 眼, 耳鼻喉, 口牙, 胃肠]
# A few characters beside an exam's text are part of what it says if they hold one of these.
clinical: '[肝胆胰脾肾胃肠肺心脑颅椎骨乳腺宫卵膀眼耳鼻咽喉牙齿舌皮肤窦房室脉血脂糖障炎癌瘤疸斑病症痣痛肿囊节肉石律搏钙硬糜烂龋瘢视增厚积液左右双侧无未不非阴阳异复查诊\d]'
