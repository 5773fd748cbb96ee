"""Writes the public edition's viewer, from an invented patient. It reads nothing of the study."""

from functools import partial
from pathlib import Path

from lumesage.core import paths
from lumesage.core.content import built_in_languages
from lumesage.core.records.calls import Reply
from lumesage.core.records.items import Item, Prompt
from lumesage.core.settings.method import Items, Scoring
from lumesage.core.settings.ocr import Ocr
from lumesage.core.settings.study import Study
from lumesage.pages.ocr.reader import PageReader
from lumesage.pipeline.jobs.example_patient import PATIENT, example_case
from lumesage.pipeline.jobs.item_words import viewer_words
from lumesage.pipeline.jobs.process import run, say
from lumesage.reporting.html.items.records import Grading, PatientRecords, Sources
from lumesage.reporting.html.items.viewer import About, write_viewer
from lumesage.scoring.grounds import PatientGrounds
from lumesage.scoring.score_rows import score_replies
from lumesage.systems.baseline.controls import ControlSystem
from lumesage.systems.baseline.system import BaselineSystem
from lumesage.systems.control import Control
from lumesage.tasks.patient_record import PatientRecord, patient_record_of
from lumesage.tasks.registry import TASKS
from lumesage.tasks.sampling import in_each_language
from lumesage.tracks.evidence import evidence_of, grounds_in
from lumesage.tracks.prompts import pose, reports_of

_ITEMS = Items(per_task=2)


def _items(chart: PatientRecord) -> list[Item]:
    """The example items of the built-in tasks. Scenarios are left out, since studies ask them."""
    return [
        item
        for task in TASKS.values()
        if task.definition.is_built_in
        for item in in_each_language(
            partial(task.make_items, chart),
            _ITEMS,
            task.languages_among(built_in_languages())
            if task.definition.examples_in_every_language
            else ["zh"],
            hides_summary=False,
        )
    ]


def example_systems() -> dict[str, BaselineSystem]:
    """The baseline and two controls, under example names. On track B they need no OCR."""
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


def make_examples() -> PatientRecords:
    case = example_case()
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
    return PatientRecords(
        PATIENT, items, prompts, replies, grading, Sources(grounds, case.locations, [], {})
    )


def main(study: Study) -> None:
    about = About("", "examples", list(example_systems()))
    count = write_viewer(paths.EXAMPLES_PAGE, [make_examples()], about, viewer_words())
    say(f"examples: {count} synthetic items")


if __name__ == "__main__":
    run(main)
