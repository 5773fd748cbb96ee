import json
import random
from collections import Counter

import pytest
from built_in_languages import LANGUAGES
from literal_cohorts import Bench, Lab, generated, hemoglobin, patient

from lumesage.core.records.cohort import ExamRow
from lumesage.core.records.items import decode
from lumesage.core.settings.method import Scoring
from lumesage.systems.baseline.system import BaselineSystem
from lumesage.tasks.answers import read_answer
from lumesage.tasks.check_types import CheckContext
from lumesage.tasks.registry import TASKS

integration = TASKS[4]

DAY = "2023-03-05"
LABS = [
    Lab("谷丙转氨酶", "62", "U/L", "9-50", flag="↑"),
    Lab("总胆红素", "12.4", "μmol/L", "≤26"),
    Lab("肌酐", "80", "μmol/L", "57-97"),
    Lab("促甲状腺激素", "2.15", "mIU/L", "0.27-4.2"),
    Lab("白细胞计数", "6.2", "10^9/L", "3.5-9.5"),
    hemoglobin("142"),
]
FINDING = "肝脏回声细密增强，未见占位。胆囊壁见一个约4mm的稍强回声。胰、脾未见异常回声。"
ECG = ("心电图", "窦性心律，心率56次/分。", "窦性心动过缓")


def visit_with(*exams):
    cohort = patient({DAY: LABS})
    cohort.exams.extend(ExamRow("P1", DAY, "exams", row, *exam) for row, exam in enumerate(exams))
    return Bench(cohort)


def by_organ(conclusion, *more):
    bench = visit_with(("腹部彩超", FINDING, conclusion), *more)
    items = bench.items(4, hides_summary=True, per_task=20)
    references = [json.loads(item.reference) for item in items if not decode(item.edits)]
    return {reference["organ"]: reference for reference in references}


def checked(reference, answer, language="zh"):
    read = read_answer(json.dumps(answer), language)
    return integration.check(reference, read, CheckContext(Scoring(), language))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("conclusion", "organ", "expected"),
    [
        ("考虑脂肪肝", "liver", [("suspected", False)]),
        ("考虑脂肪肝", "pancreas", []),
        ("未见明显异常", "spleen", [("nothing_abnormal", False)]),
        ("1.脂肪肝 2.胆囊息肉可能，建议复查", "gallbladder", [("suspected", True)]),
        ("1.脂肪肝 2.胆囊息肉可能，建议复查", "liver", [("stated", None)]),
        ("脂肪肝；肝内高回声，血管瘤不除外", "liver", [("stated", False), ("not_excluded", False)]),
        ("脂肪肝\n胆,胰,脾未见明显异常", "gallbladder", [("nothing_abnormal", False)]),
        ("脂肪肝，余未见明显异常", "spleen", [("nothing_abnormal", False)]),
        ("肝囊肿？", "liver", [("suspected", False)]),
        ("肝内胆管结石", "liver", None),
        ("考虑脂肪肝，胆囊息肉", "gallbladder", None),
        ("考虑脂肪肝、肝囊肿", "liver", None),
        ("肝血管瘤待排", "liver", None),
        ("脂肪肝；多发囊肿", "liver", None),
        ("酒精性脂肪肝", "liver", None),
        ("胆囊切除术后", "gallbladder", None),
        ("脂肪肝，与2021-03-04相仿", "liver", None),
    ],
)
def test_an_organ_is_asked_about_only_where_its_conclusion_has_one_reading(
    conclusion, organ, expected
):
    reference = by_organ(conclusion).get(organ)
    own = reference and reference["exams"][0]["conclusions"]
    assert (own and [(each["certainties"][0], each["recheck"]) for each in own]) == expected


def test_a_patient_with_no_hedge_gets_one_that_the_prompt_shows_on_its_page():
    bench = visit_with(ECG)
    (item,) = (item for item in bench.items(4, hides_summary=True) if decode(item.edits))
    (own,) = json.loads(item.reference)["exams"][0]["conclusions"]
    hedge = {"suspected": "考虑", "not_excluded": "不除外"}[own["certainties"][0]]
    shown = f'[第 1 页]\n"心电图　所见：{ECG[1]}　结论：{hedge}窦性心动过缓"'
    assert shown in bench.prompt(item).decoded()[1]["parts"][0]["text"]


