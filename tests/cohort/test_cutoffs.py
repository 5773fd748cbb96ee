from datetime import date, datetime

import pytest
from literal_cohorts import Bench, Lab, hemoglobin, patient, together

from lumesage.cohort.splits import visible
from lumesage.core.records.cohort import ExamRow

VISIT = "2023-03-01T08:00"
CHOSEN = {("P1", VISIT)}
THAT_NIGHT, NEXT_DAY = datetime(2023, 3, 1, 23, 59), datetime(2023, 3, 2)


def with_late_creatinine():
    cohort = patient({VISIT: [hemoglobin("142"), Lab("肌酐", "170")]}, summary="肌酐偏高")
    cohort.labs[1] = cohort.labs[1]._replace(dated_at=NEXT_DAY)
    cohort.exams.append(ExamRow("P1", VISIT, "exams", 2, "CT", "结节", None, datetime(2023, 3, 9)))
    return cohort


@pytest.mark.parametrize(
    ("times", "is_in"),
    [
        ({"dated_at": THAT_NIGHT}, True),
        ({"dated_at": NEXT_DAY}, False),
        ({"sampled_at": THAT_NIGHT}, True),
        ({"sampled_at": THAT_NIGHT, "reported_at": NEXT_DAY}, False),
        ({"reported_at": THAT_NIGHT, "exported_at": NEXT_DAY}, True),
        ({"exported_at": THAT_NIGHT}, False),
        ({}, False),
    ],
)
def test_on_registration_day_a_result_is_in_only_if_its_own_times_say_so(times, is_in):
    cohort = patient({VISIT: [hemoglobin("142")]})
    cohort.labs[0] = cohort.labs[0]._replace(**{"dated_at": None} | times)
    assert visible(cohort, CHOSEN, "registration_day").labs == cohort.labs * is_in
    assert visible(cohort, CHOSEN, "all_results") == cohort


@pytest.mark.parametrize(
    ("cutoff", "shown", "day"),
    [("registration_day", False, date(2023, 3, 1)), ("all_results", True, date(2023, 3, 9))],
)
def test_what_came_after_the_cut_off_is_in_no_prompt(cutoff, shown, day):
    bench = Bench(visible(with_late_creatinine(), CHOSEN, cutoff))
    item = next(item for item in bench.items(1) if "血红蛋白" in item.question)
    assert [later in bench.prompt(item).messages for later in ("170", "偏高", "结节")] == [
        shown
    ] * 3
    assert item.cutoff == day


def test_another_patient_with_the_same_visit_id_stays_hidden():
    own = with_late_creatinine()
    cohort = together(own, patient({VISIT: [hemoglobin("99")]}, "P2"))
    assert visible(cohort, CHOSEN, "all_results") == own
