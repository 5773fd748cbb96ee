"""The stored case, and the steps that read nothing else."""

import ast
import json
from datetime import datetime, timedelta

import pytest
from literal_cohorts import Bench, Lab, generated, hemoglobin, patient
from shown_reports import marked

from lumesage.case.deidentification import TextScrubber, cleaned, under_pseudonyms
from lumesage.case.mentions import numbers_in
from lumesage.case.records import case_patients, read_cases, write_cases
from lumesage.core import paths
from lumesage.core.fingerprint import SOURCE
from lumesage.core.records.cohort import ExamRow
from lumesage.core.records.pages import Line
from lumesage.core.settings.method import Items
from lumesage.pages.deidentify.aliases import Aliases
from lumesage.pages.deidentify.known import Identifier, KnownIdentifiers
from lumesage.pipeline.graph import outputs, rules
from lumesage.systems.baseline.reading import PromptReading
from lumesage.systems.baseline.system import solve
from lumesage.tasks.patient_record import patient_record_of
from lumesage.tasks.sampling import draw_items
from lumesage.tracks.evidence import evidence_of
from lumesage.tracks.prompts import pose

KEY, OTHER_KEY = b"k" * 32, b"j" * 32
DAY, NAME, PHONE = "2023-03-14", "王建国", "13912345678"
AFTER_THE_CASE = (
    *("items", "edit", "draw_scenarios", "prompts", "arms", "ask", "judge", "dry_run", "export"),
    *("export_pages", "own_ocr"),
    *("draw", "score", "sample", "self_test", "analyse", "study", "item_pages"),
)


def stored(cohort, key=KEY, lines=(), shifts=True):
    names, patient_id = Aliases(key, shifts), cohort.visits[0].patient_id
    known = KnownIdentifiers([Identifier(NAME, "name"), Identifier(patient_id, "record_number")])
    case = Bench(cohort, lines).cases[patient_id]
    cleaner = TextScrubber(known, names.days(patient_id))
    return under_pseudonyms(cleaned(case, cleaner, ["summary"]), names, cohort)


@pytest.fixture(scope="module")
def telling():
    """An identifier or a true date stands in every cell that holds text."""
    labs = [
        hemoglobin("142"),
        Lab(
            f"血糖（{NAME}）",
            "5.2",
            f"mmol/L {NAME}",
            f"3.9-6.1 {NAME}",
            f"生化 {DAY}",
            method=NAME,
        ),
        Lab("联系电话", PHONE),
        Lab("备注", f"{NAME}于{DAY}补采"),
    ]
    cohort = patient({DAY: labs}, "770123", summary=f"{NAME}于{DAY}体检。", identifiers=NAME)
    cohort.exams.append(ExamRow("770123", DAY, NAME, 2, f"B超（{NAME}）", f"较{DAY}无变化", PHONE))
    texts = {
        None: f"高峰 770123 {DAY}",
        "row": "血红蛋白 142 审核 高峰",
        "summary": f"{NAME}血压偏高",
    }
    lines = [Line("770123", DAY, 1, t, [0, 0, 1, 1], 1.0, part=part) for part, t in texts.items()]
    return stored(cohort, lines=lines)


def test_a_case_holds_no_identifier_id_file_name_or_true_date(telling):
    written = json.dumps(telling, default=str, ensure_ascii=False)
    assert [text for text in (NAME, PHONE, DAY, "770123", "高峰") if text in written] == []
    assert all(text in written for text in ("血红蛋白,142", "血压偏高", "无变化", "3.9-6.1"))


def test_a_result_that_held_an_identifier_is_not_asked_about(telling):
    assert [entry.fact.raw_name for entry in patient_record_of(telling).entries] == ["血红蛋白"]


