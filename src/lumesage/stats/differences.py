"""Paired differences between systems, tracks or two runs, with Holm's adjustment."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import combinations
from typing import Any, Literal, NamedTuple

import pandas as pd

from lumesage.core.records.items import Track
from lumesage.core.records.scores import Difference
from lumesage.core.settings.method import Protocol
from lumesage.stats.endpoints import CASE, RUBRIC_SCORE, ScoreTables, by_item, worst_case_values
from lumesage.stats.paired import holm_adjusted, paired_difference

SystemTrack = tuple[str, Track]
Pairing = tuple[SystemTrack, SystemTrack]
Role = Literal["primary", "secondary"]


def roles(protocol: Protocol) -> dict[str, Role]:
    """Whether each registered endpoint is primary or secondary."""
    registered = (*protocol.primary, *protocol.secondary)
    return {name: "primary" if name in protocol.primary else "secondary" for name in registered}


def sides(rows: pd.DataFrame) -> dict[SystemTrack, pd.DataFrame]:
    """The rows of each system and track, with one value for each item."""
    groups: Any = rows.groupby(CASE, observed=True)
    return {case: by_item(own) for case, own in groups}


def side_by_side(first: pd.DataFrame, second: pd.DataFrame) -> pd.DataFrame:
    """The items that both have, with the second's value as `other`."""
    return first.join(second["value"].rename("other"), how="inner")


def difference(
    endpoint: str,
    role: Role,
    cases: tuple[SystemTrack, SystemTrack],
    items: Sequence[pd.DataFrame],
    seed: int,
) -> Difference | None:
    """The paired difference between two systems or tracks. None if they share no item.

    `items` holds each side's rows, as `by_item` gives them.
    """
    pairs = side_by_side(*items)
    if not (shared := len(pairs)):
        return None
    if endpoint == RUBRIC_SCORE:
        pairs = pairs.groupby(["patient_id", "task"], observed=True).mean().reset_index()
    found = paired_difference(
        pairs["value"].to_numpy(),
        pairs["other"].to_numpy(),
        pd.factorize(pairs["patient_id"])[0],
        questions=pairs["question"].to_numpy(),
        rates=endpoint != RUBRIC_SCORE,
        seed=seed,
    )
    return Difference(
        endpoint,
        role,
        *cases[0],
        *cases[1],
        **found._replace(items=shared)._asdict(),
        p_holm=None,
        unpaired=sum(map(len, items)) - 2 * shared,
    )


def adjusted(rows: Sequence[Difference]) -> list[Difference]:
    """Adds Holm's adjusted p: a primary test among the primary ones, a secondary test among all.

    So listing more secondary endpoints costs the primary ones no power.
    """
    every = [row.p_value for row in rows]
    families = {
        "primary": holm_adjusted([row.p_value if row.role == "primary" else None for row in rows]),
        "secondary": holm_adjusted(every),
    }
    sizes = {role: sum(p is not None for p in family) for role, family in families.items()}
    return [
        row._replace(p_holm=families[row.role][index], family=sizes[row.role])
        for index, row in enumerate(rows)
    ]


def _contrasts(
    scored: ScoreTables, protocol: Protocol, systems: Collection[str], seed: int
) -> Iterator[Difference | None]:
    for endpoint, role in roles(protocol).items():
        rows = scored.rows(endpoint)
        items = sides(rows[rows["system"].isin(list(systems))])
        for first, second in combinations(sorted(items), 2):
            if first[0] == second[0] or first[1] == second[1]:
                yield difference(
                    endpoint, role, (first, second), (items[first], items[second]), seed
                )


def differences(
    scored: ScoreTables, protocol: Protocol, systems: Collection[str], seed: int
) -> list[Difference]:
    """Compares each pair of `systems` on a track, and each pair of tracks of one system."""
    return adjusted([row for row in _contrasts(scored, protocol, systems, seed) if row])


class Overlap(NamedTuple):
    """The ids of two runs' items. An item is `shared` only if its content is the same too."""

    shared: list[str]
    changed: list[str]
    only_first: list[str]
    only_second: list[str]

    @property
    def is_whole(self) -> bool:
        return not (self.changed or self.only_first or self.only_second)


def overlap(first: Mapping[str, str], second: Mapping[str, str]) -> Overlap:
    """Sorts two runs' items into shared and unshared. Each run gives its items' digests by id."""
    both = sorted(first.keys() & second.keys())
    return Overlap(
        [name for name in both if first[name] == second[name]],
        [name for name in both if first[name] != second[name]],
        sorted(first.keys() - second.keys()),
        sorted(second.keys() - first.keys()),
    )


def restricted(scored: ScoreTables, items: Sequence[str]) -> ScoreTables:
    return ScoreTables(*(rows[rows["item_id"].isin(items)] for rows in scored))


def changes(
    before: ScoreTables,
    after: ScoreTables,
    pairings: Sequence[Pairing],
    endpoints: Mapping[str, Role],
    seed: int,
) -> list[Difference]:
    """The paired differences between two runs, as `after` minus `before`."""
    found = []
    for endpoint, role in endpoints.items():
        old, new = sides(before.rows(endpoint)), sides(after.rows(endpoint))
        found += [
            difference(endpoint, role, (now, then), (new[now], old[then]), seed)
            for then, now in pairings
            if then in old and now in new
        ]
    return adjusted([row for row in found if row])


def correct_items(scored: ScoreTables) -> dict[SystemTrack, pd.DataFrame]:
    """Each item's share of correct replies, by system and track. Scenarios are included.

    The column `status` tells a failed call from a wrong answer.
    """
    rows = scored.scores[scored.scores["metric"] == "correct"]
    rows = rows[rows["status"] != "not_applicable"]
    failed = rows[rows["status"] != "ok"]
    groups: Any = failed.astype({"status": str}).groupby(CASE, observed=True)
    statuses = {
        case: own.groupby("item_id", observed=True)["status"].min().to_dict()
        for case, own in groups
    }
    return {
        case: items.assign(status=[statuses.get(case, {}).get(name, "ok") for name in items.index])
        for case, items in sides(rows.assign(value=worst_case_values(rows))).items()
    }


def flipped(before: pd.DataFrame, after: pd.DataFrame) -> Iterator[dict[str, Any]]:
    """The items whose share of correct replies differs between two runs."""
    pairs = side_by_side(before, after).join(after["status"].rename("second_status"))
    moved = pairs[(pairs["value"] - pairs["other"]).abs() > 1e-9].sort_index()
    names = {"value": "first", "other": "second", "status": "first_status"}
    columns = ["item_id", "patient_id", "task", *names.values(), "second_status"]
    records: Any = moved.reset_index().rename(columns=names)[columns].to_dict("records")
    yield from records
