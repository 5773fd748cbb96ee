"""Questions on an added summary page. Twins ask about two parts of it, one with a false line."""

import re
from collections import defaultdict
from collections.abc import Iterator
from decimal import Decimal
from itertools import islice
from typing import Any, NamedTuple

from lumesage.cohort.facts.vocabulary import fold, squeeze
from lumesage.core.files import digest
from lumesage.core.records.items import AddPage, Item
from lumesage.tasks.answer_fields import STANDINGS, standing
from lumesage.tasks.check_types import Reference
from lumesage.tasks.integration import exam_text
from lumesage.tasks.item_maker import ItemMaker, round_robin
from lumesage.tasks.patient_record import Checkup, LocatedExam, LocatedResult, PatientRecord

# A statement fits on one printed line.
_LONGEST = 40
_PLAIN_NUMBER = re.compile(r"\d{1,6}(?:\.\d{1,4})?")
_SIZE = re.compile(r"(?<![\d.])(\d{1,3}(?:\.\d{1,2})?)(?= ?(mm|cm))")
_DENIAL = re.compile("未(?=见(?!明显异常|异常|确切)[一-鿿]{2})")
_FACTORS = tuple(map(Decimal, ("0.78", "0.87", "1.14", "1.26")))


class Statement(NamedTuple):
    """A line for the added summary, in a true and a false form.

    Where the false one changes a number, `value` and `unit` are those of the details.
    """

    subject: str
    kind: str
    true: str
    false: str
    page: int
    entry: LocatedResult | None = None
    value: str | None = None
    unit: str | None = None


def _another_number(text: str, factor: Decimal, taken: set[Decimal]) -> str:
    """A false number with as many decimals, too far off to be a rounding."""
    number = Decimal(text)
    step = Decimal(1).scaleb(-len(text.partition(".")[2]))
    other = (number * factor).quantize(step)
    while other in taken or abs(other - number) < 2 * step:
        other += step
    return str(other)


def _of_a_result(entry: LocatedResult, name: str, draw: int, words: Any) -> Iterator[Statement]:
    value, unit, _ = entry.printed
    if not value or not _PLAIN_NUMBER.fullmatch(value):
        return
    other = _another_number(value, _FACTORS[draw % len(_FACTORS)], set())
    amounts = (f"{number} {unit or ''}".strip() for number in (value, other))
    true, false = (words["value"].format(test=name, amount=amount) for amount in amounts)
    yield Statement(entry.fact.field_id, "value", true, false, entry.page, entry, value, unit)
    if own := standing(entry):
        # A one-sided range has no other side to be beyond.
        bounds = {"high": entry.fact.range_high, "low": entry.fact.range_low, "within": True}
        others = [each for each in STANDINGS if each != own and bounds[each]]
        if others:
            said = own, others[draw % len(others)]
            true, false = (words[each].format(test=name) for each in said)
            kind = "within" if own == "within" else "beyond"
            yield Statement(entry.fact.field_id, kind, true, false, entry.page, entry)


def _falsified(exam: LocatedExam) -> Iterator[tuple[str, str, str, re.Match[str] | None]]:
    title, finding, conclusion = exam.texts
    whole = fold(f"{finding} {conclusion}")
    numbers = {Decimal(number) for number in _PLAIN_NUMBER.findall(whole)}
    for sentence in exam_text.sentences(finding):
        if size := _SIZE.search(sentence):
            other = _another_number(size[1], Decimal(2), numbers)
            yield "size", sentence, sentence[: size.start()] + other + sentence[size.end() :], size
        if sentence.count("未") == 1 and _DENIAL.search(sentence):
            yield "negation", sentence, _DENIAL.sub("", sentence), None
    for own in exam_text.conclusions(title, conclusion):
        if own.certainties in ((), ("nothing_abnormal",)):
            continue
        sides = set(re.findall("[左右]", own.text))
        # If the exam speaks of the other side anywhere, the swap might be true as well.
        if len(sides) == 1 and sides == set(re.findall("[左右双两]", whole)):
            yield "side", own.text, own.text.translate(str.maketrans("左右", "右左")), None
        plain = re.sub("考虑为?|可能性大|可能", "", own.text)
        is_bare = not exam_text.hedges().search(squeeze(plain)) and "建议" not in plain
        if own.certainties == ("suspected",) and is_bare:
            yield "certainty", own.text, plain, None


