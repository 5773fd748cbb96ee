# Task 5. Model-written. An unanswerable item and its twin use the same wording.
version: 1
zh:
  questions:
    # Another year's report may print a range for the test, so the question names whose counts.
    range_check:
      - 只按 {date} 这次体检的报告自己印出的参考范围，这次的{analyte}是偏高、偏低还是在范围内？
      - 请判断 {date} 体检的{analyte}是否在范围内。只能对照同一份报告上的参考范围。
    difference:
      - 从 {earlier} 到 {date} 的体检，{analyte}变化了多少？
      - 请计算{analyte}在 {date} 的体检中比 {earlier} 的体检变化了多少。
  answer_format: |-
    {"status": "answered" 或 "insufficient", "answer": 答案或 null, "missing": "result"、"range" 或 null}
    问是否在范围内时，answer 是 "high"、"low" 或 "within"；问变化了多少时，answer 是后一次减前一次的数值，带正负号。资料不足时 status 填 "insufficient"，answer 填 null，missing 指出缺的是某次结果（"result"）还是参考范围（"range"）。
