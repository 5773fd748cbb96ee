# In: scanned reports, or values to print. Out: page images, OCR lines, and where each fact stands.


rule typeset:
    """The page and box of every field that will be printed."""
    input:
        inputs("typeset"),
    output:
        outputs("typeset"),
    log:
        "results/logs/typeset.log",
    params:
        key=key("typeset"),
    threads: 1
    resources:
        **needs("typeset"),
    shell:
        "python -m lumesage.pipeline.steps.typeset 2> {log}"


rule print_reports:
    """A patient's reports as image-only PDFs."""
    input:
        inputs("print_reports"),
    output:
        outputs("print_reports"),
    log:
        "results/logs/print_reports/{job}.log",
    params:
        key=key("print_reports"),
    threads: 1
    resources:
        **needs("print_reports"),
    shell:
        "python -m lumesage.pipeline.steps.print_reports {wildcards.job} 2> {log}"


rule render:
    """A patient's pages as images."""
    input:
        inputs("render"),
    output:
        outputs("render"),
    log:
        "results/logs/render/{job}.log",
    params:
        key=key("render"),
    threads: 1
    resources:
        **needs("render"),
    shell:
        "python -m lumesage.pipeline.steps.render {wildcards.job} 2> {log}"


rule weights:
    """The OCR weights and their digests."""
    input:
        inputs("weights"),
    output:
        outputs("weights"),
    log:
        "results/logs/weights.log",
    params:
        key=key("weights"),
    threads: 1
    resources:
        **needs("weights"),
    priority: 10
    shell:
        "python -m lumesage.pipeline.steps.weights 2> {log}"


rule ocr:
    """The text boxes on a patient's pages."""
    input:
        inputs("ocr"),
    output:
        outputs("ocr"),
    log:
        "results/logs/ocr/{job}.log",
    params:
        key=key("ocr"),
    threads: ocr_threads
    resources:
        **needs("ocr"),
    shell:
        "python -m lumesage.pipeline.steps.ocr {wildcards.job} {threads} 2> {log}"


rule second_ocr:
    """Another engine's reading of a patient's pages, for a cohort with no workbook."""
    input:
        inputs("second_ocr"),
    output:
        outputs("second_ocr"),
    log:
        "results/logs/second_ocr/{job}.log",
    params:
        key=key("second_ocr"),
    threads: ocr_threads
    resources:
        **needs("second_ocr"),
    shell:
        "python -m lumesage.pipeline.steps.second_ocr {wildcards.job} {threads} 2> {log}"


rule transcribe:
    """A workbook of what the pages say, for a cohort that has none."""
    input:
        inputs("transcribe"),
    output:
        outputs("transcribe"),
    log:
        "results/logs/transcribe.log",
    params:
        key=key("transcribe"),
    threads: 1
    resources:
        **needs("transcribe"),
    shell:
        "python -m lumesage.pipeline.steps.transcribe 2> {log}"


rule collate:
    """Each visit's photographs as one report, in page order."""
    input:
        inputs("collate"),
    output:
        outputs("collate"),
    log:
        "results/logs/collate.log",
    params:
        key=key("collate"),
    threads: 1
    resources:
        **needs("collate"),
    shell:
        "python -m lumesage.pipeline.steps.collate 2> {log}"


rule rows:
    """Lines and lab rows, rebuilt from the boxes."""
    input:
        inputs("rows"),
    output:
        outputs("rows"),
    log:
        "results/logs/rows.log",
    params:
        key=key("rows"),
    threads: 1
    resources:
        **needs("rows"),
    shell:
        "python -m lumesage.pipeline.steps.rows 2> {log}"


rule locate:
    """Reports tied to visits, and facts to pages."""
    input:
        inputs("locate"),
    output:
        outputs("locate"),
    log:
        "results/logs/locate.log",
    params:
        key=key("locate"),
    threads: 1
    resources:
        **needs("locate"),
    shell:
        "python -m lumesage.pipeline.steps.locate 2> {log}"
