# In: a workbook and report folder, or a seed. Out: tables of visits, exams and facts; the split.


rule generate:
    """A synthetic workbook, and separate tables of its true values."""
    output:
        "results/cohort/synthetic-workbook.xlsx",
        "results/truth/visits.parquet",
        "results/truth/labs.parquet",
        "results/truth/exams.parquet",
    log:
        "results/logs/generate.log",
    params:
        key=key("generate"),
    threads: 1
    resources:
        **WHOLE_COHORT,
    shell:
        "python -m lumesage.pipeline.steps.generate 2> {log}"


rule intake:
    """The workbook (cohort.workbook) as typed tables, and the list of files in cohort.reports."""
    input:
        made_by("generate", "transcribe"),
    output:
        "results/intake/visits.parquet",
        "results/intake/labs.parquet",
        "results/intake/exams.parquet",
        "results/intake/documents.parquet",
        "results/intake/marks.parquet",
        "results/intake/notes.json",
    log:
        "results/logs/intake.log",
    params:
        key=key("intake"),
    threads: 1
    resources:
        **WHOLE_COHORT,
    priority: 10
    shell:
        "python -m lumesage.pipeline.steps.intake 2> {log}"


rule standardize:
    """One fact for each lab row."""
    input:
        made_by("intake", "fact_labels"),
    output:
        "results/facts/facts.parquet",
        "results/facts/unresolved.yaml",
        "results/facts/originals.parquet",
        "results/facts/reviews.parquet",
    log:
        "results/logs/standardize.log",
    params:
        key=key("standardize"),
    threads: 1
    resources:
        **WHOLE_COHORT,
    shell:
        "python -m lumesage.pipeline.steps.standardize 2> {log}"


rule split:
    """Each visit's partition, such as development or hidden test."""
    input:
        made_by("intake"),
    output:
        "results/split/split.parquet",
    log:
        "results/logs/split.log",
    params:
        key=key("split"),
    threads: 1
    resources:
        **WHOLE_COHORT,
    shell:
        "python -m lumesage.pipeline.steps.split 2> {log}"


rule check_split:
    """Stops the run if a patient is in two splits, or one report is filed under two patients."""
    input:
        made_by("split", "intake"),
    output:
        "results/split/check.json",
    log:
        "results/logs/check_split.log",
    params:
        key=key("check_split"),
    threads: 1
    resources:
        **WHOLE_COHORT,
    priority: 10
    shell:
        "python -m lumesage.pipeline.steps.check_split 2> {log}"
