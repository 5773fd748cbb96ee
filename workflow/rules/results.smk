# In: scores and facts. Out: estimates, the audit, the report and the appendix.


rule audit:
    """What the data holds, in aggregates."""
    input:
        made_by("intake", "standardize", "locate"),
    output:
        "results/audit.json",
    log:
        "results/logs/audit.log",
    params:
        key=key("audit"),
    threads: 1
    resources:
        **WHOLE_COHORT,
    shell:
        "python -m lumesage.pipeline.steps.audit 2> {log}"


rule analyse:
    """Rates, their intervals and per-patient results."""
    input:
        made_by("items", "ask", "judge", "score"),
    output:
        "results/analysis/estimates.parquet",
        "results/analysis/patients.parquet",
        "results/analysis/languages.parquet",
        "results/analysis/rubrics.parquet",
        "results/analysis/severe.parquet",
        "results/analysis/headline.json",
        "results/plots/correct.json",
        "results/analysis/usage.parquet",
        "results/analysis/usage-estimates.parquet",
        "results/analysis/differences.parquet",
        "results/analysis/clustering.parquet",
        "results/analysis/repeats.parquet",
    log:
        "results/logs/analyse.log",
    params:
        key=key("analyse"),
    threads: 1
    resources:
        **WHOLE_COHORT,
    shell:
        "python -m lumesage.pipeline.steps.analyse 2> {log}"


rule item_pages:
    """Every item with its replies and verdicts, for the report."""
    input:
        made_by("answer_labels", "cases", "items", "redact", "edit", "draw_scenarios"),
        made_by("prompts", "score"),
    output:
        multiext("results/report/items", ".html", ".zh.html"),
        directory("results/report/items"),
    log:
        "results/logs/item_pages.log",
    params:
        key=key("item_pages"),
    threads: 1
    resources:
        **WHOLE_COHORT,
    shell:
        "python -m lumesage.pipeline.steps.item_pages 2> {log}"


rule examples:
    """Synthetic items for the public edition. With no input, it can show nothing of the cohort."""
    output:
        multiext("results/report/public/examples", ".html", ".zh.html"),
        directory("results/report/public/examples"),
    log:
        "results/logs/examples.log",
    params:
        key=key("examples"),
    threads: 1
    resources:
        **WHOLE_COHORT,
    shell:
        "python -m lumesage.pipeline.steps.examples 2> {log}"


rule report:
    """The HTML report and the headline table."""
    input:
        made_by("split", "weights", "rows", "locate", "audit", "cases", "items", "redact"),
        made_by("contact_sheet", "check_prompts", "rubric_set", "score", "self_test"),
        made_by("meta_evaluate", "analyse", "standing", "study", "item_pages", "examples"),
        made_by("own_ocr"),
    output:
        multiext("results/report/index", ".html", ".zh.html"),
        multiext("results/report/tasks", ".html", ".zh.html"),
        multiext("results/report/statistics", ".html", ".zh.html"),
        multiext("results/report/calls", ".html", ".zh.html"),
        multiext("results/report/study", ".html", ".zh.html"),
        multiext("results/report/protocol", ".html", ".zh.html"),
        multiext("results/report/evaluator", ".html", ".zh.html"),
        multiext("results/report/review", ".html", ".zh.html"),
        multiext("results/report/audit", ".html", ".zh.html"),
        multiext("results/report/patients", ".html", ".zh.html"),
        multiext("results/report/alignment", ".html", ".zh.html"),
        # Snakemake's own report is made to be passed on, so it gets only public pages.
        report("results/report/public/index.html", "../report/index.rst", "Results"),
        "results/report/public/index.zh.html",
        report("results/report/public/tasks.html", "../report/tasks.rst", "Results"),
        "results/report/public/tasks.zh.html",
        multiext("results/report/public/statistics", ".html", ".zh.html"),
        multiext("results/report/public/calls", ".html", ".zh.html"),
        multiext("results/report/public/study", ".html", ".zh.html"),
        multiext("results/report/public/protocol", ".html", ".zh.html"),
        multiext("results/report/public/evaluator", ".html", ".zh.html"),
        multiext("results/report/public/review", ".html", ".zh.html"),
        report("results/report/public/audit.html", "../report/audit.rst", "Results"),
        "results/report/public/audit.zh.html",
        "results/report/summary.txt",
    log:
        "results/logs/report.log",
    params:
        key=key("report"),
    threads: 1
    resources:
        **WHOLE_COHORT,
    shell:
        "python -m lumesage.pipeline.steps.report 2> {log}"


rule appendix:
    """A paper's appendix. Only on request."""
    input:
        made_by("report"),
    log:
        "results/logs/appendix.log",
    threads: 1
    resources:
        **WHOLE_COHORT,
    shell:
        "python -m lumesage.pipeline.steps.appendix 2> {log}"


rule data:
    """Only the cohort's own files: the workbook, and any reports that are printed."""
    input:
        made_by("generate", "transcribe", "print_reports"),
