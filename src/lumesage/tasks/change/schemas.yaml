# What a study may change in this task's files, by their names under its content/.
# core/content_schemas.yaml explains the notation.
tasks/change.yaml:
  units: words
  LANGUAGES: {questions: {"*": [text]}, words answer_format: {"*": text}, "*": text}
