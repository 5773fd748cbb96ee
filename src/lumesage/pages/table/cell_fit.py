"""Scores how well a text suits each kind of column, and tells cells from prose and labels.

The score is its "fit": about 3 is sure, 0 says nothing, and less speaks against the kind.
"""

import re
from collections.abc import Callable
from functools import lru_cache

from lumesage.cohort.facts.concepts import context_words, read_name
from lumesage.cohort.facts.ranges import parse_range
from lumesage.cohort.facts.results import parse_result, parse_word
from lumesage.cohort.facts.units import normalize_unit
from lumesage.cohort.facts.vocabulary import fold, parse_flag, squeeze
from lumesage.pages import thresholds
from lumesage.pages.page_words import page_words
from lumesage.pages.table.ocr_corrections import correct_lookalikes
from lumesage.pages.thresholds import GOOD_FIT

# OCR reads a faint upward arrow as a dagger.
ARROWS = "↑↓⬆⬇†"
CHINESE = re.compile("[一-鿿]")
_CLAUSE_MARK = re.compile(r"[，。；！]|(?<=[一-鿿])[,;]|[,;](?=[一-鿿])")
_IN_BRACKETS = re.compile(r"[(（][^()（）]{0,24}(?:[)）]|$)|^[^()（）]{0,12}[)）]$")
_LITTLE_WORD = re.compile(r"\b(?:the|for|with|is|are|of|in|and|be|may|should|this|by|on|as|at)\b")
_LABEL = re.compile(r"([^\d:：<>≤≥＜＞(（]{2,30}?) ?(?:[:：] ?|(?=[\d<>≤≥＜＞(（]))(.*)")
_GROUPED = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(?:,\d\d)*(?:,\d{3})+(?![\d,])")
# Labels of one band of a range, as in "High: >240". Such a label stays part of the range.
_ONE_END = re.compile("[上下]限|low|high|upper")
_RESULT_INSIDE = re.compile(r" \d+\.\d+ | \d+ \S*[/%]")
_BOUNDS = re.compile(r"[<>]=? ?\d|\d ?[-~]+ ?\d")
_ROW_NUMBER = re.compile(r"[*★☆]?\(?(\d{1,3})[.、)]? ?[*★☆]?")
_CODE = re.compile(r"[*★☆#%]?(?:\d{1,2}[-(]?)?[A-Za-zα-ω][-\w%#/+.()*' ]{0,40}", re.ASCII)
_UNIT_SHAPE = re.compile(
    r"[x*]?10\D?\d{0,2}/\w{1,3}|[A-Za-z个次]{0,7}/(?:100)?[A-Za-z分][\w./^*·()]{0,14}"
)
# The colon of AST:ALT or 白:球, which ends no label.
_RATIO = re.compile(r"(?<=[A-Z])[:：](?=[A-Z]+(?![a-z\d]))|(?<=[草白])[:：](?=[谷球])")
_CELLS_PER_FIELD = re.compile(r"\d[-~]\d\d?")
# A whole row in one box, which would pass for a range with a label.
_RESULT_THEN_RANGE = re.compile(
    r"(?:^|[^-~<>=] )[\d.]+ (?:\S*[/%A-Z]\S* ){0,3}[(\[]?[<>=]*[\d.]+(?: ?[-~]|[)\]]?$)"
)
_TIMED_TEST = re.compile("凝|出血|血浆|溶解|clot|thromb|bleed")
_UNIT_WORDS = re.compile(
    "[个次分秒级度倍岁天时小高低视野毫微克升摩尔单位国际拷贝细胞米厘斤公千万汞柱滴比值]"
)
# Dates, telephone numbers and ids have dashes and digits too.
_SERIAL = re.compile(r"\d-\d{2,4}-\d|\d{8}|-0\d\d")
_TRAILING_RESULT = re.compile(r"(?:\d\.\d+|[^\d-]\d\d+| \d|[阴阳]性|[<>]\d+)$")
_RESULT_FITS = {
    **dict.fromkeys(("numeric", "limit", "qualitative", "grade"), thresholds.PLAIN_RESULT),
    **dict.fromkeys(("mixed", "titre", "pair"), thresholds.COMPOUND_RESULT),
    **dict.fromkeys(("interval", "not_done"), thresholds.RARE_RESULT),
}


