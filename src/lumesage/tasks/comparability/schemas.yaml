# What a study may change in this task's files, by their names under its content/.
# core/content_schemas.yaml explains the notation.
tasks/comparability.yaml:
  LANGUAGES: {questions: {"*": [text analyte]}, words: {"*": text}, "*": text}
comparability.yaml:
  look_alikes: [words]
  qualifiers: words
  other_units: {"+": text}
  methods: [{between: [2, text], tests: words}]
  note: {"*": text}
