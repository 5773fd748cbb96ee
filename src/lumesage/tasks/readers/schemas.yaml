# What a study may change in this task's files, by their names under its content/.
# core/content_schemas.yaml explains the notation.
tasks/readers.yaml: {LANGUAGES: {questions: {"*": [text]}, answer_format: text, example: {"*": text}}}
