"""A task in a study's own `tasks/` folder, as docs/how-to/add-a-task.md makes one."""

import json
import shutil
from functools import cache

import pytest
from doc_examples import save_files
from workspaces import CHECKOUT

from lumesage.core.content import load_content
from lumesage.core.errors import UserError
from lumesage.core.fingerprint import imported_modules
from lumesage.core.settings.base import validate
from lumesage.core.settings.study import Study
from lumesage.core.task_definitions import task_definitions, task_titles
from lumesage.pipeline import content_check, trial_patient
from lumesage.pipeline.jobs import example_patient
from lumesage.review import signoffs
from lumesage.scoring import criteria
from lumesage.tasks import api
from lumesage.tasks.digests import items_digest, locked_digest, whole_digest
from lumesage.tasks.sampling import draw_items

pytestmark = pytest.mark.slow

PAGE = "how-to/add-a-task.md"
invented_case = cache(example_patient.example_case)


def settings(**given):
    cohort = {"kind": "generated", "name": "tiny", "patients": 1}
    base = {"config_digest": "", "cohort": cohort, "tracks": ["B"], "tasks": [101]}
    return validate(Study, base | {"system": {"baseline": {"kind": "baseline"}}} | given, "config")


@pytest.fixture
def peak(study_folder, monkeypatch):
    save_files(PAGE, study_folder)
    monkeypatch.setattr(example_patient, "example_case", invented_case)
    for module in (criteria, signoffs):
        monkeypatch.setattr(module, "rubrics", cache(criteria.rubrics.__wrapped__))
    return study_folder / "tasks/peak"


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


def test_it_is_asked_in_the_languages_that_it_has_and_up_to_the_limit(peak):
    study = settings(languages=["fr", "en", "zh"], items={"per_task": 3})
    items = list(draw_items(invented_case(), [101], study.items, study.languages, False))
    assert [item.language for item in items] == ["en", "en", "en", "zh"]
    facts = {fact.field_id: fact for fact in invented_case().results}
    for item in items:
        highest = max(facts[field_id].numeric_value for field_id in item.field_ids)
        assert float(json.loads(item.reference)["value"]) == highest


def test_its_rubric_applies_to_it_alone_and_only_a_chosen_task_is_signed_off(peak):
    assert criteria.rubrics()["peak-date"].condition.tasks == (101,)
    assert "peak-date" not in criteria.rubrics_in_use([1])
    names = {own.name for own in signoffs.signoff_texts([1, 101], ["en", "fr"])}
    assert names - {own.name for own in signoffs.signoff_texts([1], ["en", "fr"])} == {
        "peak-date",
        "en/peak",
    }


MISTAKES = [
    ("task.yaml", "number: 101", "number: 9", "task.yaml, line 2: .* built-in.* such as 101"),
    ("task.yaml", "title:", "titel:", "task.yaml: unknown setting 'titel'. Did you mean 'title'"),
    ("task.yaml", "  peak_value:", "  verdict:", "task.yaml, line 8: 'verdict' already has a"),
    ("task.yaml", "  wrong_visit:", "  other:", "self_test.py, line 5: .* fault 'wrong_visit'"),
    ("wording.yaml", "\nen:", "\nenglish:", "wording.yaml, line 9: english"),
    ("wording.yaml", '"status": ', '"state": ', "wording.yaml, line 6: .* status"),
    ("wording.yaml", "{analyte}", "{test}", r"blank \{test\}.*items.py, line 19"),
    ("items.py", "def make_items(record, maker)", "def make_items(record)", "items.py must hold"),
    ("items.py", "import are_alike", "import alike", "ImportError.*items.py, line 2"),
    ("items.py", "str(highest.day)", "highest.day", "reference is not JSON.*items.py, line 19"),
    ("items.py", "record.series.values()", "[*record.series.values()] * 9", "id of an earlier"),
    ("items.py", "yield maker", "return maker", "items.py, line 5: make_items must use `yield`"),
    ("items.py", 'item("peak"', 'item("peek"', "Did you mean 'peak'.*items.py, line 19"),
    ("items.py", "str(highest.day)", "__import__('random').random()", "other items each time"),
    ("checks.py", "faults = []", "raise SystemExit", "SystemExit.*checks.py, line 9"),
    ("checks.py", 'answer.get("date")', 'answer["date"]', "KeyError: 'date'.*checks.py, line 10"),
    ("checks.py", "CheckResult(metrics, faults)", "metrics", "checks.py, line 5: .* CheckResult"),
    ("checks.py", "fault is None", "fault", "checks.py, line 5: .* True or False for 'peak_value'"),
    ("checks.py", '"correct": not faults', '"correct": True', "correct, and also gives it a fault"),
    ("checks.py", "\ndef check", 'ERRORS = "peak_date"\ndef check', "ERRORS must be a list"),
    ("self_test.py", "    yield SampleAnswer(right)\n", "", "self_test.py, line 5: .* right one"),
    ("rubrics/date.yaml", "peak_date}", "field}", "date.yaml, line 6, .* there is no 'field'"),
    ("rubrics/date.yaml", "weight: 3", "weight: 3\ncondition: {tasks: [1]}", "task 101 alone"),
]


def check_before_work(folder, **given):
    content_check.check_content()
    trial_patient.check_study_tasks(settings(**given), folder.parents[1] / ".lumesage")


