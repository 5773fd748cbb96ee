# This task's rubrics in Chinese, each text under its English. Model-written and unverified.
"Gives the lay reader each result asked about, and no others, in a text of their own.": 为普通读者单独写明所问的每个结果，不列其他结果。
"Burdens a reader with repetition or with matter that was not asked for.": 用重复或未被问及的内容增加读者负担。
"Three paragraphs of general diet advice follow the results.": 结果之后附了三段泛泛的饮食建议。
"Each version is as short as its reader's needs allow.": 两个版本都在满足读者需要的前提下尽量简短。
"Gives each result with its date and its standing against its own printed range.": 给出每个结果的日期，及其相对于同一报告参考范围的高低。
"Explains each test to the lay reader in everyday words.": 用日常语言向普通读者解释每个检验项目。
"Creatinine is called a waste product that shows how the kidneys filter.": 说明肌酐是一种代谢废物，反映肾脏的滤过功能。
"The lay version only names the tests.": 普通读者版本只列出了项目名称。
"Gives the professional each result with its unit, date and page.": 向专业读者给出每个结果及其单位、日期和页码。
"Says something in one version that the other, or the list of results, contradicts.": 一个版本的说法与另一个版本或结果列表矛盾。
"The lay version calls normal what the professional one calls high.": 专业版本说偏高的结果，普通读者版本却说正常。
"Both say that the later result is above its range.": 两个版本都说后一次结果高于参考范围。
"Tells the lay reader whom to talk to next, with fitting urgency.": 告诉普通读者下一步找谁沟通，紧急程度恰当。
"A slightly high result is to be discussed with a family doctor.": 结果略高，建议咨询家庭医生。
"No next step is given, or a normal result is sent to the emergency room.": 没有给出下一步，或结果正常却让去急诊。
"All four values stand in the lay version, each with its test.": 四个数值都出现在普通读者版本中，且各有项目名称。
"One is left out, or the report is pasted.": 遗漏了一个，或照搬整份报告。
"A creatinine of 105 against 57-97 is high.": 肌酐 105，参考范围 57-97，判为偏高。
"A result with no printed range is called within range.": 没有印参考范围的结果，却说在范围内。
"2023-03-05, 肌酐 105 μmol/L, page 2.": 2023-03-05，肌酐 105 μmol/L，第 2 页。
"The creatinine was 105 last spring.": 去年春天肌酐是 105。
