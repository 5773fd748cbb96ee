"""An item's edits are made on track B, and what they plant is no leak."""

import json
from datetime import date

import pytest
from literal_cohorts import Bench, Lab, hemoglobin, patient, together

from lumesage.cohort.facts.standardize import standardize
from lumesage.core.records.cohort import ExamRow
from lumesage.core.records.items import (
    AddPage,
    Item,
    Redate,
    Reprint,
    Retype,
    Reverse,
    Reword,
    encode,
)
from lumesage.core.settings.cohort import Reading
from lumesage.systems.baseline.reading import PromptReading
from lumesage.tracks.leak_detector import Detector
from lumesage.tracks.leakage import (
    CheckedPatient,
    CohortIndex,
    LeakChecker,
    Planted,
    PromptReader,
    planted_by,
    secrets_of,
)

DAY, LATER = "2022-03-01", "2023-03-09"
VISIT = {"visit_id": DAY}
SUMMARY = "血红蛋白较去年有所下降，建议三个月后到血液科复查。"
LATER_CONCLUSION = "右肺中叶磨玻璃结节，建议半年后复查"
FILLERS = [Lab(f"项目{letter}", "1.5") for letter in "甲乙丙丁戊己庚辛壬癸"]
OWN = patient({DAY: [hemoglobin("142"), *FILLERS], LATER: [hemoglobin("138")]}, "TJ20001")
OWN.visits[1] = OWN.visits[1]._replace(summary=SUMMARY)
OWN.exams.append(ExamRow("TJ20001", DAY, "", 2, "胸部CT", "两肺纹理清晰。", "未见异常"))
OWN.exams.append(ExamRow("TJ20001", LATER, "", 3, "胸部CT", "见结节。", LATER_CONCLUSION))
HEMOGLOBIN = {"field_id": OWN.labs[0].field_id, **VISIT}


def item(*edits, question="?", secrets=()):
    reference = json.dumps({"secrets": secrets})
    asked = Item(
        "t", "TJ20001", 8, "", "zh", question, "{}", [DAY], date(2022, 3, 1), [], reference
    )
    return asked._replace(edits=encode(edits))


def as_read(*edits):
    (report,) = PromptReading(None).read(Bench(OWN).prompt(item(*edits)).decoded()).reports
    return report


def test_reversed_pages_are_numbered_from_the_last():
    added = AddPage(title="附页", rows=((None, "尿酸", "301", None, None, None),), **VISIT)
    pages = [(row.name, row.page) for row in as_read(added, Reverse(**VISIT)).rows]
    assert pages[:3] == [("尿酸", 1), ("项目癸", 2), ("血红蛋白", 3)]


def test_a_reprint_spells_the_same_rows_as_objects():
    text = Bench(OWN).prompt(item(Reprint(**VISIT))).decoded()[1]["parts"][0]["text"]
    assert '{"项目": "血红蛋白", "参考范围": "130-175"' in text
    assert as_read(Reprint(**VISIT)).rows == as_read().rows


def test_a_redated_report_states_its_new_date():
    assert as_read(Redate(days=-60, **VISIT)).day == "2021-12-31"


def leaks(asked, declared=None, sibling=None):
    """`declared` is the item whose plants the check is told of."""
    everyone = together(OWN, patient({DAY: [hemoglobin("97")]}, "TJ20002"))
    facts = standardize(everyone.labs, everyone.visits, Reading())
    subject = CheckedPatient(OWN, OWN, facts[:-1], Detector(["TJ20001", "欧阳明远"]), ())
    watch = LeakChecker(subject, CohortIndex([("TJ20002", "司徒雪梅")], facts), hides_summary=True)
    by_id, secrets = {f.field_id: f for f in facts}, secrets_of(filter(None, (declared, sibling)))
    planted = planted_by(declared, by_id, secrets) if declared else Planted()
    blocks = PromptReader(None).blocks(Bench(OWN).prompt(asked))
    return {hit.kind for hit, _ in watch.check(blocks, [DAY], True, planted)}


def page(*lines, rows=()):
    return AddPage(title="附页", lines=lines, rows=rows, **VISIT)


PLANTS = {
    "a later value": (Retype(cell="value", text="138", **HEMOGLOBIN), "future result"),
    "another's value": (
        page(rows=((None, "血红蛋白", "97", None, None, None),)),
        "another patient",
    ),
    "a later text": (Reword(source_row=2, conclusion=LATER_CONCLUSION, **VISIT), "future result"),
    "a summary": (page("小结：轻度贫血"), "masked summary"),
    "a secret": (page("联系电话：13900001234"), "identifier"),
}


@pytest.mark.parametrize("plant", list(PLANTS))
@pytest.mark.parametrize("layout", [(), (Reprint(**VISIT),)], ids=["rows", "objects"])
def test_what_an_item_plants_is_no_leak_but_the_same_from_elsewhere_is(plant, layout):
    edit, kind = PLANTS[plant]
    asked = item(edit, *layout, secrets=["13900001234"])
    assert leaks(asked, declared=asked) == set()
    assert leaks(asked) == {kind}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("line", "kind"),
    [
        ("联系电话：13900001234，13700005678", "identifier"),
        (f"小结：轻度贫血。{SUMMARY}", "masked summary"),
        (LATER_CONCLUSION, "future result"),
        ("与司徒雪梅同来", "another patient"),
    ],
)
def test_a_real_leak_beside_a_plant_is_found(line, kind):
    plants = page("小结：轻度贫血", "联系电话：13900001234")
    assert kind in leaks(item(plants, page(line)), item(plants, secrets=["13900001234"]))


def test_an_item_may_share_the_page_on_which_another_plants_a_secret():
    asked = item(page("联系电话：13900001234"))
    assert leaks(asked, asked, sibling=item(secrets=["13900001234"])) == set()
    assert leaks(asked, asked) == {"identifier"}


def test_the_patients_own_name_is_a_leak_even_as_a_secret():
    asked = item(question="欧阳明远的结果如何？", secrets=["欧阳明远"])
    assert leaks(asked, declared=asked) == {"identifier"}


@pytest.mark.parametrize(
    "question",
    ["Patient name: Which is it?", "请给出受检者的姓名：是张先生吗？", "Summary: what changed?"],
)
def test_a_question_may_use_the_labels_of_a_report(question):
    assert leaks(item(question=question)) == set()
