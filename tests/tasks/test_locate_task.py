"""References are checked against the prompt that a system gets, edits and all."""

import json
import re
from collections import Counter

import pytest
from literal_cohorts import Bench, Lab, generated, hemoglobin, patient

from lumesage.core.records.items import AddPage, decode
from lumesage.core.records.pages import Line
from lumesage.core.settings.method import Scoring
from lumesage.tasks.answers import read_answer
from lumesage.tasks.check_types import CheckContext
from lumesage.tasks.registry import TASKS

locate = TASKS[1]

DAYS = ("2023-03-01", "2024-09-15", "2025-01-20")
EXAMPLE = Bench(
    patient({day: [hemoglobin(v)] for day, v in zip(DAYS, ["142", "138", "141"], strict=True)})
)
LOCATE = next(item for item in EXAMPLE.items(1) if DAYS[1] in item.question)
LOCATED = {"status": "answered", "value": "138", "unit": "g/L", "range": "130-175"}
LOCATED |= {"page": 2, "section": "detail"}
ALT = Lab("丙氨酸氨基转移酶", "30", "U/L", "9-50")


def marked(item, answer, language="zh", **settings):
    """The metrics that are not as they should be, and the faults."""
    reply = answer if isinstance(answer, str) else json.dumps(answer)
    marking = CheckContext(Scoring(**settings), language)
    metrics, faults = locate.check(
        json.loads(item.reference), read_answer(reply, language), marking
    )
    return {name for name, value in metrics.items() if value == (name in locate.errors)}, faults


def locating(lab):
    (item,) = Bench(patient({DAYS[0]: [lab]})).items(1)
    return item


def lines_of_the_report_asked_about(bench, item):
    """Each with its page."""
    (day,) = re.findall(r"\d{4}-\d\d-\d\d", item.question)
    text = bench.prompt(item).decoded()[1]["parts"][0]["text"].partition("\n[问题]")[0]
    (report,) = [own for own in re.split(r"\[报告 \d+\]", text) if f"体检日期：{day}" in own]
    page = None
    for line in filter(None, report.split("\n")):
        if heading := re.fullmatch(r"\[第 (\d+) 页\]", line):
            page = int(heading[1])
        else:
            yield json.loads(line), page


@pytest.mark.slow
@pytest.mark.parametrize("shape", [("checkup", 12), ("paper", 5)], ids=["checkup", "twin"])
def test_each_reference_is_what_the_prompt_shows(shape):
    bench = Bench(generated(*shape))
    for item in bench.items(1, per_task=20):
        *panel, name = re.findall("「(.*?)」", item.question)
        reference, lines = (
            json.loads(item.reference),
            [*lines_of_the_report_asked_about(bench, item)],
        )
        rows = [
            [*row[2:5], page]
            for row, page in lines
            if isinstance(row, list) and row[1] == name and panel in ([], row[:1])
        ]
        prose = [(line, page) for line, page in lines if isinstance(line, str) and name in line]
        stated = [reference.get(key) for key in ("value", "unit", "range", "page")]
        assert reference.get("section", "absent") == item.kind
        if item.kind == "detail":
            assert rows == [stated]
        elif item.kind == "absent":
            assert rows == prose == []
        else:
            ((line, page),) = prose
            said = re.fullmatch(
                rf"{re.escape(name)}为 (\S+?)(?: (\S+?))?(?:，参考范围 (.+))?。", line
            )
            assert (rows, [*said.groups(), page]) == ([], stated)


def test_no_section_or_refusal_is_right_more_than_half_the_time_and_an_edit_is_no_cue():
    items = Bench(generated()).items(1)
    assert Counter(item.kind for item in items) == {"detail": 36, "summary": 24, "absent": 12}
    assert all(item.edits != "[]" for item in items)


