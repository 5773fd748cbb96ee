"""Packets as people return them. Every reviewer here is simulated."""

import json
from pathlib import Path

import pytest
from openpyxl import load_workbook

from lumesage.core import paths
from lumesage.core.errors import UserError
from lumesage.core.records.labels import BlindAnswer
from lumesage.core.tables import write_table
from lumesage.core.xlsx import write_workbook
from lumesage.review.database import ReviewDatabase, Reviewers
from lumesage.review.packets import export_packet, import_packet
from lumesage.review.queues import ReviewQueues

TEXTS = {"behaviour": "Is kind.", "met": "Please.", "not_met": "No."}
CRITERIA = json.dumps([{"version": "v", "is_severe": False, "en": TEXTS}])


def queues_of(*answer_ids):
    answers = [BlindAnswer(name, "en", "", f"{name}?", ["Yes."], CRITERIA) for name in answer_ids]
    write_table(paths.REVIEW_SAMPLE, BlindAnswer, answers)
    return ReviewQueues(None, ReviewDatabase(Path.cwd()))


@pytest.fixture
def queues(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    paths.LOCATIONS.parent.mkdir(parents=True)
    paths.LOCATIONS.touch()
    queues = queues_of("a", "b")
    (people := Reviewers(queues.database)).invite("ann", ["grader"], "en", True)
    export_packet(queues, people.named("ann"), Path("out.xlsx"))
    return queues


def returned(queues, without=(), title=None, **filled):
    """Saved by another program, with rows and columns in reverse."""
    header, *rows = load_workbook("out.xlsx").worksheets[1].values
    cells = [dict(zip(header, row, strict=True)) | filled for row in reversed(rows)]
    kept = [name for name in reversed(header) if name not in without]
    sheet = kept, [[row[name] for name in kept] for row in cells]
    write_workbook(Path("back.xlsx"), {"Sheet1": sheet}, title)
    return import_packet(queues, Reviewers(queues.database), Path("back.xlsx"))


def test_optional_columns_may_go_and_a_needed_one_is_named(queues):
    with pytest.raises(UserError, match="row 1 lacks the column Key"):
        returned(queues, ["Key"], Verdict="Met")
    assert returned(queues, ["Note", "Seconds"], Verdict="Met").new == 2


def test_a_verdict_in_the_column_for_notes_is_not_passed_over_as_blank(queues):
    with pytest.raises(UserError, match="row 2: its verdict stands in the column for notes"):
        returned(queues, Note="not met")


def test_a_resaved_packet_does_not_undo_a_later_label_but_a_changed_one_counts(queues):
    ann = Reviewers(queues.database).named("ann")
    returned(queues, Verdict="Met")
    topic = next(iter(queues.done("grade", ann)))
    queues.database.add([ann.label(topic, "grader", "not_met")])
    assert returned(queues, title="Resaved", Verdict="Met").new == 0
    assert queues.done("grade", ann)[topic].value == "not_met"
    assert returned(queues, Verdict="Cannot tell").changed == 2


def test_labels_on_answers_that_have_gone_are_kept_and_counted(queues):
    found = returned(queues_of("a", "c"), Verdict="Met")
    assert (found.new, found.outdated) == (2, 1)


def test_a_trials_packet_does_not_become_real_when_its_name_is_invited_anew(queues):
    Reviewers(queues.database).invite("ann", ["grader"], "en", simulated=False)
    with pytest.raises(UserError, match="Nothing was imported"):
        returned(queues, Verdict="Met")
