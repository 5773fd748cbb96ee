"""Decides which of a page's text is kept. What is not recognised as clinical is burnt.

A phrase is kept for the part of the page that it stands in, or else for its words. Labels, exam
dates, page numbers, sex and age are kept anywhere. Identifiers are then taken out of what is kept.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise

import numpy as np

from lumesage.core.dates import CLOCK, written_dates
from lumesage.core.records.pages import Line, PageText
from lumesage.pages.deidentify.clinical_words import (
    count_words,
    institution_length,
    is_name_like,
    is_ordinary,
    is_unknown_word,
)
from lumesage.pages.deidentify.date_shift import labelled_date_at
from lumesage.pages.deidentify.identifiers import find_in_text
from lumesage.pages.deidentify.known import KnownIdentifiers
from lumesage.pages.deidentify.labelled_fields import find_fields
from lumesage.pages.deidentify.labels import Label, find_labels
from lumesage.pages.deidentify.names import is_typical_name
from lumesage.pages.deidentify.numbers import MEASURE
from lumesage.pages.deidentify.page_lines import BoxSpan, CharacterRef, PageLines, Passage, passages
from lumesage.pages.deidentify.regions import Frame
from lumesage.pages.deidentify.vocabulary import HAN, Kind, vocabulary
from lumesage.pages.geometry import text_direction
from lumesage.pages.layout.cues import is_staff, names_an_exam

_RESULTS = ("row", "vital", "comparison")
_CLINICAL = (*_RESULTS, "finding", "conclusion", "summary", "panel_summary", "title")
_ALWAYS_KEPT = re.compile(
    r"第\s?\d{1,3}(?:\s?/\s?\d{1,3})?\s?[页頁]|共\s?\d{1,3}\s?[页頁]"
    r"|page \d{1,3}(?: ?(?:of|/) ?\d{1,3})?"
    rf"|(?<!\d)\d{{1,3}}\s?(?:周?岁|y(?:ears?|rs?)?\b)|(?<![{HAN}])[男女]性?(?![{HAN}])"
    rf"|\b(?:fe)?male\b|合成数据|{CLOCK.pattern}",
    re.I,
)
_AGE = re.compile(r"(?<![\dA-Za-z-])\d{1,2}\s?周?岁")
_AFTER_LABEL = re.compile(r"[\s_|]*")
_BREAK = re.compile(rf"(?<=[。!?;])|(?<=[{HAN}):])[ |]+|[ |]+(?=[{HAN}])|\|| {{2,}}|(?<=[a-z]\.) ")
_SERIAL = re.compile(r"(?<![\d.])[A-Za-z]{0,4}-?\d{6,}(?![\d.])|[A-Za-z]{1,4}-?\d{5}(?!\d)")
_SMALL_NUMBERS = re.compile(
    r"(?:\W*(?:\d{1,3}(?:\.\d+)?(?!\d)|[A-Za-z]{1,3}\d?(?![A-Za-z\d])))?(?:\W+\d{1,3}(?:\.\d+)?(?!\d))?\W*"
)
_HAN_RUN = re.compile(f"[{HAN}]{{2,}}")
_DEPARTMENT = re.compile(r"^[^,。;]{1,6}[科室][ :(\]】]+$")
# What OCR makes of a signature.
_SCRAWL = re.compile(r"\W*[A-Za-z]*[a-z][A-Za-z]*\W*")
_PROSE = re.compile(r"[,。;]")
_SURELY_READ = 0.85
# The sine of 15 degrees.
_ASKEW = 0.26
# In characters: the longest phrase that could be a name, and the shortest that is a sentence.
_LONGEST_NAME, _SHORTEST_SENTENCE = 4, 8
# A date that is this many years before a page's latest may be a birthday.
_OLDEST_EXAM = 12
# In heights of the text.
_BESIDE_LABEL, _COLUMN_SLACK, _COLUMN_BREAK = 5.0, 0.5, 12


def _is_field_label(label: Label, text: str) -> bool:
    """Whether the word is used as a field's label here, and is not just part of a sentence."""
    rest = text[label.end :]
    is_apart = label.has_own_cell and (not rest or text[label.end - 1].isascii() or rest[0] == " ")
    is_short = label.begins_word and label.meaning.is_sure and len(rest) <= _LONGEST_NAME
    return label.has_colon or is_apart or bool(is_short and label.meaning.kind)


