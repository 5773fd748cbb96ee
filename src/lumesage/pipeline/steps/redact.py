"""De-identifies and masks one patient's pages, and reads them again as they will be shown."""

from collections import defaultdict
from pathlib import Path

from lumesage.cohort.splits import visible
from lumesage.core import paths
from lumesage.core.records.cohort import Cohort
from lumesage.core.records.cohort_tables import load_cohort
from lumesage.core.records.collation import patient_pages, patient_texts
from lumesage.core.records.pages import Line, Location, PageText, Report, ShownPage
from lumesage.core.settings.study import Study
from lumesage.core.tables import read_table, write_table
from lumesage.pages.deidentify.masks import hidden_lines, mask_regions
from lumesage.pages.deidentify.redaction import lost_exams, lost_results, redact, withhold
from lumesage.pages.deidentify.regions import Region
from lumesage.pages.lines.report import problem_with, rebuild_lines
from lumesage.pages.pixels import open_image
from lumesage.pipeline.jobs.identities import aliases, known_identifiers
from lumesage.pipeline.jobs.page_reader import page_reader
from lumesage.pipeline.jobs.process import run_for_patient, say


def _masks(
    texts: list[PageText],
    lines: list[Line],
    whole: Cohort,
    hides_summary: bool,
    known: Cohort | None,
    locations: list[Location],
) -> dict[int, list[Region]]:
    """The regions to mask on each page of one file, by page number."""
    hidden = hidden_lines(lines, whole, hides_summary, known, locations)
    by_page = defaultdict(list)
    for index, line in enumerate(lines):
        by_page[line.page].append((line, hidden.get(index)))
    return {text.page: mask_regions(text, by_page[text.page]) for text in texts}


def main(study: Study, patient_id: str, threads: str = "1") -> None:
    names, reader = (
        aliases(study.pseudonyms, study.privacy),
        page_reader(study.built_in_ocr, int(threads)),
    )
    alias = names.patient(patient_id)
    folder = paths.SHOWN / paths.shard_name(alias)
    folder.mkdir(parents=True, exist_ok=True)
    cohort = load_cohort(paths.INTAKE, patient_id)
    known = known_identifiers(cohort, from_pages=True)
    locations = read_table(paths.LOCATIONS, Location, patient_id)
    texts = patient_texts(patient_id)
    pages = {(p.document_id, p.page): p for p in patient_pages(patient_id)}
    shown, readings = [], []
    tries: list[PageText] = []
    for report in read_table(paths.REPORTS, Report, patient_id):
        visit = {(patient_id, report.visit_id)}
        whole, at_cutoff = (visible(cohort, visit, when) for when in ("all_results", study.cutoff))
        # Pages that LumeSage prints hold nothing from after the cut-off.
        cut = at_cutoff if study.scans and study.cutoff != "all_results" else None
        in_time = {row.field_id for row in at_cutoff.labs}
        kept = [at for at in locations if at.field_id in in_time]
        visit_alias, number = names.visit(patient_id, report.visit_id), 0
        for document_id in report.document_ids:
            own = [text for text in texts if text.document_id == document_id]
            legible = [t for t in own if not problem_with(pages[document_id, t.page], t)]
            lines = list(rebuild_lines(legible))
            masks = _masks(legible, lines, whole, study.hides_summary, cut, kept)
            for text in own:
                page, number = pages[document_id, text.page], number + 1
                on_page = [at for at in kept if at.report_page == number]
                if problem := problem_with(page, text):
                    done = withhold((page.width, page.height), reader, folder)
                    results, exams = [at.field_id for at in on_page], []
                else:
                    image, days = open_image(Path(page.image)), names.days(patient_id)
                    read = [line for line in lines if line.page == text.page]
                    done = redact(image, text, read, masks[text.page], known, days, reader, folder)
                    results = list(lost_results(text, done, on_page))
                    exams = list(lost_exams(text, read, done, at_cutoff.exams, known))
                kinds, quads = [str(r.kind) for r in done.regions], [r.quad for r in done.regions]
                place = alias, visit_alias, number
                burnt_page = *place, done.image.as_posix(), done.sha256, kinds, quads, len(results)
                shown.append(ShownPage(*burnt_page, problem, lost=results + exams))
                readings.append(PageText._make((*place, *done.reading[len(place) :])))
                tries += done.earlier_readings
    # A page that had to be redacted again left the image of its first try behind.
    for path in set(folder.iterdir()) - {Path(page.image) for page in shown}:
        path.unlink()
    write_table(paths.shown_index(folder.name), ShownPage, shown)
    write_table(paths.shown_texts(folder.name), PageText, readings)
    write_table(paths.tried_texts(folder.name), PageText, tries)
    burnt = sum(len(page.kinds) for page in shown)
    say(
        f"redact {folder.name}: {burnt} regions on {len(shown)} pages; OCR read {reader.pages_read}"
    )


if __name__ == "__main__":
    run_for_patient(main)
