# In: scores and facts. Out: estimates, the audit and the report.


rule audit:
    """What the data holds, in aggregates."""
    input:
        inputs("audit"),
    output:
        outputs("audit"),
    log:
        "results/logs/audit.log",
    params:
        key=key("audit"),
    shell:
        "python -m lumesage.steps.audit 2> {log}"


rule analyse:
    """Rates, their intervals and per-patient results."""
    input:
        inputs("analyse"),
    output:
        outputs("analyse"),
    log:
        "results/logs/analyse.log",
    params:
        key=key("analyse"),
    shell:
        "python -m lumesage.steps.analyse 2> {log}"


rule report:
    """The HTML report and the headline table."""
    input:
        inputs("report"),
    output:
        outputs("report"),
    log:
        "results/logs/report.log",
    params:
        key=key("report"),
    shell:
        "python -m lumesage.steps.report 2> {log}"


rule data:
    """Only the cohort's own files: the workbook, and any reports that are printed."""
    input:
        plan.inputs("intake"),
        [layout.printed_index(job) for job in plan.jobs("print_reports")],