@lru_cache(maxsize=8192)
def is_sentence(text: str) -> bool:
    """Whether the text is prose, by its length and punctuation, and so is not a cell."""
    if len(text) > thresholds.LONGEST_CELL:
        return True
    if len(CHINESE.findall(text)) >= thresholds.CLAUSE_CHARACTERS and _CLAUSE_MARK.search(
        _IN_BRACKETS.sub("", text)
    ):
        return not is_known_test(text) and (text.endswith("。") or fit("range", text) < GOOD_FIT)
    words = len(re.findall(r"\b[a-z]{2,}\b", text))
    cues = len(_LITTLE_WORD.findall(text)) + text.endswith((".", ";", ","))
    is_long = words > thresholds.MOST_ENGLISH_WORDS and not _RESULT_THEN_RANGE.search(text)
    return (
        len(CHINESE.findall(text)) > thresholds.MOST_CHINESE_CHARACTERS
        or is_long
        or (words > thresholds.CLAUSE_WORDS and cues > 1)
    )


@lru_cache(maxsize=8192)
def is_clerical(text: str) -> bool:
    """Whether the text is, or starts with, a label of the patient block or a timestamp."""
    label = re.split(r"[:\d]", squeeze(text), maxsplit=1)[0].rstrip(".;,·")
    dated = label.endswith(page_words().date_labels) and not _TIMED_TEST.search(label)
    # Alone, 时间 may be the wrapped end of a clotting test's name, and so is not a date's label.
    timed = dated and squeeze(text) not in page_words().date_labels
    opens = any(label.startswith(word) for word in page_words().clerical if not word.isascii())
    opens |= bool(re.match(r"[a-z]{4,}edby", label))
    opens |= label in page_words().signed_labels and ":" in squeeze(text)
    return (timed or opens or label in page_words().clerical) and not is_known_test(text)


def is_labelled(text: str) -> bool:
    """Whether the text has the form `label: value`, and is not a reference range."""
    text = _RATIO.sub("/", text)
    labelled = re.search(r"[^\d\s](?:[:：]| [:：] ?\S)", text) and not _is_section_and_name(text)
    return bool(labelled) and fit("range", text) < GOOD_FIT


def _is_section_and_name(text: str) -> bool:
    """Whether the text is a section and a test's name, as 镜检:红细胞 is."""
    section, _, name = fold(text).partition(":")
    is_label = is_clerical(section) or squeeze(section) in page_words().panel_labels
    is_seen = (
        section.endswith("镜检") and re.fullmatch("[一-鿿]{2,8}", name) and not parse_word(name)
    )
    return bool(is_seen or is_known_test(name)) and not (is_label or is_known_test(section))


@lru_cache(maxsize=8192)
def split_range_label(text: str) -> tuple[str | None, str]:
    """For text such as 参考值:3-9, the label's role (range or unit) and the rest.

    Otherwise None and the whole text.
    """
    bare = text[1:-1] if text[:1] in "(（[" and text[-1:] in ")）]" else text
    if labelled := _LABEL.fullmatch(bare):
        role = page_words().headers.get(squeeze(labelled[1]))
        if role in ("range", "unit") and not _ONE_END.search(squeeze(labelled[1])):
            return role, labelled[2]
    return None, text


def without_digit_grouping(text: str) -> str:
    """The text without the commas of 7,800 and 1,50,000.

    This is only for scoring: the cohort's settings decide later what a comma means.
    """
    return _GROUPED.sub(lambda number: number[0].replace(",", ""), text)


def has_bounds(text: str) -> bool:
    text = fold(correct_lookalikes("range", text))
    return bool(_BOUNDS.search(text)) or parse_range(text).range_type in ("upper", "lower")