@pytest.mark.slow
def test_a_case_is_read_back_as_it_was_stored(telling, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    other = stored(generated(patients=1))
    write_cases([telling, other])
    assert list(read_cases(case_patients())) == [telling, other]
    assert not any(*read_cases(["scenario-fever"]))


def test_shifted_dates_keep_every_interval():
    cohort = generated(patients=1)
    case, true = stored(cohort), Bench(cohort).cases[cohort.visits[0].patient_id]
    shifts = {
        getattr(after, field) - getattr(before, field)
        for table, field in ((0, "registered_at"), (1, "dated_at"), (2, "dated_at"))
        for before, after in zip(true[table], case[table], strict=True)
    }
    assert [shift.days for shift in shifts] == [Aliases(KEY, True).days(true.visits[0].patient_id)]


@pytest.mark.slow
def test_the_key_renames_and_redates_the_items_but_does_not_choose_them():
    cohort = generated(patients=1)
    first, second = (
        list(draw_items(stored(cohort, key), (1, 2, 3, 4, 5, 8), Items(), ["zh", "en"], False))
        for key in (KEY, OTHER_KEY)
    )
    assert len(first) > 30
    for one, other in zip(first, second, strict=True):
        assert (one.kind, one.language, one.field_ids) == (
            other.kind,
            other.language,
            other.field_ids,
        )
        assert one.item_id != other.item_id
        assert one.cutoff != other.cutoff
        assert not any(real in str(one) for visit in cohort.visits for real in visit[:2])


@pytest.mark.slow
def test_two_visits_that_the_shift_puts_in_one_year_are_still_told_apart():
    cohort = generated(patients=1)
    days = Aliases(KEY, True).days(cohort.visits[0].patient_id)
    shifted = (datetime(2022, 1, 2), datetime(2022, 12, 30), datetime(2023, 11, 1))
    true = [moment - timedelta(days) for moment in shifted]
    assert true[0].year != true[1].year
    dates = {visit.visit_id: day for visit, day in zip(cohort.visits, true, strict=True)}
    case = stored(
        cohort._replace(
            visits=[v._replace(registered_at=dates[v.visit_id]) for v in cohort.visits],
            labs=[row._replace(dated_at=None, reported_at=None) for row in cohort.labs],
            exams=[row._replace(dated_at=None, reported_at=None) for row in cohort.exams],
        )
    )
    assert [visit.age for visit in case.visits] == [visit.age for visit in cohort.visits]
    items = list(draw_items(case, (1, 2, 3, 5, 6), Items(), ["zh"], False))
    assert {item.task for item in items} == {1, 2, 3, 5, 6}
    for item in items:
        messages = pose(item, "B", evidence_of(case)).decoded()
        assert not any(str(day.date()) in str(messages) for day in true)
        assert marked(item, solve(PromptReading(None).read(messages))).metrics["correct"]


@pytest.mark.parametrize("step", AFTER_THE_CASE)
def test_a_step_after_the_case_names_no_raw_table_or_page(step):
    raw = {"intake", "facts", "split", "truth", "cohort", "pages"}
    is_raw = {
        name: (path.parts[0] == "results" and path.parts[1] in raw) or path == paths.LINES
        for name, path in vars(paths).items()
        if isinstance(path, type(paths.RESULTS)) and len(path.parts) > 1
    }
    is_raw |= dict.fromkeys(("page_index", "page_texts", "text_layers", "second_texts"), True)
    # It is named in a message, and not opened.
    del is_raw["ORPHANS"]
    nodes = ast.walk(ast.parse((SOURCE / f"lumesage/pipeline/steps/{step}.py").read_bytes()))
    assert not [n.attr for n in nodes if isinstance(n, ast.Attribute) and is_raw.get(n.attr)]
    read = rules()[step].reads + rules()[step].reads_with_scans
    inputs = [path for name in read if name != "cases" for path in outputs(name, "P")]
    assert not [path for path in inputs if path.parts[1] in raw]


def test_a_quoted_result_that_begins_like_a_year_is_still_a_number():
    found = numbers_in("2023.3.14 维生素B12 2010.5 pg/mL，2022年5月为 1999.25，2021-06-01 未查")
    assert list(found.values()) == ["12", "2010.5", "1999.25"]
