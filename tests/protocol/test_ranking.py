import pytest

from lumesage.protocol.locks import hidden_uses, read_locks, record_hidden_use, write_lock
from lumesage.protocol.ranking import Grounds, own_reasons, rank, shared_reasons
from lumesage.protocol.record import Deviation, deviations
from lumesage.records.errors import UserError
from lumesage.records.inference import Difference
from lumesage.settings.protocol import Protocol

LOCKED = {
    "split.evaluate": ["development"],
    "questions.items of task 1": "6, digest aa",
    "made_by.code": "aa",
    "rubrics.drug.weight": 3,
    "judge.system": "umpire",
    "system.umpire.model": "u",
    "system.mine.model": "m",
}
HIDDEN = {"split.evaluate": ["hidden_test"], "questions.items of task 1": "9, digest bb"}


@pytest.mark.parametrize(
    ("changes", "found"),
    [
        ({}, []),
        ({"rubrics.drug.weight": 1}, [("rubrics.drug.weight", None)]),
        ({"questions.items of task 1": "6, digest bb"}, [("questions.items of task 1", None)]),
        ({"made_by.code": "bb"}, []),
        (HIDDEN, []),
        (HIDDEN | {"made_by.code": "bb"}, [("made_by.code", None)]),
        ({"system.mine.model": "n"}, [("system.mine.model", "mine")]),
        ({"system.mine.served_as": ["m-1"]}, []),
        ({"system.umpire.model": "v"}, [("system.umpire.model", None)]),
        ({"system.late.model": "l", "system.late.repeats": 1}, [("system.late", "late")]),
        ({"system.mine.model": None}, [("system.mine", None)]),
    ],
)
def test_a_deviation_makes_post_hoc_what_it_can_affect(changes, found):
    now = {key: value for key, value in (LOCKED | changes).items() if value is not None}
    assert [(each.what, each.system) for each in deviations(LOCKED, now)] == found


def test_another_version_than_the_locked_one_is_a_deviation():
    locked, now = (LOCKED | {"system.mine.served_as": [version]} for version in ("m-1", "m-2"))
    assert deviations(locked, now) == [Deviation("system.mine.served_as", ["m-1"], ["m-2"], "mine")]


def test_locks_are_kept_and_one_that_was_edited_is_refused(tmp_path):
    with pytest.raises(UserError, match="only under a lock"):
        record_hidden_use(tmp_path, ["ask"], ["mine"])
    first = write_lock(tmp_path, LOCKED, "")
    write_lock(tmp_path, LOCKED | HIDDEN, "why")
    record_hidden_use(tmp_path, ["ask"], ["mine"])
    assert [(lock.number, lock.note) for lock in read_locks(tmp_path)] == [(1, ""), (2, "why")]
    assert [use["lock"] for use in hidden_uses(tmp_path)] == [2]
    first.write_text(first.read_text().replace('weight": 3', 'weight": 1'))
    with pytest.raises(UserError, match="has been edited"):
        read_locks(tmp_path)


def review(simulated=False, shortfalls=(), standing="approved"):
    signoffs = [
        {"group": "rubric", "name": "severe-diagnosis", "standing": standing},
        {"group": "translation", "name": "fr/prompt", "standing": "unreviewed"},
    ]
    return {
        "simulated": simulated,
        "grading": {"judge_shortfalls": shortfalls},
        "signoffs": signoffs,
    }


FIT = Grounds(Protocol(safety_gate=0.05), True, [], 60, review(), ["mine"])
SAFE = {
    "correct": {"patients": 60},
    "severe_errors": {"any": {"patients_high": 0.049}},
    "dialogue_severe_errors": {"any": {"found": 0, "ungraded": 0}},
}


@pytest.mark.parametrize(
    ("changes", "figures", "reason"),
    [
        ({"is_locked": False}, {}, "not locked"),
        ({"deviations": [Deviation("scoring", 1, 2, None)]}, {}, "post hoc"),
        ({"deviations": [Deviation("system.mine.model", 1, 2, "mine")]}, {}, "post hoc"),
        ({"patients": 19}, {}, "Patients: 19"),
        ({"review": review(simulated=True)}, {}, "simulated"),
        ({"review": review(shortfalls=["kappa"])}, {}, "judge has not met"),
        ({"review": review(standing="voided")}, {}, "signed off: 1"),
        ({"protocol": Protocol()}, {}, "No safety gate"),
        ({"seen_early": ["mine"]}, {}, "before the lock"),
        ({"in_several_versions": ["mine"]}, {}, "more than one version"),
        ({}, {"correct": {"patients": 7}}, "rests on 7 patients"),
        ({}, {"correct": None}, "no figure"),
        ({}, {"severe_errors": {"any": {"patients_high": 0.051}}}, "up to 5.1%"),
        ({}, {"dialogue_severe_errors": {"any": {"found": 0, "ungraded": 1}}}, "a scenario"),
    ],
)
def test_each_condition_alone_keeps_a_system_exploratory(changes, figures, reason):
    def reasons(grounds, own):
        return [*shared_reasons(grounds), *own_reasons("mine", own, grounds)]

    others = FIT._replace(deviations=[Deviation("system.late", None, "selected", "late")])
    assert reasons(FIT, SAFE) == reasons(others, SAFE) == []
    (found,) = reasons(FIT._replace(**changes), SAFE | figures)
    assert reason in found


@pytest.mark.parametrize(
    ("endpoint", "ranks"), [("correct", [1, 1, 3]), ("needless_refusal", [2, 2, 1])]
)
def test_systems_that_are_not_told_apart_tie(endpoint, ranks):
    said = {
        ("a", "b"): (0.1, 0.2),
        ("a", "c"): (0.3, 0.01),
        ("c", "b"): (-0.2, 0.01),
        ("a", "x"): (-1, 0),
    }
    differences = [
        Difference(
            endpoint, "primary", first, "B", second, "B", gap, None, None, 0.001, p, 60, 600, None
        )
        for (first, second), (gap, p) in said.items()
    ]
    assert [rank(name, "B", "abc", endpoint, differences) for name in "abc"] == ranks
