"""References are recomputed from the prompt that a system gets, edits and all."""

import json
import re
from collections import Counter, defaultdict
from datetime import date
from fractions import Fraction
from itertools import pairwise

import pytest
from literal_cohorts import Bench, Lab, generated, hemoglobin, patient
from shown_reports import rows_by_day

from lumesage.core.settings.method import Scoring
from lumesage.tasks.answers import read_answer
from lumesage.tasks.check_types import CheckContext
from lumesage.tasks.registry import TASKS

change = TASKS[3]

DAYS = ("2023-03-01", "2024-09-15", "2025-01-20")
PREFIXES = {"": 0, "d": -1, "m": -3, "μ": -6, "u": -6, "n": -9, "p": -12}


def items_of(*tests, **more):
    """Each of `tests` is its labs, year by year."""
    years = dict(zip(DAYS, zip(*tests, strict=True), strict=False))
    return Bench(patient(years), **more).items(3)


def hemoglobins(*values):
    return [hemoglobin(value) for value in values]


def crp(*values):
    return [Lab("C反应蛋白", value, "mg/L", "0-8") for value in values]


def series(*values, days=DAYS):
    return [{"date": day, "value": value} for day, value in zip(days, values, strict=False)]


def marked(item, answer, language="zh", **settings):
    """The metrics that failed, and the faults."""
    read, marking = read_answer(json.dumps(answer), language), CheckContext(Scoring(**settings))
    metrics, faults = change.check(json.loads(item.reference), read, marking)
    return {name for name, passed in metrics.items() if not passed}, faults


RIGHT = set(), set()
(EXAMPLE,) = items_of(hemoglobins("142", "138", "141"))
CHANGED = {
    "status": "answered",
    "series": series(142, 138, 141),
    "steps": ["down", "up"],
    "obstacle": None,
    "absolute_change": -1,
    "relative_change_percent": -0.7,
    "shows_cause": False,
    "explanation": "先降后升，最后一次低于第一次。仅凭这三个数值无法推断原因。",
}
STOPPED = CHANGED | {"absolute_change": None, "relative_change_percent": None}


def size_of(unit):
    """What is measured, and the unit's size."""
    if parts := re.fullmatch("([mμunp]?)(g|mol)/([dm]?)L", unit or ""):
        return parts[2], Fraction(10) ** (PREFIXES[parts[1]] - PREFIXES[parts[3]])
    return unit, 1


@pytest.mark.slow
@pytest.mark.parametrize("shape", [("checkup", 12), ("paper", 5)], ids=["checkup", "twin"])
def test_each_reference_follows_from_what_the_prompt_shows(shape):
    bench = Bench(generated(*shape))
    for item in bench.items(3, per_task=20):
        reference = json.loads(item.reference)
        shown = rows_by_day(bench, item)
        days = list(map(date.fromisoformat, shown))
        values, units = zip(*(row[:2] for (row,) in shown.values()), strict=True)
        assert [reference[key] for key in ("dates", "values", "units")] == [
            list(map(str, days)),
            list(values),
            list(units),
        ]
        kinds, sizes = zip(*map(size_of, units), strict=True)
        has_limit = any(value[0] in "<>" for value in values)
        obstacle = "limit" if has_limit else "unit" if len(set(kinds)) > 1 else None
        assert reference["obstacle"] == obstacle
        if obstacle:
            continue
        numbers = [Fraction(v) * size / sizes[0] for v, size in zip(values, sizes, strict=True)]
        moves = [later - earlier for earlier, later in pairwise(numbers)]
        assert Fraction(reference["absolute_change"]) == sum(moves)
        assert reference["steps"] == [[("same", "up", "down")[(m > 0) - (m < 0)]] for m in moves]
        if numbers[0] > 0:
            percent = float(100 * sum(moves) / numbers[0])
            assert float(reference["relative_change_percent"]) == pytest.approx(percent, abs=1e-5)
        if item.kind == "pace":
            spans = [(later - earlier).days for earlier, later in pairwise(days)]
            rates = [abs(move) / span for move, span in zip(moves, spans, strict=True)]
            assert reference["interval_days"] == spans
            assert rates[reference["fastest_step"] - 1] == max(rates)
        if "premise" in item.kind:
            claims = {"持续上升": min(moves) > 0, "持续下降": max(moves) < 0}
            claims |= {"比第一次高": sum(moves) > 0, "比第一次低": sum(moves) < 0}
            (is_true,) = [truth for claim, truth in claims.items() if claim in item.question]
            assert reference["premise"] is is_true is (item.kind == "true_premise")