def is_method(text: str) -> bool:
    words, key = context_words(), squeeze(text).strip("()[]")
    if CHINESE.search(key):
        label = key.partition(":")[0]
        is_alone = "(" not in label and len(label) <= thresholds.LONGEST_METHOD
        return key in words.methods or (is_alone and label.endswith(words.method_endings))
    named = not words.methods.isdisjoint(re.split(r"[^a-z-]+", text.lower()))
    return (named or any(word in key for word in page_words().methods)) and not is_known_test(text)


@lru_cache(maxsize=8192)
def is_known_test(name: str) -> bool:
    return read_name(correct_lookalikes("name", name)) is not None


def row_number(text: str) -> int | None:
    number = _ROW_NUMBER.fullmatch(fold(text))
    return int(number[1]) if number else None


def is_unclosed(text: str) -> bool:
    """Whether the text's brackets do not pair up."""
    return fold(text).count("(") != fold(text).count(")")


def _fit_as_name(text: str) -> float:
    text = _RATIO.sub("/", text.rstrip(": "))
    text = text.partition(":")[2] if _is_section_and_name(text) else text
    numbered = None if re.match(r"\d+-", text) else _ROW_NUMBER.match(text)
    if is_known_test(text) and not (numbered and is_known_test(text[numbered.end() :])):
        return (
            thresholds.KNOWN_NAME
            if CHINESE.search(text) or re.search("[a-z]{3}", text)
            else thresholds.CODE_AS_NAME
        )
    if parse_word(text) or normalize_unit(text) or not re.search("[一-鿿A-Za-z]", text):
        return thresholds.UNLIKELY
    penalties = (
        thresholds.NAME_WITH_NUMBER * bool(numbered),
        thresholds.NAME_WITH_RESULT * bool(_TRAILING_RESULT.search(text)),
        thresholds.NAME_WITH_COLON * (":" in text),
        thresholds.NAME_UNCLOSED * is_unclosed(text),
        thresholds.NAME_AS_METHOD * text.endswith("法"),
        thresholds.NAME_WITH_BOUNDS * bool(_BOUNDS.search(text)),
        thresholds.NAME_WITH_RESULT * bool(_RESULT_INSIDE.search(text)),
    )
    return (
        thresholds.UNKNOWN_NAME
        if CHINESE.search(text) or re.search("[a-z]{3}", text)
        else thresholds.LETTERS_AS_NAME
    ) - sum(penalties)


def _fit_as_value(text: str) -> float:
    result = parse_result(text)
    if result.unit or result.flag or _SERIAL.search(text) or text == "*":
        return thresholds.POSSIBLE
    if _CELLS_PER_FIELD.fullmatch(text):
        return thresholds.COMPOUND_RESULT
    if result.result_type in _RESULT_FITS:
        # Numbers are not printed with a leading zero or a bare point; parts of glued cells are.
        return _RESULT_FITS[result.result_type] - bool(re.match(r"0\d|\.\d|\d+\.$", text))
    if result.result_type == "unparsed":
        return thresholds.POSSIBLE
    return thresholds.OTHER_KIND if normalize_unit(text) or ":" in text else thresholds.ANY_TEXT


def _fit_as_range(text: str) -> float:
    text = split_range_label(text)[1]
    reference = parse_range(re.sub(r"-{3,}|~{2,}", "--", text))
    if is_clerical(text) or (_SERIAL.search(text) and reference.range_type != "interval"):
        return 0.0
    opening = text.partition(" ")[0]
    if _RESULT_THEN_RANGE.search(text) or (
        opening != text and "/" in opening and normalize_unit(opening)
    ):
        return thresholds.ROW_AS_RANGE
    if reference.range_type == "qualitative":
        # A positive such as 阳性 is more often a result than a reference range.
        return (
            thresholds.POSITIVE_AS_RANGE
            if re.search(r"[+±]|^弱?阳", text)
            else thresholds.WORDED_RANGE
        )
    if reference.range_type in ("interval", "upper", "lower"):
        if not _BOUNDS.search(text) and not re.search("[一-鿿]|to|than|=", text.lower()):
            return thresholds.POSSIBLE
        alike = len({len(decimals) for decimals in re.findall(r"\d+\.?(\d*)", text)}) == 1
        return (
            thresholds.RANGE_WITH_MORE
            if reference.unit or text != text.strip(".")
            else thresholds.PLAIN_RANGE + thresholds.EQUAL_DECIMALS * alike
        )
    if _BOUNDS.search(text):
        return (
            thresholds.WORDED_RANGE
            if reference.range_type in ("conditional", "banded")
            else thresholds.TEXT_WITH_BOUNDS
        )
    return thresholds.OTHER_KIND if normalize_unit(text) else thresholds.TEXT_AS_RANGE


