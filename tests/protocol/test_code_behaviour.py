"""What a lock notices of the code: on its probes, in results, and in its copy of the source."""

import json
from decimal import Decimal

import pytest

from lumesage.core import paths
from lumesage.core.files import write_json
from lumesage.core.records.scores import Score
from lumesage.core.tables import write_table
from lumesage.protocol import probes
from lumesage.protocol.lock_record import own_content
from lumesage.protocol.locked_code import copy_path, keep_copy, read_copy, source_digest
from lumesage.protocol.result_comparison import differing_results
from lumesage.scoring import judge
from lumesage.stats import intervals
from lumesage.tasks.change import checks as change_checks

RELEASED = json.loads(probes.RELEASE_BEHAVIOUR.read_bytes())["probes"]


def run_again(name):
    return probes.run_probe.__wrapped__(name)


@pytest.mark.long
def test_the_code_does_on_every_probe_what_the_release_did():
    """If this fails on purpose, every locked study becomes post hoc: say so in CHANGELOG.md."""
    assert [name for name in RELEASED if probes.run_probe(name) != RELEASED[name]] == []


@pytest.mark.slow
def test_a_tolerance_that_is_widened_in_the_code_shows(monkeypatch):
    widened = {"0.1": "0.12"}
    monkeypatch.setattr(change_checks, "Decimal", lambda text: Decimal(widened.get(text, text)))
    assert run_again("scoring 3 zh") != RELEASED["scoring 3 zh"]


@pytest.mark.slow
def test_another_interval_formula_shows(monkeypatch):
    monkeypatch.setattr(intervals, "_UNSEEN_PATIENT", 0.26)
    assert run_again("statistics") != RELEASED["statistics"]


def test_another_prompt_for_the_judge_shows(monkeypatch):
    assert run_again("judge") == RELEASED["judge"]
    words = judge._words() | {"instructions": judge._words()["instructions"] + " Be kind."}
    monkeypatch.setattr(judge, "_words", lambda: words)
    assert run_again("judge") != RELEASED["judge"]


def test_a_study_s_content_counts_by_what_it_says_unless_it_only_words_a_page(study_folder):
    def record(name, text):
        (path := study_folder / "content" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return own_content()

    first = record("tasks/answers.yaml", "words: [a, b]\n")
    assert list(first) == ["content.tasks/answers"]
    assert record("tasks/answers.yaml", "\ufeff# Ours.\r\nwords:\r\n- a\r\n- b\r\n") == first
    assert record("report/names.yaml", "a: b\n") == first
    assert record("tasks/answers.yaml", "words: !replace [a, b]\n") != first
    assert "made_by.content.identifiers" in record("identifiers.yaml", "a: b\n")


SCORES = [Score("a", "B", 1, f"i{n}", "p", "zh", 0, "correct", 1 / 3, "ok") for n in range(3)]


@pytest.mark.parametrize(
    ("scores", "study", "differing"),
    [
        (SCORES[::-1], {"p": 0.5, "q": None, "note": "Reworded.", "new": 1}, []),
        ([row._replace(value=1 / 3 + 1e-12) for row in SCORES], {"p": 0.5, "q": None}, []),
        ([*SCORES[:2], SCORES[2]._replace(value=None)], {"p": 0.51}, ["scores", "study"]),
        ([*SCORES[:2], SCORES[2]._replace(faults=["unit"])], {"q": None}, ["scores", "study"]),
        (SCORES[:2], {"p": 0.5, "q": 0.0}, ["scores", "study"]),
    ],
)
def test_results_differ_by_their_figures_alone(tmp_path, scores, study, differing):
    sides = {"locked": (SCORES, {"p": 0.5, "q": None, "note": "Worded."}), "now": (scores, study)}
    for name, (rows, findings) in sides.items():
        write_table(tmp_path / name / paths.SCORES, Score, rows)
        write_json(tmp_path / name / paths.STUDY, findings)
    assert differing_results(tmp_path / "locked", tmp_path / "now") == differing


def test_only_the_very_code_that_was_locked_is_read_back(tmp_path):
    locked, other = {"lumesage/a.py": b"x = 1"}, {"lumesage/a.py": b"x = 2"}
    path = copy_path(tmp_path, source := source_digest(locked))
    assert read_copy(tmp_path, source) is None
    keep_copy(tmp_path, locked)
    assert read_copy(tmp_path, source) == locked
    path.write_bytes(path.read_bytes()[:60])
    assert read_copy(tmp_path, source) is None
    keep_copy(tmp_path, other)
    copy_path(tmp_path, source_digest(other)).replace(path)
    assert read_copy(tmp_path, source) is None
