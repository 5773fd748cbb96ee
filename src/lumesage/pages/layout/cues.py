"""The kinds of part on a page, and what a piece of text says of the part that it stands in."""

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
from lumesage.pages.page_words import page_words
from lumesage.pages.table.cell_fit import fit, is_known_test
from lumesage.pages.table.codes import name_and_code
from lumesage.pages.table.headings import Heading, headings_in, is_header

# `exams` is a chapter of them. `other` is a title that says nothing of what is under it.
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
_DEPARTMENTS = ("科别", "科室", "科目")
_FORM = re.compile(r"\s*(?:检查|诊断|图文|影像)*报告[单书]?$")


class PartTitle(NamedTuple):
    kind: Kind
    name: str


@cache
def cue(name: str) -> re.Pattern[str]:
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
    """A label whose cell was read as one with the next. 提示脂肪肝 and 小结节 have none."""
    any_label = "|".join(words.pattern for words in _labels().values())
    sure = "(?:科室)?小结(?![节石])|检查(?:所见|结论)"
    text = r"(?=[一-鿿\d(（])(?![^，。]{0,3}[:：])"
    return re.compile(f"(?:(?:{any_label}) +|(?:{sure})(?![与及和])){text}")


def split_label(text: str) -> tuple[str, int]:
    """What stands before a colon or in leading brackets, else all of a short text; and its end."""
    if glued := _glued_label().match(text):
        return glued[0].strip(), glued.end()
    found = _LABELLED.match(text)
    return (found[1] or found[2], found.end()) if found else ("", 0)


def without_english(text: str) -> str:
    return _ENGLISH.sub("", text).strip()


def bare_title(text: str) -> str:
    """A title or label without its number, ornaments and English."""
    return without_english(plain_title(_NUMBERING.sub("", text.strip())))


@lru_cache(maxsize=4096)
def part_labelled(text: str) -> ExamPart | None:
    """The part of an exam that the text is, or starts with, the label of."""
    label = squeeze(bare_title(_LEADING_ENGLISH.sub("", split_label(text)[0])))
    return next((part for part, words in _labels().items() if words.fullmatch(label)), None)


def is_qualifier(text: str) -> bool:
    """Whether it may stand before a label, as 超声 does in 超声所见."""
    key = squeeze(text)
    return bool(cue("before_label").fullmatch(key)) or key in ("体检", "测量", "测定", "评估")


@lru_cache(maxsize=8192)
def _labelled_as(kind: str, text: str) -> bool:
    text = _LEADING_DATE.sub("", text)
    label, end = split_label(text)
    label, colon = squeeze(bare_title(label)), text[:end].rstrip()[-1:] in (":", "：", "】", "]")
    # With no colon, a wrapped finding could end in the same characters.
    is_label = colon or label in page_words().clerical or cue("signature").fullmatch(label)
    return bool(is_label and cue(kind).fullmatch(label)) and not part_labelled(text)


def is_person(text: str) -> bool:
    """Whether it could be a name. Some words could too, so the place has to tell as well."""
    key = squeeze(text).strip("()")
    is_spelt_so = cue("person").fullmatch(key) or re.fullmatch("[一-鿿]{2,5}·[一-鿿]{2,5}", key)
    is_clinical = cue("disease").search(key[1:]) or cue("statement").search(key)
    return bool(is_spelt_so and not (is_clinical or is_test(key) or title_in(key)))


@cache
def _signatures() -> re.Pattern[str]:
    person, role, label = (f"(?:{cue(name).pattern})" for name in ("person", "role", "signature"))
    return re.compile(f"{label}{person}|{person}(?:{role}|{_DATE})|{_DATE}{person}")


@lru_cache(maxsize=8192)
def is_staff(text: str) -> bool:
    """Whether it is a signature or its label. A space may stand for the colon."""
    key, (label, _, rest) = squeeze(text), text.partition(" ")
    is_spaced = re.fullmatch("[一-鿿·]{2,4}", rest.strip()) and cue("staff").fullmatch(label)
    is_bare = is_spaced or _signatures().fullmatch(key) or cue("signed").match(key)
    return _labelled_as("staff", text) or bool(is_bare and not cue("statement").search(key))


