# What a study may change in this task's files, by their names under its content/.
# core/content_schemas.yaml explains the notation.
tasks/missing.yaml:
  shape: text
  answers: {"*": text}
  repeat_page: {title: text, lines: [whole, text]}
  LANGUAGES: {questions: {"*": [text]}, answer_format: text}
