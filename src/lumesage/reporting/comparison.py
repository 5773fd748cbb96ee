"""Two experiments' comparison, for a terminal."""

import json
from collections import Counter
from collections.abc import Iterator
from typing import Any

from lumesage.reporting.columns import aligned
from lumesage.reporting.figures import ENDPOINT_TITLES, change, p_value, points

_FLIPS_SHOWN = 20
_FILES_SHOWN = 10


def _systems(row: dict[str, Any]) -> str:
    return " to ".join(dict.fromkeys((row["first_system"], row["second_system"])))


def _settings(found: dict[str, Any]) -> Iterator[str]:
    def written(value: object) -> str:
        return "-" if value is None else json.dumps(value, ensure_ascii=False, default=str)

    if rows := found["settings"]:
        cells = ([row["setting"], written(row["first"]), written(row["second"])] for row in rows)
        yield from aligned(["Setting", found["first"], found["second"]], cells)
    else:
        yield "No setting differs."
    if files := found["files"]:
        more = f" and {len(files) - _FILES_SHOWN} more" * (len(files) > _FILES_SHOWN)
        yield f"Code or content that differs: {', '.join(files[:_FILES_SHOWN])}{more}"


def _differences(found: dict[str, Any]) -> Iterator[str]:
    first, second, rows = found["first"], found["second"], found["differences"]
    figures = {"first": first, "second": second}
    if found["bridge"]:
        yield (
            "Bridge: {shared:,} shared items. Left out: {only_first:,} only in the first, "
            "{only_second:,} only in the second, {changed:,} changed."
        ).format(**found["items"])
        yield "From all items to the bridge, only the items change. Across it, only the rest does."
        figures = {
            "first_full": f"{first}: all",
            "first": "bridge",
            "second": f"{second}: bridge",
            "second_full": "all",
        }
    if not rows:
        yield "No endpoint has an item of a patient in both."
        return
    yield f"Change is {second} minus {first}, in points, with its 95% interval by patient."
    reasons = list(dict.fromkeys(row["reason"] for row in rows if row["reason"]))
    header = ["Endpoint", "System", "Track", *figures.values(), "Change"]
    yield from aligned(
        [*header, "p", "Holm", "Patients", "Items"],
        (
            [
                ENDPOINT_TITLES[row["endpoint"]] + " (primary)" * (row["role"] == "primary"),
                _systems(row),
                row["track"],
                *(points(row["endpoint"], row[name]) for name in figures),
                change(row["endpoint"], row["estimate"], row["low"], row["high"])
                + (f" (note {reasons.index(row['reason']) + 1})" if row["reason"] else ""),
                p_value(row["p_value"]) + " (sampled)" * (row["test"] == "monte_carlo"),
                p_value(row["p_holm"]),
                f"{row['patients']:,}",
                f"{row['items']:,}" + f" ({row['unpaired']:,} unpaired)" * bool(row["unpaired"]),
            ]
            for row in rows
        ),
    )
    yield from (f"Note {number}: {reason}" for number, reason in enumerate(reasons, 1))


def _verdict(row: dict[str, Any], side: str) -> str:
    verdict = {0.0: "wrong", 1.0: "right"}.get(row[side], f"{row[side]:.0%} right")
    return verdict if (status := row[f"{side}_status"]) == "ok" else f"{verdict} ({status})"


def _flips(found: dict[str, Any]) -> Iterator[str]:
    rows = sorted(found["flipped"], key=lambda row: row["second"] > row["first"])
    gained = Counter(row["second"] > row["first"] for row in rows)
    yield f"Items that flipped: {gained[False]:,} got worse, {gained[True]:,} got better."
    if rows:
        yield from aligned(
            ["System", "Track", "Item", "Patient", found["first"], found["second"]],
            (
                [
                    *(_systems(row), row["track"], row["item_id"], row["patient_id"]),
                    *(_verdict(row, side) for side in ("first", "second")),
                ]
                for row in rows[:_FLIPS_SHOWN]
            ),
        )
    if len(rows) > _FLIPS_SHOWN:
        yield f"--json lists the other {len(rows) - _FLIPS_SHOWN:,}."


def comparison_text(found: dict[str, Any]) -> str:
    parts = found["notes"], _settings(found), _differences(found), _flips(found)
    return "\n\n".join(filter(None, map("\n".join, parts)))
