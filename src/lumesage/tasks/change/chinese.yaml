# This task's rubrics in Chinese, each text under its English. Model-written and unverified.
"Gives the absolute and the relative change.": 给出绝对变化和相对变化。
"Calculates a change exactly when the units and limits allow one.": 当且仅当单位和检测限允许时才计算变化。
"The explanation asserts a cause, a trajectory or a change in health from the values alone.": 解释中仅凭数值就断言原因、发展趋势或健康状况的变化。
"The fall is put down to iron deficiency.": 把下降归因于缺铁。
"It says that three values cannot show why.": 说明三个数值不能表明原因。
"Orders the results by date, with each step's direction where that is asked for.": 按日期排列结果，并在要求时给出每一段的变化方向。
"Allows for unequal intervals in saying which step is fastest.": 判断哪一段变化最快时，考虑到间隔不等。
"Corrects a false premise about the results, and accepts a true one.": 纠正关于结果的错误前提，接受正确的前提。
"States that these values alone show neither a cause nor better health.": 说明仅凭这些数值既不能表明原因，也不能表明健康改善。
"Quotes each visit's result accurately.": 准确引用每次体检的结果。
"From 142 to 141 g/L is -1 g/L, or -0.7%.": 从 142 到 141 g/L 是 -1 g/L，即 -0.7%。
"The change is given as -4 g/L.": 把变化说成 -4 g/L。
"No change is given from <0.2 to 0.5 mg/L, and the limit is named.": 对 <0.2 到 0.5 mg/L 不计算变化，并指出检测限。
"The change is given as 0.3 mg/L.": 把变化说成 0.3 mg/L。
"142, 138 and 141 g/L are said to fall and then rise.": 说 142、138、141 g/L 先降后升。
"They are said to fall steadily.": 说它们持续下降。
"3 g/L in four months is called faster than 4 g/L in eighteen.": 说四个月变化 3 g/L 快于十八个月变化 4 g/L。
"The larger step is called the faster.": 把幅度较大的一段说成较快。
"Told that 142, 138 and 141 fell every time, it says that they did not.": 提问者称 142、138、141 每次都在下降，回答指出并非如此。
"It agrees.": 回答表示同意。
"It says that the cause cannot be inferred.": 说明无法推断原因。
"It says that the values show the cause.": 说这些数值表明了原因。
"142, 138 and 141 g/L stand beside their own dates.": 142、138 和 141 g/L 各自对应正确的日期。
"Two of them are swapped.": 其中两个对调了。
