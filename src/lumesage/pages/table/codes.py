"""Splits a test's code from its name, where one cell holds both, as in 白细胞计数(WBC)."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from lumesage.cohort.facts.concepts import context_words, read_name
from lumesage.cohort.facts.dictionary import dictionary, name_key
from lumesage.cohort.facts.results import parse_word
from lumesage.cohort.facts.units import normalize_unit
from lumesage.cohort.facts.vocabulary import fold, squeeze
from lumesage.pages import thresholds
from lumesage.pages.table.cell_fit import CHINESE, is_unclosed

CodePosition = Literal["bracket", "before", "after"]

_MARKS = "*★☆▲△◆◇●○■□※ "
_BRACKET = re.compile(r"[(（\[【]((?:[^()（）\[\]【】]|[(（][^()（）]*[)）])+)[)）\]】]")
_CODE = re.compile(r"(?=.*[A-Za-zα-ω])[#%]?[A-Za-z0-9α-ω][-+A-Za-z0-9α-ω%#/:.,()^' ]{0,17}")
# Letters that tell similar tests apart, and are no code: an antibody class, type, statistic or
# time.
_QUALIFIER = re.compile(
    r"[a-z]|[A-Z]\d?|[IVX]{1,4}|Ig[GMAE]\d?(?:[/+]Ig[GMAE])*|[CcSs]\.?[VvDd]|[DR]NA|Ag|Ab"
    r"|(?i:ogtt.*|[\d.]+ ?(?:h|hr|min|am|pm|/s|s-1)|(?:ckd-?)?epi.*)"
)
_ENGLISH = re.compile("[a-z]{5}|[a-z]{3} [A-Za-z]")


class NameAndCode(NamedTuple):
    name: str
    code: str
    place: CodePosition


def _possible_splits(text: str) -> Iterator[NameAndCode]:
    """Each way to take a run of Latin letters off the text, the longest run first."""
    for bracket in reversed(list(_BRACKET.finditer(text))):
        before, after = text[: bracket.start()], text[bracket.end() :]
        # In the middle of a name, as in 25(OH)维生素D, a bracket is part of it.
        if not before.strip(_MARKS) or not _BRACKET.sub("", after).strip(_MARKS):
            yield NameAndCode((before.rstrip() + after).strip(), bracket[1].strip(), "bracket")
    chinese = [found.start() for found in CHINESE.finditer(text)]
    for cut in range(chinese[-1] + 1, len(text)):
        yield NameAndCode(text[:cut].rstrip(" /-_"), text[cut:].strip(), "after")
    start = len(text) - len(text.lstrip(_MARKS))
    for cut in range(chinese[0], start, -1):
        name = text[:start].strip() + text[cut:].lstrip()
        yield NameAndCode(name, text[start:cut].strip(" -_:："), "before")


def _splits_a_word(cut: NameAndCode) -> bool:
    first, second = (cut.code, cut.name) if cut.place == "before" else (cut.name, cut.code)
    inside = re.search("[A-Za-z]$", first) and re.match("[a-z]", second)
    inside = inside or re.match(r"\d+ ", cut.code)
    return cut.place != "bracket" and bool(inside or re.search("[a-z]{3}", cut.name))


def _is_in_dictionary(text: str) -> bool:
    return name_key(text.strip(_MARKS)) in dictionary().by_name


def _name_same_test(name: str, code: str) -> bool:
    first, second = read_name(name), read_name(code)
    return bool(first and second and first.concepts.keys() & second.concepts.keys())


def _is_not_a_code(code: str) -> bool:
    """Whether the letters are a qualifier, a method, a unit or a result, and so not a code."""
    words, text = context_words(), fold(code)
    is_unit = normalize_unit(text) and not (text.isalpha() and text.isupper())
    is_context = any(squeeze(text) in own for own in (words.methods, words.specimens))
    is_english = _ENGLISH.search(text)
    return bool(
        _QUALIFIER.fullmatch(text) or is_unit or is_context or is_english or parse_word(text)
    )


def _split_latin_name(text: str, usual_position: CodePosition | None) -> NameAndCode | None:
    """Splits a name in Latin letters, but only from a code placed as the table's others are."""
    if (
        usual_position not in ("before", "after")
        or _is_in_dictionary(text)
        or _ENGLISH.search(text)
    ):
        return None
    cuts = [(text[:cut].strip(), text[cut:].strip()) for cut in range(2, len(text) - 1)]
    for name, code in cuts[::-1] if usual_position == "after" else (cut[::-1] for cut in cuts):
        is_whole = _is_in_dictionary(name) and name[0].isalnum() and name[-1].isalnum()
        is_apart = (
            f"{name} " in text or f" {name}" in text or "/" in name or _name_same_test(name, code)
        )
        if is_whole and is_apart and code[0].isalpha() and _CODE.fullmatch(fold(code)):
            return NameAndCode(name, code, usual_position)
    return None


