"""Writes the public edition's viewer, from an invented patient. It reads nothing of the study."""

from functools import partial
from pathlib import Path

from lumesage.case.assembly import assemble
from lumesage.cohort.facts.standardize import standardize
from lumesage.core import paths
from lumesage.core.records.calls import Reply
from lumesage.core.records.cohort import Cohort, FieldIds
from lumesage.core.records.items import DIALOGUE, LANGUAGES, Item, Prompt
from lumesage.core.settings.cohort import GeneratedCohort, Reading
from lumesage.core.settings.method import Items, Scoring
from lumesage.core.settings.ocr import Ocr
from lumesage.core.settings.study import Study
from lumesage.core.settings.systems import Control
from lumesage.pages.align.report_text import printed_texts
from lumesage.pages.align.visits import place_printed
from lumesage.pages.edit.places import find_editable
from lumesage.pages.ocr.reader import PageReader
from lumesage.pipeline.jobs.item_words import viewer_words
from lumesage.pipeline.jobs.process import run, say
from lumesage.reporting.items.subject import Grading, Papers, Subject
from lumesage.reporting.items.viewer import About, write_viewer
from lumesage.scoring.grounds import PatientGrounds
from lumesage.scoring.score_rows import score_replies
from lumesage.synthetic.checkups import generate_checkups
from lumesage.synthetic.printer import printed_fields
from lumesage.synthetic.report_content import checkups
from lumesage.synthetic.report_layout import Edition, lay_out
from lumesage.systems.baseline import BaselineSystem
from lumesage.systems.controls import ControlSystem
from lumesage.tasks.patient_record import PatientRecord, patient_record_of
from lumesage.tasks.registry import TASKS
from lumesage.tasks.sampling import in_each_language
from lumesage.tracks.evidence import evidence_of, grounds_in
from lumesage.tracks.prompts import pose, reports_of

PATIENT = "EXAMPLE"
# A study's seed cannot be negative, so none of its patients is this one.
SEED = -1
_ITEMS = Items(per_task=2)
_TRANSLATED_TASKS = (3, 6)


def _cohort() -> Cohort:
    settings = GeneratedCohort(kind="generated", name=PATIENT, patients=1)
    made, ids = generate_checkups(settings.model_copy(update={"seed": SEED})), FieldIds()
    named = {visit.visit_id: f"{PATIENT}-{n}" for n, visit in enumerate(made.visits, 1)}
    labs = (
        row._replace(patient_id=PATIENT, visit_id=named[row.visit_id or ""]) for row in made.labs
    )
    return Cohort(
        [row._replace(patient_id=PATIENT, visit_id=named[row.visit_id]) for row in made.visits],
        [r._replace(field_id=ids.next(PATIENT, r.visit_id, r.panel, r.raw_name)) for r in labs],
        [r._replace(patient_id=PATIENT, visit_id=named[r.visit_id or ""]) for r in made.exams],
    )


def _items(chart: PatientRecord) -> list[Item]:
    """Without the dialogue, whose scenarios are the very ones that a study asks."""
    return [
        item
        for number, task in TASKS.items()
        if number != DIALOGUE
        for item in in_each_language(
            partial(task.make_items, chart),
            _ITEMS,
            LANGUAGES if number in _TRANSLATED_TASKS else LANGUAGES[:1],
            hides_summary=False,
        )
    ]


def example_systems() -> dict[str, BaselineSystem]:
    """Named apart from a study's own. Track B has no image, so nothing is read or stored."""
    reader = PageReader(Ocr(), Path())
    return {
        "example_baseline": BaselineSystem(reader),
        "example_long_wrong": ControlSystem(
            Control(kind="control", behaviour="long_wrong"), reader
        ),
        "example_refuse": ControlSystem(Control(kind="control", behaviour="refuse"), reader),
    }


def _reply(name: str, system: BaselineSystem, prompt: Prompt) -> Reply:
    text = system.reply(prompt.decoded())
    return Reply(name, "B", prompt.item_id, PATIENT, 0, "ok", text, "", None, None, None, None)


def make_examples() -> Subject:
    cohort = _cohort()
    facts = standardize(cohort.labs, cohort.visits, Reading())
    fields = [
        field
        for checkup in checkups(cohort)
        for field in printed_fields(checkup, lay_out(checkup, Edition("synthetic", cover=False)))
    ]
    placed = place_printed(fields)
    locations, exams, _ = find_editable(
        printed_texts(fields), placed.locations, facts, cohort.exams
    )
    case = assemble(cohort, facts, placed.reports, locations, exams)
    items, evidence = _items(patient_record_of(case)), evidence_of(case)
    prompts = [pose(item, "B", evidence) for item in items]
    shown = dict(each for item in items for each in reports_of(item, evidence, {}))
    grounds = [row for pair in shown.items() for row in grounds_in(PATIENT, *pair)]
    replies = [_reply(*named, prompt) for named in example_systems().items() for prompt in prompts]
    by_id = {item.item_id: item for item in items}
    marks = list(score_replies(by_id, replies, Scoring(), PatientGrounds(grounds)))
    grading = Grading(
        [row for own in marks for row in own.scores],
        [row for own in marks for row in own.verdicts],
        [own.rubric_score for own in marks if own.rubric_score],
        opened=[],
        judgements=[],
    )
    return Subject(PATIENT, items, prompts, replies, grading, Papers(grounds, locations, [], {}))


def main(study: Study) -> None:
    about = About("", "examples", list(example_systems()))
    count = write_viewer(paths.EXAMPLES_PAGE, [make_examples()], about, viewer_words())
    say(f"examples: {count} synthetic items")


if __name__ == "__main__":
    run(main)
