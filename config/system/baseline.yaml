# A rule-based reader. It sees only the prompt; on track A it runs OCR itself.
baseline:
  kind: baseline