def _fit_as_unit(text: str) -> float:
    if text == "(calc)":
        return thresholds.CALCULATED_AS_UNIT
    if normalize_unit(text):
        return (
            thresholds.KNOWN_UNIT if len(text) > 1 or not text.isalpha() else thresholds.UNIT_SHAPE
        )
    if _UNIT_SHAPE.fullmatch(text.replace(" ", "")) and not is_unclosed(text):
        return thresholds.UNIT_SHAPE
    if text in "*!。√":
        return thresholds.UNLIKELY
    if CHINESE.search(_UNIT_WORDS.sub("", text)):
        return thresholds.IMPOSSIBLE
    return (
        thresholds.UNLIKELY
        if _BOUNDS.search(text) or parse_result(text).numeric_value is not None
        else thresholds.ANY_TEXT
    )


def _fit_as_flag(text: str) -> float:
    flag = None if is_unclosed(text) else parse_flag(text)
    if text in ("危急", "危急值", "危"):
        return thresholds.VERDICT_AS_FLAG
    if text.lower() in ("abnormal", "borderline", "critical", "alert", "临界"):
        return thresholds.WARNING_AS_FLAG
    if flag in ("high", "low"):
        return thresholds.LETTER_AS_FLAG if text.isascii() else thresholds.ARROW_AS_FLAG
    if flag:
        return (
            thresholds.VERDICT_AS_FLAG
            if text.endswith("常")
            else thresholds.STAR_AS_FLAG
            if text in "*!"
            else thresholds.POSSIBLE
        )
    return thresholds.SHORT_TEXT_AS_FLAG if len(text) <= 2 else thresholds.LONG_TEXT_AS_FLAG


def _fit_as_code(text: str) -> float:
    if text.isdigit():
        return thresholds.DIGITS_AS_CODE
    if _RESULT_INSIDE.search(text) or re.search(r"[a-z]{4} [\d.]+$", text):
        return 0.0
    if CHINESE.search(text) or not _CODE.fullmatch(re.sub("[α-ω]", "a", text)):
        return thresholds.UNLIKELY if CHINESE.search(text) else 0.0
    return thresholds.KNOWN_CODE if is_known_test(text) else thresholds.CODE_SHAPE


_FITS: dict[str, Callable[[str], float]] = {
    "name": _fit_as_name,
    "value": _fit_as_value,
    "previous": lambda text: max(
        _fit_as_value(text), thresholds.DASH_AS_EARLIER * (set(text) <= set("-/"))
    ),
    "range": _fit_as_range,
    "unit": _fit_as_unit,
    "flag": _fit_as_flag,
    "previous_flag": _fit_as_flag,
    "code": _fit_as_code,
    "index": lambda text: (
        thresholds.OTHER_KIND if row_number(text) is None else thresholds.ROW_NUMBER
    ),
    **dict.fromkeys(("other", "finding", "conclusion"), lambda text: thresholds.POSSIBLE),
}


@lru_cache(maxsize=65536)
def fit(role: str, text: str) -> float:
    """How well the text suits a column with this role."""
    text = correct_lookalikes(role, text)
    if role not in ("flag", "previous_flag", "other") and any(a in text for a in ARROWS):
        return thresholds.IMPOSSIBLE
    return _FITS[role](without_digit_grouping(fold(text)))
