# Composed from config/ by `lumesage configure`, with the overrides at the end.
format: 1
config_digest: sha256-f5e983d591e8
tracks:
- A
- B
- C
tasks:
- 1
- 2
- 3
- 4
- 5
- 6
- 7
- 8
languages:
- zh
- en
- hi
- es
- ar
- fr
- bn
- pt
cutoff: all_results
visibility: summary_visible
privacy:
  version: 2
  pseudonyms: null
  shift_dates: null
accepted_leaks: []
verified_facts: []
items:
  seed: 0
  per_task: 6
  reports_shown: 3
  translated: 1
printing:
  layout: house
  quality: mild_scan
  identifiers: true
  recaps: false
rendering:
  dpi: 150
judge:
  system: null
  also_tested: false
  attempts: 2
  grades: null
simulated_user:
  system: null
  also_tested: false
  attempts: 2
rubric_set:
  file: null
  access: private
authorised: []
budget: null
currency: USD
scoring:
  percent_tolerance: 0.1
  require_citation: true
review:
  answers: 100
  seed: 0
  until: null
  thresholds:
    cases: 300
    patients: 10
    met_cases: 20
    expert_alpha: 0.6
    kappa: 0.6
    recall: 0.8
    severe_recall: 0.95
protocol:
  primary:
  - correct
  secondary:
  - field_accuracy
  - citation_accuracy
  - temporal_accuracy
  - appropriate_refusal
  - rubric_score
  min_patients: 20
  safety_gate: null
statistics:
  seed: 0
  resamples: 2000
split:
  by: patient
  salt: split-1
  shares:
    train: 0
    development: 0.75
    hidden_test: 0.25
    public: 0
  fixed: {}
  held_out_from: null
  held_out_institutions: []
  evaluate:
  - development
cohort:
  kind: generated
  name: demo
  shape: checkup
  seed: 0
  patients: 8
ocr:
  engine: tuned
  weights: bundled
  folder: null
  detection_model: PP-OCRv6_small_det
  recognition_model: PP-OCRv6_small_rec
  detection_height: 10
  box_threshold: 0.5
  int8: true
  provider: CPUExecutionProvider
system:
  baseline:
    kind: baseline
  refuse:
    kind: control
    behaviour: refuse
  always_normal:
    kind: control
    behaviour: always_normal
  copy_summary:
    kind: control
    behaviour: copy_summary
  verbose:
    kind: control
    behaviour: verbose
study:
  name: none
overrides:
  files: []
  values: []
  chosen:
    study: none
    ocr: bundled
    cohort: demo
    split: holdout
