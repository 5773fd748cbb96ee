# Labels by which pages are dated and put together. Patterns, compared without letter case.
version: 1

# A date is of the kind whose pattern comes last in its label, unless it is unrelated. Any other
# label dates nothing.
dates:
  unrelated: 上次|前次|历次|下次|上一次|首次|出生|打印|复查|预约|末次|previous|last|next|birth|dob|print
  summary: 总检|主检|终检|汇总|总审
  visit: 体检|登记|到检|check-?up|visit|registration
  sampling: 采样|采集|采血|取样|抽血|collect|sampl
  reporting: 报告|审核|发布|report|result
  examination: 检查|检验|检测|化验|送检|接收|收样|签收|就诊|exam|test|receiv|study

# What stands before the number of one visit. A patient's own number is the same every year.
visit_number: 体检(?:编|流水|单|登记)?号|登记(?:编)?号|(?:check-?up|visit) ?(?:no\.?|number|id)
name: (?:患者|病人|客户|受检者|体检人)?姓 ?名
sex: 性 ?别|sex|gender
age: 年 ?龄|age
