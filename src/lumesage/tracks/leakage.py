"""Looks in a finished prompt for identifiers, masked summaries, future results and other patients.

It shares no decision with the code that hides them: it works from the workbook and the prompt.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from lumesage.evidence.names import name_key
from lumesage.evidence.passages import Passages
from lumesage.evidence.sections import opens
from lumesage.facts.printed import as_printed
from lumesage.facts.spelling import squeeze
from lumesage.privacy.identifiers import Known, find_in_text
from lumesage.records.cohort import Cohort, Visit
from lumesage.records.facts import Fact
from lumesage.records.files import digest
from lumesage.tracks.seen import Block, Seen

Kind = Literal["identifier", "masked summary", "future result", "another patient"]
Result = tuple[str, str]

# A run of this many characters is a quotation, and no stock phrase.
_QUOTATION = 12
# OCR misreads a value now and then, and the misreading may be some other visit's value by chance.
_RESULTS_THAT_ARE_NO_CHANCE = 4
_SHORTEST_ID = 5


class Hit(NamedTuple):
    kind: Kind
    text: str
    detail: str

    def key(self, patient_id: str) -> str:
        return "h" + digest(patient_id, self.kind, self.text)[:12]


def _result(name: str | None, value: str | None) -> Result:
    return name_key(name or ""), squeeze(value or "")


def _of_fact(fact: Fact) -> Result:
    return _result(fact.raw_name, as_printed(fact).value)


def _words(text: str) -> Iterator[str]:
    """What could be an id, or a name of three or four characters."""
    yield from re.findall(r"(?<![a-z\d.-])[a-z\d]+(?:[-_][a-z\d]+)*(?!\.?\d)", text.lower())
    for run in re.findall("[一-鿿]{3,}", text):
        yield from (run[at : at + n] for n in (3, 4) for at in range(len(run) - n + 1))


class Everyone:
    """Whose each identifier and each numeric result is."""

    def __init__(self, identifiers: Iterable[tuple[str, str]], facts: Iterable[Fact]) -> None:
        self.owners: dict[str, set[str]] = defaultdict(set)
        for patient_id, text in identifiers:
            # A short number is as likely to be a lab value.
            if not text.isascii() or len(text) >= _SHORTEST_ID + 2 * text.isdigit():
                self.owners[text.lower()].add(patient_id)
        self.visits: dict[Result, set[tuple[str | None, str | None]]] = defaultdict(set)
        for fact in facts:
            if fact.numeric_value is not None:
                self.visits[_of_fact(fact)].add((fact.patient_id, fact.visit_id))


class Subject(NamedTuple):
    """One patient: all that the workbook has, what is in at the cut-off, and their shown pages."""

    whole: Cohort
    in_time: Cohort
    facts: list[Fact]
    known: Known
    images: Collection[str]


class Watch:
    def __init__(self, subject: Subject, everyone: Everyone, hides_summary: bool) -> None:
        self._subject, self._everyone, self._hides_summary = subject, everyone, hides_summary
        whole, in_time = subject.whole, subject.in_time
        self._patient_id = whole.visits[0].patient_id
        self._details = Passages(
            [
                *(text for e in in_time.exams for text in (e.exam, e.finding, e.conclusion)),
                *(t for r in in_time.labs for t in (r.panel, r.raw_name, r.raw_value, r.range_raw)),
            ]
        )
        self._summaries = Passages(visit.summary for visit in whole.visits)
        self._own = set(map(_of_fact, subject.facts))
        self._in_line = lru_cache(maxsize=None)(self._check_line)
        self._in_block = lru_cache(maxsize=None)(self._check_block)
        self._future = lru_cache(maxsize=None)(self._check_future)

    def _check_line(self, line: Seen) -> list[Hit]:
        text = line.text
        hits = [
            Hit("identifier", text[span.start : span.end], span.kind)
            for span in find_in_text(text, self._subject.known)
        ]
        for word in _words(text):
            owners = self._everyone.owners.get(word)
            if owners and self._patient_id not in owners and not self._details.hold(word):
                hits.append(Hit("another patient", word, "their id or name"))
        if self._hides_summary and not line.name:
            labelled = (
                opens(text) and re.search(r"[:：]\s*\w", text) and not self._details.hold(text)
            )
            quoted = self._summaries.excerpt(text, self._details)
            whole = quoted >= 8 and self._summaries.hold(text) and not self._details.hold(text)
            if labelled or whole or quoted >= _QUOTATION:
                hits.append(Hit("masked summary", text, "its heading" if labelled else "its words"))
        return hits

    def _check_block(self, block: Block, is_exact: bool) -> list[Hit]:
        hits = [hit for line in block.lines for hit in self._in_line(line)]
        if block.sha256 and block.sha256 not in self._subject.images:
            hits.append(
                Hit("another patient", block.sha256, "not one of the patient's shown pages")
            )
        rows = {_result(line.name, line.value) for line in block.lines if line.name}
        strange = {row for row in rows - self._own if row in self._everyone.visits}
        sources = Counter(visit for row in strange for visit in self._everyone.visits[row])
        enough = 1 if is_exact else max(_RESULTS_THAT_ARE_NO_CHANCE, 0.6 * len(strange))
        if max(sources.values(), default=0) >= enough:
            hits.append(Hit("another patient", " ".join(min(strange)), "their results"))
        return hits

    def _later_visits(self, shown: Collection[str]) -> set[str]:
        dated = [visit for visit in self._subject.whole.visits if visit.registered_at]

        def day(visit: Visit) -> int:
            return visit.registered_at.toordinal() if visit.registered_at else 0

        last = max(day(visit) for visit in dated if visit.visit_id in shown)
        return {visit.visit_id for visit in dated if day(visit) > last}

    def _check_future(
        self, blocks: tuple[Block, ...], shown: frozenset[str], is_exact: bool
    ) -> list[Hit]:
        whole, in_time, facts = self._subject[:3]
        later, is_in = self._later_visits(shown), {row.field_id for row in in_time.labs}
        late = {_of_fact(f) for f in facts if f.visit_id in shown and f.field_id not in is_in}
        coming = {_of_fact(f) for f in facts if f.visit_id in later and f.numeric_value is not None}
        due = [f for f in facts if f.visit_id in shown and f.field_id in is_in]
        earlier = (f for f in facts if f.visit_id not in later and f.visit_id not in shown)
        future = (late | coming) - set(map(_of_fact, (*due, *earlier)))
        lines = [line for block in blocks for line in block.lines]
        rows = [_result(line.name, line.value) for line in lines if line.name]
        found = [row for row in rows if row in future]
        # A misreading changes a row, but adds none.
        surplus = Counter(name for name, _ in rows) - Counter(_of_fact(fact)[0] for fact in due)
        is_sure = is_exact or len(found) >= _RESULTS_THAT_ARE_NO_CHANCE
        hits = [
            Hit("future result", " ".join(row), "a lab result")
            for row in found
            if is_sure or surplus[row[0]]
        ]
        exams_in = {exam for exam in in_time.exams if exam.visit_id in shown}
        unknown = {e for e in whole.exams if e.visit_id in later | shown} - exams_in
        exams = Passages(text for exam in unknown for text in (exam.finding, exam.conclusion))
        known = Passages(
            [
                *(t for e in whole.exams if e not in unknown for t in (e.finding, e.conclusion)),
                *(visit.summary for visit in in_time.visits if visit.visit_id in shown),
            ]
        )
        quoting = (line for line in set(lines) if exams.excerpt(line.text, known) >= _QUOTATION)
        return hits + sorted(Hit("future result", line.text, "an exam") for line in quoting)

    def check(
        self, blocks: Iterable[Block], shown: Collection[str], is_exact: bool
    ) -> Iterator[tuple[Hit, str | None]]:
        """Each hit, with the image it is on. `is_exact` says that no OCR made the text."""
        all_blocks = tuple(blocks)
        for block in all_blocks:
            yield from ((hit, block.image) for hit in self._in_block(block, is_exact))
        for hit in self._future(all_blocks, frozenset(shown), is_exact):
            yield hit, None