def _of_an_exam(exam: LocatedExam, words: Any) -> Iterator[Statement]:
    text = exam_text.letters(f"{exam.row.finding}|{exam.row.conclusion}")
    for kind, true, false, size in _falsified(exam):
        if kind in ("size", "side") and exam_text.letters(false) in text:
            continue
        lines = (words["exam"].format(exam=exam.row.exam, text=each) for each in (true, false))
        statement = Statement(f"{exam.row.exam}|{true}", kind, next(lines), next(lines), exam.page)
        yield statement._replace(value=size[1], unit=size[2]) if size else statement


def statements(
    record: PatientRecord,
    checkup: Checkup,
    entries: list[LocatedResult],
    maker: ItemMaker,
    words: Any,
) -> list[Statement]:
    found = [s for exam in exam_text.quotable_exams(checkup) for s in _of_an_exam(exam, words)]
    for entry in entries:
        if entry.fact.result_type == "numeric":
            name = re.sub("[「」]", "", record.label(entry.fact) or "")
            found += _of_a_result(entry, name, maker.draw(entry.fact.field_id), words)
    return [each for each in found if max(len(each.true), len(each.false)) <= _LONGEST]


_LINES_A_PART, _PAIRS_A_PAGE = 3, 2
_TYPES = {"size": "number", "value": "number", "within": "standing", "beyond": "standing"}


def _varied(found: list[Statement], maker: ItemMaker, visit_id: str) -> list[Statement]:
    """Orders the statements so that their kinds alternate, and keeps one for each subject."""
    by_kind = defaultdict(list)
    for statement in maker.shuffled(found, lambda each: [visit_id, each.subject, each.kind]):
        by_kind[statement.kind].append(statement)
    kinds = maker.shuffled(by_kind, lambda kind: [visit_id, kind])
    by_subject: dict[str, Statement] = {}
    for statement in round_robin(by_kind[kind] for kind in kinds):
        by_subject.setdefault(statement.subject, statement)
    return list(by_subject.values())


def _reference(first: int, last: int, line: int, planted: Statement) -> Reference:
    if not first <= line <= last:
        return {"lines": [first, last], "mismatch": None}
    mismatch = {"line": line, "type": _TYPES.get(planted.kind, planted.kind), "page": planted.page}
    mismatch |= {"value": planted.value, "unit": planted.unit}
    return {"lines": [first, last], "mismatch": mismatch}


def _items_on_a_page(
    checkup: Checkup,
    said: list[Statement],
    pairs: int,
    shown: list[str],
    maker: ItemMaker,
    words: Any,
) -> Iterator[Item]:
    size = min(_LINES_A_PART, len(said) // (2 * pairs))
    said = maker.shuffled(said[: 2 * size * pairs], lambda each: [checkup.visit_id, each.subject])
    starts = range(1, len(said), 2 * size)
    false_lines = [start + maker.draw(checkup.visit_id, start) % (2 * size) for start in starts]
    lines = tuple(
        words["line"].format(number=number, text=each.false if number in false_lines else each.true)
        for number, each in enumerate(said, 1)
    )
    edits = [AddPage(visit_id=checkup.visit_id, title=words["title"], lines=lines)]
    for start, line in zip(starts, false_lines, strict=True):
        pair_id = digest("mismatch", maker.draw(checkup.visit_id, "pair", start))[:16]
        for first in (start, start + size):
            last = first + size - 1
            about = [each.entry for each in said[first - 1 : last] if each.entry]
            reference = _reference(first, last, line, said[line - 1])
            blanks = {"date": checkup.day, "page": checkup.pages + 1, "first": first, "last": last}
            yield maker.item("mismatch", about, shown, reference, pair_id, edits, "", **blanks)


def mismatch_items(
    record: PatientRecord, maker: ItemMaker, reports_shown: int, pairs: int, pages: int, words: Any
) -> Iterator[Item]:
    entries: dict[str, list[LocatedResult]] = defaultdict(list)
    for entry in record.entries:
        entries[entry.visit_id].append(entry)
    candidates = (
        (checkup, _varied(found, maker, checkup.visit_id))
        for checkup in maker.shuffled(record.checkups.values(), lambda each: each.visit_id)
        for found in [statements(record, checkup, entries[checkup.visit_id], maker, words)]
    )
    # A part has at least two lines, or naming the false one would take no reading.
    usable = ((checkup, said) for checkup, said in candidates if len(said) >= 4 and checkup.pages)
    for checkup, said in islice(usable, pages):
        if own := min(pairs, _PAIRS_A_PAGE, len(said) // 4):
            shown = record.around([checkup.visit_id], reports_shown)
            yield from _items_on_a_page(checkup, said, own, shown, maker, words)
            pairs -= own
