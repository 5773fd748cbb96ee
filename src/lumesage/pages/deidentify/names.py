"""What a person's name looks like, and names that no label announces."""

import re
from collections.abc import Iterator

from lumesage.pages.deidentify.vocabulary import HAN, Span, cues, is_han, vocabulary

_ADVERBS = "曾于常尤何向连全任"
_HAN_RUN = re.compile(f"[{HAN}]+")
_SEX_AND_AGE = re.compile(
    r"[\s,(/|]{0,4}(?:(?:性别:?\s?)?[男女]性?[\s,/|]{0,4}(?:年龄:?\s?)?\d{1,3}\s?周?岁"
    r"|\d{1,3}\s?岁[\s,/|]{0,4}[男女])"
)
_SEX = re.compile(rf"[\s,(/|]{{1,4}}(?:性别:?\s?)?[男女](?![{HAN}:])")
# The allergen 杨梅 is spelt like a name, but has a result.
_RESULT = re.compile(r"[\s\",:|]{1,6}(?:弱?[阴阳]性|[<>]?\s?\d{1,3}\.\d{1,3}(?![.\d])|[<>]\s?\d)")
_GREETING = re.compile(rf"(?:尊敬|亲爱)的\s{{0,3}}([{HAN}]{{1,4}}?)\s{{0,3}}(?:先生|女士|小姐)")


def given_name(word: str) -> str | None:
    """What follows the surname, if the word begins with one."""
    words = vocabulary()
    if word.startswith(words.double_surnames):
        return word.removeprefix(next(filter(word.startswith, words.double_surnames)))
    return word[1:] if word[:1] in words.surnames else None


def is_everyday(word: str) -> bool:
    return vocabulary().everyday_characters.issuperset(word)


def is_particle_and_term(text: str, start: int) -> bool:
    """As in 于月经后 and 向专科医师, where a surname is only a word of grammar."""
    return text[start] in "于向曾经常应" and bool(cues().clinical_terms.starting(text, start + 1))


def has_form_of_name(word: str) -> bool:
    """Enough where nothing but a name can stand."""
    words, given = vocabulary(), given_name(word)
    if not given or len(given) > 3 or words.not_value.match(word) or word in words.meanings:
        return False
    return len(given) < 3 or (
        given[0] in words.surnames and words.given_name_characters.issuperset(given[1:])
    )


def could_be_name(word: str) -> bool:
    """Enough where a word of a finding could stand as well."""
    is_typical = vocabulary().given_name_characters.issuperset(given_name(word) or "")
    return has_form_of_name(word) and (is_typical or not is_everyday(word))


def is_typical_name(word: str) -> bool:
    """Enough with nothing beside it."""
    given = given_name(word) or ""
    is_distinct = len(word) > 2 or not is_everyday(word)
    return (
        could_be_name(word) and is_distinct and vocabulary().given_name_characters.issuperset(given)
    )


def is_transliterated(word: str) -> bool:
    """Enough after a label, but not alone: 阿莫西林 is no person."""
    is_spelt = vocabulary().transliterating_characters.issuperset(word)
    return is_spelt and len(word) > 2 and not is_everyday(word)


def leading_name(prose: str, is_likely: bool) -> int:
    """The length of the name that Chinese prose begins with, or 0."""
    tests = (is_typical_name, could_be_name) if is_likely else (is_typical_name,)
    lengths = (
        *(n for n in range(min(len(prose), 8), 2, -1) if is_transliterated(prose[:n])),
        *(n for n in (3, 2) for test in tests if n <= len(prose) and test(prose[:n])),
    )
    return next(iter(lengths), 0)


def is_introduced(text: str, start: int) -> bool:
    return text.endswith(vocabulary().before_name, 0, start)


def _name_ending_at(text: str, end: int, is_courtesy: bool) -> int | None:
    """Where a name begins that stands at the start of a phrase, or is typical enough not to."""
    for start in range(max(0, end - 4), end):
        word = text[start:end]
        if not _HAN_RUN.fullmatch(word):
            continue
        begins_phrase = not is_han(text[start - 1 : start]) or is_introduced(text, start)
        is_surname = given_name(word) == "" and (
            not is_everyday(word) or (is_courtesy and begins_phrase)
        )
        is_name = has_form_of_name(word) if is_courtesy else could_be_name(word)
        is_name &= not is_particle_and_term(text, start)
        if is_surname or is_typical_name(word) or (begins_phrase and is_name):
            return start
    return None


def _addressed(text: str) -> Iterator[Span]:
    words = vocabulary()
    for match in _GREETING.finditer(text):
        if not match[1].startswith(words.courtesies + words.before_name):
            yield Span(*match.span(1), "name")
    for match in words.after_name.finditer(text):
        is_staff = match[0].strip() in words.titles
        # A title with a colon is a label, and its name follows it.
        if is_staff and text.startswith(":", match.end()):
            continue
        start = _name_ending_at(text, match.start(), is_courtesy=not is_staff)
        if start is not None:
            # The 老 of 胡老先生 is part of the title.
            end = match.start() - (match.start() - start > 1 and text[match.start() - 1] == "老")
            yield Span(start, end, "staff" if is_staff else "name")


def _standing_alone(text: str) -> Iterator[Span]:
    for run in _HAN_RUN.finditer(text):
        start, end = run.span()
        if text.startswith(("尊敬的", "亲爱的"), start):
            start += 3
        elif text.startswith(("患者", "病人"), start):
            start += 2
        if end - start > 2 and text[end - 1] in "男女" and _SEX_AND_AGE.match(text, end - 1):
            end -= 1
        word = text[start:end]
        is_described = _SEX_AND_AGE.match(text, end) or _SEX.match(text, end)
        # 曾, 于 and 常 are surnames, but 患者曾住院 is a sentence.
        is_called = start > run.start() and could_be_name(word) and word[0] not in _ADVERBS
        is_alone = is_typical_name(word) and not _RESULT.match(text, end)
        if (is_described and has_form_of_name(word)) or is_called or is_alone:
            yield Span(start, end, "name")


def unlabelled_names(text: str) -> Iterator[Span]:
    """Those that need no model, and so can be sought in a table too."""
    for span in (*_addressed(text), *_standing_alone(text)):
        word = text[span.start : span.end]
        if span.kind == "staff" or not (word in cues().clinical_terms or word in cues().people):
            yield span
