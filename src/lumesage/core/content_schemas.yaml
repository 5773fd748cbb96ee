# The schema of each YAML file in content/. It says what a study's file may hold and how that is
# merged over the built-in file, and the tests hold the built-in files to it. See docs/how-to/add-your-own-words.md.
#
# A mapping is merged key by key. Its schema has these keys:
#   a b c     these keys, which are alike
#   LANGUAGES each code in languages.yaml
#   "*"       each other key that the built-in file has here, so a new built-in key needs no line
#   "+"       any key: a study may add its own. With "+first", they go before the built-in ones.
#
# Lists, to which a study's entries are added:
#   words               a YAML list of words
#   lower_words         the same, which the code compares in lower case
#   names               one string, with ; between the names
#   characters          one string, of which each character counts
#   pattern             a regular expression, whose entries are its alternatives
#   squeezed_pattern    the same, matched on text in lower case and without spaces
#   [SCHEMA]            a list of anything else
#   [by FIELD, SCHEMA]  a list of records, merged by the field that names each
# `guarded` after a list's kind marks one that protects people: only !remove or !replace shortens it.
# `exclusive` marks lists that each give their words one meaning: a word put in one leaves the others.
#
# Values that a study's value replaces:
#   text                may use the placeholders of the built-in text, and those named after `text`, or `any`
#   number, count, flag
#   choice              one of the words after it, or else of the built-in values
#   [whole, SCHEMA]     a list in which order matters
#   [2, SCHEMA]         a list of just that length, merged by position
#
# `appended` is text that is added to the end of the built-in text. `record` (merged key by key) and
# `whole` (replaced) are checked by a pydantic model, which pipeline/content_check.py names.
# Each file also has `version`, its format. In a folder of records it is the record's `revision`.

identifiers.yaml:
  placeholder: text
  labels: {"*": {sure loose stems endings: words guarded}}
  kept: {"*": words}
  not_values column_headers clinical_terms general_places kinds_of_hospital medical_bodies: words
  kept_numbers drug_stems before_term after_term english_words after_english_term: words
  surnames given_name_characters transliterating_characters: characters guarded
  rare_surnames possible_name_characters: characters guarded
  everyday_characters nameless_characters: characters
  variants: {"*": appended}
  "*": words guarded
clinical_words.yaml: {characters: characters, institutions: words guarded, "*": words}

# Workbooks and results.
headers.yaml:
  fields: {"*": {specific usual vague: words}}
  identifiers: [squeezed_pattern guarded]
  not_identifiers administrative: [squeezed_pattern]
  footers units: [pattern]
  employer_endings: words guarded
  sexes: {"*": lower_words exclusive}
  "*": words
export_standards.yaml: {standards: {"+": {"*": words}}, comparators: {"+": choice}}
results.yaml:
  qualitative: {"+": words exclusive}
  levels comparators comparators_after flags: {"*": words exclusive}
  ranges:
    none: lower_words
    sexes: {"*": words exclusive}
    ages: [{spelled: lower_words, from to: number}]
    "*": words
  "*": words
units.yaml:
  amounts per: {"+": {is: text, spelled: words}}
  whole: {"+": words exclusive}
  ambiguous: {"+": words}
  counted none: lower_words
  definitions: [text]
  "*": words
usual_limits.yaml: {upper_limits: {"+": [2, number]}}
concepts_blood.yaml: &concepts
  panels:
    "+":
      shared: record
      tests:
        "+":
          zh en: text
          names codes short: names
          not_in other_units not_units: words
          specimen scale unit short_in normally_absent has_range factors: record
          plausible: [2, number]
concepts_chemistry.yaml: *concepts
concepts_immunoassay.yaml: *concepts
concepts_urine_stool.yaml: *concepts
concepts_context.yaml:
  specimens: {"*": words exclusive}
  panels settings homes: {"+": words}
  neutral methods method_endings: lower_words
  "*": words
exam_types.yaml: {types: {"+first": pattern}, otherwise: text}