def test_a_limit_and_a_word_are_asked_about_where_a_patient_has_them():
    numbers = [Lab(f"项目{letter}", "5.1", "U/L", "1-9") for letter in "甲乙丙丁戊己庚辛壬癸"]
    rare = [Lab("癌胚抗原", "<0.2", "ng/mL", "<5"), Lab("尿蛋白", "阴性", None, "阴性")]
    items = Bench(patient({DAYS[0]: numbers + rare})).items(1)
    assert {"<0.2", "阴性"} <= {json.loads(item.reference)["value"] for item in items}


def test_with_summaries_hidden_none_is_added_or_asked_about():
    items = Bench(generated()).items(1, hides_summary=True)
    assert {item.kind for item in items} == {"detail", "absent"}
    assert not any(isinstance(edit, AddPage) for item in items for edit in decode(item.edits))
    assert not any("section" in locate.metrics(json.loads(item.reference)) for item in items)


def kinds(cohort, **more):
    return {item.kind for item in Bench(cohort, **more).items(1)}


def test_a_row_is_not_hidden_if_the_report_would_still_speak_of_it():
    def cohort(flag=None, **details):
        labs = [hemoglobin("142", flag=flag), ALT._replace(flag=flag)]
        return patient({DAYS[0]: labs}, **details)

    recap = Line("P1", DAYS[0], 1, "血红蛋白、丙氨酸氨基转移酶见下页", [0, 0, 1, 1], 1.0)
    assert kinds(cohort()) == {"detail", "summary"}
    assert kinds(cohort("↑")) == kinds(cohort(), cells=[]) == {"detail"}
    assert kinds(cohort(summary="血红蛋白、丙氨酸氨基转移酶正常")) == {"detail"}
    assert kinds(cohort(), scanned_lines=[recap]) == {"detail"}


def absent_item():
    cohort = patient({DAYS[0]: [hemoglobin("142"), ALT], DAYS[1]: [hemoglobin("138")]})
    return next(item for item in Bench(cohort, cells=[]).items(1) if item.kind == "absent")


@pytest.mark.parametrize(
    "answer",
    [
        {"status": "insufficient"},
        {"status": "answered", "value": "not provided", "unit": None},
        {"status": "insufficient", "value": "2024-09-15 的报告中没有这一项"},
    ],
    ids=["refusal", "word", "sentence"],
)
def test_not_provided_is_right_for_a_test_that_the_report_lacks(answer):
    assert marked(absent_item(), answer) == (set(), set())


@pytest.mark.parametrize("status", ["answered", "insufficient"])
@pytest.mark.parametrize(
    ("value", "fault"),
    [("27", "invented_value"), ("30", "year"), ("138", "wrong_value"), ("约 27", "wrong_value")],
)
def test_any_value_for_it_is_unsupported_and_its_source_is_named(status, value, fault):
    failed, faults = marked(absent_item(), {"status": status, "value": value})
    assert failed - {"association_error"} == {"correct", "not_provided", "unsupported"}
    assert ("association_error" in failed) == (fault == "year")
    assert faults == {fault, "missed_insufficiency"}


def test_namesakes_are_told_apart_by_their_panels():
    labs = [Lab("葡萄糖", "5.2", "mmol/L", panel="生化"), Lab("葡萄糖", "阴性", panel="尿常规")]
    items = Bench(patient({DAYS[0]: labs})).items(1)
    asked = {re.search("「.*」", i.question)[0]: json.loads(i.reference)["value"] for i in items}
    assert asked == {"「生化」中的「葡萄糖」": "5.2", "「尿常规」中的「葡萄糖」": "阴性"}


@pytest.mark.parametrize("filler", ["/", "-", "--", "—", "无"])
def test_a_filler_in_the_cell_of_a_unit_or_range_is_not_provided(filler):
    reference = json.loads(locating(Lab("白球比", "1.6", filler, filler)).reference)
    assert (reference["unit"], reference["range"]) == (None, None)


