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
from lumesage.review.database import ReviewDatabase
from lumesage.review.packets import export_packet, import_packet
from lumesage.review.queues import Desk
from lumesage.review.reviewers import People

TEXTS = {"behaviour": "Is kind.", "met": "Please.", "not_met": "No."}
CRITERIA = json.dumps([{"version": "v", "is_severe": False, "en": TEXTS}])


def desk_of(*answer_ids):
    answers = [BlindAnswer(name, "en", "", f"{name}?", ["Yes."], CRITERIA) for name in answer_ids]
    write_table(paths.REVIEW_SAMPLE, BlindAnswer, answers)
    return Desk(None, ReviewDatabase(Path.cwd()))


@pytest.fixture
def desk(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    paths.LOCATIONS.parent.mkdir(parents=True)
    paths.LOCATIONS.touch()
    desk = desk_of("a", "b")
    (people := People(desk.database)).invite("ann", ["grader"], "en", True)
    export_packet(desk, people.named("ann"), Path("out.xlsx"))
    return desk


def returned(desk, without=(), title=None, **filled):
    """Saved by another program, with rows and columns in reverse."""
    header, *rows = load_workbook("out.xlsx").worksheets[1].values
    cells = [dict(zip(header, row, strict=True)) | filled for row in reversed(rows)]
    kept = [name for name in reversed(header) if name not in without]
    sheet = kept, [[row[name] for name in kept] for row in cells]
    write_workbook(Path("back.xlsx"), {"Sheet1": sheet}, title)
    return import_packet(desk, People(desk.database), Path("back.xlsx"))


def test_optional_columns_may_go_and_a_needed_one_is_named(desk):
    with pytest.raises(UserError, match="row 1 lacks the column Key"):
        returned(desk, ["Key"], Verdict="Met")
    assert returned(desk, ["Note", "Seconds"], Verdict="Met").new == 2


def test_a_verdict_in_the_column_for_notes_is_not_passed_over_as_blank(desk):
    with pytest.raises(UserError, match="row 2: its verdict stands in the column for notes"):
        returned(desk, Note="not met")


def test_a_resaved_packet_does_not_undo_a_later_label_but_a_changed_one_counts(desk):
    ann = People(desk.database).named("ann")
    returned(desk, Verdict="Met")
    topic = next(iter(desk.done("grade", ann)))
    desk.database.add([ann.label(topic, "grader", "not_met")])
    assert returned(desk, title="Resaved", Verdict="Met").new == 0
    assert desk.done("grade", ann)[topic].value == "not_met"
    assert returned(desk, Verdict="Cannot tell").changed == 2


def test_labels_on_answers_that_have_gone_are_kept_and_counted(desk):
    found = returned(desk_of("a", "c"), Verdict="Met")
    assert (found.new, found.outdated) == (2, 1)


def test_a_trials_packet_does_not_become_real_when_its_name_is_invited_anew(desk):
    People(desk.database).invite("ann", ["grader"], "en", simulated=False)
    with pytest.raises(UserError, match="Nothing was imported"):
        returned(desk, Verdict="Met")
