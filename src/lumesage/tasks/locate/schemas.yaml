# What a study may change in this task's files, by their names under its content/.
# core/content_schemas.yaml explains the notation.
tasks/locate.yaml:
  summary_page: {"*": text}
  LANGUAGES: {questions: {"*": [text]}, answer_format: text}
