# In: the review database and the scores. Out: pinned labels, the graders' sample and agreement.


rule fact_labels:
    """A pinned copy of the labels on facts and names."""
    output:
        "results/review/fact-labels.json",
    log:
        "results/logs/fact_labels.log",
    params:
        key=key("fact_labels"),
    threads: 1
    resources:
        **WHOLE_COHORT,
    shell:
        "python -m lumesage.pipeline.steps.fact_labels 2> {log}"


rule answer_labels:
    """A pinned copy of the grades and sign-offs."""
    output:
        "results/review/answer-labels.json",
    log:
        "results/logs/answer_labels.log",
    params:
        key=key("answer_labels"),
    threads: 1
    resources:
        **WHOLE_COHORT,
    shell:
        "python -m lumesage.pipeline.steps.answer_labels 2> {log}"


rule sample:
    """The answers that clinicians grade, without the name of the system that gave each."""
    input:
        made_by("items", "prompts", "answer_labels", "score"),
    output:
        "results/review/sample.parquet",
    log:
        "results/logs/sample.log",
    params:
        key=key("sample"),
    threads: 1
    resources:
        **WHOLE_COHORT,
    shell:
        "python -m lumesage.pipeline.steps.sample 2> {log}"


rule meta_evaluate:
    """What clinicians have reviewed, and how well they and the judge agree."""
    input:
        made_by("fact_labels", "answer_labels", "standardize", "locate", "score", "sample"),
    output:
        "results/review/findings.json",
    log:
        "results/logs/meta_evaluate.log",
    params:
        key=key("meta_evaluate"),
    threads: 1
    resources:
        **WHOLE_COHORT,
    shell:
        "python -m lumesage.pipeline.steps.meta_evaluate 2> {log}"
