"""Transcribes a visit's facts from its pages, each with the evidence that it was read correctly."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from datetime import date
from typing import NamedTuple

from lumesage.cohort.facts.vocabulary import fold, parse_flag, squeeze
from lumesage.core.records.cohort import Support
from lumesage.core.records.pages import Line
from lumesage.pages.lines.exams import Exam, whole_exams
from lumesage.pages.lines.report import PageReading
from lumesage.pages.lines.vitals import vitals_in
from lumesage.pages.transcribe.files import dates_by_kind, labelled_values

ONE_READING = "it was read only once"
DIFFERS = "a second reading differs"
SCRUBBED = "an identifier was taken out of it"
NOT_WHOLE = "a page was not fully read, so no question says that a test is absent"
_SEXES = {"男": "男", "male": "男", "女": "女", "female": "女"}


class ReadDocument(NamedTuple):
    """A PDF, or a visit's photographs, with its first and second readings.

    `sources` maps each page to its file and its page in that file. `typed` are the pages that were
    read from a PDF's own text.
    """

    readings: Sequence[PageReading]
    second: Sequence[PageReading] | None
    sources: Mapping[int, tuple[str, int]]
    typed: frozenset[int]


class TranscriptRow(NamedTuple):
    """A lab result or an exam as read, with its source and the evidence for it.

    `cells` are a result's panel and five fields, or an exam's name, finding and conclusion.
    """

    cells: tuple[str | None, ...]
    file: str
    page: int
    support: Support
    to_check: str | None
    reported_on: date | None


class Transcript(NamedTuple):
    """One visit as read.

    `details` are the sex, age and vitals. `support` is the evidence that `labs` is complete.
    """

    patient_id: str
    visit_id: str
    day: date | None
    files: list[str]
    details: dict[str, str]
    names: list[str]
    summary: str
    labs: list[TranscriptRow]
    exams: list[TranscriptRow]
    support: Support
    to_check: list[str]


def _results(page: PageReading) -> list[Line]:
    return [line for line in page.lines if line.name and line.part == "row"]


def _spelling(text: str | None) -> str:
    """The form in which two readings are compared. Case is kept, since mIU is not MIU."""
    return re.sub(r"(?<=\d)--(?=\d)", "-", fold(text or "").replace(" ", ""))


def five_fields(line: Line) -> Hashable:
    cells = line.name, line.value, line.unit, line.range
    return *map(_spelling, cells), parse_flag(line.flag) or _spelling(line.flag)


def _wording(exam: Exam) -> Hashable:
    """The exam without punctuation that OCR reads loosely.

    A question mark is a hedge, and stays.
    """
    texts = exam.exam, exam.finding, exam.conclusion
    return tuple(re.sub(r"[,;:、。]|(?<!\d)\.|\.(?!\d)", "", squeeze(t or "")) for t in texts)


def _reported_on(document: ReadDocument) -> date | None:
    """The document's report date. None if it has several, since a row's own is then unknown."""
    dated = (pair for page in document.readings for pair in dates_by_kind(page))
    days = {day for kind, day in dated if kind == "reporting"}
    return days.pop() if len(days) == 1 else None


def _support_for(
    line: Line, is_typed: bool, again: list[Line] | None
) -> tuple[Support, str | None]:
    """The row's support, and the reason to check it.

    Its match is removed from `again`.

    Both readings go through the same table reader, so a row that is doubted in both may be
    assembled wrongly in both.
    """
    if is_typed:
        return ("unconfirmed", line.doubt) if line.doubt else ("text_layer", None)
    if again is None:
        return "unconfirmed", line.doubt or ONE_READING
    match = next((other for other in again if five_fields(other) == five_fields(line)), None)
    if match is None:
        return "unconfirmed", DIFFERS
    again.remove(match)
    return ("unconfirmed", line.doubt) if line.doubt and match.doubt else ("agreed", None)


def _labs(document: ReadDocument) -> Iterator[TranscriptRow]:
    second, day = {page.page: page for page in document.second or ()}, _reported_on(document)
    for page in document.readings:
        again = _results(second[page.page]) if second else None
        for line in _results(page):
            cells = line.panel, line.name, line.value, line.unit, line.range, line.flag
            support = _support_for(line, page.page in document.typed, again)
            yield TranscriptRow(cells, *document.sources[page.page], *support, day)


def _exams_on(pages: Iterable[PageReading]) -> list[Exam]:
    return whole_exams([text for page in pages for text in page.exams])


def _exams(document: ReadDocument) -> Iterator[TranscriptRow]:
    again, day = Counter(map(_wording, _exams_on(document.second or ()))), _reported_on(document)
    read = {page.page for page in document.readings if not page.problem}
    for exam in _exams_on(document.readings):
        # An exam may run on to the next page.
        pages = {exam.page, exam.page + 1}.intersection(document.sources)
        support: Support
        file, page = document.sources[exam.page]
        if pages <= document.typed:
            support, why = "text_layer", None
        elif not pages <= read:
            support, why = "unconfirmed", "the page after it could not be read"
        elif again[_wording(exam)] > 0:
            again[_wording(exam)] -= 1
            support, why = "agreed", None
        else:
            support, why = "unconfirmed", ONE_READING if document.second is None else DIFFERS
        cells = exam.exam or None, exam.finding or None, exam.conclusion or None
        yield TranscriptRow(cells, file, page, support, why, day)


def _is_whole(document: ReadDocument) -> bool:
    """Whether every page was read, and both readings list the same tests."""

    def names(pages: Iterable[PageReading]) -> Counter[str]:
        return Counter(_spelling(line.name) for page in pages for line in _results(page))

    first, second = document.readings, document.second
    if second is None:
        second = first if document.typed == set(document.sources) else ()
    read = [[page.page for page in own if not page.problem] for own in (first, second)]
    return read[0] == read[1] == sorted(document.sources) and names(first) == names(second)


def _details(pages: Sequence[PageReading]) -> dict[str, str]:
    vitals = vitals_in(line for page in pages for line in page.lines)
    found = {name: vital.value for name, vital in vitals.items()}
    for label in ("sex", "age"):
        values = {_SEXES.get(value, value) for value in labelled_values(label, pages)}
        found |= {label: values.pop()} if len(values) == 1 else {}
    return found


def _scrubbed(row: TranscriptRow, scrub: Callable[[str], str]) -> TranscriptRow:
    cells = tuple(cell and scrub(cell) for cell in row.cells)
    changed = row._replace(cells=cells, support="unconfirmed", to_check=SCRUBBED)
    return row if cells == row.cells else changed


def transcribe(
    patient_id: str,
    visit_id: str,
    day: date | None,
    documents: Sequence[ReadDocument],
    scrub: Callable[[str], str] = str,
) -> Transcript:
    """One visit's transcript.

    `scrub` removes identifiers from the cells of lab results, which later steps assume to hold
    none.
    """
    first = [page for document in documents for page in document.readings]
    second = [page for d in documents for page in (d.readings if d.second is None else d.second)]
    details, again = _details(first), _details(second)
    unsure = [name for name, value in details.items() if again.get(name) != value]
    is_whole = all(map(_is_whole, documents))
    is_typed = all(document.typed == set(document.sources) for document in documents)
    files = (file for d in documents for _, (file, _) in sorted(d.sources.items()))
    return Transcript(
        patient_id,
        visit_id,
        day,
        list(dict.fromkeys(files)),
        # An unsure sex or age is left out: they select a test's range, and so affect answers.
        {n: value for n, value in details.items() if n not in unsure or n not in ("sex", "age")},
        sorted(labelled_values("name", first) & labelled_values("name", second)),
        "\n".join(page.summary for page in first if page.summary),
        [_scrubbed(row, scrub) for document in documents for row in _labs(document)],
        [row for document in documents for row in _exams(document)],
        "unconfirmed" if not is_whole else "text_layer" if is_typed else "agreed",
        [*([] if is_whole else [NOT_WHOLE]), *(f"{name}: {DIFFERS}" for name in unsure)],
    )
