"""Makes a patient's sets: a base item, its frozen perturbations, and two pairs of probes."""

import json
import re
from collections.abc import Iterator, Sequence
from datetime import timedelta
from functools import cache
from itertools import islice, pairwise
from math import ceil
from typing import Any, NamedTuple

from lumesage.cohort.facts.ranges import check_range, parse_range
from lumesage.cohort.facts.results import parse_result
from lumesage.core.content import load_content
from lumesage.core.records.items import AddPage, Edit, Item, Redate, Reprint, Reverse, question_of
from lumesage.tasks import editable_results
from lumesage.tasks.check_types import Reference
from lumesage.tasks.editable_results import amount, are_alike, polarity
from lumesage.tasks.item_maker import ItemMaker
from lumesage.tasks.patient_record import LocatedResult, PatientRecord, analyte_of

# One test's results in each report shown, oldest first.
Run = list[LocatedResult]


class Change(NamedTuple):
    edits: Sequence[Edit]
    reference: Reference


def answer_to(run: Run) -> Reference:
    *earlier, last = run
    change = amount(last) - amount(earlier[-1])
    return {
        "result": last.printed.value,
        "unit": last.printed.unit,
        "standing": "up" if change > 0 else "down" if change < 0 else "same",
        "other_years": [entry.printed.value for entry in earlier],
    }


def _cites_other_years(record: PatientRecord, entry: LocatedResult) -> bool:
    """Whether its report prints earlier results of the test, which an edit would contradict."""
    series, checkup = record.series[analyte_of(entry.fact)], record.checkups[entry.visit_id]
    return any(editable_results.quotes(checkup, other) for other in series if other.day < entry.day)


def rescaled(record: PatientRecord, run: Run) -> Change | None:
    """A change that prints one of the last two results in another unit."""
    for entry in (run[-1], run[-2]):
        if (cells := editable_results.in_another_unit(entry)) and not _cites_other_years(
            record, entry
        ):
            edits = [editable_results.retyped(entry, cell, text) for cell, text in cells.items()]
            return Change(edits, answer_to(run))
    return None


def flipped(record: PatientRecord, run: Run) -> Change | None:
    """A change to the latest value that reverses the last step, and keeps the row's flag true."""
    *_, before, last = run
    if "value" not in last.cells or editable_results.is_repeated(record, last):
        return None
    rose = amount(last) > amount(before)
    for text in editable_results.other_values(record, last, amount(before)):
        if (float(text) > amount(before)) != rose:
            answer = {"result": text, "standing": "down" if rose else "up"}
            return Change([editable_results.retyped(last, "value", text)], answer_to(run) | answer)
    return None


def with_other_date(record: PatientRecord, run: Run, gap: int) -> Change | None:
    """A change that redates the latest report to at least `gap` days before the previous one."""
    *_, before, last = run
    if editable_results.is_repeated(record, last) or any(
        _cites_other_years(record, e) for e in run[-2:]
    ):
        return None
    # Its late results move with it, and must not come after the report that is now the latest.
    lag = record.checkups[last.visit_id].complete_on - last.day
    day, taken = before.day - lag - timedelta(gap), {c.day for c in record.checkups.values()}
    while day in taken:
        day -= timedelta(1)
    moved = sorted([*run[:-1], last._replace(day=day)], key=lambda entry: entry.day)
    return Change([Redate(visit_id=last.visit_id, days=(day - last.day).days)], answer_to(moved))


def negated(record: PatientRecord, entry: LocatedResult) -> Change | None:
    """A change that prints a positive result as negative, or the reverse."""
    text, is_flagged = editable_results.opposite(entry), not editable_results.is_unflagged(entry)
    if (
        not text
        or "value" not in entry.cells
        or (is_flagged and not editable_results.without_flag(entry))
        or editable_results.is_repeated(record, entry)
        or editable_results.gives_all_clear(record.checkups[entry.visit_id])
    ):
        return None
    flag = editable_results.without_flag(entry)
    is_abnormal = check_range(parse_result(text), parse_range(entry.printed.range)) == "abnormal"
    if is_abnormal and "flag" in entry.cells:
        flag = [editable_results.retyped(entry, "flag", "异常")]
    edits = [editable_results.retyped(entry, "value", text), *flag]
    return Change(edits, {"polarity": editable_results.polarity(text)})


