"""Finds the labels in a line, such as 姓名 or Sample No., and reads the value of each.

A label whose value was removed is followed by whatever stood further along its line. So a value is
trusted only where it touches its label's colon, or stands close to it on a page. Anywhere else it
must have the shape of its kind.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from lumesage.core.dates import CLOCK, date_at
from lumesage.pages.deidentify.names import (
    could_be_name,
    given_name,
    is_everyday,
    is_transliterated,
    is_typical_name,
    leading_name,
)
from lumesage.pages.deidentify.numbers import MEASURE
from lumesage.pages.deidentify.vocabulary import (
    HAN,
    LabelMeaning,
    Span,
    is_han,
    label_key,
    vocabulary,
)

# What may follow a label's own word: (签名), a translation, the stop of an abbreviation, a colon.
_TAIL = re.compile(
    r"(?:\s?\((?:签名|签字|签章|盖章|[a-z. ]{2,20})\)|\s?/?\s?[a-z][a-z. ]{1,20}(?=:))?"
    r"\.?[\]】]?(?P<colon>\s{0,4}[:;∶︰])?"
)
_TAIL_OF_ENGLISH = re.compile(r"\.?[\]】)]?(?P<colon>\s{0,4}[:∶︰])?")
_WORD = re.compile(f"[{HAN}]{{2,5}}")
_NUMBERED = re.compile(r"no\. ?\d{4}")

_LONGEST_VALUE = 120
_GAP = re.compile(r"[\s_|]{0,40}")
_SPACED_NAME = re.compile(rf"[{HAN}](?: {{1,3}}[{HAN}]){{1,2}}(?![{HAN}:])")
_HAN_NAME = re.compile(rf"[{HAN}]{{1,8}}(?:[·•・][{HAN}]{{1,8}}){{1,3}}|[{HAN}][{HAN}*×]*")
_LATIN_NAME = re.compile(
    r"(?:(?:Dr|Mrs|Mr|Ms|Prof)\.? ?)?[A-Z][A-Za-z'.-]*+(?![\d:])"
    r"(?:,? (?:(?:van|von|de[nr]?|d[aiu]|l[ae]|bin|al) ){0,2}[A-Z][A-Za-z'.-]*+(?![\d:])){0,3}"
    rf"(?: [{HAN}](?![{HAN}:]))?(?<! [男女])"
)
_ENGLISH_LABEL = re.compile(r"[A-Za-z]{1,20} [A-Za-z.]{1,20}:")
_NEXT_NAME = re.compile(r"[\s/、,]{1,3}")
_NUMBER = re.compile(
    r"[A-Za-z*#+(]{0,12}[-_]?(?:[A-Za-z]{1,8}[-_])?\d[A-Za-z\d*]*+"
    r"(?:(?:[-_/]|\) ?|\.(?=\d+\.\d))[A-Za-z\d*]++)*+(?:\([\dA]\))?"
    r"(?: \d{3,8}+[Xx]?(?![-/\d.:年岁A-Za-z]))*+"
)
_STAFF_CODE = re.compile(r"(?:[A-Z]{0,3}\d{3,8}|[a-z]{2,12}\d{1,8})(?!\S)")
_ACCOUNT = re.compile(r"[A-Za-z\d][A-Za-z\d_.@©®+-]{3,80}+(?!:)")
# A decimal is a result: DOB is also the name of a urea breath test's value.
_DECIMAL = re.compile(r"\d{1,3}\.\d++(?![-/.]\d)")
_START_OF_LABEL = re.compile(rf"(?<=\S)\s+[{HAN}]{{1,4}}$")
_NOT_A_NUMBER = re.compile(r"\.\d|\s?(?:周?岁|页|年|月|天|次|个|[Yy](?:ears?|rs?)?\b)")
_BIRTH = re.compile(r"\d{1,4}(?:\s?[-/.年月]\s?\d{1,4}){0,2}+\d{0,6}+(?:\s?[年月日])?")
# Prose punctuation, a wide gap, an unknown label or a page number ends an address or an employer.
_END_OF_PHRASE = re.compile(
    rf"[。;!?\t\r\n\"\[|]|\\n|,(?! ?[A-Za-z\d])|\s[{HAN}]{{2,6}}:|\s[A-Za-z.]{{2,12}}:"
    rf"|[{HAN}]{{2}}:|:|第\s?\d+\s?页|\s\d{{4}}[-/.年]\d|\s[男女](?![{HAN}])|\s\d{{1,3}}岁"
)


class Label(NamedTuple):
    start: int
    end: int
    meaning: LabelMeaning
    has_colon: bool
    is_english: bool
    # No Chinese character stands just before it.
    begins_word: bool
    # No Chinese character stands just before or after it.
    has_own_cell: bool


def find_labels(text: str) -> list[Label]:
    """The labels in folded text, from the left."""
    words, lower = vocabulary(), text.lower()
    labels, position = [], 0
    while match := words.label.search(lower, position):
        start, position = match.start(), match.start() + 1
        before, after = lower[start - 1 : start], lower[match.end() : match.end() + 1]
        is_english = match[0].isascii()
        if is_english and (_is_letter(before) or (_is_letter(after) and match[0] != "#")):
            continue
        key = label_key(match[0])
        meaning = words.meanings[key]
        tail = (_TAIL_OF_ENGLISH if is_english else _TAIL).match(lower, match.end())
        assert tail is not None
        # OCR reads some colons as semicolons, but prose has real ones.
        has_colon = bool(tail["colon"]) and (meaning.is_sure or ";" not in tail["colon"])
        has_colon |= bool(_NUMBERED.match(lower, start))
        begins_word = not is_han(before)
        has_own_cell = begins_word and not is_han(after) and len(key) > 1
        # OCR drops the space in 检验 江涛.
        word = _WORD.match(text, match.end())
        is_signed = meaning.kind == "staff" and len(key) > 1 and word and is_typical_name(word[0])
        if meaning.is_sure or has_colon or has_own_cell or (begins_word and is_signed):
            labels.append(
                Label(start, tail.end(), meaning, has_colon, is_english, begins_word, has_own_cell)
            )
            position = tail.end()
    return labels


def _is_letter(character: str) -> bool:
    return character.isascii() and character.isalpha()


def labelled_values(
    text: str, labels: list[Label], on_page: bool = False
) -> Iterator[tuple[Label, list[Span]]]:
    """Each label of an identifier, with the values found after it, if any.

    `on_page` says that the text is a page's line, in which a wide gap is a tab and a space is
    narrow.
    """
    for place, label in enumerate(labels):
        if label.meaning.kind is None:
            continue
        gap = _GAP.match(text, label.end)
        assert gap is not None
        is_phrase = label.meaning.kind in ("address", "employer")
        stops = (
            later.start
            for later in labels[place + 1 : place + 12]
            if later.has_colon or not is_phrase or text[later.start - 1].isspace()
        )
        limit = min(next(stops, len(text)), gap.end() + _LONGEST_VALUE)
        is_close = not gap[0].strip("_ " if on_page else "_")
        is_trusted = is_close and (label.has_colon or (label.begins_word and bool(gap[0])))
        rest = text[gap.end() : limit]
        if is_phrase and is_han(text[limit : limit + 1]):
            # Drop the start of the next label, such as the 咨询 of 咨询电话.
            rest = _START_OF_LABEL.sub("", rest)
        yield (
            label,
            [
                Span(gap.end() + start, gap.end() + end, label.meaning.kind)
                for start, end in read_value(rest, label, is_trusted)
            ],
        )


def read_value(rest: str, label: Label, is_trusted: bool) -> list[tuple[int, int]]:
    """The spans of the label's values in `rest`, the text between it and the next label."""
    if not rest or vocabulary().not_value.match(rest):
        return []
    match label.meaning.kind:
        case "name" | "staff":
            return list(_name_spans(rest, label, is_trusted))
        case "address" | "employer":
            length = _place_length(rest, label, is_trusted)
        case "birth_date":
            length = _birth_date_length(rest, is_trusted)
        case "email":
            length = _account_length(rest, label, is_trusted)
        case _:
            length = _number_length(rest, label, is_trusted)
    return [(0, length)] if length else []