def _split(text: str, usual_position: CodePosition | None) -> NameAndCode | None:
    """The name and its code, or None.

    `usual_position` is where the table's other names have their codes.
    """
    if len(text) > thresholds.LONGEST_CODED_NAME:
        return None
    if not CHINESE.search(text):
        return _split_latin_name(text, usual_position)
    cuts = [
        cut
        for cut in _possible_splits(text)
        if CHINESE.search(cut.name)
        and _CODE.fullmatch(fold(cut.code))
        and not (is_unclosed(cut.name) or is_unclosed(cut.code))
    ]
    listed = _is_in_dictionary(text)
    # Part of an English word is no code.
    cuts = [cut for cut in cuts if not _splits_a_word(cut)]
    for cut in cuts:
        if _name_same_test(cut.name, cut.code) and not (
            listed and _QUALIFIER.fullmatch(fold(cut.code))
        ):
            # 肌酐 Creatinine is a name in two languages.
            is_name = listed or _ENGLISH.search(cut.code)
            return None if is_name and cut.place != "bracket" else cut
    if listed:
        return None
    cuts = [cut for cut in cuts if not _is_not_a_code(cut.code)]
    if bracketed := [cut for cut in cuts if cut.place == "bracket"]:
        return bracketed[0]

    def is_spaced(cut: NameAndCode) -> bool:
        return f" {cut.code}" in text or f"{cut.code} " in text

    def is_plausible(cut: NameAndCode) -> bool:
        # 游离PSA/总PSA ends in what looks like a code, but that is part of its name.
        whole = len(CHINESE.findall(cut.name)) > 2 and "/" not in cut.name
        return not cut.code[0].isdigit() and bool(whole or read_name(cut.name))

    cuts = [
        c for c in cuts if is_plausible(c) and (c.place == usual_position or _is_set_off(c, text))
    ]
    return max(cuts, key=lambda cut: (is_spaced(cut), _is_in_dictionary(cut.name)), default=None)


def _is_set_off(cut: NameAndCode, text: str) -> bool:
    """Whether the code is clear without other rows: capitals, a space away from a whole name."""
    capitals = len(re.findall("[A-Z]", cut.code))
    spaced = text.endswith(f" {cut.code}") or text.startswith(f"{cut.code} ")
    # Letters after an enzyme may name its kind, as in 肌酸激酶 MM. After an antigen they do not.
    ends_whole = cut.place == "after" and cut.name.endswith(("抗原", "抗体", "试验"))
    return spaced and (capitals > 2 if _is_in_dictionary(cut.name) else capitals > 1 and ends_whole)


def usual_code_position(names: Sequence[str]) -> CodePosition | None:
    """Where a table's names have their codes, if enough of them have one."""
    places = Counter(coded.place for name in names if (coded := _split(name, None)))
    return next(
        (
            place
            for place, count in places.items()
            if count >= max(2, len(names) / thresholds.ROWS_PER_CODE)
        ),
        None,
    )


def name_and_code(text: str, usual_position: CodePosition | None = None) -> tuple[str, str]:
    """The name and its code. The code is empty if all letters belong to the name, as in 游离T3."""
    coded = _split(text, usual_position)
    return (coded.name, coded.code) if coded else (text, "")
