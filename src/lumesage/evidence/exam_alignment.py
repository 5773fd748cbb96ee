"""Finds a workbook's exams on the pages by approximate match, and says where they differ."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import accumulate, groupby
from typing import Any, NamedTuple

from rapidfuzz import fuzz
from rapidfuzz.distance import Levenshtein

from lumesage.facts.spelling import squeeze
from lumesage.pages import thresholds
from lumesage.pages.layout.cues import is_particular, part_labelled, split_label
from lumesage.records.cohort import ExamRow
from lumesage.records.content import load_content
from lumesage.records.pages import Line

# A list's numbers, which an export may spell otherwise or leave out.
_LIST_NUMBER = re.compile(r"(?:^|(?<=[\s;；。：:]))[(（]?\d{1,2}\s?(?:[、)）]|[.．](?!\d))|[①-⑳]")
# Not the x of 5x4, which is also printed as a star.
_LETTER = re.compile(r"[^\W_x]|(?<=\d)\.(?=\d)|[+<>]")
_LOOKALIKES = str.maketrans("oli", "011")


class PageExam(NamedTuple):
    """`lines` hold its text. `is_whole` is false for an item of one, or a stretch of prose."""

    name: str
    lines: list[Line]
    texts: list[str]
    is_whole: bool = True


class ExamMatch(NamedTuple):
    """`differences` are pairs of what the workbook and the page say. None agree with no pair."""

    found: PageExam
    differences: list[tuple[str, str]]


@cache
def _content() -> Any:
    return load_content("exam_alignment.yaml")


def spelt(text: str | None) -> str:
    """Without the punctuation that OCR reads loosely, but with decimal points and signs."""
    return "".join(_LETTER.findall(squeeze(_LIST_NUMBER.sub(" ", text or ""))))


def _text_of(exam: ExamRow) -> str:
    return spelt(exam.finding) + spelt(exam.conclusion)


def page_exams(lines: Sequence[Line]) -> list[PageExam]:
    own = (line for line in lines if line.exam_number and line.exam_text)
    exams = []
    for _, run in groupby(own, lambda line: (line.document_id, line.exam_number)):
        parts = sorted(run, key=lambda line: line.part == "conclusion")
        exams.append(PageExam(parts[0].exam or "", parts, [spelt(x.exam_text) for x in parts]))
    return exams


def _items(exam: PageExam) -> Iterator[PageExam]:
    """Some exports give each row of a department's table as an exam."""
    for line in exam.lines:
        for item in re.split("[；\n]", line.exam_text or ""):
            label, end = split_label(item)
            if label and item[end:].strip():
                yield PageExam(label, [line], [spelt(item[end:])], is_whole=False)


def _are_other_exams(first: str, second: str) -> bool:
    own, other = (
        {part for part in _content()["body_parts"] if set(part) & set(name)}
        for name in (first, second)
    )
    return bool(own and other and own.isdisjoint(other))


def _likeness(exam: ExamRow, found: PageExam) -> float:
    """0 if it is another exam. A short text, such as 未见异常, needs its name beside it."""
    text, read = _text_of(exam), "".join(found.texts)
    name = fuzz.partial_ratio(spelt(exam.exam), spelt(found.name)) if exam.exam else 0
    is_other = _are_other_exams(exam.exam or "", found.name)
    is_named = name >= thresholds.LIKE_NAME and not is_other
    is_long = min(len(text), len(read)) >= thresholds.TELLING_TEXT
    alike = fuzz.ratio(text, read)
    exactly = fuzz.ratio(spelt(exam.exam), spelt(found.name))
    if alike >= thresholds.LIKE_TEXT and (is_long or is_named or not (exam.exam and found.name)):
        return alike + exactly / 2
    # The same exam, of which one side has more: a finding that was not exported, say.
    is_within = text and fuzz.partial_ratio(text, read) >= thresholds.LIKE_TEXT
    is_same = exactly >= thresholds.LIKE_TEXT or (is_named and is_within)
    return (alike + exactly) / 4 if is_same and found.is_whole else 0


