# In: facts and pages. Out: cases, items, prompts, calls, replies and scores.


rule cases:
    """Each patient as a system may see them: cut off in time, pseudonymised and de-identified."""
    input:
        made_by("intake", "standardize", "split", "check_split", "typeset", "locate"),
        made_by(with_scans="rows"),
    output:
        "results/cases/visits.parquet",
        "results/cases/results.parquet",
        "results/cases/exams.parquet",
        "results/cases/locations.parquet",
        "results/cases/exam-locations.parquet",
        "results/cases/vital-locations.parquet",
        "results/cases/places.parquet",
        "results/cases/mentions.parquet",
        "results/split/aliases.parquet",
    log:
        "results/logs/cases.log",
    params:
        key=key("cases"),
    threads: 1
    resources:
        **WHOLE_COHORT,
    shell:
        "python -m lumesage.pipeline.steps.cases 2> {log}"


rule draw:
    """The questions and their reference answers."""
    input:
        made_by("cases"),
    output:
        "results/cases/drawn-items.parquet",
    log:
        "results/logs/draw.log",
    params:
        key=key("draw"),
    threads: 1
    resources:
        **WHOLE_COHORT,
    shell:
        "python -m lumesage.pipeline.steps.draw 2> {log}"


rule items:
    """The drawn items that every track can show as they were meant."""
    input:
        made_by("cases", "draw", "redact", "edit", "draw_scenarios"),
    output:
        "results/items.parquet",
        "results/cases/dropped-items.parquet",
    log:
        "results/logs/items.log",
    params:
        key=key("items"),
    threads: 1
    resources:
        **WHOLE_COHORT,
    shell:
        "python -m lumesage.pipeline.steps.items 2> {log}"


rule prompts:
    """The prompt of every item on every track."""
    input:
        made_by("cases", "items", "redact", "edit", "draw_scenarios", "own_ocr"),
    output:
        "results/prompts.parquet",
        "results/scoring/grounds.parquet",
        "results/scoring/evidence.parquet",
    log:
        "results/logs/prompts.log",
    params:
        key=key("prompts"),
    threads: 1
    resources:
        **WHOLE_COHORT,
    shell:
        "python -m lumesage.pipeline.steps.prompts 2> {log}"


rule dry_run:
    """What a run would send and cost. Only on request."""
    input:
        made_by("items", "prompts", "check_prompts", "arms"),
    log:
        "results/logs/dry_run.log",
    threads: 1
    resources:
        **WHOLE_COHORT,
    shell:
        "python -m lumesage.pipeline.steps.dry_run 2> {log}"


rule export:
    """The prompts that a closed product has still to answer. Only on request."""
    input:
        made_by("prompts", "check_prompts", "arms"),
    log:
        "results/logs/export.log",
    threads: 1
    resources:
        **WHOLE_COHORT,
    shell:
        "python -m lumesage.pipeline.steps.export 2> {log}"


rule ask:
    """One system's calls: each prompt sent, and its reply."""
    input:
        made_by("prompts", "check_prompts", "arms"),
    output:
        "results/calls/{job}.parquet",
    log:
        "results/logs/ask/{job}.log",
    params:
        key=key("ask"),
    threads: 1
    resources:
        **WHOLE_COHORT,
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
        made_by("items", "prompts", "ask"),
    output:
        "results/calls/_judge.parquet",
    log:
        "results/logs/judge.log",
    params:
        key=key("judge"),
    threads: 1
    resources:
        **WHOLE_COHORT,
    retries: 0
    shell:
        "python -m lumesage.pipeline.steps.judge 2> {log}"


rule rubric_set:
    """A file of conversations and rubrics in HealthBench's format, answered and graded."""
    output:
        "results/calls/_rubric-set.parquet",
        "results/scoring/rubric-set-judgements.parquet",
        "results/scoring/rubric-set.json",
    log:
        "results/logs/rubric_set.log",
    params:
        key=key("rubric_set"),
    threads: 1
    resources:
        **WHOLE_COHORT,
    retries: 0
    shell:
        "python -m lumesage.pipeline.steps.rubric_set 2> {log}"


rule score:
    """The scores of every reply, from program checks and the judge's and clinicians' grades."""
    input:
        made_by("items", "prompts", "ask", "judge", "answer_labels"),
    output:
        "results/replies.parquet",
        "results/scores.parquet",
        "results/scoring/open-criteria.parquet",
        "results/scoring/judgements.parquet",
        "results/scoring/verdicts.parquet",
        "results/scoring/rubric-scores.parquet",
    log:
        "results/logs/score.log",
    params:
        key=key("score"),
    threads: 1
    resources:
        **WHOLE_COHORT,
    shell:
        "python -m lumesage.pipeline.steps.score 2> {log}"


rule self_test:
    """A test of the scoring, with answers that are known to be right or wrong."""
    input:
        made_by("items", "prompts"),
    output:
        "results/scoring/self-test.json",
    log:
        "results/logs/self_test.log",
    params:
        key=key("self_test"),
    threads: 1
    resources:
        **WHOLE_COHORT,
    shell:
        "python -m lumesage.pipeline.steps.self_test 2> {log}"