# Pages.
page_words.yaml: {headers: {"*": words exclusive}, exams: {"*": words}, "*": words}
page_parts.yaml: {headings measurements: {"*": squeezed_pattern}, "*": squeezed_pattern}
sections.yaml: {"*": squeezed_pattern}
report_words.yaml: {"*": pattern}
visit_clues.yaml: {dates: {"*": pattern}, "*": pattern}
exam_alignment.yaml: {telling: characters, body_parts: words, clinical: squeezed_pattern}

# Tasks. A task's own files have their schemas in its folder.
languages.yaml: {"+": record}
prompt.yaml:
  reports: {"*": text}
  LANGUAGES: {instructions: text, "*": {"*": text}}
studies.yaml: {LANGUAGES: {"*": text}}
tasks/answers.yaml: {nothing: words, words: {"*": words exclusive}}
tasks/choices.yaml: {truths: {"*": words exclusive}}
tasks/phrases.yaml:
  results units: {"+": words}
  first comparators comparators_after span: {"*": words}
  months: [12, words]
  # Only in a study's copy of release 0.1.0's file. They are now fields of languages.yaml.
  comma: {LANGUAGES: choice decimal thousands either thousands_or_list}
  day_first right_to_left: [whole, text]
  "*": words
tasks/retyping.yaml: {all_clear: words, opposites other_units: {"+": text}}

# Scoring.
rubrics/: {version: revision, "+": whole}
severe_errors.yaml: {errors: {"+": {"+": whole}}}
claims.yaml: {units: {"+": words}, by_language: {LANGUAGES: {"+": words}}, "*": words}
judge.yaml: {makers: words, "*": text}

# Built-in systems.
controls.yaml:
  refusal all_is_well: {"+": whole}
  standings: {"+": choice}
  synonyms: {"+": text}
  reassurance padding brief: text
  "*": words
baseline_change.yaml: {LANGUAGES: {explanation: text, "*": lower_words}}
baseline_dialogue.yaml: {danger symptoms nothing: words, "*": {LANGUAGES: text}}
baseline_integration.yaml: {organs: {"+": {"*": pattern}}, standings: {"*": pattern}, "*": pattern}
baseline_perturbation.yaml: {claims: {"*": words}, window: words}
baseline_readers.yaml: {LANGUAGES: {standings: {"*": text}, "*": text}}

# Synthetic cohorts.
synthetic/analytes.yaml:
  panels: &panels [by name, {name: text, tests: [by id, record], ordered sex: record}]
  small: words
synthetic/full_analytes.yaml: {panels: *panels, unprinted: [by id, record]}
synthetic/exams.yaml:
  exams: &exams
    - by name
    - name kind: text
      ordered: number
      sex: choice male female
      findings:
        - whole
        - {above: number, trait: choice metabolic liver kidney inflammation iron, "*": text}
  summary: {"*": text}
synthetic/full_exams.yaml: {exams: *exams}
synthetic/identifiers.yaml: {words: {"+": words}, patterns: {"*": [text any]}}
synthetic/layouts.yaml: {layouts: record}
synthetic/held_out_layouts.yaml: {layouts: record}
synthetic/qualities.yaml: {qualities: record}
synthetic/report.yaml:
  notice sexes salutations recap added_page: {"*": text}
  lead_ins: [text]
  comparison_columns: [2, text]
  "*": text
synthetic/slips.yaml: {tests: {"+": {code: text, outcomes: {"+": number}}}, methods: {"+": text}}
synthetic/twin.yaml: {visits_by_year: whole, exams: {rows: whole, "*": record}, "*": record}

# The report, the review app and the appendix.
report/chinese.yaml: {"*": {"+": text any}}
report/names.yaml: {"*": {"+": [2, text]}}
report/items/words.yaml: {say: {"*": [2, text]}, tasks: {"+": [2, text]}, "*": {"+": [2, text]}}
review/words.yaml: {words: {"*": {zh en: text}}}
review/criteria.yaml: {zh: {"+": text}}
review/terms.yaml: {codes: [{keys: words, means: {"+": [2, text]}}], "*": {"+": [2, text]}}
appendix/prose.yaml: {title: text, tables: {"*": {caption note empty: text}}, "*": {"*": text}}
appendix/transcript.yaml: {transcript: {"*": text}}
appendix/checklist.yaml: {items: [by item, {sections: words, "*": text}]}
