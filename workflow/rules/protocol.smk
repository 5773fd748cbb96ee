# In: prompts, replies and the lock. Out: a study's arms and findings, ranks, and metrics.json.


rule arms:
    """The prompts of the chosen study's arms, which are variants of the benchmark's prompts."""
    input:
        made_by("items", "prompts", "check_prompts"),
    output:
        "results/study/arms.parquet",
        "results/study/prompts.parquet",
    log:
        "results/logs/arms.log",
    params:
        key=key("arms"),
    threads: 1
    resources:
        **WHOLE_COHORT,
    shell:
        "python -m lumesage.pipeline.steps.arms 2> {log}"


rule study:
    """The chosen study's contrasts and tables."""
    input:
        made_by("cases", "items", "prompts", "arms", "ask", "score", "meta_evaluate"),
    output:
        "results/study/findings.json",
        "results/study/traces.parquet",
        "results/study/language-errors.xlsx",
    log:
        "results/logs/study.log",
    params:
        key=key("study"),
    threads: 1
    resources:
        **WHOLE_COHORT,
    shell:
        "python -m lumesage.pipeline.steps.study 2> {log}"


rule standing:
    """Deviations from the lock, and who may be ranked."""
    input:
        made_by("intake", "weights", "items", "prompts", "score", "meta_evaluate"),
        made_by("analyse", "study", "own_ocr"),
    output:
        "results/metrics.json",
        "results/analysis/standing.json",
    log:
        "results/logs/standing.log",
    params:
        key=key("standing"),
    threads: 1
    resources:
        **WHOLE_COHORT,
    shell:
        "python -m lumesage.pipeline.steps.standing 2> {log}"
