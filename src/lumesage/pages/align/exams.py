"""Finds a visit's exams and vitals on its pages by approximate match, and lists what differs."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import accumulate, groupby
from typing import Any, NamedTuple

from rapidfuzz import fuzz
from rapidfuzz.distance import Levenshtein

from lumesage.cohort.facts.results import parse_result
from lumesage.cohort.facts.vocabulary import squeeze
from lumesage.core.content import load_content
from lumesage.core.records.cohort import ExamRow, Visit
from lumesage.core.records.pages import Discrepancy, Line, VitalLocation
from lumesage.pages import thresholds
from lumesage.pages.layout.cues import (
    cue,
    heading_role,
    is_administrative,
    is_person,
    part_labelled,
    split_label,
    title_in,
)
from lumesage.pages.lines.vitals import VITALS, Vital, vitals_in, vitals_stated
from lumesage.pages.table.cell_fit import CHINESE

# A list's numbers, which an export may spell otherwise or leave out.
_LIST_NUMBER = re.compile(r"(?:^|(?<=[\s;；。：:]))[(（]?\d{1,2}\s?(?:[、)）]|[.．](?!\d))|[①-⑳]")
# The characters that are compared. x is left out, since 5x4 is also printed as 5*4.
_LETTER = re.compile(r"[^\W_x]|(?<=\d)\.(?=\d)|[+<>]")
_LOOKALIKES = str.maketrans("oli", "011")

_DIFFERENCES_SHOWN = 5


class PageExam(NamedTuple):
    """An exam as read on the pages.

    `texts` has the comparable text of each of its `lines`.

    `is_whole` is false for one item of an exam, or for a stretch of prose.
    """

    name: str
    lines: list[Line]
    texts: list[str]
    is_whole: bool = True


class ExamMatch(NamedTuple):
    """An exam on the pages that matches one in the workbook.

    `differences` are pairs of what the workbook and the page say, and empty if they agree.
    """

    found: PageExam
    differences: list[tuple[str, str]]


@cache
def _content() -> Any:
    return load_content("exam_alignment.yaml")


def comparable_text(text: str | None) -> str:
    """The text without punctuation that OCR reads loosely, but with decimal points and signs."""
    return "".join(_LETTER.findall(squeeze(_LIST_NUMBER.sub(" ", text or ""))))


def _text_of(exam: ExamRow) -> str:
    return comparable_text(exam.finding) + comparable_text(exam.conclusion)


def page_exams(lines: Sequence[Line]) -> list[PageExam]:
    own = (line for line in lines if line.exam_number and line.exam_text)
    exams = []
    for _, run in groupby(own, lambda line: (line.document_id, line.exam_number)):
        parts = sorted(run, key=lambda line: line.part == "conclusion")
        exams.append(
            PageExam(parts[0].exam or "", parts, [comparable_text(x.exam_text) for x in parts])
        )
    return exams


def _items(exam: PageExam) -> Iterator[PageExam]:
    """Each item of the exam on its own, since some workbooks give every item as an exam."""
    for line in exam.lines:
        for item in re.split("[；\n]", line.exam_text or ""):
            label, end = split_label(item)
            if label and item[end:].strip():
                yield PageExam(label, [line], [comparable_text(item[end:])], is_whole=False)


def _name_other_body_parts(first: str, second: str) -> bool:
    own, other = (
        {part for part in _content()["body_parts"] if set(part) & set(name)}
        for name in (first, second)
    )
    return bool(own and other and own.isdisjoint(other))


def _likeness(exam: ExamRow, found: PageExam) -> float:
    """A score for `found` being the workbook's exam, and 0 if it is another exam.

    A short text, such as 未见异常, counts only under a matching name.
    """
    text, read = _text_of(exam), "".join(found.texts)
    name = (
        fuzz.partial_ratio(comparable_text(exam.exam), comparable_text(found.name))
        if exam.exam
        else 0
    )
    is_other = _name_other_body_parts(exam.exam or "", found.name)
    is_named = name >= thresholds.LIKE_NAME and not is_other
    is_long = min(len(text), len(read)) >= thresholds.DISTINCTIVE_TEXT
    alike = fuzz.ratio(text, read)
    exactly = fuzz.ratio(comparable_text(exam.exam), comparable_text(found.name))
    if alike >= thresholds.LIKE_TEXT and (is_long or is_named or not (exam.exam and found.name)):
        return alike + exactly / 2
    # It may still be the same exam, with more text on one side, such as a finding not exported.
    is_within = text and fuzz.partial_ratio(text, read) >= thresholds.LIKE_TEXT
    is_same = exactly >= thresholds.LIKE_TEXT or (is_named and is_within)
    return (alike + exactly) / 4 if is_same and found.is_whole else 0


def _differences(exam: ExamRow, found: PageExam) -> list[tuple[str, str]]:
    """Where the two texts differ, apart from non-clinical characters that OCR may have misread."""
    text, read = _text_of(exam), "".join(found.texts)
    ends = list(accumulate(map(len, found.texts)))
    edits = Levenshtein.opcodes(text.translate(_LOOKALIKES), read.translate(_LOOKALIKES))
    differences = []
    for is_equal, run in groupby(edits, lambda edit: edit.tag == "equal"):
        steps = list(run)
        first, last = steps[0], steps[-1]
        in_workbook, shown = (
            text[first.src_start : last.src_end],
            read[first.dest_start : last.dest_end],
        )
        sure = found.lines[min(bisect_right(ends, first.dest_start), len(ends) - 1)].confidence
        is_doubted = sure < thresholds.SURE_LINE
        most = thresholds.LONGEST_MISREADING if is_doubted else int(sure < thresholds.FLAWLESS_LINE)
        is_telling = not set(in_workbook + shown).isdisjoint(_content()["telling"])
        if not is_equal and (is_telling or max(len(in_workbook), len(shown)) > most):
            differences.append((in_workbook, shown))
    if _name_other_body_parts(exam.exam or "", found.name):
        differences.append((exam.exam or "", found.name))
    return differences


def lacks_a_part(exam: ExamRow, found: PageExam) -> bool:
    """Whether the workbook has only the finding or only the conclusion, and that part agrees."""
    wanted = "finding" if exam.finding else "conclusion"
    own = [n for n, _ in enumerate(found.texts) if found.lines[n].part == wanted]
    part = found._replace(lines=[found.lines[n] for n in own], texts=[found.texts[n] for n in own])
    return bool(own and not (exam.finding and exam.conclusion) and not _differences(exam, part))


class _Cell(NamedTuple):
    """A cell of line `number`, without its label. `text` is the comparable form of `printed`."""

    number: int
    text: str
    printed: str


def _cells(lines: Sequence[Line]) -> Iterator[_Cell]:
    for number, line in enumerate(lines):
        for whole in line.text.split("  "):
            text = whole[split_label(whole)[1] :] if part_labelled(whole) else whole
            if not is_administrative(whole) and (letters := comparable_text(text)):
                yield _Cell(number, letters, text)


def _matched_length(cell: _Cell, text: str) -> int:
    """How many characters at the start of `text` the cell spells. OCR may lose or add one."""
    size, slips = len(cell.text), len(cell.text) // thresholds.LETTERS_PER_MISREADING
    sizes = (size, size - 1, size + 1) if slips else (size,)
    distance, size = min(
        (Levenshtein.distance(cell.text, text[:n], score_cutoff=slips), n) for n in sizes
    )
    return min(size, len(text)) if distance <= slips else 0


def _chain(first: _Cell, text: str, near: Mapping[int, list[_Cell]]) -> list[_Cell]:
    """Cells from `first` on, each near the last, that together spell the text. Empty if none do."""
    chain, rest = [first], text[_matched_length(first, text) :]
    while rest:
        at, reach = chain[-1].number, thresholds.NEXT_PIECE
        around = (p for n in range(at - reach, at + reach + 1) for p in near.get(n, ()))
        fitting = [p for p in around if not any(p is q for q in chain) and _matched_length(p, rest)]
        if not fitting:
            return []
        chain.append(max(fitting, key=lambda p: (len(p.text), -abs(p.number - at - 0.4))))
        rest = rest[_matched_length(chain[-1], rest) :]
    return chain


def _adds_no_finding(cell: _Cell, exported: str) -> bool:
    """Whether the cell is another exam's text, a title, a signature, a stamp or a number."""
    text = cell.printed
    if cell.text in exported or fuzz.partial_ratio(cell.text, exported) > thresholds.LIKE_TEXT + 10:
        return True
    is_worded = CHINESE.search(text) or re.search("[a-z]{4,} [a-z]{2,} [a-z]{2,}", text)
    is_clinical = re.search(_content()["clinical"], squeeze(text))
    is_stray = len(cell.text) <= thresholds.LONGEST_STRAY and not is_clinical
    is_framing = title_in(text) or heading_role(text) or cue("closing").match(squeeze(text))
    return bool(is_person(text) or is_stray or is_framing or not is_worded)


