"""Finds where a report repeats its results: the summary, each 小结, and comparison tables."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import groupby

from lumesage.cohort.facts.vocabulary import squeeze
from lumesage.core.records.cohort import ExamRow
from lumesage.core.records.pages import Line
from lumesage.pages.align.text_matching import TextIndex, printed_name_key
from lumesage.pages.layout.titles import Recap, heading_of, recap_opened, section_pattern

_MARGIN_LINES = 6
_LONGEST_TITLE = 24
# A table in the summary repeats rows of the details. A table that does not is the details.
_REPEATED_SHARE = 0.8


def is_table_header(text: str) -> bool:
    return len(set(section_pattern("column").findall(squeeze(text)))) > 1 and not re.search(
        r"[\d，。]", text
    )


def running_lines(lines: Sequence[Line]) -> set[int]:
    """The indices of the running headers and footers, which belong to no section."""
    places: dict[str, list[int]] = defaultdict(list)
    found = set()
    for _, on_page in groupby(range(len(lines)), lambda index: lines[index].page):
        indices = list(on_page)
        for index in {*indices[:_MARGIN_LINES], *indices[-_MARGIN_LINES:]}:
            text = squeeze(lines[index].text)
            is_cued = section_pattern("running").search(text) and not section_pattern(
                "prose"
            ).search(text)
            if is_cued or lines[index].part == "running":
                found.add(index)
            elif not lines[index].name and index in (indices[0], indices[-1]):
                places[re.sub(r"\d", "", text)].append(index)
    pages = len({line.page for line in lines})
    repeated = (group for group in places.values() if len(group) > max(2, pages / 2))
    return found.union(*repeated)


class _RecapFinder:
    """Finds each recap's lines, and records their kind in `kinds`.

    A `place` is a line's index once running headers and footers are left out.
    """

    def __init__(self, lines: Sequence[Line], summary: str | None, exams: list[ExamRow]) -> None:
        skipped = running_lines(lines)
        self.indices = [index for index in range(len(lines)) if index not in skipped]
        self.places = set(self.indices)
        self.lines = [lines[index] for index in self.indices]
        self.summary = TextIndex([summary])
        self.findings = TextIndex(exam.finding for exam in exams)
        self.exams = TextIndex(t for e in exams for t in (e.exam, e.finding, e.conclusion))
        self.kinds: dict[int, Recap] = {}

    def _quotes_summary(self, place: int) -> bool:
        return place < len(self.lines) and self.summary.contains(self.lines[place].text)

    def _is_details_heading(self, place: int) -> bool:
        """Whether the line starts the detailed results, and is no sub-heading of a summary."""
        text = self.lines[place].text
        if self.lines[place].name or not section_pattern("details").fullmatch(heading_of(text)):
            return False
        following = "".join(line.text for line in self.lines[place : place + 2])
        advises = section_pattern("advice").search(following) or self._quotes_summary(place + 1)
        return not advises and not re.search(r"[:：]\s*\S", text)

    def _is_finding(self, place: int) -> bool:
        text = self.lines[place].text
        labelled = section_pattern("finding").fullmatch(heading_of(text))
        return bool(labelled or self.findings.contains(text)) and not self._quotes_summary(place)

    def _table(self, place: int) -> list[Line]:
        end = place
        while end < len(self.lines) and self.lines[end].name:
            end += 1
        return self.lines[place:end]

    def _titles_before(self, place: int, start: int) -> int:
        """Where the headings begin that belong to the table or finding at `place`."""
        for _ in range(4):
            line = self.lines[place - 1]
            words = re.sub(r"\S*(日期|时间)[:：]\s*[\d\-/.年月日 :]+", "", line.text)
            is_title = len(squeeze(words)) <= _LONGEST_TITLE and not re.search("[，。；：]", words)
            own = self._quotes_summary(place - 1) and not self.exams.contains(words)
            if place - 1 <= start or line.name or own or not (is_title or is_table_header(words)):
                break
            place -= 1
        return place

    def _end(self, start: int, kind: Recap, names: Counter[str]) -> int:
        """Where the recap that starts at `start` ends.

        `names` counts each test's rows in the file.
        """
        place = start + 1
        seen: set[str] = set()
        while place < len(self.lines):
            line = self.lines[place]
            if recap_opened(line.text) or self._is_details_heading(place):
                return place
            if kind == "panel_summary" and self._leaves_panel(place):
                return place
            if not line.name:
                if self._is_finding(place):
                    return self._titles_before(place, start)
                place += 1
                continue
            table = Counter(printed_name_key(row.name or "") for row in self._table(place))
            repeated = sum(names[name] > count for name, count in table.items())
            if kind == "comparison":
                # A comparison may have tests found nowhere else, but it lists each only once.
                is_details = bool(seen) and (not seen.isdisjoint(table) or not repeated)
                is_details |= self._has_plain_header(place, start) and place > start + 2
            else:
                is_details = kind == "panel_summary" or repeated < _REPEATED_SHARE * len(table)
            if is_details:
                return self._titles_before(place, start)
            seen |= table.keys()
            place += table.total()
        return place

    def _has_plain_header(self, place: int, start: int) -> bool:
        header = squeeze(self.lines[place - 1].text)
        dated = re.search(r"\d{4}|[上本前]次|[去今前]年", header)
        return place - 1 > start and "结果" in header and not dated

    def _leaves_panel(self, place: int) -> bool:
        text = squeeze(self.lines[place].text)
        next_title = text.startswith(("(", "[")) and len(heading_of(text)) <= _LONGEST_TITLE
        numbered = re.match(r"[(\[]\d", text)
        return bool(section_pattern("staff").search(text) or (next_title and not numbered))

    def _is_exam_conclusion(self, start: int, end: int) -> bool:
        """Whether a 小结 is an exam's conclusion. That is not a recap: track B shows it too."""
        return self.exams.contains(
            "".join(line.text for line in self.lines[start : min(end, start + 2)])
        )

    def mark(self, wanted: tuple[Recap, ...]) -> None:
        rows = (line for place, line in enumerate(self.lines) if place not in self.kinds)
        names = Counter(printed_name_key(line.name) for line in rows if line.name)
        for start, line in enumerate(self.lines):
            kind = recap_opened(line.text)
            if kind in wanted:
                end = self._end(start, kind, names)
                within = self.kinds.get(start - 1) == "summary" and kind == "panel_summary"
                if kind != "panel_summary" or within or not self._is_exam_conclusion(start, end):
                    self.kinds.update(dict.fromkeys(range(start, end), kind))

    def mark_quotations(self) -> None:
        """Marks lines elsewhere that repeat the workbook's summary."""
        for place, line in enumerate(self.lines):
            # A short line, such as a panel's title, may stand in the summary by chance.
            prose = not line.name and len(squeeze(line.text)) >= 8
            if prose and self._quotes_summary(place) and not self.exams.contains(line.text):
                self.kinds.setdefault(place, "summary")


def find_recaps(
    lines: Sequence[Line], summary: str | None, exams: list[ExamRow]
) -> dict[int, Recap]:
    """Maps the index of each of a file's lines that is in a recap to the kind of that recap.

    `summary` and `exams` are the workbook's.
    """
    finder = _RecapFinder(lines, summary, exams)
    finder.mark(("comparison",))
    finder.mark(("summary", "panel_summary"))
    finder.mark_quotations()
    found = {finder.indices[place]: kind for place, kind in finder.kinds.items()}
    for index, line in enumerate(lines):
        # The page reader also finds recaps by position, such as a 小结 in a table's last row.
        if line.part in ("summary", "panel_summary", "comparison") and not line.name:
            is_exams = line.part == "panel_summary" and finder.exams.contains(line.text)
            if not is_exams and index in finder.places:
                found.setdefault(index, line.part)
    return found
