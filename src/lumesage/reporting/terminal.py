"""Tables as plain text: the audit, agreement between raters, and two experiments compared."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any
from unicodedata import east_asian_width

from lumesage.core.messages import format_argument
from lumesage.reporting.agreement import Coefficient, coefficients, judge_by_group
from lumesage.reporting.audit import audit_tables
from lumesage.reporting.figures import ENDPOINT_TITLES, change, p_value, points
from lumesage.reporting.table import Share, Table

_FLIPS_SHOWN = 20
_FILES_SHOWN = 10


def _width(text: str) -> int:
    """The text's width in terminal columns, of which a Chinese character takes two."""
    return sum(2 if east_asian_width(character) in "WF" else 1 for character in text)


def aligned(header: Sequence[str], rows: Iterable[list[str]]) -> Iterator[str]:
    table = [header, *rows]
    widths = [max(map(_width, column)) for column in zip(*table, strict=True)]
    for row in table:
        cells = zip(row, widths, strict=True)
        yield "  ".join(text + " " * (width - _width(text)) for text, width in cells).rstrip()


def audit_text(audit: dict[str, Any]) -> str:
    tables = audit_tables(audit)
    width = max(len(check) for table in tables for check, _ in table.cells)
    lines = ["Data audit. Counts are of raw rows unless they say de-duplicated."]
    for table in tables:
        lines += ["", table.title]
        lines += [f"  {check:<{width}}  {format_argument(found)}" for check, found in table.cells]
    return "\n".join(lines)


def _agreement_lines(table: Table) -> Iterator[str]:
    def text(cell: object) -> str:
        if isinstance(cell, Share):
            return f"{cell.part} of {cell.whole}"
        return cell.text if isinstance(cell, Coefficient) else str(cell)

    return aligned(table.header, (list(map(text, row)) for row in table.cells))


def agreement_text(raters: Mapping[str, Any]) -> str:
    def figures(found: Mapping[str, Any]) -> Iterator[str]:
        titles = {"estimate": "Estimate [95% interval]", "cases": "Items"}
        return _agreement_lines(coefficients(found).select("name", *titles, **titles))

    lines = ["The labels are simulated."] if raters.get("simulated") else []
    lines += [f"{raters['raters']} raters, {raters['items']} items with two labels or more"]
    lines += figures(raters)
    if judge := raters.get("judge"):
        lines += ["", "The judge against the experts", *figures(judge)]
        severe = judge["counts"]["recall_severe"]
        lines.append(f"Severe errors missed: {judge['severe_missed']} of {severe}")
        lines.append(f"Cases with no verdict, which count as wrong: {judge['no_verdict']}")
        if judge["by"]:
            lines += ["", *_agreement_lines(judge_by_group(judge))]
    lines += [f"Not validated: {reason}" for reason in raters.get("judge_shortfalls", ())]
    lines += [
        "",
        "Intervals are by patient, and need patient_id on every item. Cohen's kappa and F1 need",
        "exactly two raters. A coefficient is undefined when all labels are the same.",
    ]
    return "\n".join(lines)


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
        more = f" and {len(files) - _FILES_SHOWN} more" if len(files) > _FILES_SHOWN else ""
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
                ENDPOINT_TITLES[row["endpoint"]]
                + (" (primary)" if row["role"] == "primary" else ""),
                _systems(row),
                row["track"],
                *(points(row["endpoint"], row[name]) for name in figures),
                change(row["endpoint"], row["estimate"], row["low"], row["high"])
                + (f" (note {reasons.index(row['reason']) + 1})" if row["reason"] else ""),
                p_value(row["p_value"]) + (" (sampled)" if row["test"] == "monte_carlo" else ""),
                p_value(row["p_holm"]),
                f"{row['patients']:,}",
                f"{row['items']:,}"
                + (f" ({row['unpaired']:,} unpaired)" if row["unpaired"] else ""),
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
    """What `lumesage compare` prints, from what its `--json` gives."""
    parts = found["notes"], _settings(found), _differences(found), _flips(found)
    return "\n\n".join(filter(None, map("\n".join, parts)))
