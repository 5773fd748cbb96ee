"""Draws each task's items from the facts."""

from collections.abc import Iterator
from functools import partial

from lumesage.privacy.aliases import Aliases
from lumesage.records import layout
from lumesage.records.cohort import Cohort
from lumesage.records.cohort_tables import load_cohort
from lumesage.records.errors import UserError
from lumesage.records.facts import Fact
from lumesage.records.items import DIALOGUE, Item
from lumesage.records.pages import ExamLocation, Line, Location, PrintedField, Report
from lumesage.records.shown import Alias
from lumesage.records.tables import stream_table, write_table
from lumesage.settings.study import Study
from lumesage.steps.identities import aliases, cleaner_of, visits_by_patient
from lumesage.steps.participants import shown_cohort
from lumesage.steps.running import run, say
from lumesage.tasks.catalogue import TASKS
from lumesage.tasks.chart import charts
from lumesage.tasks.drawing import in_each_language
from lumesage.tasks.scenarios import scenario_items


def _printed_quotations() -> Iterator[PrintedField]:
    """What a printed report says of results besides their own rows and the workbook's summary."""
    fields = stream_table(layout.PRINTED_FIELDS, PrintedField)
    return (field for field in fields if field.role in ("comparison", "panel_summary", "previous"))


def _as_shown(cohort: Cohort, names: Aliases, has_scans: bool) -> Cohort:
    """References quote the exams and summaries, so these must read as they do in a prompt."""
    visits = visits_by_patient(load_cohort(layout.INTAKE))
    cleaners = {p: cleaner_of(visits[p], names, has_scans) for p in visits_by_patient(cohort)}
    cleaned = cohort._replace(
        visits=[cleaners[visit.patient_id].visit(visit) for visit in cohort.visits],
        exams=[cleaners[exam.patient_id or ""].exam(exam) for exam in cohort.exams],
    )
    return names.shifted(cleaned)


def main(study: Study) -> None:
    names, cohort = aliases(study.pseudonyms, study.privacy), shown_cohort(study.cutoff)
    patients = charts(
        _as_shown(cohort, names, bool(study.scans)),
        stream_table(layout.FACTS, Fact),
        stream_table(layout.REPORTS, Report),
        stream_table(layout.LOCATIONS, Location),
        stream_table(layout.LINES, Line) if study.scans else _printed_quotations(),
        stream_table(layout.EXAM_LOCATIONS, ExamLocation),
    )
    items = [
        names.item(item)
        for chart in patients
        for task in study.tasks
        for item in in_each_language(
            partial(TASKS[task].make_items, chart),
            study.items,
            study.languages,
            study.hides_summary,
        )
    ]
    if not items and study.tasks != [DIALOGUE]:
        raise UserError(
            f"Tasks {study.tasks} have no item in this cohort. An item needs a result that is "
            f"known at the cut-off ({study.cutoff}) and is found on a report page; task 3 needs "
            f"it at several visits. Unmatched reports are listed in {layout.ORPHANS}."
        )
    say(f"items: {len(items)} for {len({item.patient_id for item in items})} patients")
    if DIALOGUE in study.tasks:
        items += in_each_language(scenario_items, study.items, study.languages, study.hides_summary)
    write_table(layout.ITEMS, Item, items)
    ids = ((visit.patient_id, visit.visit_id) for visit in cohort.visits)
    links = (Alias(p, v, names.patient(p), names.visit(p, v), names.days(p)) for p, v in ids)
    write_table(layout.ALIASES, Alias, links)


if __name__ == "__main__":
    run(main)