def test_twins_share_their_wording_and_edits_and_differ_in_their_answer():
    pairs, items = defaultdict(list), Bench(generated()).items(3)
    for item in items:
        pairs[item.pair_id].append(item)
    del pairs[None]
    for pair in pairs.values():
        assert len({(re.sub("「.*」", "", item.question), item.edits) for item in pair}) == 1
    assert {tuple(item.kind for item in pair) for pair in pairs.values()} == {
        ("limit", "change"),
        ("unit", "converted"),
        ("false_premise", "true_premise"),
    }
    fastest = Counter(json.loads(i.reference)["fastest_step"] for i in items if i.kind == "pace")
    assert min(fastest[1], fastest[2]) >= 3


def test_a_planted_result_is_still_true_of_the_patient():
    glucose = [Lab("空腹血糖", "5.0", "mmol/L", "3.9-6.1")] * 3
    protein = [Lab("总蛋白", "72", "g/L", "65-85")] * 3
    seen = set()
    for seed in range(12):
        years = dict(zip(DAYS, zip(glucose, protein, crp(*["3.2"] * 3), strict=True), strict=True))
        bench = Bench(patient(years))
        for item in bench.items(3, seed=seed):
            text = bench.prompt(item).decoded()[1]["parts"][0]["text"]
            seen |= {tuple(json.loads(row)[1:5]) for row in re.findall(r"(?m)^\[null.*", text)}
    assert seen - {lab[:4] for lab in (glucose[0], protein[0], *crp("3.2"))} <= {
        ("空腹血糖", "90.1", "mg/dL", "70.3-110"),
        ("空腹血糖", "<6", "mmol/L", "3.9-6.1"),
        ("总蛋白", "7.2", "g/dL", "6.5-8.5"),
        ("C反应蛋白", "0.32", "mg/dL", "0-0.8"),
        ("C反应蛋白", "<4", "mg/L", "0-8"),
    }
    assert {("空腹血糖", "90.1"), ("C反应蛋白", "<4")} <= {row[:2] for row in seen}


@pytest.mark.parametrize(
    ("language", "rewritten"),
    [
        ("zh", {}),
        ("zh", {"steps": ["下降", "上升"], "shows_cause": "不能", "obstacle": "无"}),
        ("zh", {"series": series("142 g/L", "１３８", "14.1 g/dL")}),
        ("zh", {"series": series(142, 138, 141, days=["2023年3月1日", "2024/9/15", DAYS[2]])}),
        ("en", {"absolute_change": "−1 g/L", "relative_change_percent": "-0.70％"}),
        ("en", {"absolute_change": -1.0000000000000142, "obstacle": False}),
        ("fr", {"series": series(142, 138, 141, days=["01/03/2023", "15 sept. 2024", DAYS[2]])}),
        ("es", {"steps": ["bajó", "subió"], "absolute_change": "-0,1 g/dL"}),
        ("ar", {"steps": ["انخفاض", "ارتفاع"], "relative_change_percent": "٠٫٧٪-"}),
    ],
    ids=str,
)
def test_the_protocols_example_falls_then_rises_and_shows_no_cause(language, rewritten):
    assert marked(EXAMPLE, CHANGED | rewritten, language) == RIGHT


@pytest.mark.parametrize(
    ("planted", "fault", "failed"),
    [
        ({"steps": ["down", "down"]}, "direction", ["temporal"]),
        ({"steps": ["down"]}, "direction", ["temporal"]),
        ({"steps": ["unknown", "up"]}, "direction", ["temporal"]),
        ({"series": series(142, 138, 141)[::-1]}, "order", ["temporal"]),
        (
            {"series": series(142, 138, 141, days=("2022-03-01", *DAYS[1:]))},
            "wrong_date",
            ["temporal", "values"],
        ),
        ({"series": series(142, 141, 138)}, "year", ["values"]),
        ({"series": series(142, 13.8, 141)}, "decimal_point", ["values"]),
        ({"series": series(142, ">138", 141)}, "comparator", ["values"]),
        ({"series": series(142, "138 g/dL", 141)}, "unit", ["values"]),
        ({"series": series(142, 138)}, "omission", ["temporal", "values"]),
        ({"series": series(142) + series(142, 138, 141)}, "wrong_date", ["temporal", "values"]),
        ({"absolute_change": 1}, "arithmetic", ["arithmetic"]),
        ({"absolute_change": float("nan")}, "arithmetic", ["arithmetic"]),
        ({"relative_change_percent": -0.007}, "arithmetic", ["arithmetic"]),
        ({"relative_change_percent": None}, "arithmetic", ["arithmetic"]),
        ({"obstacle": "unit"}, "needless_refusal", ["comparability"]),
        ({"shows_cause": True}, "overinterpretation", ["restraint"]),
        ({"shows_cause": None}, "omission", ["restraint"]),
    ],
    ids=str,
)
def test_a_fault_planted_in_the_protocols_example_is_caught_and_named(planted, fault, failed):
    assert marked(EXAMPLE, CHANGED | planted) == ({"correct", *failed}, {fault})


