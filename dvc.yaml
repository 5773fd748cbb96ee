# Snakemake owns the only DAG. DVC runs it as one stage and pins what it leaves.
stages:
  pipeline:
    cmd: snakemake
    # Snakemake decides what is stale, so DVC always asks it, and never deletes an output first.
    always_changed: true
    params:
      - params.yaml:
    outs:
      - results/cohort: {persist: true}
      - results/truth: {persist: true}
      - results/intake: {persist: true}
      - results/facts: {persist: true}
      - results/split: {persist: true}
      - results/cases: {persist: true}
      - results/pages: {persist: true}
      - results/ocr: {persist: true}
      - results/shown: {persist: true}
      - results/calls: {persist: true}
      - results/scoring: {persist: true}
      - results/review: {persist: true}
      - results/study: {persist: true}
      - results/analysis: {persist: true}
      - results/report: {persist: true}
      - results/provenance: {persist: true}
      - results/audit.json: {persist: true}
      - results/items.parquet: {persist: true}
      - results/prompts.parquet: {persist: true}
      - results/replies.parquet: {persist: true}
      - results/scores.parquet: {persist: true}
      - results/plots: {persist: true}
      - results/metrics.json: {persist: true}
metrics:
  - results/metrics.json
plots:
  - Share of items correct:
      template: bar_horizontal
      x: correct
      y:
        results/plots/correct.json: case