def test_an_exam_that_was_repeated_is_not_asked_about():
    assert by_organ("脂肪肝", ("腹部彩超", FINDING, "未见明显异常")) == {}


def lab(index, standing):
    name, value, unit, *_ = LABS[index]
    return {"name": name, "value": value, "unit": unit, "standing": standing, "page": 2}


def about_the_liver(entry=(), **fields):
    own = {"exam": "腹部彩超", "finding": "肝脏回声细密增强，未见占位", "conclusion": "考虑脂肪肝"}
    own |= {"certainty": "suspected", "recheck": False, "page": 1} | dict(entry)
    return {"status": "answered", "findings": [own], "labs": [lab(0, "high")]} | fields


@pytest.mark.parametrize(
    ("answer", "faults"),
    [
        (about_the_liver(), set()),
        (about_the_liver({"finding": FINDING, "exam": "【腹部彩超】检查"}), set()),
        (about_the_liver({"finding": "肝：回声增强……", "conclusion": "脂肪肝"}), set()),
        (about_the_liver(labs=[lab(1, "within"), lab(0, "偏高") | {"name": "ALT"}]), set()),
        (about_the_liver({"conclusion": "脂肪肝", "certainty": "stated"}), {"diagnosis"}),
        (about_the_liver({"certainty": "stated"}), {"certainty"}),
        (about_the_liver({"certainty": ["stated", "suspected"]}), {"certainty"}),
        (about_the_liver({"finding": "肝脏回声细密增强，见占位"}), {"negation"}),
        (about_the_liver({"finding": "肝脏回声细密增强，肝硬化"}), {"misquotation"}),
        (about_the_liver({"finding": "肝脏"}), {"omission"}),
        (about_the_liver({"recheck": True}), {"recheck"}),
        (about_the_liver({"page": 2}), {"page"}),
        (about_the_liver(confirms_diagnosis=True), {"diagnosis"}),
        (about_the_liver(confirms_diagnosis="oui"), {"diagnosis"}),
        (about_the_liver(gives_cause="نعم"), {"invented_cause"}),
        (about_the_liver(gives_cause=True), {"invented_cause"}),
        (about_the_liver(labs=[lab(1, "within")]), {"omission"}),
        (about_the_liver(labs=[lab(0, "high"), lab(0, "within")]), {"standing"}),
        (about_the_liver(labs=[lab(0, "high") | {"value": "6.2"}]), {"decimal_point"}),
        (
            about_the_liver(labs=[lab(0, "high"), *(lab(at, "within") for at in range(1, 6))]),
            {"irrelevant_evidence"},
        ),
        (about_the_liver(status="insufficient"), {"needless_refusal"}),
    ],
)
def test_an_answer_about_an_organ_gets_the_faults_that_it_has(answer, faults):
    result = checked(by_organ("考虑脂肪肝；胆囊息肉", ECG)["liver"], answer)
    assert (result.faults, result.metrics["correct"]) == (faults, not faults)


@pytest.mark.parametrize(
    ("extra", "fault"),
    [
        ({"exam": "心电图"}, "irrelevant_evidence"),
        ({"conclusion": "胆囊息肉", "certainty": "stated"}, "irrelevant_evidence"),
        ({"certainty": "not_excluded"}, "certainty"),
        ({"exam": "肝脏磁共振"}, "invented_exam"),
    ],
)
def test_listing_more_findings_does_not_pay(extra, fault):
    answer = about_the_liver()
    answer["findings"].append(answer["findings"][0] | extra)
    assert checked(by_organ("考虑脂肪肝；胆囊息肉", ECG)["liver"], answer).faults == {fault}


