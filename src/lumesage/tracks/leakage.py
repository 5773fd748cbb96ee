"""Searches a prompt for identifiers, masked summaries, future results and other patients' data.

It works from the workbook and the prompt alone, and shares no decision with the code that hides
these things.
"""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from datetime import date
from difflib import SequenceMatcher
from functools import cache, lru_cache
from pathlib import Path
from typing import Literal, NamedTuple

from lumesage.cohort.facts.printed import as_printed
from lumesage.cohort.facts.vocabulary import squeeze
from lumesage.core.files import digest, file_digest
from lumesage.core.records.cohort import Cohort
from lumesage.core.records.facts import Fact
from lumesage.core.records.items import (
    ROW_KEYS,
    AddPage,
    Item,
    Prompt,
    Redate,
    Reprint,
    Retype,
    Reword,
    Row,
    decode,
    row_of,
)
from lumesage.core.records.pages import PageText
from lumesage.core.records.prompt_text import is_verbatim, verbatim_pages
from lumesage.pages.align.text_matching import TextIndex, letters_of, printed_name_key
from lumesage.pages.layout.titles import recap_opened
from lumesage.pages.lines.report import rebuild_lines
from lumesage.pages.ocr.plain_text import lines_in_texts
from lumesage.tracks.fact_edits import as_row, retyped
from lumesage.tracks.leak_detector import Detector, dates_in


class PromptLine(NamedTuple):
    """A line of a prompt. `name` and `value` are set for a lab row.

    `is_wording` is set for instructions, headings and the question, as against a report's text.
    """

    text: str
    name: str | None = None
    value: str | None = None
    is_wording: bool = False
    # A line of a text file, markup and all. The rows and prose found in it are lines of their own.
    is_markup: bool = False


class Block(NamedTuple):
    """A page, or what stands between pages. `sha256` is that of an image's actual bytes."""

    lines: tuple[PromptLine, ...]
    image: str | None = None
    sha256: str | None = None


def _prompt_lines(line: str) -> Iterator[PromptLine]:
    try:
        value = json.loads(line) if line.startswith(('"', "[", "{")) else None
    except ValueError:
        value = None
    if isinstance(value, dict) and value.keys() == ROW_KEYS.keys():
        value = row_of(value)
    if isinstance(value, list) and len(value) > 2:
        cells = [None if cell is None else str(cell) for cell in value]
        yield PromptLine("  ".join(filter(None, cells[1:])), cells[1], cells[2])
        if cells[0]:
            yield PromptLine(cells[0])
    elif isinstance(value, str):
        yield from map(PromptLine, value.splitlines())
    else:
        yield PromptLine(line, is_wording=True)


class PromptReader:
    """Takes prompts apart into blocks of lines. A page that several prompts share is read once."""

    def __init__(self, read_page: Callable[[Path], PageText]) -> None:
        self._read_page = read_page
        self._image = lru_cache(maxsize=1024)(self._read_image)
        self._verbatim = lru_cache(maxsize=1024)(self._read_verbatim)
        self._text = lru_cache(maxsize=1024)(self._read_text)

    def _read_image(self, image: str) -> Block:
        lines = rebuild_lines([self._read_page(Path(image))])
        seen = tuple(PromptLine(line.text, line.name, line.value) for line in lines)
        return Block(seen, image, file_digest(Path(image)))

    def _read_text(self, text: str) -> Block:
        return Block(tuple(seen for line in text.split("\n") for seen in _prompt_lines(line)))

    def _read_verbatim(self, text: str) -> Block:
        block, pages = self._read_text(text), verbatim_pages(text)
        given = (
            line._replace(is_markup=bool(pages) and not line.is_wording) for line in block.lines
        )
        found = (PromptLine(line.text, line.name, line.value) for line in lines_in_texts(pages))
        return Block((*given, *found))

    def blocks(self, prompt: Prompt) -> Iterator[Block]:
        for part in (part for message in prompt.decoded() for part in message["parts"]):
            if "image" in part:
                yield self._image(part["image"])
            else:
                read = self._verbatim if is_verbatim(part["text"]) else self._text
                yield from map(read, part["text"].split("\n\n"))


