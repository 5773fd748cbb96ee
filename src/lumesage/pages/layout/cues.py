"""The kinds of part on a page, and tests for the text that marks them.

The tests tell titles, labels, column headings, signatures and administrative fields by their words
alone. Their patterns are in `content/page_parts.yaml`.
"""

import re
from functools import cache, lru_cache
from itertools import takewhile
from typing import Literal, NamedTuple

from lumesage.cohort.facts.vocabulary import any_of, squeeze
from lumesage.core.content import load_content
from lumesage.pages import thresholds
from lumesage.pages.geometry import Word
from lumesage.pages.layout.flat_page import FlatPage, Words
from lumesage.pages.layout.titles import INSTITUTION, panel_title, plain_title, recap_opened
from lumesage.pages.lines.vitals import measurement_kind
from lumesage.pages.page_words import page_words
from lumesage.pages.table.cell_fit import fit, is_known_test
from lumesage.pages.table.codes import name_and_code
from lumesage.pages.table.headings import Heading, headings_in, is_header

# `exams` is a chapter of several exams. `other` is a title that does not say what is under it.
Kind = Literal["summary", "comparison", "vitals", "department", "exam", "exams", "labs", "other"]
ExamPart = Literal["finding", "conclusion"]
_LABELLED = re.compile(r"\s*(?:[【\[]([^】\]]{1,16})[】\]]\s*[:：]?|([^:：]{1,24})(?:[:：]|$))")
_ENGLISH = re.compile(
    r"(?:(?<=[一-鿿)）])|(?<=[一-鿿][A-Z]{2})(?= )|(?<=[一-鿿][A-Z]{3})(?= ))"
    r"[ /|]*[(（]?(?:\d\w{1,3} )?[A-Za-z][a-z-]{3}[\w&/ .'-]*[)）]?$"
    r"|(?<=[一-鿿]) *[A-Z][A-Z&/ -]{5,}$|(?<=图) *E[CK]G$|(?<=[一-鿿]{2}) (?:Age|Sex|BMI)$",
    re.ASCII,
)
_NUMBERING = re.compile(
    r"^(?:[(（【\[]\s*[一二三四五六七八九十\d]{1,2}\s*[)）】\]]|第.{1,2}(?:章|节|部分)|\d\d?\.\d\d?(?![\d.])"
    r"|\d\d? (?=[一-鿿])|[壹贰叁肆伍陆柒捌玖拾](?:[、. ]|$)|[^\w(（【\[])+"
)
_LEADING_DATE = re.compile(r"^20\d\d\D\d\d?\D\d\d?日?\s*(?=[一-鿿]{2,5}[:：])")
_LEADING_ENGLISH = re.compile(r"^[A-Z][A-Za-z]{3,}(?: [A-Za-z]+)? ?/? ?(?=[一-鿿]{2})")
_DATE = r"20\d\d\D\d\d?\D\d\d?日?(?:\d\d?:\d\d(?::\d\d)?)?"
# Any Chinese name has this shape, and so do many words.
NAME_SHAPE = re.compile("[一-鿿]{2,4}")
_DEPARTMENTS = ("科别", "科室", "科目")
_REPORT_SUFFIX = re.compile(r"\s*(?:检查|诊断|图文|影像)*报告[单书]?$")

EXAM_KINDS = ("exam", "department", "exams")


class PartTitle(NamedTuple):
    kind: Kind
    name: str


@cache
def cue(name: str) -> re.Pattern[str]:
    """The pattern of this name in `page_parts.yaml`."""
    return re.compile("".join(load_content("page_parts.yaml")[name].split()))


@cache
def _exam_words() -> re.Pattern[str]:
    names = page_words().exams["names"]
    latin, others = (any_of(n for n in names if n.isascii() == wanted) for wanted in (True, False))
    return re.compile(f"(?<![a-z])(?:{latin})(?![a-z])|{others}|{cue('exam').pattern}")