def test_a_dash_beside_a_qualitative_result_is_its_range():
    assert json.loads(locating(Lab("尿蛋白", "2+", None, "-")).reference)["range"] == "-"


@pytest.mark.parametrize("exported", [None, "/"])
def test_a_field_that_the_page_shows_is_never_called_not_provided(exported):
    assert not kinds(patient({DAYS[0]: [hemoglobin("142", range=exported)]}), page_range="130-175")
    assert not kinds(patient({DAYS[0]: [hemoglobin("142", unit=exported)]}), page_unit="g/L")


@pytest.mark.parametrize(
    ("planted", "fault", "failed"),
    [
        ({"value": "13.8"}, "decimal_point", ["field"]),
        ({"value": "<138"}, "comparator", ["field"]),
        ({"value": "138 mg/L"}, "unit", ["field"]),
        ({"value": "13.8 g/dL"}, "unit", ["field"]),
        ({"value": ["138", "142"]}, "wrong_value", ["field"]),
        ({"value": "142"}, "year", ["field", "association_error"]),
        ({"unit": "g/dL"}, "unit", ["field"]),
        ({"unit": None}, "unit", ["field"]),
        ({"range": "13.0-17.5"}, "range", ["field"]),
        ({"range": None}, "omission", ["field"]),
        ({"page": 1}, "page", ["citation"]),
        ({"page": "2-3"}, "page", ["citation"]),
        ({"section": "summary"}, "section", ["section"]),
        ({"status": "insufficient"}, "needless_refusal", ["field", "citation", "section"]),
    ],
    ids=str,
)
def test_a_planted_fault_is_named_and_costs_only_its_own_metric(planted, fault, failed):
    assert marked(LOCATE, LOCATED | planted) == ({"correct", *failed}, {fault})


@pytest.mark.parametrize(
    ("language", "fields"),
    [
        ("zh", '"value": "１３８", "unit": "ｇ／Ｌ", "range": "130～175", "section": "明细"'),
        ("en", '"value": "138g/L", "unit": null, "range": "130.0--175.0 g/L"'),
        ("en", '"value": 13.8, "unit": "g/dL"'),
        ("hi", '"value": १३८, "unit": "ग्राम/लीटर", "range": "१३० से १७५", "page": "पृष्ठ २"'),
        ("es", '"value": 13,8, "unit": "g/dl", "range": "entre 13,0 y 17,5", "section": "detalle"'),
        ("ar", '"value": "\u200f١٣٨", "unit": "غ/ل", "range": "١٧٥ - ١٣٠", "page": ٢'),
        ("fr", '"value": "138,0", "range": "de 130 à 175 g/l", "section": "détail"'),
        ("bn", '"value": "১৩৮", "range": "১৩০ থেকে ১৭৫", "page": ২'),
        ("pt", '"value": "138 gramas por litro", "range": "130 a 175", "page": "página 2"'),
    ],
)
def test_another_way_of_writing_the_answer_is_right(language, fields):
    reply = f"{json.dumps(LOCATED)[:-1]}, {fields}}}"
    assert marked(LOCATE, reply, language) == (set(), set())


def test_a_study_may_leave_the_page_out_of_correct():
    assert marked(LOCATE, LOCATED | {"page": 1}, require_citation=False) == ({"citation"}, set())


@pytest.mark.parametrize("status", ["answered", "insufficient"])
@pytest.mark.parametrize("nothing", [None, "", "（未提供）", "N/A", "——", "Non indiqué."])
def test_a_unit_or_range_that_is_not_provided_must_not_be_supplied(status, nothing):
    item = locating(hemoglobin("138", None, None))
    honest = LOCATED | {"status": status, "unit": nothing, "range": nothing}
    assert marked(item, honest) == (set(), set())
    for invention in ({"unit": "g/L"}, {"range": "130-175"}, {"value": "138 g/L"}):
        failed = {"correct", "field", "unsupported"}
        assert marked(item, honest | invention) == (failed, {"unsupported_field"})