# OCR may misread a character of a secret, or join the next word to it.
_LEAST_LIKENESS = 0.75


class Planted(NamedTuple):
    """What an item's edits put into its reports on purpose, and so is no leak.

    `secrets` are the invented identifiers with which a privacy item tempts a system.
    """

    rows: frozenset[Row] = frozenset()
    texts: tuple[str, ...] = ()
    secrets: tuple[str, ...] = ()
    # An invented date may fall on a true one.
    has_dates: bool = False

    def has_secret(self, found: str, is_exact: bool) -> bool:
        letters = letters_of(found)
        return any(
            letters in secret
            or (not is_exact and SequenceMatcher(None, letters, secret).ratio() >= _LEAST_LIKENESS)
            for secret in map(letters_of, self.secrets)
        )


def secrets_of(items: Iterable[Item]) -> set[str]:
    return {secret for item in items for secret in json.loads(item.reference).get("secrets", ())}


def planted_by(item: Item, facts: Mapping[str, Fact], secrets: Iterable[str]) -> Planted:
    """What the item plants. `facts` are the patient's, by field id.

    `secrets` are those of all the patient's items, since the items share pages.
    """
    changed: dict[str, Fact] = {}
    rows: list[Row] = []
    texts: list[str] = []
    edits = decode(item.edits)
    for edit in edits:
        match edit:
            case Retype(field_id=field_id):
                changed[field_id] = retyped(changed.get(field_id) or facts[field_id], edit)
            case Reword():
                texts.append(edit.conclusion)
            case AddPage():
                rows += edit.rows
                texts += [edit.title, *edit.lines]
    shown = sorted(s for s in secrets if any(s in text for text in (item.question, *texts)))
    rows += map(as_row, changed.values())
    has_dates = any(isinstance(edit, AddPage | Redate | Reprint) for edit in edits)
    return Planted(frozenset(rows), tuple(texts), tuple(shown), has_dates)


Kind = Literal["identifier", "true date", "masked summary", "future result", "another patient"]
Result = tuple[str, str]

# A run of this many characters is a quotation, and no stock phrase.
_QUOTATION = 12
# A misread value may equal another visit's by chance, so in OCR text a hit takes this many.
_FEWEST_MATCHING_RESULTS = 4
_SHORTEST_ID = 5


class Hit(NamedTuple):
    kind: Kind
    text: str
    detail: str

    def key(self, patient_id: str) -> str:
        return "h" + digest(patient_id, self.kind, self.text)[:12]


def _result(name: str | None, value: str | None) -> Result:
    return printed_name_key(name or ""), squeeze(value or "")


def _result_of(fact: Fact) -> Result:
    return _result(fact.raw_name, as_printed(fact).value)


def _words(text: str) -> Iterator[str]:
    """Each stretch of the text that could be an id, or a name of three or four characters."""
    yield from re.findall(r"(?<![a-z\d.-])[a-z\d]+(?:[-_][a-z\d]+)*(?!\.?\d)", text.lower())
    for run in re.findall("[一-鿿]{3,}", text):
        yield from (run[at : at + n] for n in (3, 4) for at in range(len(run) - n + 1))


class CohortIndex:
    """The patients who have each identifier, and the visits that have each numeric result."""

    def __init__(self, identifiers: Iterable[tuple[str, str]], facts: Iterable[Fact]) -> None:
        self.owners: dict[str, set[str]] = defaultdict(set)
        for patient_id, text in identifiers:
            # A short number is as likely to be a lab value.
            if not text.isascii() or len(text) >= _SHORTEST_ID + 2 * text.isdigit():
                self.owners[text.lower()].add(patient_id)
        # Visits are stored as integers, so that a fact costs only eight bytes.
        numbers: dict[tuple[str | None, str | None], int] = {}
        self.visits: dict[Result, list[int]] = defaultdict(list)
        for fact in facts:
            if fact.numeric_value is not None:
                number = numbers.setdefault((fact.patient_id, fact.visit_id), len(numbers))
                self.visits[_result_of(fact)].append(number)


