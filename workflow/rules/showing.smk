# In: pages, their text, items and prompts. Out: the pages that are shown, and the checks on them.


rule redact:
    """A patient's pages, de-identified and masked, and what OCR then reads on them."""
    input:
        inputs("redact"),
    output:
        outputs("redact"),
    log:
        "results/logs/redact/{job}.log",
    params:
        key=key("redact"),
    threads: ocr_threads
    resources:
        **needs("redact"),
    shell:
        "python -m lumesage.pipeline.steps.redact {wildcards.job} {threads} 2> {log}"


rule edit:
    """A patient's reports as their items edit them, and what OCR reads on the changed pages."""
    input:
        inputs("edit"),
    output:
        outputs("edit"),
    log:
        "results/logs/edit/{job}.log",
    wildcard_constraints:
        job=r"(?!scenarios\b)[A-Za-z0-9_-]+",
    params:
        key=key("edit"),
    threads: ocr_threads
    resources:
        **needs("edit"),
    shell:
        "python -m lumesage.pipeline.steps.edit {wildcards.job} {threads} 2> {log}"


rule draw_scenarios:
    """The pages of the dialogue scenarios, and what OCR reads on them."""
    input:
        inputs("draw_scenarios"),
    output:
        outputs("draw_scenarios"),
    log:
        "results/logs/draw_scenarios.log",
    params:
        key=key("draw_scenarios"),
    threads: 1
    resources:
        **needs("draw_scenarios"),
    shell:
        "python -m lumesage.pipeline.steps.draw_scenarios 2> {log}"


rule contact_sheet:
    """Every shown page on one sheet, for a person to check."""
    input:
        inputs("contact_sheet"),
    output:
        outputs("contact_sheet"),
    log:
        "results/logs/contact_sheet.log",
    params:
        key=key("contact_sheet"),
    threads: 1
    resources:
        **needs("contact_sheet"),
    shell:
        "python -m lumesage.pipeline.steps.contact_sheet 2> {log}"


rule check_prompts:
    """Stops the run if a prompt shows what it must not."""
    input:
        inputs("check_prompts"),
    output:
        outputs("check_prompts"),
    log:
        "results/logs/check_prompts.log",
    params:
        key=key("check_prompts"),
    threads: 1
    resources:
        **needs("check_prompts"),
    shell:
        "python -m lumesage.pipeline.steps.check_prompts 2> {log}"