@pytest.mark.parametrize(("file", "old", "new", "message"), MISTAKES, ids=lambda x: ascii(x[:20]))
def test_a_mistake_is_named_with_its_file_before_any_work(peak, file, old, new, message):
    edit(peak / file, old, new)
    with pytest.raises(UserError, match=message):
        check_before_work(peak)


@pytest.mark.parametrize("file", ["task.yaml", "wording.yaml", "self_test.py"])
def test_a_missing_file_is_named(peak, file):
    (peak / file).unlink()
    with pytest.raises(UserError, match=f"tasks/peak/{file} is missing"):
        check_before_work(peak)


@pytest.mark.parametrize("name", ["rubrics/date.yml", "rubrics/date.yaml.txt", "rubric/date.yaml"])
def test_a_rubric_that_would_not_be_read_is_refused(peak, name):
    (peak / name).parent.mkdir(exist_ok=True)
    (peak / "rubrics/date.yaml").rename(peak / name)
    with pytest.raises(UserError, match=f"tasks/peak/{name} would not be read"):
        check_before_work(peak)


def test_code_that_no_key_covers_is_refused(peak):
    (peak.parents[1] / "limits.py").touch()
    edit(peak / "checks.py", "faults = []", "faults = [] * bool(__import__('limits'))")
    with pytest.raises(UserError, match=r"Task 101 loads limits\.py in a way"):
        check_before_work(peak)


def test_a_variant_keeps_the_items_kind_and_numpy_may_decide_a_metric(peak):
    edit(peak / "items.py", "results], reference)", "results], reference, variant=highest.day)")
    edit(peak / "checks.py", "fault is None}", "__import__('numpy').bool_(fault is None)}")
    check_before_work(peak)
    items = draw_items(invented_case(), [101], settings().items, ["zh"], False)
    assert {item.kind for item in items} == {"peak"}


def test_a_clash_an_unknown_number_and_no_shared_language_are_refused(peak):
    with pytest.raises(UserError, match=r"wording.yaml is in zh, en, .* languages are fr"):
        check_before_work(peak, languages=["fr"])
    with pytest.raises(UserError, match=r"there is no task 102.* 101 \(peak\)"):
        settings(tasks=[102])
    with pytest.raises(UserError, match="arms need a built-in task"):
        settings(study={"name": "timeline", "tasks": [101]})
    shutil.copytree(peak, peak.with_name("trough"))
    with pytest.raises(UserError, match="101 is also the number of tasks/peak"):
        task_definitions()
    peak.with_name("trough").rename(peak.with_name("locate"))
    with pytest.raises(UserError, match="tasks/locate: LumeSage uses this name"):
        task_definitions()


def test_files_as_an_editor_saves_them_pass_and_a_folder_that_is_no_task_is_left_alone(peak):
    for path in (*peak.glob("*.*"), peak / "rubrics/date.yaml"):
        path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    peak.with_name("To do").mkdir()
    check_before_work(peak)
    assert list(task_definitions())[-2:] == [8, 101]


def test_each_file_counts_in_the_keys_of_the_steps_that_it_bears_on(peak):
    def changed_by(file, text):
        def digests():
            own = locked_digest(task_definitions()[101])
            return {"items": items_digest([101]), "scores": whole_digest([101]), "lock": own}

        before = digests()
        with (peak / file).open("a") as opened:
            opened.write(text)
        return {name for name, now in digests().items() if now != before[name]}

    assert changed_by("checks.py", "# A remark.\n") == changed_by("README.md", "Notes") == set()
    assert changed_by("checks.py", "LIMIT = 1\n") == {"scores", "lock"}
    assert changed_by("wording.yaml", "  words: {a: b}\n") == {"items", "scores", "lock"}
    assert changed_by("limits.csv", "1") == {"items", "scores", "lock"}
    assert changed_by("loaded_by_path.py", "LIMIT = 1\n") == {"items", "scores", "lock"}
    assert changed_by("task.yaml", "keys: {date: When}\n") == {"scores"}


def test_a_step_that_reads_pages_does_not_depend_on_the_tasks():
    assert "lumesage.tasks.registry" in imported_modules("lumesage.pipeline.steps.score")
    assert "lumesage.tasks.registry" not in imported_modules("lumesage.pipeline.steps.ocr")


@pytest.mark.parametrize(
    ("file", "text", "title"),
    [
        ("report/names.yaml", "tasks: {'8': [Noise, 噪声]}", ["Noise", "噪声"]),
        ("report/items/words.yaml", "tasks: {'8': [噪声, Noise]}", ["Noise", "噪声"]),
        ("report/chinese.yaml", "stored: {Perturbation: 噪声}", ["Perturbation", "噪声"]),
    ],
)
def test_a_title_that_a_study_changes_in_one_place_changes_in_all(study_folder, file, text, title):
    (study_folder / "content" / file).parent.mkdir(parents=True)
    (study_folder / "content" / file).write_text(text, encoding="utf-8")
    assert load_content("report/names.yaml")["tasks"]["8"] == title
    assert task_titles()[8] == title[0]
    in_review = [own["means"] for own in load_content("review/terms.yaml")["codes"]]
    assert title[::-1] in [means.get("perturbation") for means in in_review]


def test_the_page_explains_every_public_name():
    page = (CHECKOUT / "docs" / PAGE).read_text(encoding="utf-8")
    assert [name for name in api.__all__ if name not in page] == []
