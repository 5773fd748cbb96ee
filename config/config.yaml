# The source of every setting. After an edit, run `lumesage configure` to compose params.yaml.
defaults:
  - _self_
  - split: prototype
  - cohort: demo
  - ocr: bundled
  - system: [baseline, refuse, always_normal, copy_summary, verbose]
  - study: none

format: 1
# Lets a run notice that these files changed after params.yaml was composed.
config_digest: ${config_digest:}

tracks: [A, B, C] # page images, structured facts, OCR output
tasks: [1, 2, 3, 4, 5, 6, 7, 8] # see docs/reference/tasks.md
languages: [zh, en, hi, es, ar, fr, bn, pt] # every question is put in the first
cutoff: all_results # or registration_day
visibility: summary_visible # or summary_masked, cross_check

privacy:
  version: 2 # without this line, shift_dates: false counts as null
  pseudonyms: null # true or false; null means for private cohorts only
  shift_dates: null # likewise; moves all of a patient's dates back by one secret number of days
accepted_leaks: [] # hits of the leakage check that a person has found harmless
verified_facts: [] # keys, from the alignment page, of rows that an expert has checked

items:
  seed: 0
  per_task: 6 # at most this many for each patient
  reports_shown: 3
  translated: 1 # of those, how many are also put in the other languages; null for all

printing: # of reports for a cohort that has no scans; see docs/reference/synthetic-data.md
  layout: house
  quality: mild_scan # or clean, scanned, photographed
  identifiers: true # plant invented names and numbers; generated cohorts only
  recaps: false # a summary under each panel, and a comparison with earlier visits

rendering:
  dpi: 150

judge: # grades what programs cannot; see docs/how-to/use-a-judge.md
  system: null # one of the selected endpoints
  also_tested: false
  attempts: 2 # at a verdict that can be read
  grades: null # whose replies; null means all but the controls'
simulated_user: # a model that matches a dialogue's free questions to the scenario's facts
  system: null
  also_tested: false
  attempts: 2
rubric_set: # further conversations and rubrics, in HealthBench's JSONL format
  file: null
  access: private # or public, synthetic

# Who may get a private cohort: [{host: H, by: WHO, date: D, basis: APPROVAL}] for a model's server,
# and the same with `remote: ADDRESS` in place of the host for `dvc push`.
authorised: []
budget: null # the most that all runs in this folder may spend together
currency: USD # of the budget and of every system's price

scoring:
  percent_tolerance: 0.1 # percentage points, for a relative change
  require_citation: true # whether task 1 needs the right page to count as correct

review: # see docs/how-to/review-with-clinicians.md
  answers: 100 # the sample that clinicians grade
  seed: 0
  until: null # a UTC time, such as 2026-03-01T12:00; later labels are set aside
  thresholds: # what a judge must reach against them; this project's own, and no standard
    cases: 300
    patients: 10
    met_cases: 20 # behind each recall
    expert_alpha: 0.6
    kappa: 0.6
    recall: 0.8
    severe_recall: 0.95

protocol: # what `lumesage lock` registers; see docs/how-to/lock-the-protocol.md
  primary: [correct] # systems are ranked on the first
  secondary: [field_accuracy, citation_accuracy, temporal_accuracy, appropriate_refusal, rubric_score]
  min_patients: 20
  safety_gate: null # such as 0.05: the limit on the share of patients with a severe error

statistics:
  seed: 0
  resamples: 2000
