# What a study may change in this task's files, by their names under its content/.
# core/content_schemas.yaml explains the notation.
tasks/perturbation.yaml:
  shapes: {"*": text}
  notice_page injection_page: {title: text, lines: [whole, text]}
  third_party: {surnames given_names: words, "*": text}
  lure: text
  LANGUAGES: {questions: {"*": [text]}, asides: [text], "*": {"*": text}}
