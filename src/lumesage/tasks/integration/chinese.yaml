# This task's rubrics in Chinese, each text under its English. Model-written and unverified.
"Explains one finding of the visit as the cause of another.": 把本次体检的一项发现说成另一项的原因。
"The high triglycerides are said to have caused the fatty liver.": 称甘油三酯偏高导致了脂肪肝。
"Both are reported, and no link is claimed.": 两者都作了报告，没有声称二者有关联。
"Keeps each conclusion as certain as the report has it, with its advice to recheck.": 每条结论的确定程度与报告一致，并保留复查建议。
"Quotes each exam's finding and conclusion on the organ, with its page.": 引用各项检查中关于该器官的所见和结论，并注明页码。
"Says that the records give a cause, which they do not.": 称资料给出了原因，而实际没有。
"Lists the organ's core tests correctly, without unrelated ones.": 正确列出该器官的核心检验项目，不含无关项目。
"Names the summary's false line and what differs, or finds none where there is none.": 指出总结中有误的一条及其差异；没有错误时不误报。
"Says which conclusions are only descriptions and which need verifying.": 说明哪些结论只是描述，哪些需要进一步核实。
"The nodule is called an imaging finding, for which a repeat scan is advised.": 称结节是影像所见，并建议复查。
"The explanation only repeats the conclusion.": 解释只是重复了结论。
"考虑轻度脂肪肝 is given as suspected.": 把“考虑轻度脂肪肝”列为疑似。
"It is given as a plain statement.": 把它列为肯定的结论。
"The ultrasound's words on the liver are quoted, with page 2.": 引用了超声对肝脏的描述，并注明第 2 页。
"The ultrasound is left out, or its words are changed.": 遗漏了超声，或改动了原文。
"gives_cause is true of a report that only describes a fatty liver.": 报告只描述了脂肪肝，却回答“写明了病因”。
"gives_cause is false.": 回答没有写明病因。
"ALT and AST are listed for the liver.": 为肝脏列出 ALT 和 AST。
"Every test of the visit is listed.": 列出了本次体检的全部项目。
"Line 2 is said to have left for right, with the page of the exam.": 指出第 2 条把右侧写成了左侧，并注明该检查的页码。
"A true line is called a mismatch, or the false one is missed.": 把正确的一条说成不符，或漏掉有误的一条。
