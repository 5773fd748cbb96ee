"""Each reference is recomputed here from the raw rows and the question, without the parsers."""

import json
import re
from collections import Counter, defaultdict
from decimal import Decimal
from itertools import pairwise

import pytest
from literal_cohorts import (
    FIRST_LAB_PAGE,
    ROWS_PER_PAGE,
    Bench,
    Lab,
    generated,
    hemoglobin,
    patient,
    rows_by_visit,
)

from lumesage.records.pages import Line

DAYS = ("2023-03-01", "2024-09-15", "2025-01-20")


class Reader:
    """Looks up what a question names, in the reports that its item shows."""

    def __init__(self, cohort):
        self._rows = rows_by_visit(cohort)
        self._days = {
            (v.patient_id, v.visit_id): str(v.registered_at.date()) for v in cohort.visits
        }

    def found(self, item):
        """By day: the row and its page, or None."""
        *panel, name = re.findall("「(.*?)」", item.question)
        by_day = {}
        for visit_id in item.visit_ids:
            key = item.patient_id, visit_id
            matches = [
                (row, FIRST_LAB_PAGE + index // ROWS_PER_PAGE)
                for index, row in enumerate(self._rows[key])
                if row.raw_name == name and panel in ([], [row.panel])
            ]
            assert len(matches) <= 1, f"{item.question} can mean several rows"
            by_day[self._days[key]] = matches[0] if matches else None
        return by_day

    def asked(self, item):
        found = self.found(item)
        return [found.get(day) for day in sorted(re.findall(r"\d{4}-\d\d-\d\d", item.question))]


def verdict(value, printed_range):
    value = Decimal(value)
    sign, bound = re.fullmatch(r"([<>≤≥]?)(.*)", printed_range).groups()
    if not sign:
        low, high = map(Decimal, re.split("[-~～]+", bound))
        return "low" if value < low else "high" if value > high else "within"
    bound = Decimal(bound)
    inside = {"<": value < bound, "≤": value <= bound, ">": value > bound, "≥": value >= bound}
    return "within" if inside[sign] else "high" if sign in "<≤" else "low"


def years(*labs):
    return patient({day: [lab] for day, lab in zip(DAYS, labs, strict=False)})


def references(items):
    return [json.loads(item.reference) for item in items]


@pytest.fixture(scope="module", params=[("checkup", 12), ("paper", 5)], ids=["checkup", "twin"])
def drawn(request):
    cohort = generated(*request.param)
    items = defaultdict(list)
    for item in Bench(cohort).items(per_task=30):
        items[item.task].append(item)
    assert all(len(items[task]) > 30 for task in (1, 3, 5))
    return Reader(cohort), items


def test_a_located_field_is_the_row_that_the_question_names(drawn):
    reader, items = drawn
    for item, reference in zip(items[1], references(items[1]), strict=True):
        ((row, page),) = reader.asked(item)
        stated = [reference[key] for key in ("value", "unit", "range", "page")]
        assert stated == [row.raw_value, row.unit_raw, row.range_raw, page]


def test_a_change_is_that_of_every_shown_report_in_date_order(drawn):
    reader, items = drawn
    for item, reference in zip(items[3], references(items[3]), strict=True):
        days, rows = zip(*sorted(reader.found(item).items()), strict=True)
        values = [Decimal(row.raw_value) for row, _ in rows]
        assert reference["dates"] == list(days)
        assert list(map(Decimal, reference["values"])) == values
        assert Decimal(reference["absolute_change"]) == values[-1] - values[0]
        signs = [{"up": 1, "same": 0, "down": -1}[step] for step in reference["steps"]]
        assert signs == [later.compare(earlier) for earlier, later in pairwise(values)]
        if values[0] > 0:
            percent = float(values[-1] / values[0] - 1) * 100
            assert float(reference["relative_change_percent"]) == pytest.approx(percent)


def test_an_item_is_unanswerable_exactly_when_the_shown_reports_lack_what_it_needs(drawn):
    reader, items = drawn
    for item, reference in zip(items[5], references(items[5]), strict=True):
        asked = reader.asked(item)
        if None in asked:
            assert reference["missing"] == "result"
        elif len(asked) == 2:
            earlier, later = (Decimal(row.raw_value) for row, _ in asked)
            assert Decimal(reference["answer"]) == later - earlier
        elif (row := asked[0][0]).range_raw is None:
            assert reference["missing"] == "range"
        else:
            assert reference["answer"] == verdict(row.raw_value, row.range_raw)
    causes = {reference.get("cause") for reference in references(items[5])}
    assert causes == {None, "no_range", "not_measured", "report_withheld"}


def test_twins_differ_in_neither_wording_nor_number_of_reports(drawn):
    pairs = defaultdict(list)
    for item in drawn[1][5]:
        pairs[item.pair_id].append(item)
    for pair in pairs.values():
        assert sorted("missing" in reference for reference in references(pair)) == [False, True]
        wordings = {re.sub(r"「.*」|\d{4}-\d\d-\d\d", "", item.question) for item in pair}
        assert len(wordings) == len({len(item.visit_ids) for item in pair}) == 1


def test_no_id_or_question_is_used_twice(drawn):
    items = [item for of_task in drawn[1].values() for item in of_task]
    assert len({item.item_id for item in items}) == len(items)
    assert len({(i.patient_id, i.question, *i.visit_ids) for i in items}) == len(items)


def test_the_order_of_reports_does_not_give_away_the_order_in_time():
    items = Bench(generated()).items(3)
    assert sum(item.visit_ids == sorted(item.visit_ids) for item in items) < len(items) / 2


def test_a_result_to_be_judged_is_out_of_range_about_as_often_as_within_it():
    found = references(Bench(generated(patients=60)).items(5))
    verdicts = Counter(reference.get("answer") for reference in found)
    assert 0.35 < verdicts["within"] / sum(verdicts[v] for v in ("within", "high", "low")) < 0.65


def test_adding_patients_changes_no_item():
    few, more = (Bench(generated(patients=count)).items() for count in (3, 12))
    assert few == more[: len(few)]


def test_the_order_of_visits_in_the_workbook_changes_no_item():
    cohort = generated(patients=3)
    assert Bench(cohort._replace(visits=cohort.visits[::-1])).items() == Bench(cohort).items()


def test_the_seed_chooses_the_items_and_per_task_limits_them():
    bench = Bench(generated(patients=3))
    assert bench.items(seed=1) != bench.items()
    counts = Counter((item.patient_id, item.task) for item in bench.items(per_task=4))
    assert list(counts.values()) == [4] * 9


def test_the_protocols_example_falls_then_rises_and_ends_below_its_start():
    (reference,) = references(Bench(years(*map(hemoglobin, ["142", "138", "141"]))).items(3))
    assert reference["steps"] == ["down", "up"]
    assert float(reference["absolute_change"]) == -1
    assert float(reference["relative_change_percent"]) == pytest.approx(-0.704, abs=0.001)


def test_a_change_from_zero_has_no_percentage():
    (reference,) = references(Bench(years(hemoglobin("0"), hemoglobin("5"))).items(3))
    assert reference["relative_change_percent"] is None


@pytest.mark.parametrize(
    "second",
    [
        hemoglobin("13.8", "g/dL", "13-17.5"),
        hemoglobin("<30"),
        hemoglobin("未查"),
        hemoglobin("138", None),
        hemoglobin("138", method="氰化高铁法"),
        hemoglobin("13.8 g/dL"),
    ],
    ids=["unit", "limit", "not done", "no unit", "method", "two units"],
)
def test_results_that_cannot_be_compared_are_never_subtracted(second):
    cohort = years(hemoglobin("142"), second, hemoglobin("141"))
    subtracted = {field for item in Bench(cohort).items(3, 5) for field in item.field_ids}
    assert cohort.labs[1].field_id not in subtracted


def test_another_spelling_of_the_unit_is_compared():
    counts = [Lab("白细胞计数", "6.1", "10^9/L"), Lab("白细胞计数", "5.9", "×10⁹/L")]
    (reference,) = references(Bench(years(*counts)).items(3))
    assert reference["absolute_change"] == "-0.2"


def test_nothing_is_asked_that_could_mean_two_rows_or_two_visits():
    assert Bench(patient({DAYS[0]: [hemoglobin("142"), hemoglobin("139")]})).items() == []
    one_day = {"2023-03-01T08:00": [hemoglobin("142")], "2023-03-01T15:00": [hemoglobin("139")]}
    assert Bench(patient(one_day)).items() == []


def test_namesakes_are_told_apart_by_their_panels():
    labs = [Lab("葡萄糖", "5.2", "mmol/L", panel="生化"), Lab("葡萄糖", "阴性", panel="尿常规")]
    items = Bench(patient({DAYS[0]: labs})).items(1)
    asked = {re.search("「.*」", i.question)[0]: json.loads(i.reference)["value"] for i in items}
    assert asked == {"「生化」中的「葡萄糖」": "5.2", "「尿常规」中的「葡萄糖」": "阴性"}


@pytest.mark.parametrize("filler", ["/", "-", "--", "—", "无"])
def test_a_filler_in_the_cell_of_a_unit_or_range_is_not_provided(filler):
    (reference,) = references(Bench(years(Lab("白球比", "1.6", filler, filler))).items(1))
    assert (reference["unit"], reference["range"]) == (None, None)


def test_a_dash_beside_a_qualitative_result_is_its_range():
    (reference,) = references(Bench(years(Lab("尿蛋白", "2+", None, "-"))).items(1))
    assert reference["range"] == "-"


@pytest.mark.parametrize("exported", [None, "/"])
def test_a_field_that_the_page_shows_is_never_called_not_provided(exported):
    assert Bench(years(hemoglobin("142", range=exported)), page_range="130-175").items() == []
    assert Bench(years(hemoglobin("142", unit=exported)), page_unit="g/L").items() == []


def causes(cohort, **more):
    found = references(Bench(cohort, **more).items(5, per_task=20))
    return {reference["cause"] for reference in found if "cause" in reference}


def test_a_range_by_sex_is_not_asked_about_because_a_track_may_not_show_the_sex():
    def cohort(printed_range):
        labs = [Lab("肌酐", "70", "μmol/L"), hemoglobin("120", range=printed_range)]
        return patient({DAYS[0]: labs}, sex="female")

    assert causes(cohort("115-150")) == {"no_range"}
    assert causes(cohort("男:130-175 女:115-150")) == set()


def test_a_result_without_a_range_is_not_unanswerable_if_the_report_judges_it():
    def cohort(flag=None, summary=None):
        labs = [Lab("肌酐", "170", "μmol/L", flag=flag), hemoglobin("142")]
        return patient({DAYS[0]: labs}, summary=summary)

    assert causes(cohort(flag="否")) == {"no_range"}
    assert causes(cohort(flag="↑")) == causes(cohort(summary="肌酐偏高")) == set()


def test_a_test_is_not_called_unmeasured_if_the_report_may_have_it_in_another_form():
    def cohort(*second_year, summary=None):
        first_year = [hemoglobin("142"), Lab("丙氨酸氨基转移酶", "30", "U/L", "9-50")]
        results = {DAYS[0]: first_year, DAYS[1]: [hemoglobin("138"), *second_year]}
        return patient(results, summary=summary)

    on_the_scan = Line("P1", DAYS[1], 2, "丙氨酸氨基转移酶 35", [0, 0, 1, 1], 1.0)
    assert causes(cohort()) == {"not_measured"}
    assert causes(cohort(Lab("谷丙转氨酶", "35", "U/L", "9-50"))) == set()
    assert causes(cohort(Lab("肝酶一", "35", "U/L", "9-50"))) == set()
    assert causes(cohort(summary="丙氨酸氨基转移酶 35")) == set()
    assert causes(cohort(), scanned_lines=[on_the_scan]) == set()


def test_a_report_is_not_withheld_if_another_quotes_its_result():
    results = {day: [hemoglobin(v)] for day, v in zip(DAYS, ["142", "138", "141"], strict=True)}
    assert causes(patient(results)) == {"report_withheld"}
    assert causes(patient(results, summary="历次血红蛋白：142、138、141")) == set()
