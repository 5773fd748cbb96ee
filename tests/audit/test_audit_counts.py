"""The six problems, on rows few enough to count by eye."""

from datetime import datetime

from lumesage.audit.summary import CohortPart, audit, audit_parts
from lumesage.cohort.facts.standardize import standardize
from lumesage.core.records.cohort import Cohort, ExamRow, LabRow, Visit
from lumesage.core.records.pages import Location
from lumesage.core.settings.cohort import Reading
from lumesage.reporting.terminal import audit_text

VISIT = Visit("p", "v", datetime(2024, 3, 5, 23), "visits", 2)


def lab(name, value, unit=None, reference=None, flag=None, field_id="f", **fields):
    place = (field_id, "p", "v", "labs", 2, 1)
    return LabRow(*place, name, value, False, None, unit, reference, flag, **fields)


def audited(*labs, exams=(), visit=VISIT, locations=()):
    facts = standardize(labs, [visit], Reading())
    return audit(Cohort([visit], list(labs), list(exams)), facts, Reading(), None, locations)


def test_the_sources_flag_is_checked_and_never_trusted():
    flags = audited(
        lab("钾", "4", "mmol/L", "3.5-5.3", "否"),
        lab("钾", "6", "mmol/L", "3.5-5.3", "否"),
        lab("钾", "4", "mmol/L", "3.5-5.3", "是"),
        lab("钾", "6", "mmol/L", "3.5-5.3", "↓"),
        lab("钾", "6", "mmol/L", "3.5-5.3", "0"),
        lab("钾", "9", "mmol/L", None, "否"),
    )["labs"]["flags"]
    assert flags.pop("out_of_range") == 3
    assert list(flags.values()) == [1] * 8


def test_an_empty_unit_is_unknown_until_a_page_gives_evidence():
    on_pages = {"lost": "mmol/L", "absent": None, "garbled": "rnrnol"}
    blank = Location(*[None] * len(Location._fields))._replace(confident=True)
    labs = audited(
        lab("尿蛋白", "阴性"),
        lab("钾", "4"),
        *(lab("钾", "4", field_id=key) for key in on_pages),
        locations=[blank._replace(field_id=key, page_unit=unit) for key, unit in on_pages.items()],
    )["labs"]
    assert list(labs["unit_empty_reasons"].values()) == [1] * 5


def test_a_row_in_doubt_does_not_show_that_a_unit_was_not_provided():
    doubted = Location(*[None] * len(Location._fields))._replace(field_id="f", confident=False)
    labs = audited(lab("钾", "4", field_id="f"), locations=[doubted])["labs"]
    assert labs["unit_empty_reasons"]["failed_recognition"] == 1


def test_a_repeat_with_a_difference_is_no_duplicate():
    exam = ExamRow("p", "v", "exams", 2, "腹部彩超", None, "脂肪肝")
    later = exam._replace(dated_at=datetime(2024, 3, 9))
    exams = audited(exams=[exam, exam._replace(source_row=3), later])["exams"]
    assert (exams["rows"], exams["exact_duplicates"], exams["repeats"]) == (3, 1, 1)


def test_lag_is_in_calendar_days_and_an_undated_row_has_none():
    moments = (datetime(2024, 3, 5, 8), datetime(2024, 3, 6, 1), datetime(2024, 3, 1), None)
    labs = audited(*(lab("钾", "4", dated_at=moment) for moment in moments))["labs"]
    keys = ("same_day", "max_lag_days", "before_registration", "lag_unknown")
    assert [labs[key] for key in keys] == [1, 1, 1, 1]


def test_a_summary_leaks_what_it_names_or_quotes():
    leaks = audited(
        lab("甘油三酯", "2.30", "mmol/L", "<1.7"),
        lab("尿酸", "500", "umol/L", "208-428"),
        lab("钾", "4", "mmol/L", "3.5-5.3"),
        visit=VISIT._replace(summary="甘油三酯偏高（2.3 mmol/L），建议复查。"),
    )["summary_leakage"]
    keys = ("visits_leaking", "abnormal_results", "abnormal_results_named", "values_quoted")
    assert [leaks[key] for key in keys] == [1, 2, 1, 1]


def test_a_cohort_with_no_results_still_has_an_audit():
    assert "may still be 95.0%" in audit_text(audited())


def test_patient_by_patient_it_finds_what_it_finds_in_the_whole():
    tests = [lab(f"项目{n}", str(n), dated_at=datetime(2024, 3, 6 + n)) for n in range(10)]
    scan = ExamRow("p", "v", "exams", 2, "胸部CT", None, "结节")
    rows = {
        "p": ([*tests, lab("钾", "4", "mmol/L"), lab("钾", "4", "mmol/L")], [scan, scan]),
        "q": ([*tests, lab("钾", "4", "mmol/L")], [scan._replace(exam="心电图")]),
        None: ([lab("葡萄糖", "阴性"), lab("钾", "400", "mmol/L")], []),
    }
    parts = []
    for name, own in rows.items():
        tables = (
            [row._replace(patient_id=name) for row in t] for t in ([VISIT][: bool(name)], *own)
        )
        cohort = Cohort(*tables)
        parts.append(CohortPart(cohort, standardize(cohort.labs, cohort.visits, Reading())))
    whole = Cohort(*([row for part in parts for row in part.cohort[n]] for n in range(3)))
    found = audit_parts(parts, Reading(), ())
    assert found == audit(whole, [fact for part in parts for fact in part.facts], Reading())
    counts = "rows", "distinct_names", "max_lag_days", "visits_shared_between_patients"
    assert [found["labs"][name] for name in counts] == [25, 12, 10, 1]
