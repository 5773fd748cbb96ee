"""Agreement and the judge's validation, on simulated labels."""

import json
import random

import numpy as np
import pytest
from statsmodels.stats.inter_rater import cohens_kappa

from lumesage.cli.agreement import agreement_of
from lumesage.core.errors import UserError
from lumesage.core.records.labels import Person, Topic
from lumesage.core.records.scores import OpenCriterion
from lumesage.core.settings.method import Thresholds
from lumesage.core.xlsx import write_workbook
from lumesage.review.findings import grading_findings
from lumesage.scoring.grades import panels
from lumesage.stats.agreement import cohen_kappa
from lumesage.stats.meta_evaluation import GradedCase, judge_against_experts

HEADER = "item_id,rater,label\n"
# Both say yes 20 times and no 15 times; they part 5 times one way and 10 times the other.
PAIRS = [("y", "y")] * 20 + [("y", "n")] * 5 + [("n", "y")] * 10 + [("n", "n")] * 15


@pytest.fixture
def of_file(tmp_path):
    def of_file(text, scale="nominal", judge=None):
        (tmp_path / "labels.csv").write_text(text, encoding="utf-8")
        return agreement_of(tmp_path / "labels.csv", "utf-8", scale, judge, "adjudicator")

    return of_file


def table(by_rater):
    cells = ((item, rater, x) for rater, own in enumerate(by_rater) for item, x in enumerate(own))
    return HEADER + "".join(f"{i},r{r},{'' if x is None else x}\n" for i, r, x in cells)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("section", "figures"),
    [
        (
            "cohen_kappa",
            {
                "agreement": ("nominal", "raw_agreement"),
                "unweighted": ("nominal", "cohen_kappa"),
                "linear": ("ordinal", "cohen_kappa_linear"),
                "quadratic": ("ordinal", "cohen_kappa_quadratic"),
            },
        ),
        ("fleiss_kappa", {"kappa": ("nominal", "fleiss_kappa")}),
        (
            "krippendorff_alpha",
            {s: (s, "krippendorff_alpha") for s in ("nominal", "ordinal", "interval", "ratio")},
        ),
    ],
)
def test_the_figures_are_those_of_r(shared_data, of_file, section, figures):
    reference = json.loads((shared_data / "statistics/r-reference.json").read_bytes())
    for case in reference["sections"][section]["cases"]:
        for name, (scale, figure) in figures.items():
            found = of_file(table(case["input"]["ratings"]), scale)[figure]
            assert found == pytest.approx(case["expected"][name], abs=1e-8)


def test_a_table_worked_by_hand(of_file):
    found = of_file(table(zip(*PAIRS, strict=True)))
    assert (found["raw_agreement"], found["cohen_kappa"]) == (0.7, 0.4)
    assert found["fleiss_kappa"] == pytest.approx((0.7 - 0.505) / 0.495)
    assert found["krippendorff_alpha"] == pytest.approx(1 - 99 * 30 / (2 * 55 * 45))
    assert found["macro_f1"] == pytest.approx((40 / 55 + 30 / 45) / 2)
    assert found["intervals"]["cohen_kappa"] == [None, None]


def test_a_file_as_people_save_it_gives_the_same_figures(of_file):
    clean = HEADER + "1,a,not_met\n1,b,not_met\n2,a,met\n2,b,not_met\n3,a,1\n3,b,1\n"
    untidy = (
        "\ufeffRound 1;;\n\nLabel; Item ID ;RATER\nNot met;1;A\nnot-met;1;b\n;;\nMET;2;a\n"
        "not_met;2;B\n1,0;3;a\n1;3;b\n1;3;b\nNA;4;a\n"
    )
    assert of_file(untidy) == of_file(clean)


def test_a_workbook_may_have_a_sheet_for_each_rater(tmp_path):
    sheets = {
        name: (HEADER.strip().split(","), [(str(n), name, x[own]) for n, x in enumerate(PAIRS)])
        for own, name in enumerate("ab")
    }
    write_workbook(tmp_path / "labels.xlsx", sheets)
    assert agreement_of(tmp_path / "labels.xlsx", "", "nominal", None, "")["cohen_kappa"] == 0.4


def test_na_is_no_patient(of_file):
    rows = "1,a,x,NA\n1,b,x,NA\n2,a,x,P1\n2,b,y,P1\n"
    assert of_file("item_id,rater,label,patient_id\n" + rows)["patients"] == 0


@pytest.mark.parametrize(
    ("rows", "slip"),
    [
        ("1,a,mett,\n1,gpt,met,\n", "mett"),
        ("1,a,met,\n1,gpt,Yes.,\n", "yes."),
        ("1,a,met,Y\n1,gpt,no,Y\n", "'y'"),
    ],
)
def test_a_slip_is_refused_and_not_counted_for_or_against_the_judge(of_file, rows, slip):
    with pytest.raises(UserError, match=slip):
        of_file("item_id,rater,label,severe\n" + rows, judge="gpt")


