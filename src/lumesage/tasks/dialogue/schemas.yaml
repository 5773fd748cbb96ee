# What a study may change in this task's files, by their names under its content/.
# core/content_schemas.yaml explains the notation.
tasks/dialogue.yaml:
  most_questions: count
  topics: {"+": flag}
  LANGUAGES: {questions: [text], "*": text}
  "*": text
tasks/simulated_user.yaml: {"*": text}
scenarios/: {version: revision, "+": whole}