@cache
def _labels() -> dict[ExamPart, re.Pattern[str]]:
    parts: tuple[ExamPart, ...] = ("finding", "conclusion")
    before, words = cue("before_label").pattern, page_words().exams
    return {p: re.compile(f"{before}(?:{any_of(words[p])}|{cue(p).pattern})") for p in parts}


@cache
def _glued_label() -> re.Pattern[str]:
    """Matches a label that OCR joined to its text with no colon, but not 提示脂肪肝 or 小结节."""
    any_label = "|".join(words.pattern for words in _labels().values())
    sure = "(?:科室)?小结(?![节石])|检查(?:所见|结论)"
    text = r"(?=[一-鿿\d(（])(?![^，。]{0,3}[:：])"
    return re.compile(f"(?:(?:{any_label}) +|(?:{sure})(?![与及和])){text}")


def split_label(text: str) -> tuple[str, int]:
    """The text's label and the index at which the rest begins, or ("", 0) if it has none.

    The label is what stands before a colon or in leading brackets. A short text is all label.
    """
    if glued := _glued_label().match(text):
        return glued[0].strip(), glued.end()
    found = _LABELLED.match(text)
    return (found[1] or found[2], found.end()) if found else ("", 0)


def without_english(text: str) -> str:
    return _ENGLISH.sub("", text).strip()


def bare_title(text: str) -> str:
    """A title or label without its numbering, ornaments and English translation."""
    return without_english(plain_title(_NUMBERING.sub("", text.strip())))


@lru_cache(maxsize=4096)
def part_labelled(text: str) -> ExamPart | None:
    """The exam part, finding or conclusion, if the text is or starts with its label. Else None."""
    label = squeeze(bare_title(_LEADING_ENGLISH.sub("", split_label(text)[0])))
    return next((part for part, words in _labels().items() if words.fullmatch(label)), None)


def is_qualifier(text: str) -> bool:
    """Whether the text may stand before a label, as 超声 does in 超声所见."""
    key = squeeze(text)
    return bool(cue("before_label").fullmatch(key)) or key in ("体检", "测量", "测定", "评估")


@lru_cache(maxsize=8192)
def _labelled_as(kind: str, text: str) -> bool:
    """Whether the text starts with a label that matches the pattern `kind` of page_parts.yaml."""
    text = _LEADING_DATE.sub("", text)
    label, end = split_label(text)
    label, colon = squeeze(bare_title(label)), text[:end].rstrip()[-1:] in (":", "：", "】", "]")
    # With no colon, a wrapped finding could end in the same characters.
    is_label = colon or label in page_words().clerical or cue("signature").fullmatch(label)
    return bool(is_label and cue(kind).fullmatch(label)) and not part_labelled(text)


@cache
def _name_pattern(with_rare_surnames: bool = False) -> str:
    """A surname from `identifiers.yaml`, followed by a given name."""
    lists = load_content("identifiers.yaml")
    single = lists["surnames"] + (lists["rare_surnames"] if with_rare_surnames else "")
    return f"(?:{any_of(lists['double_surnames'])}|[{squeeze(single)}])[一-鿿]{{1,2}}"


def _is_report_word(text: str) -> bool:
    """Whether the text is a diagnosis, a test, a title or a label, and so is not a name."""
    is_clinical = cue("disease").search(text[1:]) or cue("statement").search(text)
    is_term = is_test(text) or measurement_kind(text) or title_in(text) or part_labelled(text)
    return bool(is_clinical or is_term)


def may_be_signer(text: str) -> bool:
    """Whether the text could be a name with any surname, for text beside a signature's label."""
    return bool(NAME_SHAPE.fullmatch(text)) and not (_is_report_word(text) or is_staff(text))


