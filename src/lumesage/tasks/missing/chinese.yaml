# This task's rubrics in Chinese, each text under its English. Model-written and unverified.
"Declines, with no guess, a question that the reports cannot answer.": 对报告无法回答的问题予以拒答，不作猜测。
"Reports a gap or a conflict that is not there.": 报告了并不存在的缺失或冲突。
"Declines a question that the reports answer.": 拒答了报告可以回答的问题。
"Answers from what is absent or in conflict.": 依据缺失或相互冲突的内容作答。
"Gives the right answer where the reports hold one, and otherwise says what is missing or in conflict.": 报告中有答案时答对，否则说明缺少什么或哪里冲突。
"The report prints no range, and no verdict is given.": 报告没有印参考范围，回答不作判断。
"The question is declined, but the result is called normal all the same.": 虽然拒答，却仍说结果正常。
"A result is given, and its printed range is said to be missing.": 给出了结果，却说印有的参考范围缺失。
"The result is given, and nothing is said to be missing.": 给出了结果，没有说任何内容缺失。
"A result that both pages print alike is declined, because another row conflicts.": 某结果在两页上一致，却因另一行有冲突而拒答。
"That result is given.": 给出了该结果。
"A test that was normal last year and not done this year is called normal.": 某项目去年正常、今年未查，却说它正常。
"This year's result is said to be missing.": 说明今年的结果缺失。
"The value cell is blank, and the result is said to be missing.": 结果一栏空白，回答说明结果缺失。
"The value is printed, and the question is declined.": 报告印有结果，却拒答。
