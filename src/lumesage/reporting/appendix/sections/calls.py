"""What failed, and what the calls took."""

from collections.abc import Iterable, Iterator

from lumesage.core.records.calls import FINAL, Usage
from lumesage.core.records.scores import UsageEstimate
from lumesage.reporting.appendix import cells
from lumesage.reporting.appendix.document import Block, Cell, Row
from lumesage.reporting.appendix.prose import spaced, table
from lumesage.reporting.figures import amount
from lumesage.reporting.headline import Absent
from lumesage.reporting.publication import Publication


def _amount(value: float | None) -> Cell:
    return cells.UNKNOWN if value is None else Cell(amount(value), values={"": value})


def per_reply(found: UsageEstimate | Absent) -> Cell:
    if isinstance(found, Absent):
        return cells.absent(found)
    low, high = found.low, found.high
    limits = "no interval" if low is None or high is None else f"{amount(low)}, {amount(high)}"
    sizes = f"{found.replies:,} replies" + f", {found.unknown:,} left out" * bool(found.unknown)
    names = "estimate", "low", "high", "replies", "unknown", "patients"
    return Cell(
        f"{_amount(found.estimate).text} [{limits}]",
        f"{sizes}; n={found.patients:,}",
        {name: getattr(found, name) for name in names},
    )


def _statuses(run: Publication) -> Iterator[Row]:
    for system, track in run.all_cases:
        counts = run.statuses(system, track)
        for status in sorted({"ok", *counts}, key=lambda status: (status != "ok", status)):
            replies = cells.share(counts.get(status, 0), sum(counts.values()))
            yield [cells.system(run, system), track, spaced(status), replies]


def _judgements(run: Publication) -> Iterator[Row]:
    for (system, track, status), count in sorted(run.judgements.items()):
        total = sum(n for key, n in run.judgements.items() if key[:2] == (system, track))
        yield [cells.system(run, system), track, spaced(status), cells.share(count, total)]


def _whose(row: Usage) -> list[str]:
    return [row.system, row.track or row.speaker]


def failures(run: Publication) -> Iterator[Block]:
    yield table("reply-statuses", ["System", "Track", "Status", "Replies"], _statuses(run))
    calls: Iterable[Row] = (
        [*_whose(row), cells.share(row.failed_calls, row.calls), row.failed_tries]
        for row in run.usage
    )
    header = ["System", "Track or role", "Failed calls", "Failed tries"]
    yield table("failed-calls", header, calls, final=", ".join(sorted(FINAL)))
    yield table("judge-statuses", ["System", "Track", "Status", "Criteria"], _judgements(run))
    pages, edited = run.pages, run.leakage_check["edits"]["pages"]
    problems: list[Row] = [["Pages that could not be read, and were left out", pages.unread]]
    if run.study.shows_pages:
        problems += [
            ["De-identified pages that were made", pages.shown],
            ["Results hidden by mistake on them", pages.results_burnt],
            ["Edited pages not read back as meant", cells.share(pages.unverified, edited)],
        ]
    yield table("page-failures", ["Pages", "Count"], problems * run.study.needs_ocr)


def _total(value: float | None, uncounted: int, row: Usage, cell: Cell) -> Cell:
    """A sum that lacks some calls is a floor, and one that lacks all is no figure."""
    if value is None or (not value and uncounted) or row.calls == row.failed_calls:
        return cells.UNKNOWN
    values = {"": value, "calls_uncounted": uncounted}
    if not uncounted:
        return cell._replace(values=values)
    return Cell(f"over {cell.text}", f"{uncounted:,} calls uncounted", values)


def _usage(row: Usage) -> Row:
    return [
        *_whose(row),
        row.calls,
        *(
            _total(tokens, row.without_tokens, row, cells.number(tokens, ","))
            for tokens in (row.input_tokens, row.output_tokens)
        ),
        _total(row.cost, row.without_cost, row, _amount(row.cost)),
        *map(_amount, (row.median_seconds, row.p95_seconds)),
    ]


def cost(run: Publication) -> Iterator[Block]:
    header = ["System", "Track or role", "Calls", "Tokens in", "Tokens out", "Cost"]
    header += ["Median seconds", "Seconds at the 95th percentile"]
    yield table("usage", header, map(_usage, run.usage), currency=run.study.currency)
