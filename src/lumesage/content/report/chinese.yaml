# The report in Chinese. Model-written and unverified: correct it here.
# Each text stands under its English, and must keep every {blank}. What is missing is shown in English.
version: 1

# The templates' own words. [Brackets] mark a link, and `backticks` code.
phrases:
  Results: 评测结果
  Tasks: 各项任务
  Each patient: 逐个体结果
  Comparisons: 比较与统计
  Calls and cost: 调用与成本
  The study: 专题研究
  Protocol and ranks: 协议与排名
  The evaluator: 评测器
  Clinicians' review: 临床专家复核
  Data audit: 数据审计
  Workbook against pages: 工作簿与页面对照
  All items: 全部题目
  Pages as shown: 系统所见页面（英文）
  Public edition: 公开版
  Synthetic examples: 合成示例
  "{title}: {name}": "{title}：{name}"
  Synthetic: 合成数据
  "Private: do not publish": 私有数据：请勿发布
  Ranked: 已排名
  Partly ranked: 部分已排名
  Exploratory: 探索性结果
  Post hoc: 后验发现
  Partly post hoc: 部分为后验发现
  No claim of clinical validity is made.: 本报告不声称任何临床有效性。
  "This is the public edition. It holds aggregates and [synthetic examples] only.":
    "这是公开版，只含汇总统计和[合成示例]。"
  The Chinese on this page is model-written, and no person has checked it. Where the two differ, the English holds.:
    本页中文由模型撰写，未经人工校对。与英文版不一致时，以英文版为准。
  not applicable: 不适用
  "{low} to {high}": "{low} 至 {high}"
  none: 无
  "{count} of {total}": "{count} / {total}"
  Patient: 受检者
  "without: {rate}%": "剔除后：{rate}%"
  "{passed} of {tried} planted faults were caught and named.":
    "植入的 {tried} 个错误中，{passed} 个被发现并正确归类。"
  "{passed} of {tried} right answers, written in different ways, lost nothing.":
    "以不同方式书写的 {tried} 个正确答案中，{passed} 个未被扣分。"
  "Controls, which try to score without reading, beat the baseline in {ahead} of {total} cases.":
    "对照系统试图不读报告就得分；在 {total} 种情形中，有 {ahead} 种超过了基线。"
  "{system}: track {first} − {second}": "{system}：赛道 {first} − {second}"
  "{first} − {second}, track {track}": "{first} − {second}，赛道 {track}"
  Contrast: 对比
  Difference, in points: 差值（分）
  Estimate and 95% interval: 估计值与 95% 区间
  First, second: 前者，后者
  Patients higher, lower: 较高、较低的人数
  Holm's p: Holm 校正 p
  Items: 题数
  "{higher}, {lower} of {total}": "{higher}、{lower}（共 {total}）"
  sampled: 抽样估计
  "of {tests} tests": "共 {tests} 项检验"
  "and {count} on one side only": "另有 {count} 题仅一方有结果"
  "The first less the second, on the same items. p is from a sign-flip test on patients, exact unless marked. Holm's p adjusts a primary test for all primary ones, and a secondary test for all tests; it is bold under {alpha}. Intervals are not adjusted. A large p does not show that two are equal, and a difference between tracks is not the causal effect of OCR.":
    "差值是同一批题目上的前者减后者。p 值来自以受检者为单位的符号翻转检验，未注明者均为精确检验。Holm 校正时，主要终点的检验在全部主要检验中校正，次要终点的检验在全部检验中校正；小于 {alpha} 时加粗。区间未作校正。p 值大不能说明两者相同，赛道之间的差异也不是 OCR 的因果效应。"
  "No test on {patients} patients can give a p under {p}, so none names a winner.":
    "只有 {patients} 名受检者时，任何检验的 p 值都不会小于 {p}，因此无法分出胜负。"
  primary: 主要终点
  secondary: 次要终点
  There is nothing to pair. That takes two systems or two tracks with items of a registered endpoint. Controls are not compared.:
    没有可配对的结果。配对需要两个系统或两个赛道，且都有已注册终点的题目。对照系统不参加比较。
  In percentage points, as a mean over patients on the same items. Unless it says otherwise, a contrast is of items correct. The test is the sign-flip test on patients, and Holm's adjustment is over this table.:
    单位为百分点，是同一批题目上各受检者的平均值。未注明时，对比的是题目通过率。检验为以受检者为单位的符号翻转检验，Holm 校正的范围是本表。
  System: 系统
  Patients, items: 人数；题数
  No item is on both sides of any contrast.: 没有任何题目同时出现在对比的两侧。
  Nothing to show.: 没有可显示的内容。
  Unknown: 未知
  Not applicable: 不适用
  "{count} of {items} items": "{count} / {items} 题"
  "95%: {limits}": "95%：{limits}"
  "{patients} patients": "{patients} 名受检者"
  "{count} unanswered": "{count} 题无有效回答"
  "Needless: {rate}": "无必要拒答：{rate}"
  "{count} ungraded": "未判定 {count}"
  "{count} of {patients} patients": "{count} / {patients} 名受检者"
  "Upper limit: {rate}% of patients": "上限：{rate}% 的受检者"
  "{items} items": "{items} 题"
  "In scenarios: {count} of {items} items": "对话情境中：{count} / {items} 题"
  "S by program: {score}": "程序判定的 S：{score}"
  "Of {criteria} criteria:": "共 {criteria} 条评分项："
  "{count} by programs": "程序判定 {count}"
  "{count} by a validated judge": "已验证的裁判判定 {count}"
  "{count} by an unvalidated judge": "未验证的裁判判定 {count}"
  "{count} by simulated experts": "模拟专家判定 {count}"
  "{count} by experts": "专家判定 {count}"
  "{count} of {replies} replies": "{count} / {replies} 条回复"
  "No interval. {reason}": "没有区间：{reason}"
  Cost unknown: 成本未知
  seconds: 秒
  Latency unknown: 时延未知
  Field accuracy: 字段准确率
  value, unit and range: 数值、单位与参考范围
  Citation accuracy: 证据引用正确率
  the right page: 页码正确
  Temporal accuracy: 时间关系准确率
  order and direction: 顺序与变化方向
  Appropriate refusal: 恰当拒答率
  where evidence is lacking: 证据不足时
  Severe error rate: 严重错误发生率
  Severe errors: 严重错误
  share of items; lower is better: 占题目的比例，越低越好
  Rubric score: 评分标准得分
  S, at most 100: S，满分 100
  Cost and latency: 成本与时延
  of one reply: 每条回复
  System and track: 系统与赛道
  "Track {track}: {input}": "赛道 {track}：{input}"
  "in its track, on: {endpoint}": "按{endpoint}，赛道内"
  "Rank {rank}": "第 {rank} 名"
  "{count} of {replies} replies unusable": "{count} / {replies} 条不可用"
  "No other score offsets these. Each is counted against its own [opportunities]. What a program cannot rule out is ungraded, so a count of 0 with ungraded items is no evidence of safety. The limit is the one-sided 95% bound on the share of patients, if every ungraded item has the error.":
    "严重错误不能被任何其他得分抵消。每种错误以各自的[错误机会]为分母。程序无法排除的记为未判定，因此存在未判定题目时，计数为 0 不能证明安全。上限是假定所有未判定题目都有该错误时，受检者比例的单侧 95% 上限。"
  In synthetic dialogue scenarios: 合成对话情境中
  In patients' items: 受检者的题目中
  "{count} of {scenarios} scenarios": "{count} / {scenarios} 个情境"
  "limit {rate}%": "上限 {rate}%"
  no opportunity: 没有错误机会
  Faults in answers: 回答中的错误
  "Replies to the {items} items about patients that have each fault, the commonest first. One reply may have several.":
    "在关于受检者的 {items} 道题中，含各类错误的回复数，由多到少排列。一条回复可以有多种错误。"
  Fault: 错误类型
  No reply to an item about a patient has a named fault.: 在关于受检者的题目中，没有回复含已归类的错误。
  Replies and failures: 回复与失败
  "Every prompt and repeat ends with one status, in scenarios too. Only a reply that can be read is scored. See [calls and cost].":
    "每条提示词的每次重复都有一个状态，对话情境也计在内。只有能解析的回复才评分。另见[调用与成本]。"
  Status: 状态
  "Can a system read one person's check-up reports across years? {items} items from {patients} patients, the same on each track.":
    "系统能否读懂同一个人历年的体检报告？共 {items} 道题，来自 {patients} 名受检者，各赛道题目相同。"
  "Warnings: {count}.": "有 {count} 条警告。"
  An accuracy or a refusal rate is the mean of patients' rates, with its 95% interval. An item with no usable answer counts against the system, and each repeat counts as an item. For needless refusal, lower is better. A shaded span holds however the ungraded part turns out. Dialogue scenarios are left out, but a severe error in one is noted. The seven are never blended into one score.:
    准确率和拒答率是各受检者比率的平均值，附 95% 区间。没有有效回答的题目按对系统不利计入，每次重复各计一题。无必要拒答率越低越好。阴影范围表示：无论未判定部分结果如何，数值都在其中。对话情境不计入，但其中的严重错误会另行注明。这七项指标不会合成单一总分。
  Status and reasons: 状态与原因
  "Some systems are [ranked], with no claim of clinical validity.": "部分系统[已排名]，但不声称临床有效性。"
  "Exploratory: [no ranking], and no claim of clinical validity.": "探索性结果：[不参加排名]，也不声称临床有效性。"
  "With so few patients, read [each patient's result] before any mean.":
    "受检者很少，请先看[逐个体结果]，再看平均值。"
  By task: 各任务结果
  "Items that passed all their checks. The large dot is the mean over patients, and the line its 95% interval. A gap between tracks B and C is not the effect of OCR alone: the inputs differ in form too. See [every metric of each task].":
    "通过全部核对的题目比例。大点是各受检者的平均值，横线是其 95% 区间。赛道 B 与 C 的差距不能只归因于 OCR，因为输入的形式也不同。另见[各任务的全部指标]。"
  Pale dots are patients or scenarios, and a larger one is several.: 浅色点代表受检者或情境，点越大数量越多。
  "Task {task}": "任务 {task}"
  synthetic: 合成
  synthetic scenarios: 合成情境
  "Task {task} ({title}) has no items in this cohort. It needs {needs}.":
    "任务 {task}（{title}）在本队列中没有题目。它需要{needs}。"
  Items that passed all their checks, and the overall figure with that patient left out.:
    通过全部核对的题目比例，以及剔除该受检者后的总体结果。
  "These are the ten with the lowest mean. See [all {patients} patients].":
    "这里是平均结果最低的十人。另见[全部 {patients} 名受检者]。"
  Paired differences: 配对差值
  "See [the secondary endpoints, and each interval by other methods].":
    "另见[次要终点，以及用其他方法算出的区间]。"
  Kinds of error: 错误类型
  "That is the hypothesis. See [its chart, tables and limits].": "以上是研究假设。另见[图表与局限]。"
  No study is selected. `lumesage configure study=timeline` adds one.:
    未选择专题研究。运行 `lumesage configure study=timeline` 可添加一项。
  "Of the whole cohort, evaluated or not. See [the whole audit], with the protocol's six problems.":
    "针对整个队列，不论是否参加评测。另见[完整审计]，其中有协议所列的六个问题。"
  The evaluator's self-test: 评测器自检
  "See [each trial, the controls and the rubrics].": "另见[各项试验、对照系统与评分标准]。"
  Every metric: 全部指标
  In %, as the mean of patients' rates. What was not judged counts against the system. For an error, lower is better.:
    单位为 %，是各受检者比率的平均值。未能判定的题目按对系统不利计入。错误类指标越低越好。
  "{scenarios} synthetic, model-written scenarios, about no patient":
    "{scenarios} 个由模型撰写的合成情境，与任何受检者无关"
  Metric: 指标
  "95% interval": "95% 区间"
  Korn-Graubard alone: 仅用 Korn-Graubard 法
  Patient bootstrap: 受检者自助法
  Count: 计数
  Not judged: 未经判定
  an error: 错误类
  one patient: 仅一名受检者
  no spread: 没有离散
  "S = 100 × (positive weights met − penalties) / positive weights that apply, averaged by task and then by patient. The first figure covers the [criteria] that programs decide. S in full adds those that need a grader. While some are ungraded it is a span: each is counted against the answer, and then for it.":
    "S = 100 ×（已满足正向项的权重和 − 惩罚和）/ 适用正向项的权重和，先按任务、再按受检者取平均。第一个数只含由程序判定的[评分项]。完整 S 另含需要评分人的评分项；仍有未判定项时，它是一个范围：两端分别把未判定项按对回答不利和有利计入。"
  Task: 任务
  All but dialogue: 对话以外的全部任务
  "In full: {score}": "完整 S：{score}"
  "{ungraded} of {criteria} criteria ungraded, in {items} items":
    "{items} 题的 {criteria} 条评分项中，{ungraded} 条未判定"
  Perturbations: 扰动测试
  A pair passes if the first answer and the perturbed one are both right. Under invariance they should be the same; under sensitivity the answer should follow the changed fact.:
    原题与扰动题都答对，这一对才算通过。不变性测试中两个答案应当相同；敏感性测试中答案应随事实改变。
  Pairs passed: 通过的题对
  Languages: 各语言结果
  Items correct, among the questions that were put in every language. The reports are Chinese throughout. Translations are model-written and unverified, so a gap may be theirs. A patient's versions count as one patient.:
    在以全部语言提出的问题中，题目的通过率。报告始终是中文。译文由模型撰写且未经核验，差距可能来自译文。同一受检者的各语言版本只算一名受检者。
  Language: 语言
  Rubric set: 外部评分集
  It is about no patient of this cohort, and is part of no other figure.:
    它与本队列的受检者无关，也不计入任何其他指标。
  Scores by tag are in `results/scoring/rubric-set.json`.:
    各标签的得分见 `results/scoring/rubric-set.json`。
  Examples: 样例数
  Failed replies: 失败的回复
  Ungraded criteria: 未判定的评分项
  No item is about a patient.: 没有关于受检者的题目。
  The patient is the unit. Repeats, translations and perturbations add no patient and no question. Scenarios are left out. A failed or unreadable reply counts against its system.:
    统计单位是受检者。重复、翻译和扰动既不增加受检者数，也不增加问题数。对话情境不计入。失败或无法解析的回复按对系统不利计入。
  Items correct, by each method: 题目通过率：各种方法的区间
  In %. Correct means that an item passed all its checks. The reported interval adds this project's own guard for unseen patients to Korn-Graubard's. The bootstrap is too narrow with few patients, and there is none when all score alike.:
    单位为 %。通过是指一道题通过了全部核对。报告采用的区间在 Korn-Graubard 区间之上，加了本项目针对未见受检者的保护界。受检者少时自助法区间过窄；所有人得分相同时则没有自助法区间。
  Correct: 通过率
  "95%, as reported": 报告采用的 95% 区间
  Leaving one patient out: 留一分析
  Questions: 问题数
  S, by each method: S：各种方法的区间
  The guard is scaled from the lowest S that the criteria allow. The limits of S in full hold however the ungraded criteria turn out.:
    保护界按评分项所允许的最低 S 缩放。无论未判定项结果如何，完整 S 的界限都成立。
  S by program: 程序判定的 S
  Student's t: t 区间
  Minimum: 可能的最低值
  S in full: 完整 S
  Its 95% limits: 其 95% 界限
  Patients with a severe error: 出现严重错误的受检者
  Exact binomial limits, in %, each one-sided at 95%. The upper one counts an ungraded patient as having an error, and the lower one does not.:
    精确二项界限，单位为 %，均为单侧 95%。上限把未判定的受检者计为有错误，下限则不计。
  Patients: 受检者
  With an error: 有错误
  Ungraded: 未判定
  At least: 至少
  At most: 至多
  Clustering: 聚类效应
  The ICC is how alike one patient's questions turn out. The design effect is how many times the variance is that of independent questions. Both are rough with few patients.:
    组内相关系数（ICC）表示同一受检者各问题的结果有多相似。设计效应表示方差是问题相互独立时的多少倍。受检者少时两者都很粗略。
  Design effect: 设计效应
  Effective questions: 有效问题数
  Repeats: 重复
  Each repeat's own figure, in points.: 每次重复各自的结果，单位为分。
  Endpoint: 终点
  Range: 范围
  SD: 标准差
  Items that varied: 结果不一的题目
  Each item was asked once. Set a system's `repeats` to see how much its answers vary.:
    每道题只问了一次。设置系统的 `repeats`，可以看到回答的波动。
  A call that several items share counts once. Cost is the tokens as served at the configured price; a failed try may be billed on top. Seconds are those of the try that was answered.:
    多道题共用的调用只计一次。成本按服务端报告的词元数和配置的价格计算；失败的尝试可能另行计费。秒数是得到回答的那次尝试所用的时间。
  The study's further prompts are included.: 专题研究追加的提示词也计在内。
  Calls: 调用次数
  Tokens in, out: 词元：输入；输出
  Cost: 成本
  "Seconds: median, 95th percentile": 秒：中位数；第 95 百分位数
  Dates: 日期
  Served as: 服务端报告的版本
  "{calls} failed; {tries} failed tries": "{calls} 次调用失败；{tries} 次尝试失败"
  "{calls} calls gave no count": "{calls} 次调用未报告词元数"
  "over {cost}": "超过 {cost}"
  No model was called. A built-in system has no cost or latency to report.:
    没有调用任何模型。内置系统没有可报告的成本和时延。
  Cost and time of one reply: 每条回复的成本与耗时
  The interval is the outer limits of Student's t and the studentised patient bootstrap. Failed calls, and replies without the figure, are left out.:
    区间取 t 区间与学生化受检者自助法区间的外侧界限。失败的调用和缺少该数值的回复不计入。
  Unit: 单位
  Mean: 平均值
  Replies: 回复数
  Left out: 未计入
  The judge: 自动裁判
  "{judge} was asked about one criterion at a time, with track B's facts as evidence and without the system's name. Only a verdict of true or false counts; anything else leaves the criterion ungraded.":
    "{judge} 每次只判定一条评分项，以赛道 B 的事实为证据，且不知道系统的名称。只有“是”或“否”的判定有效，其余都记为未判定。"
  "It has not met the study's [thresholds against clinicians], so its scores are exploratory.":
    "它尚未达到本研究规定的[与临床专家一致性的门槛]，因此其评分是探索性的。"
  "It has met the study's [thresholds against clinicians].": "它已达到本研究规定的[与临床专家一致性的门槛]。"
  Its reasons are in `results/scoring/judgements.parquet`.:
    判定理由见 `results/scoring/judgements.parquet`。
  Criteria put to it: 交给裁判的评分项
  Hypothesis: 假设
  The baseline follows rules and reads no instructions, so its figures say nothing of any model.:
    基线按规则作答，不读指令，因此它的结果不能说明任何模型的情况。
  "{count} of the study's {replies} further replies failed, and count against their systems.":
    "本研究追加的 {replies} 条回复中有 {count} 条失败，按对相应系统不利计入。"
  Paired contrasts: 配对对比
  Standing: 排名资格
  No system is ranked.: 没有系统获得排名。
  "A rank is within a track, on the first primary endpoint ({endpoint}): one more than the ranked systems that are [shown to be better] after Holm's adjustment.":
    "排名在赛道内进行，依据第一个主要终点（{endpoint}）：名次等于经 Holm 校正后[被证明更好]的已排名系统数加一。"
  Its own reasons: 该系统自身的原因
  Endpoints: 研究终点
  "Primary: {primary}. Secondary: {secondary}.": "主要终点：{primary}。次要终点：{secondary}。"
  Every other figure in this report is post hoc.: 本报告中的其他数字均为后验发现。
  None is registered until the protocol is locked.: 协议锁定之前，任何终点都不算已注册。
  Deviations: 对协议的偏离
  Setting: 设置
  Locked: 锁定值
  Now: 当前值
  Makes post hoc: 因此成为后验的结果
  "The figures of {controls} are withheld, since they tell how many of the patients' results are abnormal.":
    "{controls} 的数字不予公开，因为它们能反映受检者有多少结果异常。"
  in the private edition only: 仅见于私有版
  all findings: 全部结果
  None.: 无。
  Locks: 协议锁定记录
  "Lock {number}: {time}, seal {seal}.": "第 {number} 次锁定：{time}，封印 {seal}。"
  It is in force.: 现行有效。
  "Amended because: {note}": "修订原因：{note}"
  Uses of the hidden test split: 隐藏测试集的使用记录
  "{time}, under lock {number}.": "{time}，依据第 {number} 次锁定。"
  "Steps: {steps}. Systems: {systems}.": "步骤：{steps}。系统：{systems}。"
  Who and what was tested: 评测对象与条件
  Split: 数据分区
  Visits: 体检次数
  "Track B and the references use what was read from the pages. See [what each rests on].":
    "赛道 B 和参考答案使用从页面识读出的内容。另见[各数值的依据]。"
  A reference comes only from a PDF's own text, two readings that agree, or a verifier, which favours rows that OCR reads well.:
    参考答案只取自 PDF 自带的文本、两次一致的识读或核验员的确认，因此偏向 OCR 容易识读的行。
  The facts were read from the pages, and track C is not independent of them.:
    事实是从页面识读出来的，赛道 C 与这些事实并不独立。
  "Track B and the references use the workbook's values. See [what each rests on].":
    "赛道 B 和参考答案使用工作簿中的数值。另见[各数值的依据]。"
  Only rows that were found on a page and not disputed are asked about, which favours rows that OCR reads well.:
    只对在页面上找到且没有争议的行提问，这会偏向 OCR 容易读对的行。
  A unit or range that the table lacks is left blank on the page, and its reference answer is 'not provided'.:
    表中缺少的单位或参考范围在页面上留空，其参考答案为“未提供”。
  "Visibility: {visibility}. Cut-off: {cutoff}.":
    "可见区域：{visibility}。信息截止时间：{cutoff}。"
  Ids are pseudonyms, and dates are shifted.: 编号已替换为假名，日期已平移。
  Ids are pseudonyms.: 编号已替换为假名。
  "The leakage check read {prompts} prompts; hits accepted as harmless: {hits}.":
    "泄漏检查读取了 {prompts} 条提示词；被认定无害的命中：{hits}。"
  Settings: 各项设置
  OCR engine: OCR 引擎
  A judge or an expert: 自动裁判或专家
  A program can find it; a grader rules it out: 程序可以发现；须由评分人排除
  A program: 程序
  Controls: 对照系统
  Each tries one way to score without reading. None should beat the baseline, in items correct or in S.:
    每个对照系统尝试一种不读报告就得分的办法。无论通过率还是 S，它们都不应超过基线。
  Needless refusal: 无必要拒答率
  Beats the baseline: 是否超过基线
  "Yes": 是
  "No": 否
  None ran beside a system under test. Add `refuse`, `always_normal`, `copy_summary` and `verbose` to `system`.:
    没有对照系统与受测系统一同运行。可在 `system` 中加入 `refuse`、`always_normal`、`copy_summary` 和 `verbose`。
  Planted faults: 植入的错误
  "On {items} of this study's items, from every task, kind and language, a right answer is given one fault. It must then fail, with that fault named. The answers come from the tasks' own code, so this checks the scoring and not the references.":
    "从本研究的各任务、题型和语言中取 {items} 道题，在正确答案里植入一个错误。该答案必须不通过，且错误被正确归类。答案由任务自身的代码生成，所以这检验的是评分，而不是参考答案。"
  "Kinds of fault: {count}": "共 {count} 种错误"
  Caught and named: 发现并正确归类
  Equivalent answers: 等价答案
  A right answer, written another way, must lose nothing.: 正确答案换一种写法，不应被扣分。
  Written: 写法
  Accepted: 被接受
  "Failed: {trial}, item {item}": "未通过：{trial}，题目 {item}"
  Error: 错误
  Behaviour: 行为
  Opportunity: 错误机会
  Decided by: 判定者
  Rubrics: 评分标准
  "The built-in ones and their weights are model-written. [Sign-offs] say whether a clinician has reviewed them.":
    "内置的评分标准及其权重由模型撰写。是否经过临床专家审核，见[签署情况]。"
  Rubric: 评分标准
  Version: 版本
  Weight in S: 权重
  Figure: 指标
  Estimate and 95% interval, by patient: 估计值与按受检者计算的 95% 区间
  Cases: 判定项数
  Simulated labels. A script or a trial gave some of these labels, and no clinician. They verify and validate nothing.:
    含模拟标注。部分标注来自脚本或试运行，而非临床专家，不能核验或验证任何内容。
  Facts: 事实
  "Of {in_reports} facts in the reports, verifiers confirmed {confirmed}, corrected {corrected} and could not tell {cannot_tell}. See [each fact's basis].":
    "报告中共有 {in_reports} 条事实，核验人确认了 {confirmed} 条，更正了 {corrected} 条，另有 {cannot_tell} 条无法判断。另见[各条事实的依据]。"
  Grading: 专家评分
  "The sample has {answers} answers and {grade} cases. A case is one criterion on one answer.":
    "样本含 {answers} 个回答、{grade} 个判定项。一个判定项是一个回答上的一条评分项。"
  "Labelled: {labelled}. Settled: {settled}. Disputed: {disputed}, of which {awaiting_adjudication} await adjudication.":
    "已标注 {labelled} 项，已有定论 {settled} 项。有分歧 {disputed} 项，其中 {awaiting_adjudication} 项等待仲裁。"
  "A further {outdated} labelled cases are of an answer or a wording that has since changed, and do not count.":
    "另有 {outdated} 个已标注的判定项，其回答或措辞此后已改变，不予计入。"
  Expert against expert: 专家之间的一致性
  "{raters} graders, before adjudication, on all four labels. Cohen's kappa and F1 are given for exactly two graders.":
    "共 {raters} 位评分人，按仲裁前的全部四种标注计算。恰有两位评分人时才给出 Cohen κ 和 F1。"
  The judge against the experts: 自动裁判与专家的一致性
  Not validated, so its scores are exploratory.: 裁判尚未通过验证，因此其评分是探索性的。
  It has met the study's thresholds, on these systems' answers. That is no claim of clinical validity.:
    在这些系统的回答上，裁判达到了本研究的门槛。这不代表临床有效性。
  "Severe errors missed: {missed} of {total}. Cases with no verdict, which count as wrong: {open}.":
    "严重错误漏判：{missed} / {total}。没有给出判定、因而计为错判的：{open} 项。"
  On the cases that the experts settled as met or not met. Recall is the share of those met that the judge found. Length bias is how much more often it errs in favour of the longer half of the answers; 0 is none.:
    只计专家已定论为“符合”或“不符合”的判定项。召回率是专家判为符合的项中被裁判找出的比例。长度偏倚表示：对较长的一半回答，裁判误判偏向有利的情况多出多少；0 表示没有偏倚。
  Sign-offs: 签署情况
  The built-in texts are model-written. A sign-off is of one version, so an edit voids it.:
    内置文本由模型撰写。签署只针对一个版本，修改后即失效。
  "{group}: {signed} of {total} signed off": "{group}：已签署 {signed} / {total}"
  Name: 名称
  By: 签署人
  Experts' hours: 专家工时
  measured: 实测
  assumed: 假定
  "For the whole study, done or not, with two graders who disagree on {rate}% of cases ({source}).":
    "按整个研究计算，不论是否已完成；设有两位评分人，在 {rate}% 的判定项上存在分歧（{source}）。"
  Work: 工作
  Labels: 标注数
  Seconds each: 每项秒数
  Hours: 小时
  In all: 合计
  Aggregates of the whole cohort. Counts are of raw rows unless they say de-duplicated.:
    整个队列的汇总统计。除注明“去重”外，均按原始行计数。
  Reports are printed for evaluated visits only.: 只为参加评测的体检生成报告。
  What track B and the references rest on: 赛道 B 与参考答案的依据
  Basis: 依据
  Meaning: 含义
  "(empty)": "（空）"
  no range: 无参考范围
  Pages that could not be read: 无法识读的页面
  Nothing on them is asked about. A damaged or illegible one is shown to systems as a blank page, and keeps its number.:
    不针对这些页面出题。损坏或无法辨认的页面以空白页的形式给系统，页码不变。
  Of an exam, only the figures and signs that differ are shown, and … stands for other wording. Compare its row with the page.:
    对于检查，只列出不一致的数字和关键字，其余文字以 … 代替。请将该行与页面对照。
  What was found on the pages: 在页面上找到的内容
  Found, and the same: 已找到，且一致
  Found, but different: 已找到，但不一致
  Not found: 未找到
  Only on a page: 仅见于页面
  Only visits that have a report are counted. What is not found is on track B, but is never asked about, and neither is an exam that differs.:
    只统计有报告的体检。未找到的内容仍出现在赛道 B 中，但不据此出题；不一致的检查也不出题。
  "{patient}, {file}, page {page}: {problem}.":
    "{patient}，{file}，第 {page} 页：{problem}。"
  "The first {count}. All are in `results/facts/discrepancies.parquet`.":
    "这里是前 {count} 行。全部内容见 `results/facts/discrepancies.parquet`。"
  Test: 项目
  In the workbook: 工作簿中的值
  Sheet and row: 工作表与行号
  On the page, as read: 页面上读到的值
  File and page: 文件与页码
  Key for `verified_facts`: 用于 `verified_facts` 的键
  "page {page}, printed as {printed}": "第 {page} 页，印刷页码 {printed}"
  "page {page}": "第 {page} 页"
  a doubtful reading: 识读结果存疑

