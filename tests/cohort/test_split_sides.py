from collections import Counter

import pytest
from literal_cohorts import Lab, generated, hemoglobin, patient, together

from lumesage.cohort.splits import assign, check_no_copies, check_split, partition_of
from lumesage.core.errors import UserError
from lumesage.core.records.pages import Document
from lumesage.core.settings.cohort import FileCohort
from lumesage.core.settings.method import Split

FOUR_WAY = {"train": 0.4, "development": 0.25, "hidden_test": 0.3, "public": 0.05}
KINDS = {
    "patient": Split(shares=FOUR_WAY),
    "leave_one_out": Split(by="leave_one_out"),
    "time": Split(by="time", held_out_from="2022-10-01"),
    "institution": Split(by="institution", held_out_institutions=["合成体检中心甲"]),
}


def split(cohort, settings=KINDS["patient"], **source):
    return assign(cohort, FileCohort(name="test", workbook="", **source), settings)


def seen(patient_id, *days, **details):
    return patient({day: [hemoglobin("140")] for day in days}, patient_id, **details)


def fates(rows):
    return [(row.patient_id, row.partition or row.left_out) for row in rows]


def test_a_patients_side_never_changes_because_users_have_trained_on_it():
    # printf '["split-1","P1"]' | sha256sum begins 63c0, or 0.39 of the way from 0 to 1.
    sides = {"P1": "train", "P16": "development", "张三": "hidden_test", "P8": "public"}
    assert {who: partition_of(who, KINDS["patient"]) for who in sides} == sides
    reordered = Split(shares=dict(reversed(FOUR_WAY.items())))
    assert {who: partition_of(who, reordered) for who in sides} == sides


def test_the_sides_get_their_shares_and_the_salt_deals_again():
    def dealt(salt):
        settings = Split(shares=FOUR_WAY, salt=salt)
        return [partition_of(f"{number:05d}", settings) for number in range(4000)]

    shares = {side: count / 4000 for side, count in Counter(dealt("a")).items()}
    assert shares == pytest.approx(FOUR_WAY, abs=0.025)
    assert dealt("a") != dealt("b")


@pytest.mark.parametrize("settings", KINDS.values(), ids=KINDS)
def test_each_visit_has_one_row_each_patient_one_side_and_newcomers_move_nobody(settings):
    few, more = (split(generated("small", patients), settings) for patients in (12, 40))
    assert few == more[: len(few)]
    assert len({(row.patient_id, row.visit_id) for row in more}) == len(more) == 120
    assert len({(row.patient_id, row.partition) for row in more if row.partition}) == 40
    assert all(row.evaluated == (row.partition == "development") for row in more)
    check_split(more)


def test_leaving_one_out_gives_each_patient_a_fold():
    cohort = together(seen("A", "2023-01-01", "2024-01-01"), seen("B", "2023-01-01"))
    assert [row.fold for row in split(cohort, KINDS["leave_one_out"])] == [1, 1, 2]


def test_a_split_by_time_keeps_both_the_periods_and_the_patients_apart():
    cohort = together(seen("A", "2022-09-30T23:59", "2023-05-01"), seen("B", "2022-10-01"))
    assert fates(split(cohort, KINDS["time"])) == [
        ("A", "development"),
        ("A", "across the split by time"),
        ("B", "hidden_test"),
    ]


def test_a_split_by_institution_keeps_both_the_places_and_the_patients_apart():
    cohort = together(
        seen("A", "2024-01-01", institution="乙"),
        seen("A", "2023-01-01", institution="合成体检中心甲"),
        seen("B", "2023-01-01", institution="乙"),
    )
    assert fates(split(cohort, KINDS["institution"])) == [
        ("A", "hidden_test"),
        ("A", "across the split by institution"),
        ("B", "development"),
    ]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        (Split(fixed={"public": ["Z"]}), "split.fixed.public.*'Z'"),
        (Split(by="institution", held_out_institutions=["丁"]), "'丁'. Found: 乙"),
        (Split(by="institution", held_out_institutions=["乙"]), "sheet visits, row 2 has none"),
        (Split(by="time", held_out_from="2024-01-01", shares=FOUR_WAY), "split.shares.hidden_test"),
    ],
)
def test_a_split_that_cannot_mean_what_it_says_is_refused(settings, message):
    cohort = together(seen("A", "2023-01-01", institution="乙"), seen("B", "2023-01-01"))
    with pytest.raises(UserError, match=message):
        split(cohort, settings)


def test_a_patient_can_be_placed_by_hand_but_not_on_both_sides():
    cohort = seen("A", "2023-01-01")
    assert fates(split(cohort, Split(fixed={"public": ["A", "A"]}))) == [("A", "public")]
    with pytest.raises(UserError, match=r"Patient A .* hidden_test and train"):
        check_split(split(cohort, Split(fixed={"train": ["A"], "hidden_test": ["A"]})))


def test_a_visit_that_takes_no_part_says_why():
    one, two = [hemoglobin("140")], [hemoglobin("140"), Lab("肌酐", "70")]
    results = {"2020-01-01": two, "2021-01-01": [], "2022-01-01": one, "2023-01-01": one}
    cohort = together(patient(results | {"2024-01-01": two}, "A"), seen("B", "2023-01-01"))
    cohort.visits[0] = cohort.visits[0]._replace(registered_at=None)
    assert fates(split(cohort, Split(), min_visits=2, max_visits=2)) == [
        ("A", "no date"),
        ("A", "no lab results"),
        ("A", "development"),
        ("A", "cohort.max_visits"),
        ("A", "development"),
        ("B", "cohort.min_visits"),
    ]


def test_a_larger_sample_of_patients_holds_the_smaller():
    def sample(size):
        rows = split(generated("small", 40), max_patients=size)
        return {row.patient_id for row in rows if row.partition}

    assert (len(sample(5)), len(sample(20))) == (5, 20)
    assert sample(5) < sample(20)


def test_one_report_under_two_patients_is_refused_but_a_second_copy_is_not():
    rows = split(together(seen("A", "2023-01-01"), seen("B", "2023-01-01")))

    def filed(*paths):
        return [Document(path, path[0], None, None, 1, 0, "the same pages") for path in paths]

    check_no_copies(rows, [], filed("A/1.pdf", "A/1 copy.pdf"))
    with pytest.raises(UserError, match=r"A/1\.pdf and B/2\.pdf are the same report"):
        check_no_copies(rows, [], filed("A/1.pdf", "B/2.pdf"))


def test_one_visits_results_under_two_patients_are_refused_but_a_normal_panel_is_not():
    def check(labs):
        cohort = together(
            patient({"2023-01-01": labs}, "A"), patient({"2024-02-02": labs[::-1]}, "B")
        )
        check_no_copies(split(cohort), cohort.labs, [])

    check([Lab(f"项目{n}", "阴性" if n % 2 else "0") for n in range(30)])
    with pytest.raises(UserError, match=r"patient A .* and patient B \(sheet labs, from row 2\)"):
        check([Lab(f"项目{n}", f"{n}.5") for n in range(10)])