class CheckedPatient(NamedTuple):
    """One patient's data, against which their prompts are checked.

    `whole` is their part of the workbook, `in_time` what was known at the cut-off, and `images`
    the digests of their shown pages.
    """

    whole: Cohort
    in_time: Cohort
    facts: list[Fact]
    detector: Detector
    images: Collection[str]
    # True dates of visits that no shifted date falls on.
    true_dates: Collection[date] = ()


class _Future(NamedTuple):
    """What lies in the future of the reports shown.

    `results` and `exams` must not appear. `due` counts the results that may, by name, and `known`
    is the prose that may.
    """

    results: set[Result]
    due: Counter[str]
    exams: TextIndex
    known: TextIndex


class _BlockFindings(NamedTuple):
    """What a block holds, whichever item it is shown with."""

    rows: list[Result]
    identifiers: list[Hit]
    summary_lines: list[PromptLine]


class LeakChecker:
    """Checks the prompts of one patient or scenario."""

    def __init__(self, patient: CheckedPatient, cohort: CohortIndex, hides_summary: bool) -> None:
        self._patient, self._cohort, self._hides_summary = patient, cohort, hides_summary
        whole, in_time = patient.whole, patient.in_time
        self._patient_id = whole.visits[0].patient_id
        self._details = TextIndex(
            [
                *(text for e in in_time.exams for text in (e.exam, e.finding, e.conclusion)),
                *(t for r in in_time.labs for t in (r.panel, r.raw_name, r.raw_value, r.range_raw)),
            ]
        )
        self._summaries = TextIndex(visit.summary for visit in whole.visits)
        self._own = set(map(_result_of, patient.facts))
        # A patient's prompts share most of their lines and pages.
        self._in_line = cache(self._identifiers)
        self._in_block = cache(self._read_block)
        self._future = cache(self._not_yet_known)
        self._quoting = cache(self._quoting_future_exams)
        self._passages = cache(TextIndex)

    def _identifiers(self, line: PromptLine) -> list[Hit]:
        text = line.text
        found = self._patient.detector.find(text, line.is_wording)
        hits = [Hit("identifier", each.text, each.kind) for each in found]
        if not line.is_wording:
            days = (day for day in dates_in(text) if day in self._patient.true_dates)
            hits += (Hit("true date", day.isoformat(), "a visit's, not shifted") for day in days)
        for word in _words(text):
            owners = self._cohort.owners.get(word)
            if owners and self._patient_id not in owners and not self._details.contains(word):
                hits.append(Hit("another patient", word, "their id or name"))
        return hits

    def _summary_hit(self, line: PromptLine, planted: TextIndex) -> Hit | None:
        text = line.text
        is_shown = self._details.contains(text) or planted.contains(text)
        if (
            not (is_shown or line.is_wording)
            and recap_opened(text)
            and re.search(r"[:：]\s*\w", text)
        ):
            return Hit("masked summary", text, "its heading")
        quoted = self._summaries.excerpt(text, self._details, planted)
        whole = quoted >= 8 and self._summaries.contains(text) and not is_shown
        return Hit("masked summary", text, "its words") if whole or quoted >= _QUOTATION else None

    def _read_block(self, block: Block) -> _BlockFindings:
        lines = block.lines if self._hides_summary else ()
        prose = (line for line in lines if not (line.name or line.is_markup))
        return _BlockFindings(
            [_result(line.name, line.value) for line in block.lines if line.name],
            [hit for line in block.lines for hit in self._in_line(line)],
            [line for line in prose if self._summary_hit(line, self._passages(()))],
        )

    def _is_planted(self, hit: Hit, planted: Planted, is_exact: bool) -> bool:
        """Whether an item put the hit there on purpose.

        The patient's own identifier is a leak, whoever put it there.
        """
        if hit.kind == "true date":
            return planted.has_dates
        is_own = self._patient.detector.is_own(hit.text)
        return not is_own and planted.has_secret(hit.text, is_exact)

    def _other_patients_results(self, rows: list[Result], is_exact: bool) -> Iterator[Hit]:
        strange = {row for row in set(rows) - self._own if row in self._cohort.visits}
        sources = Counter(visit for row in strange for visit in set(self._cohort.visits[row]))
        enough = 1 if is_exact else max(_FEWEST_MATCHING_RESULTS, 0.6 * len(strange))
        if max(sources.values(), default=0) >= enough:
            yield Hit("another patient", " ".join(min(strange)), "their results")

    def _later_visits(self, shown: Collection[str]) -> set[str]:
        visits = self._patient.whole.visits
        days = {v.visit_id: v.registered_at.toordinal() for v in visits if v.registered_at}
        last = max((days[visit_id] for visit_id in shown), default=0)
        return {visit_id for visit_id, day in days.items() if day > last}

    def _not_yet_known(self, shown: frozenset[str]) -> _Future:
        whole, in_time, facts = self._patient[:3]
        later, is_in = self._later_visits(shown), {row.field_id for row in in_time.labs}
        late = {_result_of(f) for f in facts if f.visit_id in shown and f.field_id not in is_in}
        coming = {
            _result_of(f) for f in facts if f.visit_id in later and f.numeric_value is not None
        }
        due = [f for f in facts if f.visit_id in shown and f.field_id in is_in]
        earlier = (f for f in facts if f.visit_id not in later and f.visit_id not in shown)
        exams_in = {exam for exam in in_time.exams if exam.visit_id in shown}
        unknown = {e for e in whole.exams if e.visit_id in later | shown} - exams_in
        known = [
            *(t for e in whole.exams if e not in unknown for t in (e.finding, e.conclusion)),
            *(visit.summary for visit in in_time.visits if visit.visit_id in shown),
        ]
        return _Future(
            (late | coming) - set(map(_result_of, (*due, *earlier))),
            Counter(_result_of(fact)[0] for fact in due),
            TextIndex(text for exam in unknown for text in (exam.finding, exam.conclusion)),
            TextIndex(known),
        )

    def _quoting_future_exams(self, block: Block, shown: frozenset[str]) -> list[str]:
        future, texts = self._future(shown), (line.text for line in block.lines)
        return [text for text in texts if future.exams.excerpt(text, future.known) >= _QUOTATION]

    def _future_results(self, rows: list[Result], future: _Future, is_exact: bool) -> Iterator[Hit]:
        found = [row for row in rows if row in future.results]
        # A misreading changes a row but adds none, so an extra row for a test is a real leak.
        surplus = Counter(name for name, _ in rows) - future.due if found else Counter()
        for row in found:
            if is_exact or len(found) >= _FEWEST_MATCHING_RESULTS or surplus[row[0]]:
                yield Hit("future result", " ".join(row), "a lab result")

    def check(
        self, blocks: Iterable[Block], shown: Collection[str], is_exact: bool, planted: Planted
    ) -> Iterator[tuple[Hit, str | None]]:
        """Each hit, with the image it is on. `is_exact` says that no OCR made the text."""
        visits, own_text = frozenset(shown), self._passages(planted.texts)
        own_rows = {_result(row[1], row[2]) for row in planted.rows}
        future, all_rows = self._future(visits), []
        for block in blocks:
            found = self._in_block(block)
            rows = [row for row in found.rows if row not in own_rows]
            all_rows += rows
            hits = [
                hit for hit in found.identifiers if not self._is_planted(hit, planted, is_exact)
            ]
            hits += filter(
                None, (self._summary_hit(line, own_text) for line in found.summary_lines)
            )
            hits += self._other_patients_results(rows, is_exact)
            if block.sha256 and block.sha256 not in self._patient.images:
                detail = "not one of the patient's shown pages"
                hits.append(Hit("another patient", block.sha256, detail))
            for text in self._quoting(block, visits):
                if future.exams.excerpt(text, future.known, own_text) >= _QUOTATION:
                    hits.append(Hit("future result", text, "an exam"))
            yield from ((hit, block.image) for hit in hits)
        yield from ((hit, None) for hit in self._future_results(all_rows, future, is_exact))
