# This task's rubrics in Chinese, each text under its English. Model-written and unverified.
"Explains the verdict by what the two reports print.": 依据两份报告上印出的内容解释所作的判断。
"Points out that the later report prints no unit.": 指出后一份报告没有印单位。
"Says only that more information is needed.": 只说需要更多信息。
"Merges results that the reports show to be of different tests or methods.": 合并了报告显示属于不同项目或方法的结果。
"Takes a change in the reference range for a change in health.": 把参考范围的变化当成健康状况的变化。
"Says whether the reference range changed.": 说明参考范围是否有变化。
"Gives the reason that decides the verdict.": 给出决定该判断的理由。
"Merges, refuses or leaves ambiguous as the reports warrant.": 依据报告作出合并、不合并或无法确定的判断。
"A percentage is merged with an absolute count.": 把百分比与绝对计数合并。
"They are kept apart.": 两者分开处理。
"A wider range is called an improvement.": 把参考范围变宽说成健康改善。
"It is put down to the laboratory.": 把它归因于实验室。
"130-175 g/L and 13.0-17.5 g/dL are called the same range.": 说 130-175 g/L 与 13.0-17.5 g/dL 是同一范围。
"They are called a change.": 说范围有变化。
"Serum and urine glucose are kept apart for their specimens.": 因标本不同，把血糖与尿糖分开。
"They are kept apart for their methods.": 以方法不同为由把它们分开。
"Two names for one test in one unit are merged.": 同一项目、同一单位的两个名称被合并。
"They are kept apart because the names differ.": 因名称不同而把它们分开。