def is_administrative(text: str) -> bool:
    label, _, rest = text.partition(" ")
    is_spaced = re.fullmatch(r"[A-Z-]{0,4}\d[\d-]{5,}", rest) and cue("particular").fullmatch(label)
    return bool(is_spaced) or is_staff(text) or _labelled_as("particular", text)


@cache
def _headings() -> dict[str, re.Pattern[str]]:
    given = load_content("page_parts.yaml")["headings"]
    return {role: re.compile(pattern) for role, pattern in given.items()}


def heading_role(text: str) -> str | None:
    if re.search("[:：]", text):
        return None
    key = squeeze(bare_title(text))
    roles = (role for role, pattern in _headings().items() if pattern.fullmatch(key))
    label = part_labelled(key) if split_label(key)[1] == len(key) else None
    return next(roles, None) or page_words().headers.get(key) or label


def _exam_headings(line: Words) -> list[Heading] | None:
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
    """The headings of a table of results or of findings, if the line is its header."""
    return _header(tuple(line)) if line and not line[0].askew else []


def _is_clinical(text: str) -> bool:
    is_long = len(text) > thresholds.LONGEST_ITEM and not cue("closing").match(squeeze(text))
    return bool(part_labelled(text) or (is_long and re.search("[，。]", text)))


def before_administrative(line: Words) -> Words:
    """The line up to its first label of who, when or with what."""
    # A signature in the left margin may be level with a line of the text.
    if len(line) > 1 and is_staff(line[0].text) and _is_clinical(line[1].text):
        line = line[1:]
    kept = list(takewhile(lambda word: not is_administrative(word.text), line))
    if len(kept) > 1 and _signatures().fullmatch(squeeze(kept[-2].text + kept[-1].text)):
        return kept[:-2]
    # A name with nothing but particulars after it is the patient's or the doctor's.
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
    # 降钙素(CT) and HLA-DR are a laboratory's.
    return bool(
        is_name and found and ":" not in key and not (is_test(text) and found[0] in ("ct", "dr"))
    )


def is_test(name: str) -> bool:
    """Whether it is a laboratory's test. Alone, CT is more often a scan than calcitonin."""
    return is_known_test(name) and squeeze(name) != "ct"


def _exam_name(title: str) -> str:
    name = _FORM.sub("", title)
    unit = re.sub(r"(?:医学|诊断|影像)?[科室]$", "", name).strip()
    return unit if names_an_exam(unit) else name


@lru_cache(maxsize=4096)
def title_in(text: str) -> PartTitle | None:
    """The title that the text would be by its words alone."""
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
    if cue("department").fullmatch(squeeze(_FORM.sub("", name))):
        return PartTitle("department", _FORM.sub("", name))
    if cue("exam_chapter").fullmatch(re.sub(r"\([^()]*\)$", "", key)):
        return PartTitle("exams", name)
    if cue("lab_chapter").fullmatch(squeeze(unplaced)) and not cue("statement").search(key):
        return PartTitle("labs", "")
    if names_an_exam(unplaced) and not part_labelled(name):
        return PartTitle("exam", _exam_name(unplaced))
    is_panel = panel_title(name) and not cue("statement").search(key)
    return PartTitle("labs", panel_title(name) or "") if is_panel else None


UNTITLED = PartTitle("other", "")
EXAM_KINDS = ("exam", "department", "exams")


class Part(NamedTuple):
    """`heading` is the line that opens it, and is empty where a part goes on from before."""

    title: PartTitle
    heading: Words
    lines: list[Words]
    goes_on: bool = False
    # Where its title stands in a table's first column, the table's header.
    header: Words = []  # noqa: RUF012
    is_row: bool = False


def body_words(sheet: FlatPage, line: Words) -> Words:
    """Without the number or ornament of a title, which may be a box of its own, or a signature."""
    own = sheet.body(line)
    is_mark = len(own) > 1 and (not bare_title(own[0].text) or re.fullmatch(r"\d\d?", own[0].text))
    return before_administrative(own[1:] if is_mark else own)


def suggests_lab_table(text: str) -> bool:
    is_range = fit("range", text) > 3 or page_words().headers.get(squeeze(text)) in (
        "unit",
        "range",
    )
    return is_range or is_test(name_and_code(split_label(text)[0])[0])