def _name_spans(rest: str, label: Label, is_trusted: bool) -> Iterator[tuple[int, int]]:
    start, length = 0, _name_length(rest, label, is_trusted)
    while length:
        yield start, start + length
        if not (between := _NEXT_NAME.match(rest, start + length)):
            return
        start = between.end()
        another = _HAN_NAME.match(rest, start)
        if not another or rest.startswith(":", another.end()):
            return
        word = another[0]
        is_listed = between[0] in "/、" and len(word) < 4 and not is_everyday(word)
        length = len(word) if is_listed or could_be_name(word) else 0


def _name_length(rest: str, label: Label, is_trusted: bool) -> int:
    is_sure = label.meaning.is_sure
    if _ENGLISH_LABEL.match(rest):
        return 0
    if code := _STAFF_CODE.match(rest):
        is_login = label.meaning.kind == "staff" and is_sure and is_trusted
        return (
            code.end()
            if is_login and not date_at(rest) and not MEASURE.match(rest, code.end())
            else 0
        )
    if latin := _LATIN_NAME.match(rest):
        has_words = len(latin[0].split()) > 1
        is_worded = len(latin[0]) > 2 and (has_words or not latin[0].isupper())
        is_announced = label.has_colon and (is_sure or label.is_english or has_words)
        return latin.end() if is_worded and (is_announced or (is_sure and is_trusted)) else 0
    if not (match := _SPACED_NAME.match(rest) or _HAN_NAME.match(rest)):
        return 0
    word, length = "".join(match[0].split()), match.end()
    if re.search("[·•・]", word) or (re.search("[*×某]", word) and given_name(word)):
        return length if len(word) < 5 or "某" not in word else 0
    if rest.startswith(":", length):
        # The word ends in an unlisted label of two or more characters. Take the name before it.
        return next((n for n in (3, 2) if n <= length - 2 and is_typical_name(word[:n])), 0)
    if after := vocabulary().after_name.search(word, 1):
        word, length = word[: after.start()], after.start()
    elif len(word) > 2 and word[-1] in "男女" and match.re is _HAN_NAME:
        word, length = word[:-1], length - 1
    if could_be_name(word) or is_transliterated(word):
        return length
    if is_sure and is_trusted and (len(word) <= 4 or _is_long_name(word, label)):
        return length
    if (
        is_sure
        and (label.has_colon or label.has_own_cell)
        and len(word) in (2, 3)
        and given_name(word)
    ):
        return length
    if match.re is _SPACED_NAME:
        return 0
    # Prose goes on after the name.
    return leading_name(word, is_likely=is_sure and label.has_colon)


