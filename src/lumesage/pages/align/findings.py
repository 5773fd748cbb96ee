"""Places a visit's exams and vitals on its pages, and lists what does not agree."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from lumesage.cohort.facts.results import parse_result
from lumesage.cohort.facts.vocabulary import squeeze
from lumesage.core.records.cohort import ExamRow, Visit
from lumesage.core.records.pages import Discrepancy, Line, VitalLocation
from lumesage.pages.align.exams import (
    ExamMatch,
    PageExam,
    lacks_a_part,
    match_exams,
    shown_part,
    spelt,
)
from lumesage.pages.layout.cues import cue
from lumesage.pages.lines.vitals import VITALS, Vital, vitals_in, vitals_stated

_DIFFERENCES_SHOWN = 5


class PlacedExam(NamedTuple):
    """`conclusion` is the lines that hold it. It `agrees` unless the workbook lacks a part."""

    exam: ExamRow
    report_page: int
    conclusion: list[Line]
    agrees: bool = True


def _same_number(first: str, second: str) -> bool:
    number = parse_result(first).numeric_value
    return number is not None and number == parse_result(second).numeric_value


def _from(found: Discrepancy, row: Visit | ExamRow) -> Discrepancy:
    return found._replace(source_sheet=row.source_sheet, source_row=row.source_row)


def _at(found: Discrepancy, line: Line) -> Discrepancy:
    place = {name: getattr(line, name) for name in ("document_id", "page", "printed_page", "box")}
    return found._replace(**place, confident=not line.doubt)


class Findings:
    """`lines` are the visit's, without its summaries. `first_pages` is where each file starts."""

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
                found = _from(found, visit)._replace(workbook_value=given)
            if not read:
                self.discrepancies += [found] if given else []
                continue
            value, line = read
            agrees = bool(given) and _same_number(given, value)
            if given:
                yield VitalLocation(*visit[:2], name, self._page_of(line), line.box, value, agrees)
            if not agrees:
                found = found._replace(kind="differs" if given else "page_only", page_value=value)
                self.discrepancies.append(_at(found, line))

    def _as_vitals(self, exam: ExamRow, recaps: Sequence[Line]) -> list[ExamMatch]:
        """An export may word the general examination as a sentence, where the page has a table."""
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
        if not any(spelt(exam.conclusion) in spelt(line.text) for line in on_page):
            differences.append((spelt(exam.conclusion), ""))
        return [ExamMatch(PageExam("", [first], [], is_whole=False), differences)]

    def exams(self, exams: Sequence[ExamRow], recaps: Sequence[Line]) -> Iterator[PlacedExam]:
        exams = [exam for exam in exams if exam.finding or exam.conclusion]
        matches, unused = match_exams(exams, self._lines)
        for exam, own in zip(exams, matches, strict=True):
            own = own or self._as_vitals(exam, recaps)
            found = Discrepancy("workbook_only", *self._visit[:2], exam.exam, subject="exam")
            found = _from(found, exam)
            if len(own) != 1:
                self.discrepancies.append(found._replace(kind="repeated") if own else found)
                continue
            (_, lines, _, is_whole), differences = own[0]
            if differences:
                meant, shown = (
                    " | ".join(shown_part(pair[side]) for pair in differences[:_DIFFERENCES_SHOWN])
                    for side in (0, 1)
                )
                found = found._replace(kind="differs", workbook_value=meant, page_value=shown)
                self.discrepancies.append(_at(found, lines[0]))
                if lacks_a_part(exam, own[0].found):
                    yield PlacedExam(exam, self._page_of(lines[0]), [], agrees=False)
                continue
            conclusion = [line for line in lines if line.part == "conclusion" and is_whole]
            yield PlacedExam(exam, self._page_of(lines[0]), conclusion)
        for read in unused:
            found = Discrepancy("page_only", *self._visit[:2], read.name or None, subject="exam")
            self.discrepancies.append(_at(found, read.lines[0]))
