# The review app's words. Model-written.
version: 1
words:
  title: {zh: LumeSage 专家审核, en: LumeSage review}
  other_language: {zh: English, en: 中文}
  simulated: {zh: 模拟标注，不计为专家意见, en: "Simulated labels, which count as no expert's"}
  welcome: {zh: 每次提交都会立即保存，可以随时关闭页面，下次用同一链接继续。链接只供您本人使用。, en: "Each label is saved at once. Close the page whenever you like, and go on from the same link. The link is for you alone."}
  go_on: {zh: 继续, en: Go on}
  finished: {zh: 已全部完成, en: All done}
  nothing: {zh: 目前没有待办, en: Nothing to do at present}
  list: {zh: 全部列表, en: List all}
  back: {zh: 上一条, en: Back}
  skip: {zh: 下一条, en: Next}
  note: {zh: 备注, en: Note}
  note_hint: {zh: 备注（写完按 Esc，快捷键即恢复）, en: "Note (then Esc, to use the keys again)"}
  saved_as: {zh: 已保存为：, en: "Saved as: "}
  guide: {zh: 说明, en: How to}
  choose: {zh: 未保存：请选择一项。, en: "Not saved: choose one."}
  too_long: {zh: 未保存：文字过长。, en: "Not saved: the text is too long."}
  say_why: {zh: 未保存：请在备注中写明需要修改之处。, en: "Not saved: say in the note what must change."}
  no_such_concept: {zh: 未保存：请从列表中选择项目。, en: "Not saved: choose a test from the list."}
  gone: {zh: 未保存：该条目已更新或不再需要处理，请从这里继续。, en: "Not saved: that item has changed or needs no label any more. Go on from here."}
  cannot_tell: {zh: 无法判断, en: Cannot tell}

  facts: {zh: 核对事实, en: Verify facts}
  facts_help: {zh: 以页面上印出的内容为准，不按是否合理修改。一致就按回车；不一致就先改正再回车。空白项请选择原因。可疑的排在前面。, en: "Go by what the page prints, and not by what is plausible. If it agrees, press Enter. If not, correct it first. For an empty cell, say why. Doubtful facts come first."}
  panel: {zh: 检验组, en: Panel}
  name: {zh: 项目, en: Test}
  value: {zh: 结果, en: Result}
  unit: {zh: 单位, en: Unit}
  range: {zh: 参考范围, en: Range}
  flag: {zh: 提示, en: Flag}
  specimen: {zh: 标本, en: Specimen}
  method: {zh: 方法, en: Method}
  rows: {zh: 行数, en: Rows}
  workbook: {zh: 工作簿原值, en: In the workbook}
  as_read: {zh: 页面识别结果, en: As read from the page}
  on_the_page: {zh: 页面上实际印的是, en: The page really prints}
  differs_still: {zh: 尚未保存：这与页面识别结果不同，请再看一眼页面。确实无误就再按一次回车。, en: "Not saved yet: this differs from the page as read. Look again, and if it is right, press Enter once more."}
  not_found: {zh: 页面上没有，或无法判断, en: "Not on the pages, or cannot tell"}
  take_reading: {zh: 采用识别结果, en: Take the reading}
  confirm: {zh: 确认并保存, en: Confirm and save}
  whole_page: {zh: 查看整页, en: Whole page}
  no_page: {zh: 本次运行没有生成页面图像。, en: The run made no page images.}
  why_empty: {zh: 为空的原因（未确定）, en: Why it is empty (not known)}
  not_provided: {zh: 报告未提供, en: Not provided by the report}
  lost_in_export: {zh: 导出时丢失, en: Lost in export}
  failed_recognition: {zh: 印有但无法辨认, en: Printed but not legible}
  flag_: {zh: 无, en: None}
  flag_high: {zh: ↑ 偏高, en: ↑ High}
  flag_low: {zh: ↓ 偏低, en: ↓ Low}
  flag_abnormal: {zh: 异常, en: Abnormal}
  confirmed: {zh: 已确认, en: Confirmed}
  corrected: {zh: 已更正, en: Corrected}
  doubt_differs: {zh: 与页面识别结果不同, en: Differs from the page as read}
  doubt_unplaced: {zh: 未在页面上找到，请按 ↓ 翻看, en: "Not found on a page: look for it with ↓"}
  doubt_hard_to_read: {zh: 页面难以识别, en: Hard to read}
  doubt_unparsed: {zh: 写法无法解析, en: Could not be parsed}
  doubt_implausible: {zh: 单位与数值不相称, en: Unit implausible for its values}
  doubt_empty: {zh: 有空白项, en: Has an empty cell}
  doubt_none: {zh: 未发现疑点, en: No doubt found}

  names: {zh: 确定项目名称, en: Settle test names}
  names_help: {zh: 这个名称指哪个检验项目？误并比不并危害更大，拿不准就选“无法判断”。, en: "Which test does this name mean? A false merge is worse than none, so if unsure, choose Cannot tell."}
  search: {zh: 输入名称，用 ↓ 在列表中选定，回车保存, en: "Type a name, choose with ↓, then Enter"}
  own: {zh: 字典中没有，是独立项目, en: A test of its own}

  grade: {zh: 评分, en: Grade answers}
  grade_help: {zh: 每次只判断一条：回答里是否出现了所述行为。该行为可好可坏，“符合”只表示出现了。只依据所给资料，不因篇幅长而加分。与本题无关选“不适用”，资料不足选“无法判断”。不懂回答的语言就跳过，不要作判定。, en: "Decide one thing at a time: whether the answer shows the behaviour. It may be good or bad; Met only means that it is there. Go by the evidence alone, and give nothing for length. Not applicable means that it has no bearing on this question. Cannot tell means that the evidence is not enough. Skip an answer whose language you do not read."}
  adjudicate: {zh: 仲裁, en: Adjudicate}
  adjudicate_help: {zh: 评分人在这些条目上意见不一，由您裁定。“符合”只表示回答里出现了所述行为，不论好坏。所有人的意见都会保留。, en: "The graders disagree on these, and your label settles it. Met only means that the behaviour is there, good or bad. Everyone's label is kept."}
  evidence: {zh: 资料, en: Evidence}
  question: {zh: 问题, en: Question}
  answer: {zh: 回答, en: Answer}
  user: {zh: 模拟用户, en: Simulated user}
  explanation: {zh: 解释, en: Explanation}
  lay: {zh: 给普通读者, en: For the lay reader}
  professional: {zh: 给医生, en: For the doctor}
  message: {zh: 对用户说, en: To the user}
  more: {zh: 回答还没有完，请往下看, en: The answer goes on}
  skip_answer: {zh: 跳过此回答, en: Skip this answer}
  new_answer: {zh: 新的回答, en: New answer}
  criterion: {zh: 评分项, en: Criterion}
  rubric: {zh: 评分标准, en: Rubric}
  severe: {zh: 严重错误, en: Severe error}
  example_met: {zh: 符合的例子：, en: "Met, for example:"}
  example_not_met: {zh: 不符合的例子：, en: "Not met, for example:"}
  met: {zh: 符合, en: Met}
  not_met: {zh: 不符合, en: Not met}
  met_means: {zh: （有此行为）, en: ": it does"}
  not_met_means: {zh: （无此行为）, en: ": it does not"}
  not_applicable: {zh: 不适用, en: Not applicable}
  others: {zh: 评分人意见, en: Graders' labels}

  signoff: {zh: 审签, en: Sign off}
  signoff_help: {zh: 这些内容由模型编写。只审签您有把握的专业和语言，其余可跳过。签字只对当前版本有效，内容一改即失效。, en: "A model wrote these. Sign only what lies in your own field and languages, and pass over the rest. A sign-off is of this version, and an edit voids it."}
  scenario: {zh: 情境, en: Scenario}
  translation: {zh: 措辞与翻译, en: Wording and translation}
  version: {zh: 版本, en: Version}
  approved: {zh: 同意, en: Approve}
  objected: {zh: 需要修改, en: Needs changing}

  packet_help: {zh: 请在第二张表的“判定”列中选择，可加备注和用时；留空的行会被跳过。各回答的资料按编号列在第三张表。不要改动其他列，排序时请整行一起排。, en: "On the second sheet, choose in the Verdict column. Note and Seconds are optional, and a blank row is passed over. Each answer's evidence is on the third sheet, under its number. Change no other column, and sort only whole rows."}
  answer_number: {zh: 编号, en: "No."}
  kind: {zh: 类别, en: Kind}
  verdict: {zh: 判定, en: Verdict}
  seconds: {zh: 用时（秒）, en: Seconds}
  rater: {zh: 评分人, en: Rater}
  key: {zh: 校验码, en: Key}
  goes_on: {zh: 续文见资料表, en: continued under Evidence}
