"""Stops the run, before any system is asked, if a prompt shows what it must not."""

from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import date, timedelta
from functools import lru_cache
from pathlib import Path

from lumesage.core import paths
from lumesage.core.errors import UserError
from lumesage.core.files import write_json, write_text
from lumesage.core.pseudonyms import patient_shard
from lumesage.core.records.cohort import Cohort, Visit
from lumesage.core.records.cohort_tables import stream_visits
from lumesage.core.records.facts import Fact
from lumesage.core.records.items import Item, Prompt
from lumesage.core.records.pages import Alias, PageText, ShownPage
from lumesage.core.settings.study import Study
from lumesage.core.tables import count_rows, patients_in, read_table, rows_by_patient, stream_table
from lumesage.pipeline.jobs.identities import aliases, workbook_identifiers
from lumesage.pipeline.jobs.page_reader import page_reader
from lumesage.pipeline.jobs.participants import edited_pages, shown_cohorts
from lumesage.pipeline.jobs.process import run, say
from lumesage.tracks.leak_detector import Detector, dates_in
from lumesage.tracks.leakage import (
    CheckedPatient,
    CohortIndex,
    Hit,
    LeakChecker,
    PromptReader,
    planted_by,
    secrets_of,
)
from lumesage.tracks.page_editor import edited_reports

_Posed = list[tuple[Prompt, Item]]


def _originals(whole: Cohort, has_pages: bool) -> list[str]:
    """The original text of one patient's summaries, exams and pages."""
    index = paths.page_texts(patient_shard(whole.visits[0].patient_id))
    pages = stream_table(index, PageText) if has_pages else ()
    prose = [
        *(visit.summary for visit in whole.visits),
        *(text for exam in whole.exams for text in (exam.finding, exam.conclusion)),
    ]
    return [*filter(None, prose), *(text for page in pages for text in page.texts)]


def _true_dates(whole: Cohort, originals: list[str], days: int) -> set[date]:
    """The real visit dates that no prompt may show.

    A date is left out if the shift moves another of the patient's dates onto it. With no shift,
    that is all of them.
    """
    visits = {visit.registered_at.date() for visit in whole.visits if visit.registered_at}
    written = {day for text in originals for day in dates_in(text)}
    return visits - {day + timedelta(days) for day in visits | written}


def _subjects(
    study: Study, patient_called: dict[str, str], every: Iterable[list[Prompt]]
) -> Iterator[tuple[CheckedPatient, _Posed]]:
    names = sorted(patients_in(paths.ITEMS, Item))
    shifts = aliases(study.pseudonyms, study.privacy)
    patients = [patient_called[alias] for alias in names if alias in patient_called]
    tables = zip(
        shown_cohorts(patients, study.cutoff),
        rows_by_patient(paths.FACTS, Fact, patients),
        strict=True,
    )

    @lru_cache(maxsize=2)
    def pages_in(index: Path) -> list[ShownPage]:
        return read_table(index, ShownPage) if study.shows_pages else []

    def patient(alias: str) -> CheckedPatient:
        (whole, in_time), facts = next(tables)
        shard = paths.shard_name(alias)
        pages = *pages_in(paths.shown_index(shard)), *pages_in(paths.edited_index(shard))
        images = {page.sha256 for page in pages if page.patient_id == alias}
        originals = _originals(whole, study.needs_ocr)
        detector = Detector(
            (text for visit in whole.visits for text in workbook_identifiers(visit)),
            originals,
            (text for fact in facts for text in (fact.panel, fact.raw_name) if text),
        )
        days = shifts.days(patient_called[alias])
        return CheckedPatient(
            whole, in_time, facts, detector, images, _true_dates(whole, originals, days)
        )

    def scenario(own: list[Item]) -> CheckedPatient:
        blank = Cohort([Visit(own[0].patient_id, "", None, "", 0)], [], [])
        views, pages = edited_reports(own), pages_in(paths.edited_index(paths.SCENARIOS))
        images = {page.sha256 for page in pages if page.visit_id in views}
        return CheckedPatient(blank, blank, [], Detector(), images)

    for alias, items, prompts in zip(
        names, rows_by_patient(paths.ITEMS, Item, names), every, strict=True
    ):
        by_id = {item.item_id: item for item in items}
        posed = [(prompt, by_id[prompt.item_id]) for prompt in prompts]
        if alias in patient_called:
            yield patient(alias), [pair for pair in posed if not pair[1].is_scenario]
        else:
            assert all(item.is_scenario for item in items)
        if dialogues := [pair for pair in posed if pair[1].is_scenario]:
            yield scenario([item for _, item in dialogues]), dialogues


