# Task 1. Model-written. `{analyte}` arrives in 「」, after its panel when the name alone is unclear.
version: 1
zh:
  questions:
    locate:
      - 在体检日期为 {date} 的报告中，{analyte}的结果、单位和参考范围分别是什么？它在检验明细的哪一页？
      - 请查找 {date} 这次体检的{analyte}：给出结果、单位、参考范围，以及检验明细所在的页。
      - 我想核对 {date} 的体检。{analyte}印出的结果、单位和参考范围是多少？检验明细在第几页？
  answer_format: |-
    {"status": "answered" 或 "insufficient", "value": 原样抄写的结果, "unit": 单位, "range": 参考范围, "page": 页码}
    报告没有给出的单位或参考范围填 null，不要补写。page 是该份报告的物理页码，即 [第 n 页] 中的 n，不是纸面上印的页码。