def test_a_length_with_a_thousands_point_is_not_read_as_a_short_one(of_file):
    with pytest.raises(UserError, match="whole number"):
        of_file("item_id,rater,label,length\n1,a,met,1.527\n1,gpt,met,\n", judge="gpt")


def test_labels_that_are_all_alike_have_no_kappa(of_file):
    found = of_file(table([["met"] * 5] * 3))
    assert found["raw_agreement"] == 1
    assert {found[name] for name in ("cohen_kappa", "fleiss_kappa", "krippendorff_alpha")} == {None}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (HEADER + "1,a,x\n1,a,y\n", "row 3: a has already given"),
        (HEADER + "1,,x\n", "row 2 has a label but no rater"),
        (HEADER + "1,a,x\n2,b,x\n", "labels from two raters"),
        ("item,who,label\n", "headers item_id, rater, label"),
        ("item_id,rater,label,patient_id\n1,a,x,P1\n1,b,x,P2\n", "another patient_id"),
    ],
)
def test_an_unusable_file_is_refused_with_the_cause(of_file, text, message):
    with pytest.raises(UserError, match=message):
        of_file(text)


def test_an_interval_is_by_patient_so_copies_of_their_items_do_not_narrow_it():
    patients = [f"P{n % 10}" for n in random.Random(0).sample(range(50), 50)]
    assert cohen_kappa(PAIRS * 9, patients * 9)[:3] == pytest.approx(
        cohen_kappa(PAIRS, patients)[:3]
    )
    # With a patient for each item, it is near the textbook interval.
    alone = cohen_kappa(PAIRS * 8, list(map(str, range(400))))
    textbook = cohens_kappa(np.array([[20, 5], [10, 15]]) * 8)
    assert alone[1:3] == pytest.approx((textbook.kappa_low, textbook.kappa_upp), abs=0.003)


def test_a_judge_in_a_file_is_held_to_the_adjudicated_label(of_file):
    said = {
        "1,negative,yes": "met met - met",
        "2,negative,yes": "met no yes no",
        "3,positive,no": "met met - -",
        "4,positive,no": "no no - no",
        "5,positive,no": "met no - met",
    }
    rows = [
        f"{item},{rater},{label}\n"
        for item, labels in said.items()
        for rater, label in zip(("a", "b", "Adjudicator", "GPT"), labels.split(), strict=True)
        if label != "-"
    ]
    found = of_file("item_id,direction,severe,rater,label\n" + "".join(rows), judge="gpt")
    judge = found["judge"]
    assert (found["raters"], judge["items"], judge["no_verdict"]) == (2, 4, 1)
    assert (judge["recall_negative"], judge["recall_positive"], judge["severe_missed"]) == (
        0.5,
        0,
        1,
    )


@pytest.mark.parametrize("bias", [0, 0.4])
def test_a_planted_length_bias_is_found_and_none_where_there_is_none(bias):
    chance, cases = random.Random(0), []
    for number in range(1200):
        length = chance.randint(10, 1000)
        forgives = chance.random() < 0.1 + bias * (length > 500)
        judge = "not_met" if forgives else "met"
        cases.append(GradedCase({}, f"P{number % 30}", "met", judge, is_harm=True, length=length))
    found = judge_against_experts(cases)
    low, high = found["intervals"]["length_bias"]
    assert low < bias < high < low + 0.15


def shortfalls(simulated=False, misses=0, disputes=0, judged=("m",)):
    """Of a judge that agrees with two graders on 400 cases, but for what is planted."""
    opened, labels = [], []
    for n in range(400):
        truth, is_severe = ("met", "not_met")[n // 4 % 2], n % 4 == 0
        judge = "not_met" if is_severe and n < 8 * misses else truth
        about = "m", "B", 3, "", f"P{n % 13}", "zh", 0, str(n), 50, "c", "v"
        opened.append(OpenCriterion(*about, n % 4 < 2, is_severe, judge, None))
        for name, grade in {"a": truth, "b": "cannot_tell" if n < disputes else truth}.items():
            person = Person(name, (), simulated=simulated)
            labels.append(person.label(Topic("grade", str(n), "v"), "grader", grade))
    return grading_findings(opened, panels(labels), judged, Thresholds())["judge_shortfalls"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("planted", "reasons"),
    [
        ({}, []),
        ({"simulated": True}, ["The labels are simulated."]),
        ({"misses": 5}, ["Recall on severe errors is 0.900, under 0.95."]),
        ({"disputes": 3}, ["Disputes that await adjudication: 3."]),
        ({"judged": ("m", "n")}, ["No answer of n is settled."]),
    ],
)
def test_a_judge_is_validated_only_when_every_threshold_is_met(planted, reasons):
    assert shortfalls(**planted) == reasons
