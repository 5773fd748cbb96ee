"""Which counts of the audit rest on too few people, directly or by subtraction."""

from datetime import datetime

from lumesage.audit.summary import audit
from lumesage.cohort.facts.standardize import standardize
from lumesage.core.records.cohort import Cohort, ExamRow, LabRow, Visit
from lumesage.core.settings.cohort import Reading


def withheld(results, exams=()):
    """`results` are each a person's number, a potassium and perhaps its flag."""
    visits = [Visit(f"P{n}", "V", datetime(2024, 3, 5), "s", n) for n in range(20)]
    labs = [
        LabRow(
            f"f{row}", f"P{n}", "V", "s", row, 1, "钾", value, range_raw="3.5-5.3", flag_raw=flag
        )
        for row, (n, value, flag) in enumerate((*own, None)[:3] for own in results)
    ]
    rows = [ExamRow(f"P{n}", "V", "s", n, name, "所见", "结论") for n, name in exams]
    found = audit(Cohort(visits, labs, rows), standardize(labs, visits, Reading()), Reading())
    return set(found["too_few_people"])


def each(people, *cells):
    return [(n, *cells) for n in people]


def test_a_count_rests_on_people_however_many_rows_they_have():
    normal = each(range(20), "4")
    assert withheld(normal + each(range(4), "6") * 50) == {"out_of_range"}
    assert withheld(normal + each(range(5), "6")) == set()


def test_a_count_is_withheld_if_the_rest_of_its_total_is_of_few():
    assert "out_of_range" in withheld(each(range(20), "6") + each(range(2), "4"))


def test_a_small_part_takes_the_count_with_it_from_which_it_would_follow():
    flagged = each(range(20), "4", "正常") + each(range(8), "6", "↑") + each([0], "6", "正常")
    assert withheld(flagged) == {"missed_by_source", "agree"}


def test_rows_that_cannot_be_checked_hide_no_count_of_those_that_can():
    assert "out_of_range" not in withheld(each(range(20), "4") + each([0], "溶血"))


def test_a_rare_exam_is_hidden_among_others():
    exams = each(range(20), "腹部超声") + each(range(10), "心电图") + each(range(2), "胸部CT")
    assert withheld(each(range(20), "4"), exams) == {"exam_types.心电图", "exam_types.CT"}


def test_in_a_cohort_of_four_even_a_zero_is_withheld():
    assert {"out_of_range", "result_types.numeric"} <= withheld(each(range(4), "4"))
