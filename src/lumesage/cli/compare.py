"""`lumesage compare`: how two runs differ in their settings, items and results."""

from collections.abc import Iterator, Sequence
from typing import Any

from lumesage.cli.run_results import RunResults
from lumesage.core import paths
from lumesage.core.errors import UserError
from lumesage.core.records.scores import Difference
from lumesage.core.settings.method import Protocol
from lumesage.core.settings.systems import KINDS, kind_named
from lumesage.stats.bounds import ENOUGH_PATIENTS
from lumesage.stats.differences import (
    Overlap,
    Pairing,
    Role,
    SystemTrack,
    changes,
    correct_items,
    flipped,
    overlap,
    restricted,
    roles,
)
from lumesage.stats.endpoints import patient_means

_LISTS_PATIENTS = "split.fixed."


def _flat(settings: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in settings.items():
        if not prefix and key in ("config_digest", "overrides"):
            continue
        if isinstance(value, dict):
            yield from _flat(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", value


def _settings(first: RunResults, second: RunResults) -> Iterator[dict[str, Any]]:
    old, new = dict(_flat(first.settings)), dict(_flat(second.settings))
    for key in sorted(old.keys() | new.keys()):
        values = [old.get(key), new.get(key)]
        if values[0] != values[1]:
            if key.startswith(_LISTS_PATIENTS):  # by their real ids
                values = [f"{len(ids or ())} patients" for ids in values]
            yield {"setting": key, "first": values[0], "second": values[1]}


def _check_items(first: RunResults, second: RunResults, items: Overlap, bridge: bool) -> None:
    if items.is_whole:
        return
    counts = (
        f"{first.name} and {second.name} have different items: {len(items.only_first):,} only in "
        f"the first, {len(items.only_second):,} only in the second, and {len(items.changed):,} "
        "with the same id but other content."
    )
    if not items.shared:
        raise UserError(f"{counts} They share none, so nothing can be paired.")
    if not bridge:
        raise UserError(
            f"{counts} To compare them on the {len(items.shared):,} that they share, add --bridge."
        )


def _pairings(
    runs: Sequence[RunResults], cases: Sequence[set[SystemTrack]], asked: Sequence[str]
) -> list[Pairing]:
    old, new = ({system for system, _ in own} for own in cases)
    known = "; ".join(
        f"{run.name} has {', '.join(f'{s} on {t}' for s, t in sorted(own)) or 'no result'}"
        for run, own in zip(runs, cases, strict=True)
    )
    # The code of a study's own kind may be gone since that run.
    kinds = {name: own["kind"] for name, own in runs[1].settings["system"].items()}
    controls = {
        name for name, kind in kinds.items() if kind in KINDS and kind_named(kind).is_control
    }
    wanted = [pair.partition("=")[::2] for pair in dict.fromkeys(asked)]
    found: list[Pairing] = []
    for then, now in wanted or [(name, name) for name in sorted((old & new) - controls)]:
        tracks = sorted(t for s, t in cases[0] if s == then and (now, t) in cases[1])
        if asked and not tracks:
            raise UserError(
                f"--pair needs FIRST=SECOND, two systems with a track in common: {known}."
            )
        found += [((then, track), (now, track)) for track in tracks]
    if not found:
        raise UserError(f"No system has a track in both: {known}. Try --pair FIRST=SECOND.")
    return found


def _endpoints(runs: Sequence[RunResults]) -> dict[str, Role]:
    """The endpoints in either run's protocol. Only the first run's can be primary."""
    old, new = (roles(Protocol(**run.settings.get("protocol", {}))) for run in runs)
    return old | {name: "secondary" for name in new if name not in old}


def _full_figure(run: RunResults, endpoint: str, system: str, track: str) -> float:
    rows = run.scored.rows(endpoint)
    own = rows[(rows["system"] == system) & (rows["track"] == track)]
    return float(patient_means(own, endpoint).mean())


def _change(first: RunResults, second: RunResults, row: Difference) -> dict[str, Any]:
    """A row of the output. `Difference` has the second run first, so the sides are swapped back."""
    kept = ("endpoint", "role", "estimate", "low", "high", "p_value", "p_holm", "test", "family")
    counts = ("patients", "items", "unpaired", "reason")
    return {name: getattr(row, name) for name in (*kept, *counts)} | {
        "track": row.first_track,
        "first_system": row.second_system,
        "second_system": row.first_system,
        "first": row.second,
        "second": row.first,
        "patients_up": row.higher,
        "patients_down": row.lower,
        "first_full": _full_figure(first, row.endpoint, row.second_system, row.second_track),
        "second_full": _full_figure(second, row.endpoint, row.first_system, row.first_track),
    }


def comparison(
    first: RunResults, second: RunResults, bridge: bool, pairs: Sequence[str]
) -> dict[str, Any]:
    runs = first, second
    items = overlap(first.item_digests, second.item_digests)
    _check_items(first, second, items, bridge)
    before, after = (restricted(run.scored, items.shared) for run in runs)
    old, new = correct_items(before), correct_items(after)
    pairings = _pairings(runs, (set(old), set(new)), pairs)
    seed = second.settings.get("statistics", {}).get("seed", 0)
    found = changes(before, after, pairings, _endpoints(runs), seed)
    notes = [*dict.fromkeys(note for run in runs for note in run.staleness_warnings())]
    if first.read(paths.FACTS) != second.read(paths.FACTS):
        notes.append("The fact tables differ, so the same item may show other reports.")
    if (patients := max((row.patients for row in found), default=0)) < ENOUGH_PATIENTS:
        notes.append(f"Exploratory. Patients: {patients}, fewer than {ENOUGH_PATIENTS}.")
    return {
        "format": 1,
        "first": first.name,
        "second": second.name,
        "estimate_is": "second minus first",
        "notes": notes,
        "settings": list(_settings(first, second)),
        "files": first.files_changed_in(second),
        "bridge": not items.is_whole,
        "items": {kind: len(ids) for kind, ids in items._asdict().items()},
        "differences": [_change(first, second, row) for row in found],
        "flipped": [
            {"first_system": then[0], "second_system": now[0], "track": now[1]} | item
            for then, now in pairings
            for item in flipped(old[then], new[now])
        ],
    }
