# The fixed wording of printed reports. Model-written.
version: 1
title: 健康体检报告
notice:
  synthetic: 合成数据，不对应任何真实个体
  from_values: 依据数据表中的真实数值排版，并非原始报告
visit_id: 体检编号
date: 体检日期
sex: 性别
sexes: {male: 男, female: 女}
age: 年龄
page: 第{page}页，共{pages}页
summary: 总检结论与建议
vitals: 一般检查
height: 身高
weight: 体重
pressure: 血压
exams: 检查结果
finding: 所见
conclusion: 结论
labs: 检验结果
lab_date: 检验日期
continued: （续）
columns: {name: 项目名称, value: 结果, flag: 提示, unit: 单位, range: 参考范围}
contents: 目录
exam_date: 检查日期
undated: 未提供
