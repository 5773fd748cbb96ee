"""The counts that the twin must have, and random choices that meet a count exactly."""

import random
from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import cache
from typing import Literal, TypeVar

from lumesage.core.content import load_content
from lumesage.core.errors import UserError
from lumesage.core.settings.base import Section, validate


class Pages(Section):
    total: int
    fewest: int
    most: int


class Labs(Section):
    rows: int
    native_numbers: int
    unit_in_result: int
    empty_units: int
    empty_ranges: int
    distinct_names: int
    same_day: int
    longest_lag: int


class Exams(Section):
    rows: dict[str, int]
    duplicated: list[str]
    repeated: list[str]
    empty_findings: int
    same_day: int
    longest_lag: int


class Targets(Section):
    version: int
    institution: str
    visits_by_year: dict[int, int]
    pages: Pages
    empty_vitals: list[list[Literal["height", "weight", "systolic", "diastolic"]]]
    labs: Labs
    exams: Exams


@cache
def targets() -> Targets:
    return validate(Targets, load_content("synthetic/twin.yaml"), "content/synthetic/twin.yaml")


def out_of_reach(target: str) -> UserError:
    return UserError(
        f"The twin cannot have the {target} that content/synthetic/twin.yaml asks for, given the "
        "other counts there and the tests and exams in content/synthetic."
    )


Item = TypeVar("Item")


def draw(items: Sequence[Item], count: int, target: str, chance: random.Random) -> list[Item]:
    if not 0 <= count <= len(items):
        raise out_of_reach(target)
    return chance.sample(items, count)


def subset_with_total(
    sizes: Sequence[int], odds: Sequence[float], total: int, target: str, chance: random.Random
) -> set[int]:
    """Indexes whose sizes add up to `total`. Each follows its odds while the total allows."""
    order = chance.sample(range(len(sizes)), len(sizes))
    # Bit n of reachable[i] says that some of the first i items add up to n.
    reachable = [1]
    for index in order:
        reachable.append(reachable[-1] | reachable[-1] << sizes[index])
    if total < 0 or not reachable.pop() >> total & 1:
        raise out_of_reach(target)
    chosen = set()
    for index, rest in zip(reversed(order), reversed(reachable), strict=True):
        can_take = total >= sizes[index] and rest >> (total - sizes[index]) & 1
        can_leave = rest >> total & 1
        if can_take and (not can_leave or chance.random() < odds[index]):
            chosen.add(index)
            total -= sizes[index]
    return chosen


def lags(late: Sequence[int], longest: int, chance: random.Random) -> dict[int, int]:
    """Days of delay for each of `late`. One waits the longest; the rest half of that at most."""
    days = {index: chance.randint(1, max(1, longest // 2)) for index in late}
    return days | dict.fromkeys(draw(late, 1, "longest lag", chance), longest)


def done_at(registered: datetime, lag: int, chance: random.Random) -> datetime:
    return registered + timedelta(days=lag, seconds=chance.randrange(1800, 21_600))