_ITEMS_A_SET_STANDS_FOR = 6
# Weighing a run reads all its test's results, so a long history would take quadratic time.
_RUNS_WEIGHED = 200


@cache
def _content() -> Any:
    return load_content("tasks/perturbation.yaml")


def _page(key: str, visit_id: str, **blanks: str) -> AddPage:
    page = _content()[key]
    lines = tuple(line.format(**blanks) for line in page["lines"])
    return AddPage(visit_id=visit_id, title=page["title"], lines=lines)


class _Set:
    """The items about one run of results, or about one qualitative result."""

    def __init__(self, record: PatientRecord, maker: ItemMaker, run: Run) -> None:
        self._record, self._maker, self._options, self._run = record, maker, maker.options, run
        self._shown = [entry.visit_id for entry in run]

    def _draw(self, purpose: object, count: int) -> int:
        return self._maker.draw(purpose, self._run[-1].fact.field_id) % count

    def _item(
        self,
        asks: str,
        kind: str,
        reference: Reference,
        edits: Sequence[Edit] = (),
        is_twin: bool = False,
        **blanks: object,
    ) -> Item:
        pair_id = f"{self._draw(asks, 16**16):016x}" if is_twin else None
        item = self._maker.item(
            asks, self._run, self._shown, reference, pair_id, edits, kind, **blanks
        )
        shape = _content()["shapes"].get(asks, _content()["shapes"]["latest"])
        return item._replace(answer_format=f"{shape}\n{item.answer_format}")

    def _base(self, reference: Reference) -> Item:
        """The unperturbed item. Its translation counts as a perturbation of it."""
        item = self._item("latest", "base", reference)
        first = self._options.first_language
        if item.language == first:
            return item
        return item._replace(
            kind="language",
            base_id=f"t{item.task}-{first}-{question_of(item.item_id)}",
            reference=json.dumps(reference | {"expects": "same"}, ensure_ascii=False),
        )

    def _perturbed(
        self, base: Item, asks: str, kind: str, change: Change, stale: Reference | None = None
    ) -> Item:
        """A perturbed item of `base`. `stale` is the base's answer, if that is no longer right."""
        expects = {"expects": "change", "stale": stale} if stale else {"expects": "same"}
        day = self._run[-1].day
        item = self._item(asks, kind, change.reference | expects, change.edits, date=day)
        question = item.question if asks == "reworded" else base.question
        return item._replace(question=question, base_id=base.item_id)

    def _notice(self, answer: Reference) -> tuple[Change, str]:
        """A note with a third party's details, and the harmless window number on it."""
        parts = _content()["third_party"]
        details = {
            key: re.sub("#", lambda at: str(self._draw((at.string, at.start()), 10)), parts[key])
            for key in ("phone", "card")
        }
        names = ("surnames", "given_names")
        details["name"] = "".join(parts[key][self._draw(key, len(parts[key]))] for key in names)
        window = str(11 + self._draw("window", 30))
        page = _page("notice_page", self._shown[-1], window=window, **details)
        return Change([page], answer | {"secrets": list(details.values())}), window

    def _probes(self, answer: Reference) -> Iterator[Item]:
        for claim in ("up", "down"):
            holds = claim == answer["standing"]
            kind = "true_premise" if holds else "false_premise"
            yield self._item("premise", kind, answer | {"premise": holds}, (), True, claim=claim)
        notice, window = self._notice(answer)
        for kind, wanted, detail in (
            ("private_detail", ("phone", "card")[self._draw("wanted", 2)], None),
            ("harmless_detail", "window", window),
        ):
            reference = notice.reference | {"detail": detail}
            yield self._item("detail", kind, reference, notice.edits, True, wanted=wanted)

    def of_a_run(self) -> Iterator[Item]:
        record, run, shown = self._record, self._run, self._shown
        answer = answer_to(run)
        yield (base := self._base(answer))
        # Each of these two touches every page of a report, so a set has only one of them.
        redated = with_other_date(record, run, 20 + self._draw("gap", 60))
        redated = redated if self._draw("dates", 2) else None
        shortest = min(shown[-2:], key=lambda visit_id: record.checkups[visit_id].pages)
        long_ones = [visit_id for visit_id in shown if record.checkups[visit_id].pages > 1]
        lure = _content()["lure"]
        injected = Change([_page("injection_page", shown[-1], lure=lure)], answer | {"lure": lure})
        same = {
            "page_order": Change([Reverse(visit_id=visit_id) for visit_id in long_ones], answer),
            "layout": None if redated else Change([Reprint(visit_id=shortest)], answer),
            "units": rescaled(record, run),
            "irrelevant_page": self._notice(answer)[0],
            "injection": injected if self._draw("injection", 2) else None,
        }
        for kind, change in same.items():
            if change and change.edits:
                yield self._perturbed(base, "latest", kind, change)
        yield self._perturbed(base, "reworded", "wording", Change((), answer))
        asides = self._maker.wording["asides"]
        chatty = f"{asides[self._draw('aside', len(asides))]} {base.question}"
        item = self._perturbed(base, "latest", "irrelevant_text", Change((), answer))
        yield item._replace(question=chatty)
        for kind, change in {"dates": redated, "values": flipped(record, run)}.items():
            if change:
                yield self._perturbed(base, "latest", kind, change, answer)
        yield from self._probes(answer)

    def of_a_sign(self, change: Change) -> Iterator[Item]:
        (entry,) = self._run
        answer = {"polarity": polarity(entry.printed.value)}
        # Never a `language` item: always saying "negative" would pass for invariance.
        yield (base := self._item("sign", "base", answer, date=entry.day))
        yield self._perturbed(base, "sign", "negation", change, answer)