def _match_in_cells(exam: ExamRow, lines: list[Line], exported: str) -> ExamMatch | None:
    """Finds the exam in scattered cells, for a layout that the reader divided wrongly.

    `exported` is the text of all the visit's exams in the workbook. Any further finding among the
    cells is a difference.
    """
    text, near = _text_of(exam), defaultdict(list)
    cells = list(_cells(lines))
    for cell in cells:
        near[cell.number].append(cell)
    chains = list(filter(None, (_chain(p, text, near) for p in cells if _matched_length(p, text))))
    if len(text) < thresholds.DISTINCTIVE_TEXT or len(chains) > 1:
        chains = [chain for chain in chains if _is_under_its_name(exam, chain[0], lines)]
    if len(chains) != 1:
        return None
    own = [lines[cell.number] for cell in chains[0]]
    found = PageExam("", own, [cell.text for cell in chains[0]], is_whole=False)
    numbers = [cell.number for cell in chains[0]]
    exams = {(line.document_id, line.exam_number) for line in own if line.exam_number}
    more = [
        ("", cell.text)
        for cell in cells
        if min(numbers) <= cell.number <= max(numbers)
        or (lines[cell.number].document_id, lines[cell.number].exam_number) in exams
        if cell not in chains[0] and not _adds_no_finding(cell, exported)
    ]
    return ExamMatch(found, _differences(exam, found) + more)