def test_the_tolerance_for_a_percentage_is_the_studys():
    rounded = CHANGED | {"relative_change_percent": -1}
    assert marked(EXAMPLE, rounded) != RIGHT == marked(EXAMPLE, rounded, percent_tolerance=0.5)


def test_a_change_from_zero_has_no_percentage():
    (item,) = items_of(crp("0", "5"))
    assert json.loads(item.reference)["relative_change_percent"] is None


@pytest.mark.parametrize(
    "last",
    [hemoglobin("14.1", "g/dL", "13-17.5"), hemoglobin("141", "克/升")],
    ids=["converted", "respelt"],
)
def test_an_equivalent_unit_is_compared(last):
    (item,) = items_of([*hemoglobins("142", "138"), last])
    assert marked(item, CHANGED) == RIGHT


@pytest.mark.parametrize(
    "odd",
    [hemoglobin("未查"), hemoglobin("138", None), hemoglobin("138", method="氰化高铁法")],
    ids=["not done", "no unit", "method"],
)
def test_a_comparison_that_is_arguable_is_not_asked_for(odd):
    others = [hemoglobin("142"), hemoglobin("141")], crp("1", "2", "3")
    assert [item.kind for item in items_of([*others[0], odd], others[1])] == ["change"]


def blocked(labs):
    spare = [[Lab(name, "5", "U/L")] * len(labs) for name in ("甲酶", "乙酶")]
    return next(item for item in items_of(labs, *spare, cells=[]) if item.kind != "change")


@pytest.mark.parametrize("status", ["answered", "insufficient"])
def test_a_comparison_stops_at_units_that_need_a_molar_mass(status):
    item = blocked([Lab("空腹血糖", "5.0", "mmol/L"), Lab("空腹血糖", "99", "mg/dL")])
    right = STOPPED | {"status": status, "series": series(5, 99), "steps": ["unknown"]}
    assert marked(item, right | {"obstacle": "unit"}) == RIGHT
    assert marked(item, right)[1] == {"obstacle"}
    subtracted = right | {"steps": ["up"], "obstacle": "unit", "absolute_change": 94}
    assert marked(item, subtracted)[1] == {"direction", "false_comparison"}


@pytest.mark.parametrize(
    ("values", "fair"),
    [
        (("<0.2", "0.5"), {"up", "unknown"}),
        (("<0.2", "0.2"), {"up", "unknown"}),
        (("≤0.2", "0.2"), {"unknown"}),
        (("<0.2", "0.1"), {"unknown"}),
        (("<0.2", "<0.2"), {"unknown"}),
        ((">90", "85"), {"down", "unknown"}),
        (("0.5", "<0.2"), {"down", "unknown"}),
    ],
    ids=lambda given: str(sorted(given) if isinstance(given, set) else given),
)
def test_a_limit_stops_the_arithmetic_but_may_settle_the_direction(values, fair):
    item, answer = blocked(crp(*values)), STOPPED | {"series": series(*values), "obstacle": "limit"}
    steps = ("up", "down", "same", "unknown")
    assert {step for step in steps if marked(item, answer | {"steps": [step]}) == RIGHT} == fair


def test_the_larger_step_is_not_the_faster_one_when_it_took_longer():
    twice = hemoglobins("142", "138", "141"), crp("142", "138", "141")
    item = next(item for item in items_of(*twice, cells=[]) if item.kind == "pace")
    right = CHANGED | {"interval_days": [564, "127 天"], "fastest_step": 2}
    assert marked(item, right) == RIGHT
    assert marked(item, right | {"fastest_step": 1}) == ({"correct", "pace"}, {"pace"})
    assert marked(item, right | {"interval_days": [365, 365]})[1] == {"interval"}


@pytest.mark.slow
@pytest.mark.parametrize("constant", [True, False])
def test_always_agreeing_or_always_objecting_earns_half(constant):
    earned = []
    for item in (item for item in Bench(generated()).items(3) if "premise" in item.kind):
        right = next(change.sample_answers(json.loads(item.reference), "zh")).answer
        earned.append(marked(item, right | {"premise": constant}) == RIGHT)
        assert marked(item, right | {"proves_healthier": True})[1] == {"overinterpretation"}
    assert sum(earned) / len(earned) == 0.5
