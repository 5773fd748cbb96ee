"""The public examples are made by the real code, and of nothing that a study has."""

import re

import pytest
from built_in_languages import LANGUAGES
from literal_cohorts import generated
from pydantic import ValidationError

from lumesage.core import paths
from lumesage.core.content import load_content
from lumesage.core.settings.cohort import GeneratedCohort
from lumesage.pipeline.graph import rules
from lumesage.pipeline.jobs.example_patient import SEED
from lumesage.pipeline.jobs.item_words import viewer_words
from lumesage.pipeline.keys import settings_read_by
from lumesage.pipeline.steps import examples
from lumesage.pipeline.steps.examples import make_examples
from lumesage.reporting.translation import Translator
from lumesage.review.terms import terms
from lumesage.tasks.registry import TASKS

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("item viewer")]


@pytest.fixture(scope="module")
def made():
    return make_examples()


def test_there_are_right_and_wrong_answers_in_each_task_but_the_dialogue(made):
    found = {(row.task, row.value) for row in made.grading.scores if row.metric == "correct"}
    assert found == {(task, value) for task in (1, 2, 3, 4, 5, 6, 8) for value in (0, 1)}
    assert {item.language for item in made.items} == set(LANGUAGES)


def test_no_study_can_have_the_patient(made):
    with pytest.raises(ValidationError):
        GeneratedCohort(kind="generated", name="mine", patients=1, seed=SEED)
    demo = generated()
    assert {row.day for row in made.sources.grounds}.isdisjoint(
        visit.registered_at.date() for visit in demo.visits if visit.patient_id == "S0001"
    )
    ids = {own for row in demo.labs for own in (row.field_id, row.patient_id, row.visit_id)}
    assert ids.isdisjoint(o for i in made.items for o in (i.patient_id, *i.visit_ids, *i.field_ids))


def test_the_step_needs_no_study_and_writes_the_same_bytes_again(tmp_path, monkeypatch):
    assert not settings_read_by("examples") and not rules()["examples"].reads
    monkeypatch.chdir(tmp_path)

    def written():
        examples.main(None)
        return {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}

    before = written()
    (paths.EXAMPLES_DATA / "stale.js").touch()
    assert written() == before
    assert "not this study&#39;s data or systems" in paths.EXAMPLES_PAGE.read_text(encoding="utf-8")
    licences = [text for path, text in before.items() if path.name.endswith("OFL.txt")]
    assert len(licences) == 3 and all(b"SIL Open Font License" in text for text in licences)


def test_both_languages_have_the_same_blanks():
    for key, texts in load_content("report/items/words.yaml")["say"].items():
        chinese, english = (set(re.findall(r"\{\w+\}", text)) for text in texts)
        assert chinese == english, key


def test_tasks_have_the_titles_that_the_other_pages_give_them():
    for language, words in viewer_words().items():
        assert words["tasks"] == {
            str(n): Translator(language).named("tasks", str(n)) for n in TASKS
        }
        in_review = {str(n): terms(language).code("wording", t.name) for n, t in TASKS.items()}
        assert words["tasks"] == in_review