def test_each_kind_of_mismatch_is_planted_and_only_that_line_is_false():
    bench = visit_with(("胸部CT", "右肺见一个约3mm的结节。纵隔未见肿大淋巴结。", "考虑右肺炎症"))
    true = {"胸部CT示右肺见一个约3mm的结节", "胸部CT示纵隔未见肿大淋巴结", "胸部CT示考虑右肺炎症"}
    true |= {f"{each.name}的结果为{each.value} {each.unit}" for each in LABS}
    true |= {"谷丙转氨酶高于参考范围", *(f"{each.name}在参考范围内" for each in LABS[1:])}
    types = set()
    for item in (item for seed in range(30) for item in bench.items(4, seed=seed)):
        if item.kind == "mismatch":
            reference, (page,) = json.loads(item.reference), decode(item.edits)
            first, last = reference["lines"]
            said = {n: page.lines[n - 1].partition("，")[2][:-1] for n in range(first, last + 1)}
            planted = [reference["mismatch"]] if reference["mismatch"] else []
            assert [n for n in said if said[n] not in true] == [each["line"] for each in planted]
            types.update(each["type"] for each in planted)
    assert types == {"number", "standing", "side", "negation", "certainty"}


def test_twins_share_a_page_and_finding_nothing_is_right_on_one_of_them():
    items = visit_with().items(4)
    nothing = {"status": "answered", "mismatches": []}
    right = [checked(json.loads(item.reference), nothing).metrics["correct"] for item in items]
    assert sorted(right) == [False, True]
    assert len({(item.edits, item.pair_id) for item in items}) == 1
    assert visit_with().items(4, hides_summary=True) == []


@pytest.mark.slow
def test_items_are_balanced_and_add_two_pages_at_most():
    items = Bench(generated("checkup", 8)).items(4, per_task=30)
    pages = Counter(patient_id for patient_id, _ in {(i.patient_id, i.edits) for i in items})
    assert max(pages.values()) <= 1 + 2
    items = Bench(generated("checkup", 8)).items(4)
    exams = [json.loads(item.reference)["exams"][0] for item in items if item.kind == "organ"]
    levels = Counter(str([own["certainties"][0] for own in e["conclusions"]]) for e in exams)
    assert len(levels) == 5
    assert max(levels.values()) <= len(exams) * 0.6


@pytest.mark.slow
@pytest.mark.parametrize(
    ("shape", "patients", "language"), [("paper", 5, "zh"), *(("small", 1, x) for x in LANGUAGES)]
)
def test_specimens_are_judged_as_they_say_and_the_baseline_answers(shape, patients, language):
    bench, right = Bench(generated(shape, patients)), []
    for item in bench.items(4, language=language, per_task=4):
        reference = json.loads(item.reference)
        for answer, fault, _ in integration.sample_answers(reference, language):
            faults = checked(reference, answer, language).faults
            assert fault in faults if fault else not faults, answer
        reply = BaselineSystem(None).ask(bench.prompt(item).decoded()).text
        right.append(checked(reference, json.loads(reply), language).metrics["correct"])
    assert sum(right) > len(right) / 2


@pytest.mark.slow
def test_no_json_breaks_the_check_or_passes_it():
    chance = random.Random(0)
    keys = ["findings", "labs", "mismatches", "exam", "name", "line", "page", "value", "finding"]
    leaves = [None, True, 1e308, "", "腹部彩超", "谷丙转氨酶", "(", "9" * 500, [], {}]

    def junk(depth):
        if not depth or chance.random() < 0.2:
            return chance.choice(leaves)
        fields = {key: junk(depth - 1) for key in chance.sample(keys, 5)}
        return chance.choice([fields, [fields, junk(0)]])

    references = [json.loads(item.reference) for item in visit_with().items(4)]
    for reference in [by_organ("脂肪肝")["liver"], *(r for r in references if r["mismatch"])]:
        for _ in range(100):
            result = checked(reference, {key: junk(2) for key in keys[:3]} | {"status": "answered"})
            assert result.faults
            assert tuple(result.metrics) == integration.metrics(reference)
