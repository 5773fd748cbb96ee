# In: prompts, replies and the lock. Out: a study's arms and findings, ranks, and metrics.json.


rule arms:
    """A study's further prompts."""
    input:
        inputs("arms"),
    output:
        outputs("arms"),
    log:
        "results/logs/arms.log",
    params:
        key=key("arms"),
    threads: 1
    resources:
        **needs("arms"),
    shell:
        "python -m lumesage.pipeline.steps.arms 2> {log}"


rule study:
    """The chosen study's contrasts and tables."""
    input:
        inputs("study"),
    output:
        outputs("study"),
    log:
        "results/logs/study.log",
    params:
        key=key("study"),
    threads: 1
    resources:
        **needs("study"),
    shell:
        "python -m lumesage.pipeline.steps.study 2> {log}"


rule standing:
    """Deviations from the lock, and who may be ranked."""
    input:
        inputs("standing"),
    output:
        outputs("standing"),
    log:
        "results/logs/standing.log",
    params:
        key=key("standing"),
    threads: 1
    resources:
        **needs("standing"),
    shell:
        "python -m lumesage.pipeline.steps.standing 2> {log}"
