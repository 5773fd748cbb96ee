# In: scanned reports, or values to print. Out: page images, OCR lines, and where each fact stands.


rule typeset:
    """The page and box of every field that will be printed."""
    input:
        made_by("generate", "intake", "split", "check_split"),
    output:
        "results/truth/fields.parquet",
    log:
        "results/logs/typeset.log",
    params:
        key=key("typeset"),
    threads: 1
    resources:
        **WHOLE_COHORT,
    shell:
        "python -m lumesage.pipeline.steps.typeset 2> {log}"


rule print_reports:
    """A patient's reports as image-only PDFs."""
    input:
        made_by("generate", "intake", "split", "check_split"),
    output:
        "results/cohort/printed/{job}.json",
        directory("results/cohort/reports/{job}"),
    log:
        "results/logs/print_reports/{job}.log",
    params:
        key=key("print_reports"),
    threads: 1
    resources:
        **DRAWS_PAGES,
    shell:
        "python -m lumesage.pipeline.steps.print_reports {wildcards.job} 2> {log}"


rule render:
    """A patient's pages as images, from cohort.reports or from the printed reports."""
    input:
        made_by("print_reports"),
    output:
        "results/pages/{job}.parquet",
        "results/pages/text/{job}.parquet",
        directory("results/pages/{job}"),
    log:
        "results/logs/render/{job}.log",
    params:
        key=key("render"),
    threads: 1
    resources:
        **DRAWS_PAGES,
    shell:
        "python -m lumesage.pipeline.steps.render {wildcards.job} 2> {log}"


rule weights:
    """The OCR weights and their digests."""
    output:
        "results/ocr/weights.json",
    log:
        "results/logs/weights.log",
    params:
        key=key("weights"),
    threads: 1
    resources:
        **WHOLE_COHORT,
    priority: 10
    shell:
        "python -m lumesage.pipeline.steps.weights 2> {log}"


rule ocr:
    """The text boxes on a patient's pages."""
    input:
        made_by("render", "weights"),
    output:
        "results/ocr/patients/{job}.parquet",
    log:
        "results/logs/ocr/{job}.log",
    params:
        key=key("ocr"),
    threads: ocr_threads
    resources:
        **READS_PAGES,
    shell:
        "python -m lumesage.pipeline.steps.ocr {wildcards.job} {threads} 2> {log}"


rule second_ocr:
    """Another engine's reading of a patient's pages, for a cohort with no workbook."""
    input:
        made_by("ocr", "weights"),
    output:
        "results/ocr/second/{job}.parquet",
    log:
        "results/logs/second_ocr/{job}.log",
    params:
        key=key("second_ocr"),
    threads: ocr_threads
    resources:
        **READS_PAGES,
    shell:
        "python -m lumesage.pipeline.steps.second_ocr {wildcards.job} {threads} 2> {log}"


rule transcribe:
    """A workbook of what the pages say, for a cohort that has none."""
    input:
        made_by("render", "ocr", "second_ocr"),
    output:
        "results/cohort/read-from-pages.xlsx",
        "results/intake/transcribe-questions.parquet",
    log:
        "results/logs/transcribe.log",
    params:
        key=key("transcribe"),
    threads: 1
    resources:
        **WHOLE_COHORT,
    shell:
        "python -m lumesage.pipeline.steps.transcribe 2> {log}"


rule collate:
    """Each visit's photographs as one report, in page order."""
    input:
        made_by("intake", "split", "render", "ocr"),
    output:
        "results/intake/collation.parquet",
        "results/intake/collate-questions.parquet",
    log:
        "results/logs/collate.log",
    params:
        key=key("collate"),
    threads: 1
    resources:
        **WHOLE_COHORT,
    shell:
        "python -m lumesage.pipeline.steps.collate 2> {log}"


rule rows:
    """Lines and lab rows, rebuilt from OCR's text boxes."""
    input:
        made_by("render", "ocr", "split", "collate"),
    output:
        "results/ocr/lines.parquet",
        "results/ocr/unread.parquet",
    log:
        "results/logs/rows.log",
    params:
        key=key("rows"),
    threads: 1
    resources:
        **WHOLE_COHORT,
    shell:
        "python -m lumesage.pipeline.steps.rows 2> {log}"


rule locate:
    """The visit of each report, and the place of each fact on the pages."""
    input:
        made_by("intake", "standardize", "typeset", with_scans="rows"),
    output:
        "results/facts/locations.parquet",
        "results/facts/exams.parquet",
        "results/facts/vitals.parquet",
        "results/facts/places.parquet",
        "results/facts/reports.parquet",
        "results/facts/documents.parquet",
        "results/facts/orphans.txt",
        "results/facts/discrepancies.parquet",
        "results/ocr/reread/cells.parquet",
    log:
        "results/logs/locate.log",
    params:
        key=key("locate"),
    threads: 1
    resources:
        **WHOLE_COHORT,
    shell:
        "python -m lumesage.pipeline.steps.locate 2> {log}"
