# What a study may change in this task's files, by their names under its content/.
# core/content_schemas.yaml explains the notation.
tasks/integration.yaml:
  summary_page: {"*": text}
  LANGUAGES: {questions: {"*": [text]}, words: {"+": text}, answer_format: {"*": text}}
tasks/organs.yaml:
  organs: {"+": {name: text, "*": words}}
  certainty: {"*": words}
  "*": words
