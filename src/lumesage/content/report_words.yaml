# Words by which a report file is matched to its visit. Patterns, compared without letter case.
version: 1
# What stands before the date of the visit itself, and what makes that another visit's.
visit_date: 体检日期|体检时间|登记日期|登记时间|check-?up date|visit date|registration date
other_visit: 上次|前次|历次|下次|上一次|首次|previous|last|next
# What stands before an id. A short number with no such label may be a result.
id_label: 号|编码|id|no\.?|number
# What file names join to a person's name, as in 测试甲体检报告.
joined_to_names: 的?(健康)?体检(报告|结果|资料)?|报告|先生|女士|年度?