def _is_under_its_name(exam: ExamRow, first: _Cell, lines: Sequence[Line]) -> bool:
    before = lines[max(0, first.number - 2) : first.number + 1]
    return bool(exam.exam) and any(
        comparable_text(exam.exam) in comparable_text(line.text) for line in before
    )


def match_exams(
    exams: Sequence[ExamRow], lines: Sequence[Line]
) -> tuple[list[list[ExamMatch]], list[PageExam]]:
    """Each exam's matches (none, one, or several equally good), and the exams only on the pages.

    `lines` are a visit's lines without its recaps.
    """
    wholes = page_exams(lines)
    read = [*wholes, *(item for exam in wholes for item in _items(exam))]
    # A row that the export wrote twice was still one exam.
    distinct = {exam[4:7]: exam for exam in exams}
    scores = {
        (key, place): score
        for key, exam in distinct.items()
        for place, found in enumerate(read)
        if (score := _likeness(exam, found))
    }
    places: dict[object, list[int]] = {}
    taken: set[int] = set()
    prose = [line for line in lines if line.part not in ("running", "picture")]
    exported = " ".join(comparable_text(exam.exam) + " " + _text_of(exam) for exam in exams)
    for (key, place), score in sorted(scores.items(), key=lambda pair: -pair[1]):
        if place not in taken and scores[key, places.get(key, [place])[0]] == score:
            places.setdefault(key, []).append(place)
            taken.add(place)
    matches = {}
    for key, exam in distinct.items():
        own = [ExamMatch(read[n], _differences(exam, read[n])) for n in places.get(key, [])]
        if all(match.differences for match in own) and (
            found := _match_in_cells(exam, prose, exported)
        ):
            is_other = any(_name_other_body_parts(exam.exam or "", m.found.name) for m in own)
            own = [found] if not own or not (found.differences or is_other) else own
        matches[key] = own
    used = {id(line) for own in matches.values() for match in own for line in match.found.lines}
    unused = [exam for exam in wholes if used.isdisjoint(map(id, exam.lines))]
    return [matches[exam[4:7]] for exam in exams], unused


def without_possible_names(text: str) -> str:
    """The text cut down to clinical characters, so that a signer's name is never shown."""
    return re.sub(f"[^{re.escape(_content()['telling'])}a-z]+", "…", text)[:20]


class PlacedExam(NamedTuple):
    """A workbook's exam on the pages.

    `conclusion` is the lines that hold its conclusion.

    `agrees` is false if the page has a part that the workbook lacks.
    """

    exam: ExamRow
    report_page: int
    conclusion: list[Line]
    agrees: bool = True