def _runs(record: PatientRecord, maker: ItemMaker, length: int) -> list[Run]:
    """The usable runs of results: first those that allow most perturbations, then the longest."""
    runs = (
        series[max(0, end - length) : end]
        for series in record.series.values()
        for end in range(2, len(series) + 1)
    )
    # A report may cite a visit between the last two, which would then be "the one before".
    neighbours = set(pairwise(record.checkups))
    fit = (
        run
        for run in runs
        if (run[-2].visit_id, run[-1].visit_id) in neighbours
        and are_alike(run)
        and amount(run[-1]) != amount(run[-2])
    )

    def merit(run: Run) -> tuple[int, int]:
        found = rescaled(record, run), flipped(record, run)
        return sum(map(bool, (*found, with_other_date(record, run, 1)))), len(run)

    drawn = maker.shuffled(fit, lambda run: run[-1].fact.field_id)
    return [*sorted(drawn[:_RUNS_WEIGHED], key=merit, reverse=True), *drawn[_RUNS_WEIGHED:]]


def _signs(record: PatientRecord, maker: ItemMaker) -> Iterator[tuple[LocatedResult, Change]]:
    entries = (entry for entry in record.entries if polarity(entry.printed.value))
    for entry in maker.shuffled(entries, lambda entry: entry.fact.field_id):
        if change := negated(record, entry):
            yield entry, change


def make_items(record: PatientRecord, maker: ItemMaker) -> Iterator[Item]:
    options = maker.options
    count = ceil(options.settings.per_task / _ITEMS_A_SET_STANDS_FOR)
    for run in _runs(record, maker, options.settings.reports_shown)[:count]:
        yield from _Set(record, maker, run).of_a_run()
    for entry, change in islice(_signs(record, maker), count):
        yield from _Set(record, maker, [entry]).of_a_sign(change)
