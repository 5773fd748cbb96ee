# In: pages, their text, items and prompts. Out: the pages that are shown, and the checks on them.


rule redact:
    """A patient's pages, de-identified and masked, and what OCR then reads on them."""
    input:
        made_by("intake", "render", "ocr", "locate"),
    output:
        "results/shown/{job}.parquet",
        "results/ocr/shown/{job}.parquet",
        "results/ocr/tried/{job}.parquet",
        directory("results/shown/{job}"),
    log:
        "results/logs/redact/{job}.log",
    params:
        key=key("redact"),
    threads: ocr_threads
    resources:
        **READS_PAGES,
    shell:
        "python -m lumesage.pipeline.steps.redact {wildcards.job} {threads} 2> {log}"


rule edit:
    """A patient's reports with the items' edits applied, and what OCR reads on changed pages."""
    input:
        made_by("cases", "draw", "redact"),
    output:
        "results/shown/edited/{job}.parquet",
        "results/ocr/edited/{job}.parquet",
        directory("results/shown/edited/{job}"),
    log:
        "results/logs/edit/{job}.log",
    wildcard_constraints:
        job=r"(?!scenarios\b)[A-Za-z0-9_-]+",
    params:
        key=key("edit"),
    threads: ocr_threads
    resources:
        **READS_PAGES,
    shell:
        "python -m lumesage.pipeline.steps.edit {wildcards.job} {threads} 2> {log}"


rule draw_scenarios:
    """The pages of the dialogue scenarios, and what OCR reads on them."""
    input:
        made_by("weights", "draw"),
    output:
        "results/shown/edited/scenarios.parquet",
        "results/ocr/edited/scenarios.parquet",
        directory("results/shown/edited/scenarios"),
    log:
        "results/logs/draw_scenarios.log",
    params:
        key=key("draw_scenarios"),
    threads: 1
    resources:
        **READS_PAGES,
    shell:
        "python -m lumesage.pipeline.steps.draw_scenarios 2> {log}"


rule contact_sheet:
    """Every shown page on one sheet, for a person to check."""
    input:
        made_by("split", "redact", "edit", "draw_scenarios"),
    output:
        "results/shown/contact-sheet.html",
    log:
        "results/logs/contact_sheet.log",
    params:
        key=key("contact_sheet"),
    threads: 1
    resources:
        **WHOLE_COHORT,
    shell:
        "python -m lumesage.pipeline.steps.contact_sheet 2> {log}"


rule check_prompts:
    """Stops the run if a prompt shows what it must not."""
    input:
        made_by("intake", "standardize", "split", "ocr", "cases", "items", "redact", "edit"),
        made_by("draw_scenarios", "prompts"),
    output:
        "results/shown/leakage-check.json",
    log:
        "results/logs/check_prompts.log",
    params:
        key=key("check_prompts"),
    threads: 1
    resources:
        **WHOLE_COHORT,
    shell:
        "python -m lumesage.pipeline.steps.check_prompts 2> {log}"


# These three are needed only if track C takes its text from the study's own OCR.


rule check_pages:
    """Stops the run if a page shows what it must not, before the study's own OCR gets it."""
    input:
        made_by("intake", "standardize", "split", "ocr", "cases", "items", "redact", "edit"),
        made_by("draw_scenarios"),
    output:
        "results/shown/page-check.json",
    log:
        "results/logs/check_pages.log",
    params:
        key=key("check_pages"),
    threads: 1
    resources:
        **WHOLE_COHORT,
    shell:
        "python -m lumesage.pipeline.steps.check_pages 2> {log}"


rule export_pages:
    """The shown pages that have no file in `ocr.texts` yet. Only on request."""
    input:
        made_by("items", "redact", "edit", "draw_scenarios", "check_pages"),
    log:
        "results/logs/export_pages.log",
    threads: 1
    resources:
        **WHOLE_COHORT,
    shell:
        "python -m lumesage.pipeline.steps.export_pages 2> {log}"


rule own_ocr:
    """Each shown page's text, from the study's own engine or from the files in `ocr.texts`."""
    input:
        made_by("items", "redact", "edit", "draw_scenarios", "check_pages"),
    output:
        "results/ocr/own/readings.parquet",
        "results/ocr/given-texts.parquet",
        "results/ocr/own.json",
    log:
        "results/logs/own_ocr.log",
    params:
        key=key("own_ocr"),
    threads: 1
    resources:
        **WHOLE_COHORT,
    retries: 0
    shell:
        "python -m lumesage.pipeline.steps.own_ocr 2> {log}"