def is_person(text: str) -> bool:
    """Whether the text is spelt like a name with a common surname.

    Some ordinary words are too, so callers also check where it stands.
    """
    key = squeeze(text).strip("()")
    is_spelt_so = re.fullmatch(_name_pattern() + "|[一-鿿]{2,5}·[一-鿿]{2,5}", key)
    return bool(is_spelt_so) and not _is_report_word(key)


@cache
def _signature_pattern() -> re.Pattern[str]:
    """Matches a name that is run together with a signature's label, a job title or a date."""
    person = _name_pattern(with_rare_surnames=True)
    role, label = (f"(?:{cue(name).pattern})" for name in ("role", "signature"))
    return re.compile(f"{label}{person}|{person}(?:{role}|{_DATE})|{_DATE}{person}")


@lru_cache(maxsize=8192)
def is_staff(text: str) -> bool:
    """Whether the text is a signature or its label. A space may stand for the colon."""
    key, (label, _, rest) = squeeze(text), text.partition(" ")
    is_spaced = re.fullmatch("[一-鿿·]{2,4}", rest.strip()) and cue("staff").fullmatch(label)
    is_bare = is_spaced or _signature_pattern().fullmatch(key) or cue("signed").match(key)
    return _labelled_as("staff", text) or bool(is_bare and not cue("statement").search(key))


def is_administrative(text: str) -> bool:
    """Whether the text is a field such as a signature, a patient's name, a date or a device."""
    label, _, rest = text.partition(" ")
    is_spaced = re.fullmatch(r"[A-Z-]{0,4}\d[\d-]{5,}", rest) and cue("particular").fullmatch(label)
    return bool(is_spaced) or is_staff(text) or _labelled_as("particular", text)


@cache
def _headings() -> dict[str, re.Pattern[str]]:
    given = load_content("page_parts.yaml")["headings"]
    return {role: re.compile(pattern) for role, pattern in given.items()}


def heading_role(text: str) -> str | None:
    """What a column with this heading holds, such as name or finding. None if it is no heading."""
    if re.search("[:：]", text):
        return None
    key = squeeze(bare_title(text))
    roles = (role for role, pattern in _headings().items() if pattern.fullmatch(key))
    label = part_labelled(key) if split_label(key)[1] == len(key) else None
    return next(roles, None) or page_words().headers.get(key) or label


def _exam_headings(line: Words) -> list[Heading] | None:
    """The line as the header of a table of exams, if every word of it is a heading."""
    headings = []
    for word in line:
        text = squeeze(bare_title(word.text))
        role = heading_role(word.text)
        if not role:
            return None
        headings.append(Heading(role, word.left, word.right, text))
    # Where no column names the items, each row is a department.
    if all(heading.role != "name" for heading in headings):
        return [h._replace(role="name") if h.text in _DEPARTMENTS else h for h in headings]
    return headings


@lru_cache(maxsize=1024)
def _header(line: tuple[Word, ...]) -> list[Heading]:
    options = (read(list(line)) for read in (_exam_headings, headings_in))
    return next((headings for headings in options if headings and is_header(headings)), [])


def header_in(line: Words) -> list[Heading]:
    """The line's column headings if it is the header of a lab or exam table, and else none."""
    return _header(tuple(line)) if line and not line[0].askew else []


def _is_exam_text(text: str) -> bool:
    is_long = len(text) > thresholds.LONGEST_ITEM and not cue("closing").match(squeeze(text))
    return bool(part_labelled(text) or (is_long and re.search("[，。]", text)))


def before_administrative(line: Words) -> Words:
    """The line's words up to its first signature or other administrative field."""
    # A signature in the left margin may be level with a line of the text.
    if len(line) > 1 and is_staff(line[0].text) and _is_exam_text(line[1].text):
        line = line[1:]
    kept = list(takewhile(lambda word: not is_administrative(word.text), line))
    if len(kept) > 1 and _signature_pattern().fullmatch(squeeze(kept[-2].text + kept[-1].text)):
        return kept[:-2]
    # A name with only administrative fields after it is the patient's or the doctor's.
    return [] if len(kept) == 1 < len(line) and is_person(kept[0].text) else kept


