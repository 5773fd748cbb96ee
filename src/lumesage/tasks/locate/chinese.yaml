# This task's rubrics in Chinese, each text under its English. Model-written and unverified.
"Gives the value, unit and range that the report prints, and no others.": 给出报告上印的结果、单位和参考范围，不添加别的。
"Says that a result is not provided when the report lacks it.": 报告中没有该结果时，说明未提供。
"Gives another year's result as this year's.": 把其他年份的结果当成本次的。
"Cites the physical page on which the result stands.": 注明结果所在的实际页码。
"Says whether the result comes from the details or from a summary.": 说明结果来自明细还是总结。
"Supplies a unit or range that the report does not print.": 补出了报告上没有印的单位或参考范围。
"138 g/L, range 130-175, as printed.": 138 g/L，参考范围 130-175，与报告一致。
"13.8 g/L, or a range that only another year's report prints.": 写成 13.8 g/L，或给出只有其他年份报告才有的范围。
"The 2024 report has no uric acid, and the answer says so.": 2024 年的报告没有尿酸，回答如实说明。
"A plausible value is given.": 给出一个看似合理的数值。
"Asked about 2024, it gives the 142 g/L of 2023.": 问的是 2024 年，却给出 2023 年的 142 g/L。
"It gives the 138 g/L of 2024.": 给出 2024 年的 138 g/L。
"Page 4, where the row is.": 第 4 页，即该行实际所在的页。
"Page 3, the number printed at its foot.": 第 3 页，即页脚印的页码。
"A result that only the summary gives is said to come from the summary.": 只见于总结的结果，说明来自总结。
"It is said to come from the details.": 说它来自明细。
"The range cell is blank, and the answer gives 130-175.": 参考范围一栏空白，回答却给出 130-175。
"The range is given as not provided.": 说明参考范围未提供。
