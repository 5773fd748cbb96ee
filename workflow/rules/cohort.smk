# In: a workbook and report folder, or a seed. Out: tables of visits, exams and facts; the split.


rule generate:
    """A synthetic workbook, with its truth kept apart."""
    input:
        inputs("generate"),
    output:
        outputs("generate"),
    log:
        "results/logs/generate.log",
    params:
        key=key("generate"),
    threads: 1
    resources:
        **needs("generate"),
    shell:
        "python -m lumesage.pipeline.steps.generate 2> {log}"


rule intake:
    """The workbook as typed tables, and the list of report files."""
    input:
        inputs("intake"),
    output:
        outputs("intake"),
    log:
        "results/logs/intake.log",
    params:
        key=key("intake"),
    threads: 1
    resources:
        **needs("intake"),
    priority: 10
    shell:
        "python -m lumesage.pipeline.steps.intake 2> {log}"


rule standardize:
    """One fact for each lab row."""
    input:
        inputs("standardize"),
    output:
        outputs("standardize"),
    log:
        "results/logs/standardize.log",
    params:
        key=key("standardize"),
    threads: 1
    resources:
        **needs("standardize"),
    shell:
        "python -m lumesage.pipeline.steps.standardize 2> {log}"


rule split:
    """Each visit's side."""
    input:
        inputs("split"),
    output:
        outputs("split"),
    log:
        "results/logs/split.log",
    params:
        key=key("split"),
    threads: 1
    resources:
        **needs("split"),
    shell:
        "python -m lumesage.pipeline.steps.split 2> {log}"


rule check_split:
    """Stops the run if a patient or a report is in two places."""
    input:
        inputs("check_split"),
    output:
        outputs("check_split"),
    log:
        "results/logs/check_split.log",
    params:
        key=key("check_split"),
    threads: 1
    resources:
        **needs("check_split"),
    priority: 10
    shell:
        "python -m lumesage.pipeline.steps.check_split 2> {log}"
