# Task 3. Model-written.
version: 1
zh:
  questions:
    change:
      - 请按体检日期先后列出{analyte}在这几份报告中的结果，并说明它如何变化。
      - 这几次体检中，{analyte}是怎样变化的？请从最早一次排到最近一次。
      - 比较各份报告里的{analyte}：按时间排序，指出每一步的升降，并计算总的变化。
  answer_format: |-
    {"status": "answered" 或 "insufficient", "series": [{"date": "YYYY-MM-DD", "value": 数值}, …], "steps": ["up"、"down" 或 "same", …], "absolute_change": 数值, "relative_change_percent": 数值}
    series 从早到晚，date 是体检日期。steps 是每相邻两次之间的方向。absolute_change 是最后一次减第一次，带正负号。relative_change_percent 是它占第一次的百分数，保留一位小数；第一次不大于 0 时填 null。
