# In: facts and pages. Out: cases, items, prompts, calls, replies and scores.


rule cases:
    """Each patient as a system may see them: cut off, under pseudonyms, and scrubbed."""
    input:
        inputs("cases"),
    output:
        outputs("cases"),
    log:
        "results/logs/cases.log",
    params:
        key=key("cases"),
    threads: 1
    resources:
        **needs("cases"),
    shell:
        "python -m lumesage.pipeline.steps.cases 2> {log}"


rule draw:
    """The questions and their reference answers."""
    input:
        inputs("draw"),
    output:
        outputs("draw"),
    log:
        "results/logs/draw.log",
    params:
        key=key("draw"),
    threads: 1
    resources:
        **needs("draw"),
    shell:
        "python -m lumesage.pipeline.steps.draw 2> {log}"


rule items:
    """Those of them that every track can show as they were meant."""
    input:
        inputs("items"),
    output:
        outputs("items"),
    log:
        "results/logs/items.log",
    params:
        key=key("items"),
    threads: 1
    resources:
        **needs("items"),
    shell:
        "python -m lumesage.pipeline.steps.items 2> {log}"


rule prompts:
    """Every item on every track."""
    input:
        inputs("prompts"),
    output:
        outputs("prompts"),
    log:
        "results/logs/prompts.log",
    params:
        key=key("prompts"),
    threads: 1
    resources:
        **needs("prompts"),
    shell:
        "python -m lumesage.pipeline.steps.prompts 2> {log}"


rule dry_run:
    """What a run would send and cost. Only on request."""
    input:
        inputs("dry_run"),
    log:
        "results/logs/dry_run.log",
    threads: 1
    resources:
        **needs("dry_run"),
    shell:
        "python -m lumesage.pipeline.steps.dry_run 2> {log}"


rule export:
    """The prompts that a closed product has still to answer. Only on request."""
    input:
        inputs("export"),
    log:
        "results/logs/export.log",
    threads: 1
    resources:
        **needs("export"),
    shell:
        "python -m lumesage.pipeline.steps.export 2> {log}"


rule ask:
    """One system's calls."""
    input:
        inputs("ask"),
    output:
        outputs("ask"),
    log:
        "results/logs/ask/{job}.log",
    params:
        key=key("ask"),
    threads: 1
    resources:
        **needs("ask"),
    shell:
        "python -m lumesage.pipeline.steps.ask {wildcards.job} 2> {log}"


use rule ask as ask_endpoint with:
    wildcard_constraints:
        job=calling_systems(),
    retries: 0


ruleorder: ask_endpoint > ask


rule judge:
    """The judge's calls, one for each criterion that no program can decide."""
    input:
        inputs("judge"),
    output:
        outputs("judge"),
    log:
        "results/logs/judge.log",
    params:
        key=key("judge"),
    threads: 1
    resources:
        **needs("judge"),
    retries: 0
    shell:
        "python -m lumesage.pipeline.steps.judge 2> {log}"


rule rubric_set:
    """A file of conversations and rubrics in HealthBench's format, answered and graded."""
    input:
        inputs("rubric_set"),
    output:
        outputs("rubric_set"),
    log:
        "results/logs/rubric_set.log",
    params:
        key=key("rubric_set"),
    threads: 1
    resources:
        **needs("rubric_set"),
    retries: 0
    shell:
        "python -m lumesage.pipeline.steps.rubric_set 2> {log}"


rule score:
    """Program checks on every reply."""
    input:
        inputs("score"),
    output:
        outputs("score"),
    log:
        "results/logs/score.log",
    params:
        key=key("score"),
    threads: 1
    resources:
        **needs("score"),
    shell:
        "python -m lumesage.pipeline.steps.score 2> {log}"


rule self_test:
    """Planted faults and equivalent answers, put through the scoring."""
    input:
        inputs("self_test"),
    output:
        outputs("self_test"),
    log:
        "results/logs/self_test.log",
    params:
        key=key("self_test"),
    threads: 1
    resources:
        **needs("self_test"),
    shell:
        "python -m lumesage.pipeline.steps.self_test 2> {log}"