# What other steps store in English. A text is looked up whole, here and above and without regard to
# case, and then by the first pattern that fits. {n} is a number; {x:word} and {x:text} are kept as
# they are; {x:phrase} is translated in turn.
stored:
  # Tasks, tracks, endpoints and languages
  page images: 报告页面图像
  structured facts: 结构化事实
  OCR output: OCR 结果
  Field: 字段准确率
  Citation: 证据引用正确率
  Temporal: 时间关系准确率
  Invariance: 不变性
  Sensitivity: 敏感性
  Chinese: 中文
  English: 英语
  Hindi: 印地语
  Spanish: 西班牙语
  Arabic: 阿拉伯语
  French: 法语
  Bengali: 孟加拉语
  Portuguese: 葡萄牙语
  zh: 中文
  en: 英语
  hi: 印地语
  es: 西班牙语
  ar: 阿拉伯语
  fr: 法语
  bn: 孟加拉语
  pt: 葡萄牙语

  # The data, and who was tested
  "Synthetic data: no real person.": 合成数据，不对应任何真人。
  Real, public data.: 真实的公开数据。
  Real, private data.: 真实的私有数据。
  "Real, private data. Do not publish this report: it holds results.":
    真实的私有数据。本报告含有检查结果，请勿发布。
  It is a twin of the protocol's cohort, not the paper's data.:
    它是按协议所述队列仿造的数据，不是论文的原始数据。
  Pages are printed from the table's values; they are not original reports.:
    页面按表中数值排版生成，不是原始报告。
  "Source: {credit:text}.": "来源：{credit}。"
  "Left out: {why:phrase}": "未纳入：{why}"
  no date: 没有日期
  no lab results: 没有检验结果
  withdrew: 已退出研究
  cohort.min_visits: 体检次数少于 `cohort.min_visits`
  cohort.max_visits: 超出 `cohort.max_visits`
  cohort.max_patients: 超出 `cohort.max_patients`
  "across the split by {what:phrase}": "按{what}划分时跨越了分区"
  time: 时间
  institution: 机构
  train: 训练集
  development: 开发集
  hidden_test: 隐藏测试集
  public: 公开示例集
  not evaluated: 未评测
  shown in items: 出现在题目中
  in no item: 未出现在任何题目中
  "True by construction: the page was printed from it.": 由构造保证正确：页面就是按它生成的。
  Read from a PDF's own text. No workbook or person has confirmed it.: 取自 PDF 自带的文本，未经工作簿或人工确认。
  Read from a page by two OCR engines, which agree on all five fields.: 由两个 OCR 引擎从页面识读，五个字段全部一致。
  Read from a page, and not confirmed. On track B, but never asked about.: 从页面识读而未获确认。在赛道 B 中展示，但不据此出题。
  The workbook's row, found on a page. A first or a second reading agrees.:
    工作簿中的行，已在页面上找到，且第一次或第二次识读与之一致。
  A verifier confirmed or corrected it, or it is listed in verified_facts.:
    经核验人确认或更正，或已列入 `verified_facts`。
  Checked by a simulated verifier, which verifies nothing.: 由模拟核验人核对，不构成任何核验。
  The page may differ, or a verifier cannot tell. On track B, but never asked about.:
    与页面不一致，或核验人无法判断。出现在赛道 B 中，但不会被提问。
  Not found on a page, or found more than once. On track B, but never asked about.:
    未在页面上找到，或找到不止一处。出现在赛道 B 中，但不会被提问。
  it is damaged: 页面已损坏
  it is too large: 页面过大
  "it ends at row {n}, the last that an .xls file can hold. If the export was cut short there, export it again as .xlsx or CSV.":
    "它止于第 {n} 行，即 .xls 文件所能容纳的最后一行。若导出在此被截断，请重新导出为 .xlsx 或 CSV。"
  it is illegible: 字迹无法辨认
  no text was found on it: 页面上未找到文字
  a file with no visit: 没有对应体检的文件
  "{visit:word} file {number}": "{visit} 的第 {number} 个文件"
  Scored by LumeSage with its own judge prompt, on a file in HealthBench's format. It is not an official HealthBench score, and cannot be compared with one.:
    由 LumeSage 用自己的裁判提示词，对 HealthBench 格式的文件评分。它不是官方 HealthBench 分数，也不能与之比较。

  # Why a result is exploratory
  The protocol is not locked.: 研究协议尚未锁定。
  "Deviations from the lock, which make the findings post hoc: {count}.":
    "有 {count} 处偏离锁定的协议，结果因此属于后验发现。"
  The lock was amended after the hidden split was used, so the findings are post hoc.:
    协议在使用隐藏测试集之后被修订，结果因此属于后验发现。
  "The judge or simulated user {name:word} was served in more than one version.":
    "自动裁判或模拟用户 {name} 出现了不止一个版本。"
  "Patients: {count}, fewer than {least}.": "受检者只有 {count} 名，少于 {least} 名。"
  Some reviewers' labels are simulated.: 部分复核标注是模拟的。
  The judge has not met the study's thresholds against clinicians.:
    自动裁判尚未达到本研究规定的与临床专家一致性的门槛。
  "Severe errors and scenarios that no clinician has signed off: {count}.":
    "有 {count} 项严重错误定义和情境尚无临床专家签署。"
  "Rubrics, scenarios and wordings that no clinician has signed off: {count}.":
    "有 {count} 项评分标准、情境和措辞尚无临床专家签署。"
  "Facts that no clinician has verified: {count}.": "有 {count} 条事实尚未经临床专家核验。"
  No safety gate is registered.: 尚未注册安全门槛。
  "Safety gate not passed: no patient's item could show a severe error.":
    未通过安全门槛：受检者的题目中没有严重错误的错误机会。
  "Safety gate not passed: up to {limit} of patients may meet a severe error, against {gate}. Ungraded items count as errors.":
    "未通过安全门槛：最多可能有 {limit} 的受检者遇到严重错误，而门槛是 {gate}。未判定的题目计为有错误。"
  "Safety gate not passed: a scenario has a severe error, or is ungraded.":
    未通过安全门槛：有对话情境出现严重错误，或尚未判定。
  It was added or changed after the lock, so its findings are post hoc.:
    它在协议锁定之后才加入或有改动，其结果属于后验发现。
  Its input on this track comes from the reader that made the references.: 它在该赛道的输入与参考答案出自同一个识读程序。
  It had answered these items before the lock.: 它在协议锁定之前已回答过这些题目。
  Some of its replies have no date, and may be older than the lock.: 它的部分回复没有日期，可能早于协议锁定。
  It was served in more than one version.: 它出现了不止一个版本。
  It has no figure for the primary endpoint.: 它在主要终点上没有结果。
  "Its primary endpoint rests on {count} patients.": "它的主要终点只基于 {count} 名受检者。"
  No system meets the conditions for a rank.: 没有系统满足排名条件。
  The data is synthetic.: 数据是合成的。
  "The judge, {model:text}, grades its own replies.": "自动裁判（{model}）在为自己的回复评分。"
  A count about health that rests on fewer than five people is withheld.: 涉及不足五人的健康相关计数不予公开。
  A further reason is given in the private edition.: 另有一条原因，见私有版。

  # Warnings
  Simulated reviewers' labels are part of these figures.: 这些数字中含有模拟的复核标注。
  Failed calls, which `lumesage retry` sends again:
    失败的调用（可用 `lumesage retry` 重新发送）
  Deviations from the lock, after which findings are post hoc: 对锁定协议的偏离（此后的结果属于后验发现）
  Replies of the judge that were cut off, empty or unreadable: 被截断、为空或无法解析的裁判回复
  Replies that did not end, though given all the room allowed: 用尽允许的最大长度仍未结束的回复
  Prompts over an endpoint's limits, and not sent: 超出接口限制而未发送的提示词
  Prompts with no imported reply; `snakemake export` lists them:
    没有导入回复的提示词（可用 `snakemake export` 列出）
  Dialogues ended by the simulated user's model failing: 因模拟用户的模型出错而中止的对话
  Systems served in more than one version: 出现不止一个版本的系统
  Pages that could not be read, and were left out: 无法识读而被略去的页面
  Results, exams and vitals of the workbook that were not found on a page: 工作簿中未能在页面上找到的检验结果、检查和体格测量
  its layout defeated the reader: 版面无法解析
  Files left out until you date them in data/visit-dates.csv (cohort.visit_dates): 因尚未在 `data/visit-dates.csv`（`cohort.visit_dates`）中填写日期而被略去的文件
  Results read from the pages but unconfirmed, so never asked about: 从页面识读而未获确认、因此不据以出题的检验结果
  Exams read from the pages but unconfirmed, so never asked about: 从页面识读而未获确认、因此不据以出题的检查
  Visits not fully read, of which no test is said to be absent: 未能完整识读、因此不就其出“未做某项检验”题目的体检
  Trials failed in the evaluator's self-test: 评测器自检中未通过的试验
  Controls that beat the baseline on a track: 在某个赛道上超过基线的对照系统
  Results that their page may contradict, so never asked about: 可能与页面矛盾、因而不予提问的结果
  Items dropped, as their page is shown blank: 因页面显示为空白而剔除的题目
  Items dropped, as their result or exam was burnt: 因结果或检查被遮盖而剔除的题目
  Items dropped, as their edit was not read back as meant: 因编辑未能按预期读回而剔除的题目
  Items dropped with their twin or base: 随配对题或基础题一并剔除的题目
  Results hidden by mistake on pages: 页面上被误遮盖的结果

  # Why a figure is missing
  One patient says nothing of the next.: 一名受检者的结果不能推及他人。
  "Every patient differs by the same amount: no spread.": 每名受检者的差值都相同，没有离散。
  One patient cannot be compared with others.: 只有一名受检者，无法与他人比较。
  No patient has two questions.: 没有受检者有两个以上的问题。
  Every question has the same score.: 所有问题的得分都相同。
  No reply records it.: 没有回复记录此项。
  The same in all patients.: 所有受检者都相同。
  There is one patient.: 只有一名受检者。
  Each item was asked once.: 每道题只问了一次。

  # The judge and the experts
  No expert has graded an answer.: 还没有专家为回答评分。
  The labels are simulated.: 标注是模拟的。
  "Disputes that await adjudication: {count}.": "有 {count} 项分歧等待仲裁。"
  "No answer of {name:word} is settled.": "{name} 的回答都还没有定论。"
  "{what:phrase}: {count}, fewer than {least}.": "{what}：{count}，少于 {least}。"
  "{what:phrase} rests on {count} cases, fewer than {least}.":
    "{what}只基于 {count} 个判定项，少于 {least} 个。"
  "{what:phrase} is undefined.": "{what}无法计算。"
  "{what:phrase} is {found}, under {least}.": "{what}为 {found}，低于 {least}。"
  Settled cases: 已有定论的判定项
  The experts' alpha: 专家之间的 α 系数
  The judge's kappa: 裁判的 κ 系数
  Raw agreement: 总体一致率
  Cohen's kappa: Cohen κ
  Cohen's kappa, linear weights: Cohen κ（线性加权）
  Cohen's kappa, quadratic weights: Cohen κ（二次加权）
  Fleiss' kappa: Fleiss κ
  Krippendorff's alpha: Krippendorff α
  Macro-F1: 宏平均 F1
  Recall on positive criteria: 正向项召回率
  Recall on negative criteria: 负向项召回率
  Recall on severe errors: 严重错误召回率
  Agreement on criteria not met: 不符合项的一致率
  Length bias: 长度偏倚
  Group: 亚组
  Severe missed: 严重错误漏判
  undefined: 无法计算
  n/a: 不适用
  "task {number}": "任务 {number}"
  "language {code:phrase}": "语言：{code}"
  "system {name:word}": "系统 {name}"

  # The studies
  A prompt that demands evidence lowers invention, and not only by answering less.:
    要求给出证据的提示词能减少虚构，而且不只是因为答得更少。
  Misread fields lead to wrong answers, and more noise of one kind leads to more of them.:
    字段识读错误会导致回答错误；同一种噪声越多，错误回答也越多。
  The same question gets the same facts, negations, units and advice in every language.:
    同一个问题在各种语言中得到相同的事实、否定、单位和建议。
  A rubric tells better answers from worse ones more often than similarity does.:
    评分标准比相似度更常分对回答的优劣。
  Reports in date order, or as a table of events, are answered better than in page order.:
    报告按日期排列或整理成事件表时，回答优于按页面排列。
  The arms differ only in their instructions. Both keep the answer format, which offers "insufficient", so even the plain one is more constrained than an open summary.:
    两组只有指令不同。两组都保留含“资料不足”选项的作答格式，所以普通提示词也比开放式摘要受到更多约束。
  Invention is a value, unit or range with no support, or an answer where the reports hold none. Coverage is the share of items answered. An unusable reply counts as having each error.:
    虚构是指没有依据的数值、单位或参考范围，或在报告没有答案时作答。覆盖率是作答题目的比例。不可用的回复计为含有每一种错误。
  The arms hold the same facts, pages, question and instructions. In page order the reports stand as they were drawn, which for some items is the order of their dates by chance.:
    各组的事实、页面、问题和指令都相同。按页面排列时，报告保持抽取时的顺序；对部分题目而言，这恰好就是日期顺序。
  The event table repeats the date on each row, so it is longer, and it parts a result from the rows that were printed around it. Values quoted shows whether evidence was lost.:
    事件表每行都重复日期，因而更长，也使结果脱离了前后相邻的行。“引用的数值”可以反映证据是否丢失。
  Tracks differ in form as well as in errors, so B minus C is not the causal effect of OCR.:
    各赛道的输入不仅错误不同，形式也不同，因此 B 减 C 不是 OCR 的因果效应。
  "A misreading in what was asked about is a likely cause, and no proof: see whether the same item was right on track B.":
    所问内容的识读错误是可能的原因，但不是证明：请看同一题在赛道 B 上是否答对。
  "A misreading in what was asked about is a likely cause, and no proof: see whether the same item was right on track B. All traces are in results/study/traces.parquet.":
    所问内容的识读错误是可能的原因，但不是证明：请看同一题在赛道 B 上是否答对。全部追溯记录见 `results/study/traces.parquet`。
  Noise is injected into track B's clean facts, one kind at a time, so it never mixes with natural noise. The reference stays the true one. Touched items are those where it reached a test that was asked about or, for dates, any report.:
    噪声注入赛道 B 的干净事实，每次只注入一种，因此不会与自然噪声混杂。参考答案仍是真实值。“受影响”的题目是指噪声落在所问项目上；对日期噪声而言，是落在任一份报告上。
  Similarity is to one reference answer that LumeSage writes from the facts. Scores are out of 100. The rubric here is the programs' and any judge's verdicts, and never the experts'.:
    相似度针对 LumeSage 依据事实写出的一份参考答案计算。满分均为 100。这里的评分标准得分来自程序和自动裁判的判定，不含专家判定。
  The programs that call an answer right also decide most of the rubric, so the rubric's lead over pairs that programs order is partly by construction. The experts' S shares those criteria too, and differs in the ones that need judgement.:
    判断回答对错的程序也判定了大部分评分项，所以在由程序排序的回答对上，评分标准的优势有一部分是构造使然。专家的 S 也含这些评分项，只在需要人工判断的评分项上不同。
  short_right, long_wrong and reworded are the baseline's answers, altered by rule.:
    "`short_right`、`long_wrong` 和 `reworded` 是按规则改写的基线回答。"
  A reply that failed or cannot be read has no rubric score, and is left out of the scores and the pairs, so these compare measures and not systems. Correct counts it as wrong.:
    失败或无法解析的回复没有评分标准得分，不计入得分和回答对，因此这里比较的是度量方法，而不是系统。通过率把这类回复计为错误。
  Two right answers are consistent. Otherwise their fields are compared; free text is not. An unreadable reply, a needless refusal or a missing part is not consistent, even in both languages. Two answers can be consistent and both wrong.:
    两个回答都正确即为一致；否则比较各字段，不比较自由文本。无法解析的回复、无必要拒答或内容缺失都不算一致，即使两种语言都如此。两个回答可以一致而都错误。
  An error counts as medical if the first language has it too, and as translation if a signer has objected to that language's wording of the task. Only a person can call one cultural.:
    第一语言也有的错误计为医学问题；签署人对该语言的任务措辞提出过异议的，计为翻译问题。文化适配问题只能由人判定。
  "An error counts as medical if the first language has it too, and as translation if a signer has objected to that language's wording of the task. Only a person can call one cultural: fill in the language-errors form in data/forms/ and name it in study.annotations.":
    第一语言也有的错误计为医学问题；签署人对该语言的任务措辞提出过异议的，计为翻译问题。文化适配问题只能由人判定：请填写 `data/forms/` 中的 `language-errors` 表格，并在 `study.annotations` 中指定该文件。
  Translations are model-written, and a patient's versions count as one patient.:
    译文由模型撰写；同一受检者的各语言版本只算一名受检者。
  "Causes in study.annotations that match no error of this run: {count}.":
    "`study.annotations` 中有 {count} 条原因与本次运行的错误都对不上。"
  By arm: 各组结果
  By prompt: 各提示词的结果
  "Natural noise: items correct, %": 自然噪声：题目通过率（%）
  "Natural noise: wrong answers on track C": 自然噪声：赛道 C 上的错误回答
  "Their misreadings, up to {count}": "其中的识读错误（最多 {count} 条）"
  Injected noise: 注入的噪声
  Consistent with the first language: 与第一语言一致的比例
  The same in synthetic dialogue scenarios: 合成对话情境中的同一指标
  Errors by cause: 各种原因的错误
  Mean scores of the same answers: 同一批回答的平均得分
  Pairs of answers to an item that are put in the same order, %: 同一题的回答对中排序一致的比例（%）
  Arm: 组别
  Prompt: 提示词
  Unanswered: 无有效回答
  Unusable: 不可用
  Coverage: 覆盖率
  Invention: 虚构率
  Invention among the answered: 作答题目中的虚构率
  Omission: 遗漏率
  plain: 普通提示词
  evidence: 要求证据
  page order: 按页面排列
  date order: 按日期排列
  event table: 事件表
  Order in time: 时间顺序
  Values quoted: 引用的数值
  Items (%): 题目比例（%）
  Items correct: 题目通过率
  Noise: 噪声
  Rate: 比例
  Touched: 受影响
  If touched: 受影响时
  If not: 未受影响时
  Misread; right on B: 识读有误；B 上答对
  Misread; wrong on B: 识读有误；B 上答错
  Input right; right on B: 输入无误；B 上答对
  Input right; wrong on B: 输入无误；B 上答错
  Failed call: 调用失败
  Item: 题目
  Kind: 类型
  Report, page: 报告，页码
  Printed: 印刷内容
  Read: 识读结果
  Box: 位置框
  decimal point: 小数点
  decimal_point: 小数点
  row shift: 跨行错配
  row_shift: 跨行错配
  row_not_read: 整行未读出
  comparator: 比较符号
  date: 日期
  value: 数值
  flag: 异常标记
  Answers: 回答数
  Characters: 字符数
  Word overlap: 词面重合
  Embedding: 语义相似度
  Experts: 专家
  programs: 程序
  Graded by experts: 经专家评分
  Ordered by: 排序依据
  Mean score: 平均得分
  no model is set: 未设置模型
  no expert labels: 没有专家标注
  all: 全部
  Pairs: 题对数
  negation: 否定
  units: 单位
  advice: 建议
  translation: 翻译问题
  cultural: 文化适配问题
  medical: 医学问题
  unattributed: 原因未定
  unusable reply: 回复不可用
  "Track {track:word} less B": "赛道 {track} − B"
  "Track {track:word}": "赛道 {track}"
  "{measure:phrase}: evidence less plain": "{measure}：要求证据 − 普通提示词"
  "{noise:phrase} at {rate} less clean": "{noise}噪声 {rate} − 无噪声"
  "Rubric less {measure:phrase}, on pairs that {who:phrase} order":
    "评分标准 − {measure}，按{who}排序的回答对"
  "{first:phrase} less {second:phrase}": "{first} − {second}"
  "{measure:phrase}, %": "{measure}（%）"
  "{measure:phrase} (%)": "{measure}（%）"

  # The audit
  Contents: 数据概况
  "1. Results and their units": "1. 结果与单位"
  "2. Empty units and ranges, and the source's flag": "2. 单位与参考范围的空值，以及原表的异常标记"
  "3. Duplicates, gaps and names": "3. 重复、缺失与项目名称"
  "4. Lag from registration": "4. 与登记日的间隔"
  "5. Answers that the summary gives away": "5. 总结泄漏的答案"
  "6. What this many patients can support": "6. 这些受检者能支持什么结论"
  Notes from reading the files: 读取文件时的说明
  Note: 说明
  Visits by year: 各年体检次数
  Lab rows: 检验记录
  Exam rows: 检查记录
  Exam types: 检查类型
  Rows without a visit: 没有对应体检的行
  Results filed under two patients: 同时记在两人名下的结果
  Reports: 报告
  Pages with a text layer: 有文本层的页面
  Matched to a visit by: 与体检的匹配依据
  Reports without a visit: 没有对应体检的报告
  Visits without a report: 没有报告的体检
  Reports filed under two patients: 同时记在两人名下的报告
  Stored as numbers: 以数值保存
  Stored as text: 以文本保存
  Unit inside the result: 结果中含有单位
  Kinds of result: 结果类型
  Rows with an unknown unit: 单位无法识别的行
  Unit implausible for its values: 单位与数值不相称
  Empty unit: 单位为空
  Why the unit is empty: 单位为空的原因
  Empty range: 参考范围为空
  Why the range is empty: 参考范围为空的原因
  Outside the printed range: 超出所印参考范围
  Flag and range check agree: 标记与范围核对一致
  Flagged normal, but out of range: 标为正常，但超出范围
  Flagged abnormal, but in range: 标为异常，但在范围内
  Flagged in the other direction: 标记方向相反
  Checked, with no flag to compare: 已核对，但没有标记可比较
  Range check not possible: 无法核对范围
  Flagged normal with no range: 没有参考范围却标为正常
  Flags not understood: 无法理解的标记
  Empty findings: 检查所见为空
  Missing vitals: 缺失的体征
  Raw names: 原始名称
  Names with several concepts: 对应多个概念的名称
  Unresolved: 未能确定概念
  Labs: 检验
  Exams: 检查
  lab: 检验
  exam: 检查
  A result's date: 结果日期的含义
  Summaries: 总结
  Summaries that leak: 泄漏答案的总结
  Abnormal results named: 被点名的异常结果
  Exam conclusions repeated: 被复述的检查结论
  Independent units: 独立单位
  If no patient shows a failure: 若所有受检者都没有出现失败
  To bound it under 5%: 要使上限低于 5%
  Comparing two systems: 比较两个系统
  Fit for: 适用于
  withheld: 不予公开
  the rest: 其余
  none given: 未提供
  none found: 未找到
  no rows: 没有数据行
  no dates to compare: 没有可比较的日期
  not known: 未知
  undated: 无日期
  construction: 生成时已知
  id: 编号
  list: 识读表所列
  numeric: 数值
  limit: 带比较符号
  interval: 区间
  grade: 等级
  qualitative: 定性
  mixed: 混合
  titre: 滴度
  pair: 成对数值
  text: 文本
  not done: 未做
  empty: 空
  unparsed: 无法解析
  not provided: 原报告未提供
  lost in export: 结构化遗漏
  failed recognition: 识别失败
  height: 身高
  weight: 体重
  systolic: 收缩压
  diastolic: 舒张压
  before: 早于登记日
  same day: 同日
  "1 day": "1 天"
  "2 to 7 days": "2 至 7 天"
  "8 to 30 days": "8 至 30 天"
  over 30 days: 超过 30 天
  sampling: 采样
  report: 报告
  export: 导出
  meaning not confirmed (cohort.date_meaning): 含义尚未确认（`cohort.date_meaning`）
  an unresolved name: 未确定的名称
  a prototype, with per-patient, exploratory results: 原型研究，呈现逐个体的探索性结果
  can never name a winner at 0.05: 不可能在 0.05 水平上分出胜负
  can reach 0.05: 可以达到 0.05 的水平
  "an exact paired test {verdict:phrase}": "精确配对检验{verdict}"
  "the failure rate may still be {rate} (one-sided 95%)": "失败率仍可能高达 {rate}（单侧 95%）"
  "{count} patients, however many rows or items": "{count} 名受检者，与行数或题数无关"
  "{count} patients": "{count} 名受检者"
  "{count} visits": "{count} 次体检"
  "{count} of {total} ({share})": "{count} / {total}（{share}）"
  "{count} of {total}": "{count} / {total}"
  "{files} reports, {pages} pages, {each:phrase}": "{files} 份报告，共 {pages} 页，{each}"
  "{least} to {most} pages each": "每份 {least} 至 {most} 页"
  "{count} ({concluded} with a conclusion)": "{count}（其中 {concluded} 条有结论）"
  "{count} (no evidence of a normal result)": "{count}（不能证明结果正常）"
  "{count} (see cohort.flag_codes)": "{count}（见 `cohort.flag_codes`）"
  "{names}, for {concepts} known concepts": "{names} 个，对应 {concepts} 个已知概念"
  "{names} names, in {rows} rows": "{names} 个名称，涉及 {rows} 行"
  "exact duplicates: {count}{kinds:phrase}; de-duplicated rows: {rows}; repeats that differ: {repeats}":
    "完全重复：{count}{kinds}；去重后行数：{rows}；内容不同的重复：{repeats}"
  "{bands:phrase}; longest {days} days": "{bands}；最长 {days} 天"
  "{count} ({detail:phrase})": "{count}（{detail}）"
  "{count} {who:phrase} with {visits}": "{count} 名{who}各 {visits} 次"
  "{meaning:phrase} time": "{meaning}时间"

  # Notes from reading the files
  "Sheet '{sheet:text}' ({rows} rows) was not read: it has no known table's headers. If it holds data, name it in cohort.sheets.":
    "工作表“{sheet}”（{rows} 行）未读取：其表头不属于任何已知的表。如果其中有数据，请在 `cohort.sheets` 中指定。"
  "Sheet '{sheet:text}' was not read: it is a copy of sheet '{other:text}'.":
    "工作表“{sheet}”未读取：它是工作表“{other}”的副本。"
  "Sheet '{sheet:text}' was not read: the config names another sheet as the {table:word} table.":
    "工作表“{sheet}”未读取：配置中已把另一张工作表指定为 {table} 表。"
  "Sheet '{sheet:text}': {count} of its {rows} rows are also in sheet '{other:text}', and both were read. If it is a copy, leave it out with cohort.skip_sheets.":
    "工作表“{sheet}”的 {rows} 行中有 {count} 行也见于工作表“{other}”，两者都已读取。如果它是副本，请用 `cohort.skip_sheets` 排除。"
  "Sheet '{sheet:text}': {note:phrase}": "工作表“{sheet}”：{note}"
  "{count} {suffix:word} file(s) in the report folder were not read: only PDFs and images are.":
    "报告文件夹中有 {count} 个 {suffix} 文件未读取：只读取 PDF 和图片。"
  "{count} rows are not as they were read from the pages, and stay unconfirmed until they are marked as checked.":
    "有 {count} 行与从页面识读的内容不同，在标为已核对之前仍属未确认。"
  "{count} {problem:phrase}, and are left unknown.": "有 {count} 个{problem}，记为未知。"
  ages are not a number of years: 年龄不是岁数
  "values of {field:word} are missing-value codes": " {field} 的值是缺失值代码"
  "{count} patient ids are other spellings of an id, and were joined with it. The first is at row {row}.":
    "有 {count} 个个体编号是同一编号的不同写法，已合并，首次出现在第 {row} 行。"
  blood pressures are not of the form 120/80: 血压不是 120/80 的形式
  sex values have no meaning in cohort.sex_codes: 性别值在 `cohort.sex_codes` 中没有定义
  "{count} of {rows} rows belong to no known visit.":
    "{rows} 行中有 {count} 行不属于任何已知的体检。"
  "{count} rows have fewer cells than the header, the first at row {row}. The missing cells were taken to be their last ones, and empty.":
    "有 {count} 行的单元格少于表头，首次出现在第 {row} 行。缺少的单元格按行末的空单元格处理。"
  beside day offsets, an age may be the age at entry, so it is left unknown. Map it as `age` or `entry_age` in cohort.wide.columns.:
    表中给的是相对天数，年龄可能是入组时的年龄，因此记为未知。请在 `cohort.wide.columns` 中把它指定为 `age` 或 `entry_age`。
  "columns not read: {columns:text}.": "未读取的列：{columns}。"
  no column gives a registration date. A visit is dated by its earliest row, and lags count from that.:
    没有哪一列给出登记日期。每次体检以其最早一行的日期为准，间隔也从该日算起。
  "nothing above row {row} was read.": "第 {row} 行以上的内容未读取。"
  "results are merged down over {count} further cells. Each is read once, for its top row.":
    "结果单元格向下合并，多占了 {count} 格。每个结果只按最上面一行读取一次。"
  "the column {column:text} has times of day but no dates.": "“{column}”列只有时刻，没有日期。"
  "the column {column:text} identifies a person, yet serves as {field:word}, which every result table shows. Give the workbook a column of study ids.":
    "“{column}”列可以识别个人，却被用作 {field}，而每张结果表都会显示它。请在工作簿中增加一列研究编号。"
  "the rows of {count} visits disagree on {field:word}, which is left unknown.":
    "有 {count} 次体检的各行在 {field} 上不一致，记为未知。"
  "totals or remarks were not read as data ({count} rows, the first at row {row}).":
    "合计或备注未作为数据读取（共 {count} 行，首次出现在第 {row} 行）。"

  # How parts are joined. These fit much, and so stand last.
  "{what:phrase}: {count}.": "{what}：{count}。"
  "{first:phrase}, {rest:phrase}": "{first}，{rest}"
  "{what:phrase}: {detail:phrase}": "{what}：{detail}"
  " ({detail:phrase})": "（{detail}）"
  "{system:word}, {arm:phrase}": "{system}，{arm}"
  "an unresolved name in {unit:word}": "未确定的名称（{unit}）"
  "{test:word} in {unit:word}": "{test}（{unit}）"
