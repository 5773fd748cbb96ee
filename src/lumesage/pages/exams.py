"""The findings and conclusions of examinations, from the lines that are not lab rows."""

import re
from functools import cache
from typing import Literal, NamedTuple

from lumesage.facts.spelling import any_of, squeeze
from lumesage.pages.geometry import Word, enclosing
from lumesage.pages.numbering import WORDED_PAGE
from lumesage.pages.rows import PlacedLine
from lumesage.pages.table.contents import is_clerical, is_sentence
from lumesage.pages.table.headings import Heading, headings_in, is_header
from lumesage.pages.titles import opens_summary, panel_title, plain_title
from lumesage.pages.vocabulary import page_words

Part = Literal["finding", "conclusion"]
_PARTS: tuple[Part, ...] = ("finding", "conclusion")
_LINE_STEP = 2.4
_LABEL = re.compile(r"[【\[]([^】\]]{1,16})[】\]][:：]?|([^:：]{1,16})(?:[:：]|$)")


class ExamText(NamedTuple):
    """Text that runs over a page break is given once for each page."""

    exam: str | None
    part: Part
    text: str
    box: list[float]
    confidence: float


@cache
def _exam_names() -> re.Pattern[str]:
    names = page_words().exams["names"]
    latin, others = (any_of(n for n in names if n.isascii() == wanted) for wanted in (True, False))
    return re.compile(f"(?<![a-z])(?:{latin})(?![a-z])|{others}")


def _names_an_exam(text: str) -> bool:
    return bool(_exam_names().search(squeeze(text)))


def _part_labelled(label: str) -> Part | None:
    for part in _PARTS:
        for word in page_words().exams[part]:
            if label.endswith(word) and len(label) <= len(word) + 4:
                return part
    return None


class ExamReader:
    """Takes one file's pages in order."""

    def __init__(self) -> None:
        self._name: str | None = None
        self._is_exam = False
        self._part: Part | None = None
        self._unfinished: Part | None = None
        self._columns: list[Heading] = []
        self._found: list[ExamText] = []
        # By part, the text of this page that further lines are added to.
        self._open: dict[Part, int] = {}

    def read(self, lines: list[PlacedLine]) -> list[ExamText]:
        self._found, self._open, self._part, level = [], {}, None, 0.0
        for line, words in lines:
            if line.name:
                if line.unit or line.range:
                    self._begin(None, is_exam=False)
            elif not words[0].askew and not WORDED_PAGE.search(squeeze(line.text)):
                if self._open and words[0].level - level > _LINE_STEP:
                    self._part = None
                far = bool(self._open) and words[0].level - level > 2 * _LINE_STEP
                self._columns = [] if far else self._columns
                self._read_line(words)
                level = words[0].level
        last = self._found[-1] if self._open else None
        self._unfinished = last.part if last and last.text[-1] not in "。." else None
        self._columns = []
        return self._found

    def _begin(self, name: str | None, is_exam: bool) -> None:
        self._name, self._is_exam, self._open = name, is_exam, {}
        self._part = self._unfinished = None

    def _add(self, part: Part, text: str, words: list[Word]) -> None:
        box, sure = enclosing(w.box for w in words), min(w.confidence for w in words)
        if part in self._open:
            old = self._found[self._open[part]]
            self._found[self._open[part]] = old._replace(
                text=f"{old.text}\n{text}",
                box=enclosing([old.box, box]),
                confidence=min(old.confidence, sure),
            )
        elif text:
            self._open[part] = len(self._found)
            self._found.append(ExamText(self._name, part, text, box, sure))

    def _read_line(self, words: list[Word]) -> None:
        text = " ".join(word.text for word in words)
        labelled = _LABEL.match(text)
        label = squeeze(labelled[1] or labelled[2]) if labelled else ""
        part, headings = _part_labelled(label), headings_in(words)
        if headings and is_header(headings):
            self._columns = headings if any(h.role == "finding" for h in headings) else []
            self._part = None
        elif labelled and part and (part == "finding" or self._is_exam) and label != "临床诊断":
            self._is_exam, self._part = True, part
            self._add(part, text[labelled.end() :].strip(), words)
        elif opens_summary(words):
            self._begin(None, is_exam=False)
            self._columns = []
        elif self._columns and not is_clerical(text) and text[0] not in "【[":
            self._read_table_line(words)
        elif not self._read_name(words):
            if is_clerical(text):
                self._part = None
            elif self._unfinished and is_sentence(text):
                self._part, self._unfinished = self._unfinished, None
            if self._part:
                self._add(self._part, text, words)

    def _read_name(self, words: list[Word]) -> bool:
        vocabulary, first = page_words().exams, words[0].text
        for word in words:
            label, _, rest = word.text.replace("：", ":").partition(":")
            if rest and squeeze(label) in vocabulary["name_labels"]:
                self._begin(rest.strip(), _names_an_exam(rest))
                return True
            if rest and squeeze(label) in vocabulary["site_labels"]:
                self._begin(f"{self._name or ''} {rest.strip()}".strip(), is_exam=True)
                return True
        title = plain_title(first)
        if first[0] not in "【[":
            # A short finding, such as 正常心电图, is no title while its text is still to come.
            awaited = self._part and self._part not in self._open
            plain = len(title) <= 24 and not re.search("[:：。，,；;]|正常|未见|建议", title)
            if awaited or not plain or not (_names_an_exam(title) or panel_title(first)):
                return False
            title = panel_title(first) or re.sub(r"(?:医学科|科)?\s*(?:检查)?报告单?$", "", title)
        self._begin(title, _names_an_exam(title))
        self._columns = []
        return True

    def _read_table_line(self, words: list[Word]) -> None:
        for word in words:
            column = max(
                self._columns, key=lambda h: min(h.right, word.right) - max(h.left, word.left)
            )
            if column.role == "name":
                self._begin(word.text, is_exam=True)
            for part in _PARTS:
                if column.role == part:
                    self._add(part, word.text, [word])