def _differences(exam: ExamRow, found: PageExam) -> list[tuple[str, str]]:
    """Those that are not like a slip of OCR: one unsure character that tells nothing."""
    text, read = _text_of(exam), "".join(found.texts)
    ends = list(accumulate(map(len, found.texts)))
    edits = Levenshtein.opcodes(text.translate(_LOOKALIKES), read.translate(_LOOKALIKES))
    differences = []
    for is_equal, run in groupby(edits, lambda edit: edit.tag == "equal"):
        first, *_, last = [*run] * 2
        meant, shown = text[first.src_start : last.src_end], read[first.dest_start : last.dest_end]
        sure = found.lines[min(bisect_right(ends, first.dest_start), len(ends) - 1)].confidence
        is_doubted = sure < thresholds.SURE_LINE
        most = thresholds.LONGEST_SLIP if is_doubted else sure < thresholds.FLAWLESS_LINE
        is_telling = not set(meant + shown).isdisjoint(_content()["telling"])
        if not is_equal and (is_telling or max(len(meant), len(shown)) > most):
            differences.append((meant, shown))
    if _are_other_exams(exam.exam or "", found.name):
        differences.append((exam.exam or "", found.name))
    return differences


def lacks_a_part(exam: ExamRow, found: PageExam) -> bool:
    """Whether the export has only the finding or only the conclusion, and that as the page does."""
    wanted = "finding" if exam.finding else "conclusion"
    own = [n for n, _ in enumerate(found.texts) if found.lines[n].part == wanted]
    part = found._replace(lines=[found.lines[n] for n in own], texts=[found.texts[n] for n in own])
    return bool(own and not (exam.finding and exam.conclusion) and not _differences(exam, part))


def _prose(line: Line) -> str:
    if line.exam_number:
        return spelt(line.exam_text)
    cells = [cell for cell in line.text.split("  ") if not is_particular(cell)]
    return "".join(spelt(c[split_label(c)[1] :] if part_labelled(c) else c) for c in cells)


def _in_prose(exam: ExamRow, lines: list[Line]) -> PageExam | None:
    """Whole lines that say what it says, for a design in which no exam was recognised."""
    text, texts = _text_of(exam), list(map(_prose, lines))
    if len(text) < thresholds.TELLING_TEXT or len(text) > sum(map(len, texts)):
        return None
    at = fuzz.partial_ratio_alignment(text, "".join(texts), score_cutoff=thresholds.LIKE_TEXT)
    if not at:
        return None
    ends = list(accumulate(map(len, texts)))
    first, last = (bisect_right(ends, place) for place in (at.dest_start, at.dest_end - 1))
    spans = [slice(a, b + 1) for a in (first, first + 1) for b in (last, last - 1) if a <= b]
    span = max(spans, key=lambda span: fuzz.ratio(text, "".join(texts[span])))
    return PageExam("", lines[span], texts[span], is_whole=False)


def match_exams(
    exams: Sequence[ExamRow], lines: Sequence[Line]
) -> tuple[list[list[ExamMatch]], list[PageExam]]:
    """For each exam, where it stands: nowhere, once, or equally well in several places.

    Then the exams that only the pages have. `lines` are a visit's, without its summaries.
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
    prose = [line for line in lines if line.part not in ("row", "running", "picture", "title")]
    for (key, place), score in sorted(scores.items(), key=lambda pair: -pair[1]):
        if place not in taken and scores[key, places.get(key, [place])[0]] == score:
            places.setdefault(key, []).append(place)
            taken.add(place)
    matches = {}
    for key, exam in distinct.items():
        own = [ExamMatch(read[n], _differences(exam, read[n])) for n in places.get(key, [])]
        if all(match.differences for match in own) and (found := _in_prose(exam, prose)):
            other = ExamMatch(found, _differences(exam, found))
            # Only where the reader cut the exam wrongly. A page that says more still differs.
            is_short = all(len("".join(m.found.texts)) < len(_text_of(exam)) for m in own)
            own = [other] if not own or (is_short and not other.differences) else own
        matches[key] = own
    used = {id(line) for own in matches.values() for match in own for line in match.found.lines}
    unused = [exam for exam in wholes if used.isdisjoint(map(id, exam.lines))]
    return [matches[exam[4:7]] for exam in exams], unused


def shown_part(text: str) -> str:
    """Of a difference, only what cannot be a person's name: that of a signature, say."""
    return re.sub(f"[^{re.escape(_content()['telling'])}a-z]+", "…", text)[:20]