def _is_long_name(word: str, label: Label) -> bool:
    if label.meaning.kind == "name":
        return len(word) <= 8 and 2 * sum(map(is_everyday, word)) <= len(word)
    # OCR drops the space between two signers.
    is_typical = vocabulary().given_name_characters.issuperset(word[-2:])
    return len(word) <= 6 and is_typical and not is_everyday(word)


def _account_length(rest: str, label: Label, is_trusted: bool) -> int:
    """The length of an e-mail address, however OCR has mangled it, or of a user name."""
    match = _ACCOUNT.match(rest)
    if not match or date_at(rest) or _DECIMAL.match(rest):
        return 0
    is_marked = bool(re.search(r"[@_]|\d{5}|[a-z]\d", match[0]))
    return match.end() if is_marked or (is_trusted and label.has_colon) else 0


def _number_length(rest: str, label: Label, is_trusted: bool) -> int:
    if not (match := _NUMBER.match(rest)):
        return 0
    number, after = match[0], rest[match.end() :]
    date = date_at(rest)
    if (date and date.end >= match.end() and not number.isdigit()) or CLOCK.match(rest):
        return match.end() if is_trusted and date and date.end == match.end() else 0
    digits = sum(map(str.isdigit, number))
    if digits < 7 and (_NOT_A_NUMBER.match(after) or MEASURE.match(after)):
        return 0
    if label.meaning.kind != "record_number":
        return match.end() if digits >= 5 else 0
    if not label.meaning.is_sure and not label.has_colon:
        return match.end() if digits >= 5 and not re.fullmatch(r"\d{1,4}-\d{1,4}", number) else 0
    if digits >= 4 or (is_trusted and label.has_colon):
        return match.end()
    if re.fullmatch(r"\d+/\d+", number):
        return 0
    is_last = not after.strip(' "床,。;)')
    return match.end() if is_trusted or is_last else 0


def _birth_date_length(rest: str, is_trusted: bool) -> int:
    if date := date_at(rest):
        return date.end
    match = _BIRTH.match(rest)
    if not match or sum(map(str.isdigit, match[0])) < 4:
        return 0
    if MEASURE.match(rest, match.end()) or _DECIMAL.match(rest):
        return 0
    return match.end() if is_trusted or re.match(r"19|20", rest) else 0


def phrase_length(rest: str) -> int:
    """The length of the address or employer that could start the text."""
    end = _END_OF_PHRASE.search(rest)
    return len(rest[: end.start() if end else None].rstrip(" ,_"))


def _place_length(rest: str, label: Label, is_trusted: bool) -> int:
    words = vocabulary()
    phrase = rest[: phrase_length(rest)]
    if sum(map(str.isalpha, phrase)) < 2 or date_at(phrase) or _ENGLISH_LABEL.match(rest):
        return 0
    mark = words.address_mark if label.meaning.kind == "address" else words.employer_mark
    is_marked = len(phrase) > 2 and bool(mark.search(phrase, 1))
    is_announced = label.has_colon or is_trusted
    if not label.meaning.is_sure:
        # 单位 also heads the column of units.
        is_worded = bool(re.fullmatch(f"[{HAN}]{{3,}}", phrase))
        is_found = is_marked or (label.has_colon and is_trusted and is_worded)
        is_found |= label.has_colon and label.is_english and phrase[0].isupper()
    elif is_announced:
        is_found = is_marked or is_trusted or (label.is_english and phrase.isascii())
    else:
        is_found = is_marked and label.begins_word
    return len(phrase) if is_found else 0
