# What the baseline knows for task 4, as patterns. Model-written, apart from the task's own table.
version: 1
# By an organ's first character: what names it in an exam, and in a test's name or panel.
# Any other organ is looked for by its name alone.
organs:
  肝: {exams: 肝, labs: 肝功|转氨酶|氨基转移酶}
  胆: {exams: 胆, labs: 总胆红素|胆汁酸}
  胰: {exams: 胰, labs: 淀粉酶|脂肪酶}
  脾: {exams: 脾, labs: 脾}
  肾: {exams: 肾, labs: 肌酐|尿素|尿酸$|肾小球}
  心: {exams: 心, labs: 心肌|肌钙}
  乳: {exams: 乳, labs: 15-3}
normal: 未见(明显)?异常|正常
not_excluded: 不(能)?(除外|排除)
suspected: 考虑|可能|疑|\?
recheck: 复查|随访|随诊
standings: {high: 高于|偏高|升高, low: 低于|偏低|降低, within: 范围内|正常}
