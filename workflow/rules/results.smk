# In: scores and facts. Out: estimates, the audit, the report and the appendix.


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
    threads: 1
    resources:
        **needs("audit"),
    shell:
        "python -m lumesage.pipeline.steps.audit 2> {log}"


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
    threads: 1
    resources:
        **needs("analyse"),
    shell:
        "python -m lumesage.pipeline.steps.analyse 2> {log}"


rule item_pages:
    """Every item with its replies and verdicts, for the report."""
    input:
        inputs("item_pages"),
    output:
        outputs("item_pages"),
    log:
        "results/logs/item_pages.log",
    params:
        key=key("item_pages"),
    threads: 1
    resources:
        **needs("item_pages"),
    shell:
        "python -m lumesage.pipeline.steps.item_pages 2> {log}"


rule examples:
    """Synthetic items, for the public edition."""
    output:
        outputs("examples"),
    log:
        "results/logs/examples.log",
    params:
        key=key("examples"),
    threads: 1
    resources:
        **needs("examples"),
    shell:
        "python -m lumesage.pipeline.steps.examples 2> {log}"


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
    threads: 1
    resources:
        **needs("report"),
    shell:
        "python -m lumesage.pipeline.steps.report 2> {log}"


rule appendix:
    """A paper's appendix. Only on request."""
    input:
        inputs("appendix"),
    log:
        "results/logs/appendix.log",
    threads: 1
    resources:
        **needs("appendix"),
    shell:
        "python -m lumesage.pipeline.steps.appendix 2> {log}"


rule data:
    """Only the cohort's own files: the workbook, and any reports that are printed."""
    input:
        inputs("intake"),
        lambda wildcards: [paths.printed_index(job) for job in plan.jobs("print_reports")],
