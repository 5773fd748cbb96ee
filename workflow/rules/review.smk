# In: the review database and the scores. Out: pinned labels, the graders' sample and agreement.


rule fact_labels:
    """A pinned copy of the labels on facts and names."""
    output:
        outputs("fact_labels"),
    log:
        "results/logs/fact_labels.log",
    params:
        key=key("fact_labels"),
    threads: 1
    resources:
        **needs("fact_labels"),
    shell:
        "python -m lumesage.pipeline.steps.fact_labels 2> {log}"


rule answer_labels:
    """A pinned copy of the grades and sign-offs."""
    output:
        outputs("answer_labels"),
    log:
        "results/logs/answer_labels.log",
    params:
        key=key("answer_labels"),
    threads: 1
    resources:
        **needs("answer_labels"),
    shell:
        "python -m lumesage.pipeline.steps.answer_labels 2> {log}"


rule sample:
    """The answers that clinicians grade, with no trace of whose they are."""
    input:
        inputs("sample"),
    output:
        outputs("sample"),
    log:
        "results/logs/sample.log",
    params:
        key=key("sample"),
    threads: 1
    resources:
        **needs("sample"),
    shell:
        "python -m lumesage.pipeline.steps.sample 2> {log}"


rule meta_evaluate:
    """What has been reviewed, and the judge against the experts."""
    input:
        inputs("meta_evaluate"),
    output:
        outputs("meta_evaluate"),
    log:
        "results/logs/meta_evaluate.log",
    params:
        key=key("meta_evaluate"),
    threads: 1
    resources:
        **needs("meta_evaluate"),
    shell:
        "python -m lumesage.pipeline.steps.meta_evaluate 2> {log}"