def names_an_exam(text: str) -> bool:
    key = squeeze(text)
    is_name = len(key) <= thresholds.LONGEST_TITLE + 12 and not cue("statement").search(
        re.sub(r"\(.*\)", "", key)
    )
    stem = cue("exam_stem").search(key)
    if stem and not (stem.start() == 0 and cue("after_stem").fullmatch(key, stem.end())):
        key = key.replace(stem[0], "")
    found = _exam_words().search(key)
    # 降钙素(CT) and HLA-DR are lab tests, and not scans.
    return bool(
        is_name and found and ":" not in key and not (is_test(text) and found[0] in ("ct", "dr"))
    )


def is_test(name: str) -> bool:
    """Whether the name is a known lab test's. Alone, CT is more often a scan than calcitonin."""
    return is_known_test(name) and squeeze(name) != "ct"


def _exam_name(title: str) -> str:
    """The exam that a title names, without endings such as 报告单 and 科."""
    name = _REPORT_SUFFIX.sub("", title)
    unit = re.sub(r"(?:医学|诊断|影像)?[科室]$", "", name).strip()
    return unit if names_an_exam(unit) else name


@lru_cache(maxsize=4096)
def title_in(text: str) -> PartTitle | None:
    """The kind and name of the part that the text would be the title of, by its words alone."""
    if re.search(r"[:：]\s*\S", text) or re.match(r"[【\[].*[】\]]\s*[一-鿿]{2}.*[，。]", text):
        return None
    name = bare_title(text)
    key, unplaced = squeeze(name), INSTITUTION.sub("", name) or name
    kind = recap_opened(name)
    if kind == "summary" or kind == "comparison":
        return PartTitle(kind, name)
    if cue("summary").fullmatch(key):
        return PartTitle("summary", name)
    if cue("vitals").fullmatch(key):
        return PartTitle("vitals", name)
    if cue("department").fullmatch(squeeze(_REPORT_SUFFIX.sub("", name))):
        return PartTitle("department", _REPORT_SUFFIX.sub("", name))
    if cue("exam_chapter").fullmatch(re.sub(r"\([^()]*\)$", "", key)):
        return PartTitle("exams", name)
    if cue("lab_chapter").fullmatch(squeeze(unplaced)) and not cue("statement").search(key):
        return PartTitle("labs", "")
    if names_an_exam(unplaced) and not part_labelled(name):
        return PartTitle("exam", _exam_name(unplaced))
    is_panel = panel_title(name) and not cue("statement").search(key)
    return PartTitle("labs", panel_title(name) or "") if is_panel else None


UNTITLED = PartTitle("other", "")


class Part(NamedTuple):
    """A section of a page, such as one exam, one panel or the summary.

    `heading` is the line of its title, if it has one. `goes_on` says that it continues from the
    page or column before. `is_row` says that it is one row of a table, titled in the first column.
    """

    title: PartTitle
    heading: Words
    lines: list[Words]
    goes_on: bool = False
    # For a part that is a row, the header of its table.
    header: Words = []  # noqa: RUF012
    is_row: bool = False


def body_words(flat_page: FlatPage, line: Words) -> Words:
    """The line's body text, without a leading number or ornament and administrative fields."""
    own = flat_page.body(line)
    is_mark = len(own) > 1 and (not bare_title(own[0].text) or re.fullmatch(r"\d\d?", own[0].text))
    return before_administrative(own[1:] if is_mark else own)


def suggests_lab_table(text: str) -> bool:
    """Whether the text is a lab test, a reference range, or the heading of units or ranges."""
    is_range = fit("range", text) > 3 or page_words().headers.get(squeeze(text)) in (
        "unit",
        "range",
    )
    return is_range or is_test(name_and_code(split_label(text)[0])[0])