def _hits(study: Study, every: Iterable[list[Prompt]]) -> Iterator[tuple[Prompt, Hit, str | None]]:
    visits = stream_visits(paths.INTAKE)
    everyone = CohortIndex(
        ((visit.patient_id, text) for visit in visits for text in workbook_identifiers(visit)),
        stream_table(paths.FACTS, Fact),
    )
    real = {(a.patient_alias, a.visit_alias): a for a in stream_table(paths.ALIASES, Alias)}
    patient_called = {alias: row.patient_id for (alias, _), row in real.items()}
    reader = PromptReader(page_reader(study.built_in_ocr).read)
    for subject, posed in _subjects(study, patient_called, every):
        watch = LeakChecker(subject, everyone, study.hides_summary)
        by_id = {fact.field_id: fact for fact in subject.facts}
        secrets = secrets_of(item for _, item in posed)
        for prompt, item in posed:
            reports = [] if item.is_scenario else item.visit_ids
            shown = [real[item.patient_id, visit].visit_id for visit in reports]
            blocks, planted = reader.blocks(prompt), planted_by(item, by_id, secrets)
            for hit, image in watch.check(blocks, shown, prompt.track == "B", planted):
                yield prompt, hit, image


def _edits_checked(items: Iterable[Item], edited: Iterable[ShownPage]) -> dict[str, object]:
    changed = [page for page in edited if page.edits or page.unverified]
    doubted = {page.visit_id for page in changed if page.unverified}
    return {
        "pages": len({page.sha256 for page in changed if page.edits}),
        "unverified_pages": len({page.sha256 for page in changed if page.unverified}),
        "unverified_items": [
            item.item_id
            for item in (items if doubted else ())
            if not doubted.isdisjoint(edited_reports([item]))
        ],
    }


def stop_at_leaks(study: Study, every: Iterable[list[Prompt]]) -> list[str]:
    """Returns the keys of the hits that the study has accepted, and stops at any other.

    `every` has the prompts of each patient or scenario, in the order of their ids.
    """
    found: dict[str, tuple[Hit, str]] = {}
    for prompt, hit, image in _hits(study, every):
        place = image or f"item {prompt.item_id} on track {prompt.track}"
        found.setdefault(hit.key(prompt.patient_id), (hit, place))
    leaks = {key: leak for key, leak in found.items() if key not in study.accepted_leaks}
    paths.LEAKS.unlink(missing_ok=True)
    if leaks:
        lines = (f"{k}  {h.kind} ({h.detail}) in {at}: {h.text}\n" for k, (h, at) in leaks.items())
        write_text(paths.LEAKS, "".join(lines))
        counts = Counter(hit.kind for hit, _ in leaks.values())
        raise UserError(
            f"Prompts show what they must not ({', '.join(f'{k}: {n}' for k, n in counts.items())})"
            f", so no system was asked. {paths.LEAKS} lists each hit. To have a name or number "
            "redacted, put it in one of the workbook's identifier columns. If a person finds a hit "
            "harmless, add its key to accepted_leaks."
        )
    return sorted(found)


def _stored_prompts() -> Iterator[list[Prompt]]:
    names, count = sorted(patients_in(paths.ITEMS, Item)), 0
    # Graders' and the judge's evidence leaves the machine too.
    tables = (rows_by_patient(path, Prompt, names) for path in (paths.PROMPTS, paths.EVIDENCE))
    for prompts, evidence in zip(*tables, strict=True):
        count += len(prompts) + len(evidence)
        yield [*prompts, *evidence]
    assert count == count_rows(paths.PROMPTS) + count_rows(paths.EVIDENCE)


def main(study: Study) -> None:
    accepted = stop_at_leaks(study, _stored_prompts())
    prompts = count_rows(paths.PROMPTS) + count_rows(paths.EVIDENCE)
    checked = {"format": 1, "prompts": prompts, "accepted": accepted}
    names, has_scenarios = aliases(study.pseudonyms, study.privacy), study.has_scenarios
    edited = edited_pages(names, has_scenarios) if study.shows_pages else ()
    edits = _edits_checked(stream_table(paths.ITEMS, Item), edited)
    write_json(paths.LEAKAGE_CHECK, checked | {"edits": edits})
    say(f"check_prompts: no leak in {prompts} prompts, apart from {len(accepted)} accepted")


if __name__ == "__main__":
    run(main)