def _is_signature_label(label: Label, text: str) -> bool:
    """Whether a signer's name must follow the label, even if it is also a word, such as 高峰."""
    word = text[label.start : label.end].rstrip(": ")
    is_role = label.meaning.is_sure or word.endswith(vocabulary().titles)
    return label.meaning.kind == "staff" and is_role


def _askew(page: PageText) -> set[int]:
    """The indices of the boxes whose text is at an angle to the rest of the page."""
    quads = np.array(page.quads, float).reshape(-1, 4, 2)
    along = (
        (quads[:, 1] - quads[:, 0]) @ [1, 1j] * np.exp(-1j * text_direction(quads)[0])
        if page.texts
        else []
    )
    return set(np.flatnonzero(abs(np.sin(np.angle(along))) > _ASKEW).tolist())


class TextSelection:
    """Divides a page's characters into `kept` and `burnt`. `lines` are the page reader's lines."""

    def __init__(self, page: PageText, lines: Sequence[Line], known: KnownIdentifiers) -> None:
        self.page, self._lines = page, PageLines(page)
        self._part = {box: line.part for line in lines for box in line.words}
        self._results = {box: line for line in lines if line.name for box in line.words}
        askew = _askew(page)
        # Why each character is burnt. None for one that is kept.
        self._burn_reasons: list[list[Kind | None]] = [["other"] * len(text) for text in page.texts]
        self._always_kept: set[CharacterRef] = set()
        self.signer_labels: list[BoxSpan] = []
        read = list(passages(self._lines))
        days = (found.day for each in read for found in written_dates(each.text))
        self._latest_year = max((day.year for day in days if day), default=0)
        phrases = [(each, *span) for each in read for span in self._phrases(each)]
        self._clinical_lines = {
            id(self._lines.line_of[box])
            for passage, start, end in phrases
            if count_words(passage.text[start:end]).is_clinical
            for box in passage.boxes(start, end)
        }
        for passage, start, end in phrases:
            self._judge(passage, start, end)
        for passage in read:
            self._burn_values(passage)
            self._burn_signed(passage)
        for field in find_fields(self._lines):
            for box, start, end in (piece for value in field.values for piece in value):
                is_beside = self._lines.line_of[box] is field.line
                if field.kind != "staff" or is_beside or not self._is_surely_clinical(box):
                    self._set(((box, place) for place in range(start, end)), field.kind)
        for passage in read:
            self._burn_identifiers(passage, known)
        for box, text in enumerate(page.texts):
            # A title may be written downward. Other such text is a stamp's or a watermark's.
            is_stray = box in askew and (
                count_words(text).unknown or not count_words(text).clinical
            )
            if self._part.get(box) == "picture" or (is_stray and self._part.get(box) != "title"):
                self._set(self._letters_of(box), "other")

    def _letters_of(self, box: int) -> Iterator[CharacterRef]:
        return ((box, place) for place in range(len(self.page.texts[box])))

    def _set(self, letters: Iterable[CharacterRef | None], kind: Kind | None) -> None:
        for box, place in filter(None, letters):
            self._burn_reasons[box][place] = kind

    def _labels(self, passage: Passage) -> list[Label]:
        return [each for each in find_labels(passage.text) if _is_field_label(each, passage.text)]

    def _phrases(self, passage: Passage) -> Iterator[tuple[int, int]]:
        """Marks labels, dates and the like as kept, and yields the span of each phrase to judge."""
        text, labels = passage.text, self._labels(passage)
        kept = [match.span() for match in _ALWAYS_KEPT.finditer(text)]
        kept += [(label.start, label.end) for label in labels]
        dated = [
            labelled_date_at(text, match.end())
            for label in labels
            if label.meaning.kept == "date" and (match := _AFTER_LABEL.match(text, label.end))
        ]
        kept += [(found.start, found.end) for found in dated if found]
        kept += [(found.start, found.end) for found in written_dates(text)]
        for start, end in kept:
            self._set(passage.letters[start:end], None)
            self._always_kept.update(filter(None, passage.letters[start:end]))
        cuts = {0, len(text), *(at for match in _BREAK.finditer(text) for at in match.span())}
        cuts |= {label.end for label in labels}
        cuts |= {label.start for label in labels if label.begins_word or label.meaning.kind}
        yield from (span for span in pairwise(sorted(cuts)) if text[slice(*span)].strip())

    def _judge(self, passage: Passage, start: int, end: int) -> None:
        """Keeps a clinical phrase, except for an institution's name or a serial number."""
        boxes = passage.boxes(start, end)
        if not _PROSE.search(passage.text[start:end]) and self._part.get(boxes[0]) not in _RESULTS:
            is_advice = (
                self._part.get(boxes[0]) in ("conclusion", "summary") and "建议" in passage.text
            )
            if not is_advice:
                start += institution_length(passage.text[start:end])
        letters = passage.letters[start:end]
        text = "".join(
            " " if letter in self._always_kept else each
            for each, letter in zip(passage.text[start:end], letters, strict=True)
        ).strip()
        if self._is_kept(text, boxes, passage):
            self._set(letters, None)
            for match in _SERIAL.finditer(passage.text, start, end):
                own = passage.letters[slice(*match.span())]
                if not self._is_result(match[0], boxes) and not MEASURE.match(
                    passage.text, match.end()
                ):
                    self._set((at for at in own if at not in self._always_kept), "record_number")

    def _is_result(self, text: str, boxes: list[int]) -> bool:
        """Whether the text is in the name, value, unit or range of a row that has a result."""
        row = self._results.get(boxes[0])
        if not row:
            return text.isdigit() and self._lines.line_of[boxes[0]].is_lab_row
        is_measured = row.unit or row.range or re.search(r"\d|[阴阳]性", row.value or "")
        cells = row.name, row.raw_name, row.value, row.raw_value, row.unit, row.range
        return bool(is_measured) and any(text in cell for cell in cells if cell)

    def _is_in_clinical_place(self, boxes: list[int]) -> bool:
        """Whether the boxes stand in a clinical part of the page, or on a clinical line."""
        part, line = self._part.get(boxes[0]), self._lines.line_of[boxes[0]]
        if part in _RESULTS:
            return True
        if line.is_about_person or part == "running":
            return part in ("finding", "conclusion")
        return part in _CLINICAL or line.is_lab_row or id(line) in self._clinical_lines

    def _is_kept(self, text: str, boxes: list[int], passage: Passage) -> bool:
        words, is_in_clinical_place = count_words(text), self._is_in_clinical_place(boxes)
        if self._is_result(text, boxes):
            return True
        line = self._lines.line_of[boxes[0]].boxes
        is_item = (
            is_in_clinical_place and line[0] == boxes[0] != line[-1] and self._has_finding(line[1])
        )
        if is_name_like(text) or (is_unknown_word(text) and not is_item):
            return self._is_items_value(text, boxes[0])
        is_read = min(self.page.confidences[box] for box in boxes) >= _SURELY_READ
        is_of_row = self._part.get(boxes[0]) in _RESULTS or self._lines.line_of[boxes[0]].is_lab_row
        is_scrawl = _SCRAWL.fullmatch(text) and text == self.page.texts[boxes[0]].strip()
        if is_scrawl and not (is_read or is_of_row or words.clinical):
            return False
        if words.is_clinical or (words.plain and not words.unknown):
            return True
        if not words.unknown:
            return is_in_clinical_place or bool(_SMALL_NUMBERS.fullmatch(text))
        part = self._part.get(boxes[0])
        if part == "title" and is_ordinary(text):
            return True
        if len(text) >= _SHORTEST_SENTENCE and part not in (*_RESULTS, "finding", "conclusion"):
            is_in_part = part in _CLINICAL and is_in_clinical_place
            return words.clinical > 0 and (is_in_part or 3 * words.clinical >= words.unknown)
        if not (is_of_row or part in _CLINICAL or words.clinical or is_ordinary(text)):
            return False
        is_long = max(len(text), len(passage.text) // 2) > _LONGEST_NAME
        return is_in_clinical_place and (is_read or is_long or words.clinical > 0)

    def _is_items_value(self, text: str, box: int) -> bool:
        """Whether a name-like word stands where a finding must, as 易醒 does in 睡眠 易醒."""
        boxes = self._lines.line_of[box].boxes
        place = boxes.index(box)
        item = self.page.texts[boxes[place - 1]] if place % 2 else ""
        is_item = 1 < len(item) <= _LONGEST_NAME and count_words(item).is_clinical
        is_item &= not item.endswith(("科", "室"))
        is_found = self._part.get(box) == "finding" and not re.search("[常未无性]", item)
        return is_item and is_found and not is_typical_name(text)

    def _has_finding(self, box: int) -> bool:
        words = count_words(self.page.texts[box])
        return words.is_clinical or not words.unknown

    def _is_surely_clinical(self, box: int) -> bool:
        text = self.page.texts[box].strip()
        is_read = self.page.confidences[box] >= _SURELY_READ or len(text) > _LONGEST_NAME
        is_worded = self._has_finding(box) and not is_name_like(text)
        return self._is_result(text, [box]) or (is_worded and is_read)

    def _burn_values(self, passage: Passage) -> None:
        """Burns whatever follows an identifier's label, however OCR has read it."""
        text, labels = passage.text, self._labels(passage)
        for label, stop in zip(labels, [*(x.start for x in labels[1:]), len(text)], strict=False):
            kind, is_signature_label = label.meaning.kind, _is_signature_label(label, text)
            if kind is None:
                continue
            box, place = next(filter(None, reversed(passage.letters[: label.end])))
            own = [
                at
                for at in passage.letters[label.end : stop]
                if at and at[0] in self._lines.line_of[box].boxes
            ]
            value = "".join(self.page.texts[at[0]][at[1]] for at in own).strip(" _")
            if is_signature_label or kind == "name":
                self.signer_labels.append(BoxSpan(box, place, place + 1))
            words = count_words(value)
            is_sentence = len(value) >= _SHORTEST_SENTENCE and words.is_clinical
            if is_signature_label and value and not is_sentence:
                self._set(
                    (
                        at
                        for at in own
                        if at not in self._always_kept or len(value) <= _LONGEST_NAME
                    ),
                    kind,
                )
            elif (
                value
                and not words.is_clinical
                and (label.meaning.is_sure or words.unknown)
                and label.has_colon
            ):
                if label.meaning.is_sure or label.begins_word or is_staff(text[: label.end]):
                    self._set((at for at in own if at not in self._always_kept), kind)
            elif not value and (is_signature_label or label.meaning.is_sure) and stop == len(text):
                for other in self._boxes_for_label(
                    box, is_column=is_signature_label and not label.has_colon
                ):
                    self._set(
                        (at for at in self._letters_of(other) if at not in self._always_kept), kind
                    )

    def _burn_signed(self, passage: Passage) -> None:
        """Burns a name joined to a job title or a department, which would else pass as clinical."""
        for run in _HAN_RUN.finditer(text := passage.text):
            for start in range(max(run.start(), run.end() - _LONGEST_NAME), run.end() - 1):
                role, name = text[run.start() : start], text[start : run.end()]
                meaning = vocabulary().meanings.get(role) if len(role) > 1 else None
                is_signed = meaning.kind == "staff" if meaning else _DEPARTMENT.search(text[:start])
                if is_signed and (is_name_like(name) or is_unknown_word(name)):
                    self._set(passage.letters[start : run.end()], "staff")

    def _boxes_for_label(self, label: int, is_column: bool) -> Iterator[int]:
        """The boxes beside or under a label that stands alone, unless they are surely clinical."""
        frame = Frame(self.page.quads[label])
        own, height = frame.own, frame.height
        lefts, tops, rights, bottoms = frame.bounds(self.page.quads).T / height
        middles = (tops + bottoms) / 2
        right, bottom = own.right / height, own.bottom / height
        is_near = (
            (abs(middles - bottom + 0.5) < 1)
            & (lefts > right - 1)
            & (lefts < right + _BESIDE_LABEL)
        )
        is_under = (
            (middles > bottom)
            & (rights > own.left / height - _COLUMN_SLACK)
            & (lefts < right + _COLUMN_SLACK)
        )
        reach = bottom + (_COLUMN_BREAK if is_column else 0)
        line = self._lines.line_of[label].boxes
        # In a form, the next cell may be far off.
        found = [
            *np.flatnonzero(is_near),
            *(line[line.index(label) + 1 :][:1] if is_column else ()),
        ]
        for box in sorted(np.flatnonzero(is_under), key=lambda box: tops[box]):
            if (
                tops[box] > reach
                or rights[box] - lefts[box] > 2 * (right - own.left / height) + _BESIDE_LABEL
            ):
                break
            found.append(box)
            reach = bottoms[box] + _COLUMN_BREAK
        yield from (int(box) for box in found if box != label and not self._is_surely_clinical(box))

    def _burn_identifiers(self, passage: Passage, known: KnownIdentifiers) -> None:
        """Burns the identifiers within kept text, and dates old enough to be birthdays."""
        is_prose = self._part.get(passage.boxes(0, len(passage.text))[0]) in _CLINICAL
        for found in () if is_prose else written_dates(passage.text):
            if found.day and found.day.year <= self._latest_year - _OLDEST_EXAM:
                self._set(passage.letters[found.start : found.end], "birth_date")
        if any(
            self._burn_reasons[box][place] is None for box, place in filter(None, passage.letters)
        ):
            raw = "".join(self.page.texts[at[0]][at[1]] if at else " " for at in passage.letters)
            for start, end, kind in find_in_text(raw, known):
                self._set(passage.letters[start:end], kind)
        # An age is kept, though it may have been taken for more digits of the number before it.
        for age in _AGE.finditer(passage.text):
            self._set(passage.letters[slice(*age.span())], None)

    def _runs(self) -> Iterator[tuple[BoxSpan, Kind | None]]:
        """Each run of kept or burnt characters, with the reason if it is burnt."""
        for box, (text, reasons) in enumerate(
            zip(self.page.texts, self._burn_reasons, strict=True)
        ):
            stays = {at: reasons[at] is None for at, each in enumerate(text) if not each.isspace()}
            for is_kept, run in groupby(stays, stays.get):
                own = list(run)
                kinds = (reasons[place] for place in own if reasons[place] != "other")
                yield BoxSpan(box, own[0], own[-1] + 1), None if is_kept else next(kinds, "other")

    @property
    def clinical_lines(self) -> list[list[int]]:
        return [line.boxes for line in self._lines.lines if self._is_in_clinical_place(line.boxes)]

    @property
    def personal_lines(self) -> list[list[int]]:
        return [line.boxes for line in self._lines.lines if line.is_about_person]

    @property
    def is_of_exam(self) -> bool:
        """Whether the page is one that may show an exam's pictures."""
        is_titled = any(names_an_exam(text) or "图" in text for text in self.page.texts)
        return is_titled or not {"finding", "conclusion"}.isdisjoint(self._part.values())

    @property
    def kept(self) -> list[BoxSpan]:
        return [piece for piece, kind in self._runs() if kind is None]

    @property
    def burnt(self) -> list[tuple[BoxSpan, Kind]]:
        return [(piece, kind) for piece, kind in self._runs() if kind]
