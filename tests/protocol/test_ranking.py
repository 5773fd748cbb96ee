from datetime import datetime

import pytest

from lumesage.core.errors import UserError
from lumesage.core.records.scores import Difference
from lumesage.core.settings.method import Protocol, Split
from lumesage.protocol.lock_record import deviations
from lumesage.protocol.locks import (
    Deviation,
    Lock,
    hidden_side,
    hidden_uses,
    may_use_hidden,
    read_locks,
    record_hidden_use,
    write_lock,
)
from lumesage.protocol.ranking import (
    RankingConditions,
    own_reasons,
    rank,
    shared_reasons,
    standings,
)

LOCKED = {
    "split.evaluate": ["development"],
    "questions.items of task 1": "6, digest aa",
    "made_by.facts": "aa",
    "rubrics.drug.weight": 3,
    "judge.system": "umpire",
    "system.umpire.model": "u",
    "system.mine.model": "m",
    "source.digest": "aa",
    "probes.statistics": "aa",
}
HIDDEN = {"split.evaluate": ["hidden_test"], "questions.items of task 1": "9, digest bb"}


@pytest.mark.parametrize(
    ("changes", "found"),
    [
        ({}, []),
        ({"rubrics.drug.weight": 1}, [("rubrics.drug.weight", None)]),
        ({"questions.items of task 1": "6, digest bb"}, [("questions.items of task 1", None)]),
        ({"made_by.facts": "bb"}, []),
        (HIDDEN, []),
        ({"split.evaluate": ["hidden_test", "train"]}, [("split.evaluate", None)]),
        (HIDDEN | {"made_by.facts": "bb"}, [("made_by.facts", None)]),
        ({"system.mine.model": "n"}, [("system.mine.model", "mine")]),
        ({"system.mine.served_as": ["m-1"]}, []),
        ({"system.umpire.model": "v"}, [("system.umpire.model", None)]),
        ({"system.late.model": "l", "system.late.repeats": 1}, [("system.late", "late")]),
        ({"system.mine.model": None}, [("system.mine", None)]),
        ({"source.digest": "bb", "probes.newer": "aa", "scoring.newer": 1}, []),
        ({"scoring.chosen": 2}, [("scoring.chosen", None)]),
        ({"system.mine.temperature": 0}, [("system.mine.temperature", "mine")]),
        ({"probes.statistics": "bb"}, [("probes.statistics", None)]),
    ],
)
def test_a_deviation_makes_post_hoc_what_it_can_affect(changes, found):
    now = {key: value for key, value in (LOCKED | changes).items() if value is not None}
    # A null that was locked is a choice, so going back to the default is a change.
    locked = LOCKED | dict.fromkeys(changes.keys() & {"system.mine.temperature"})
    differing = deviations(locked, now, at_default={"scoring.newer", "system.mine.temperature"})
    assert [(each.what, each.system) for each in differing] == found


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


def test_splitting_the_locked_cohort_anew_is_a_use_of_its_hidden_patients(tmp_path):
    holdout = Split(shares={"development": 0.75, "hidden_test": 0.25})
    assert may_use_hidden(tmp_path, "ours", Split(evaluate=["hidden_test"]))
    assert not may_use_hidden(tmp_path, "ours", Split())
    write_lock(tmp_path, {"cohort": "ours", "made_by.hidden_side": hidden_side(holdout)}, "")
    assert not may_use_hidden(tmp_path, "ours", holdout)
    assert not may_use_hidden(tmp_path, "tiny", Split())
    assert may_use_hidden(tmp_path, "ours", Split())
    assert may_use_hidden(tmp_path, "ours", holdout.model_copy(update={"salt": "other"}))
    assert hidden_side(Split()) is None


@pytest.mark.parametrize(
    ("moment", "is_early"),
    [
        ("2026-03-10T11:59:59.900000+00:00", True),
        ("2026-03-10T12:00:01+00:00", False),
        ("2026-03-10T19:00:00+08:00", True),
        ("2026-03-10T08:00:00-05:00", False),
        ("2026-03-10T00:00:00", False),
        ("2026-03-08T00:00:00", True),
    ],
)
def test_a_reply_is_before_the_lock_by_its_instant_and_a_bare_date_by_its_end(moment, is_early):
    locked_at = "2026-03-10T12:00:00.000000+00:00"
    if "+" not in moment and moment.count("-") == 2:
        locked_at = datetime(2026, 3, 10, 12).astimezone().isoformat()
    assert Lock(1, locked_at, "", {}).came_after(moment) is is_early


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


FIT = RankingConditions(Protocol(safety_gate=0.05), True, [], 60, review(), ["mine"])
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
        ({"undated": ["mine"]}, {}, "no date"),
        ({"in_several_versions": ["umpire"], "roles": ["umpire"]}, {}, "umpire was served"),
        ({"is_locked_after_hidden_use": True}, {}, "amended after"),
        ({}, {"severe_errors": {}}, "could show a severe error"),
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


def test_ranks_are_within_a_track_and_among_those_who_qualify():
    systems = {"a": {"B": SAFE, "C": SAFE}, "b": {"B": SAFE}, "late": {"B": SAFE}}
    differences = [
        Difference("correct", "primary", "a", "B", rival, "B", -1, None, None, 0, 0, 60, 600, None)
        for rival in ("b", "late")
    ]
    rows = standings(systems, FIT._replace(seen_early=["late"]), differences)
    assert [(row["system"], row["track"], row["rank"], row["post_hoc"]) for row in rows] == [
        ("b", "B", 1, False),
        ("a", "B", 2, False),
        ("late", "B", None, True),
        ("a", "C", 1, False),
    ]
    amended = standings(systems, FIT._replace(is_locked_after_hidden_use=True), differences)
    assert {(row["status"], row["post_hoc"]) for row in amended} == {("exploratory", True)}