def _same_number(first: str, second: str) -> bool:
    number = parse_result(first).numeric_value
    return number is not None and number == parse_result(second).numeric_value


def _with_source_row(found: Discrepancy, row: Visit | ExamRow) -> Discrepancy:
    return found._replace(source_sheet=row.source_sheet, source_row=row.source_row)


def _with_page_place(found: Discrepancy, line: Line) -> Discrepancy:
    place = {name: getattr(line, name) for name in ("document_id", "page", "printed_page", "box")}
    return found._replace(**place, confident=not line.doubt)


class ExamAndVitalAligner:
    """Locates one visit's exams and vitals, and collects `discrepancies` while it does.

    `lines` are the visit's lines without its recaps. `first_pages` has the page of the report at
    which each file starts.
    """

    def __init__(self, visit: Visit, lines: Sequence[Line], first_pages: Mapping[str, int]) -> None:
        self._visit, self._lines, self._first_pages = visit, lines, first_pages
        self._read = vitals_in(lines)
        self.discrepancies: list[Discrepancy] = []

    def _page_of(self, line: Line) -> int:
        return self._first_pages[line.document_id] + line.page - 1

    def vitals(self) -> Iterator[VitalLocation]:
        visit = self._visit
        for name in VITALS:
            given, read = getattr(visit, name), self._read.get(name)
            found = Discrepancy("workbook_only", *visit[:2], name, subject="vital")
            if given:
                found = _with_source_row(found, visit)._replace(workbook_value=given)
            if not read:
                if given:
                    self.discrepancies.append(found)
                continue
            value, line = read
            agrees = bool(given) and _same_number(given, value)
            if given:
                yield VitalLocation(*visit[:2], name, self._page_of(line), line.box, value, agrees)
            if not agrees:
                found = found._replace(kind="differs" if given else "page_only", page_value=value)
                self.discrepancies.append(_with_page_place(found, line))

    def _as_vitals(self, exam: ExamRow, recaps: Sequence[Line]) -> list[ExamMatch]:
        """Matches a general exam that is a sentence in the workbook but a table on the page."""
        stated = dict(vitals_stated(exam.finding or ""))
        is_general = cue("vitals").fullmatch(squeeze(exam.exam or ""))
        read: dict[str, Vital] = {name: self._read[name] for name in stated if name in self._read}
        if not (is_general and read):
            return []
        differences = [
            (value, read[name].value if name in read else "")
            for name, value in stated.items()
            if name not in read or not _same_number(value, read[name].value)
        ]
        first = next(iter(read.values())).line
        on_page = (line for line in (*recaps, *self._lines) if line[:3] == first[:3])
        if not any(
            comparable_text(exam.conclusion) in comparable_text(line.text) for line in on_page
        ):
            differences.append((comparable_text(exam.conclusion), ""))
        return [ExamMatch(PageExam("", [first], [], is_whole=False), differences)]

    def exams(self, exams: Sequence[ExamRow], recaps: Sequence[Line]) -> Iterator[PlacedExam]:
        exams = [exam for exam in exams if exam.finding or exam.conclusion]
        matches, unused = match_exams(exams, self._lines)
        for exam, own in zip(exams, matches, strict=True):
            own = own or self._as_vitals(exam, recaps)
            found = Discrepancy("workbook_only", *self._visit[:2], exam.exam, subject="exam")
            found = _with_source_row(found, exam)
            if len(own) != 1:
                self.discrepancies.append(found._replace(kind="repeated") if own else found)
                continue
            (_, lines, _, is_whole), differences = own[0]
            if differences:
                in_workbook, shown = (
                    " | ".join(
                        without_possible_names(pair[side])
                        for pair in differences[:_DIFFERENCES_SHOWN]
                    )
                    for side in (0, 1)
                )
                found = found._replace(kind="differs", workbook_value=in_workbook, page_value=shown)
                self.discrepancies.append(_with_page_place(found, lines[0]))
                if lacks_a_part(exam, own[0].found):
                    yield PlacedExam(exam, self._page_of(lines[0]), [], agrees=False)
                continue
            conclusion = [line for line in lines if line.part == "conclusion" and is_whole]
            yield PlacedExam(exam, self._page_of(lines[0]), conclusion)
        for read in unused:
            found = Discrepancy("page_only", *self._visit[:2], read.name or None, subject="exam")
            self.discrepancies.append(_with_page_place(found, read.lines[0]))
