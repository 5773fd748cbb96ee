"""Finds names, addresses and employers that prose spells in Latin letters."""

import re
from collections.abc import Iterator

from lumesage.pages.deidentify.names import cue_after, cue_before, is_term_ending
from lumesage.pages.deidentify.tagger import Sentence
from lumesage.pages.deidentify.vocabulary import Kind, Span, is_han, prose_cues, vocabulary

SYLLABLE = (
    r"(?:(?:[zcs]h|[bpmfdtnlgkhjqxrzcsyw])"
    r"(?:i?ang|i?ong|uang|[ei]ng|[iu]?an|i?ao|u?ai|[eiu]n|[eu]i|[io]u|[iu][ae]|uo|[aeiouv]))"
)
_GIVEN_IN_PINYIN = re.compile(rf"{SYLLABLE}(?:[ '-]?(?:{SYLLABLE}|an|ai|er))?", re.I)
_LATIN_WORD = re.compile(r"(?<![A-Za-z\d@._/-])[A-Za-z]+(?:['-][A-Za-z]{2,})?(?![A-Za-z\d@_/])")
_CAPITALISED = r"(?:[A-Z]'|Ma?c)?[A-Z][a-zà-ÿ]+(?:-[A-Z]?[a-z]+)?(?![A-Za-z\d])"
_BETWEEN = r" (?:(?:van|von|de[nr]?|d[aiu]|l[ae]|bin|al|[A-Z]\.) ){0,2}"
_CAPITALISED_WORD = re.compile(rf"(?<![A-Za-z\d-]){_CAPITALISED}")
_NEXT_WORD = re.compile(rf"{_BETWEEN}({_CAPITALISED})")
_CAPITAL = re.compile("[A-Z][A-Za-z]")
_INITIALS = re.compile(r"(?<![A-Za-z])(?:[A-Z]\. ?){1,2}$")
_LABEL_END = re.compile(r"(?: #| No\.?)?:")
_TITLED = re.compile(
    r"(?<![A-Za-z])(?:(?P<staff>Dr|Prof)|Mr|Mrs|Ms|Miss|Dear(?: M(?:rs|r|s)\.?)?)(?:\.\s?|\s)"
    r"(?!(?:Sir|Madam|Customer|Client|Patient|Mrs|Mr|Ms)\b)"
    r"(?P<name>(?:[A-Z]\. ?){0,2}[A-Z][A-Za-z'-]{1,20}(?: [A-Z][A-Za-z'-]{1,20}\b(?!:)){0,2})"
)
_PHRASE = r"(?:St\.? )?[A-Z][A-Za-z'-]*(?: (?:(?:&|of|and) )?[A-Z][A-Za-z'-]*){0,5}"
_DOOR = r"(?:(?:Flat|Apt\.?|Apartment|Room|Unit|Suite|Tower|Block|Building) [A-Z\d]{1,5},? )"
_STREET = (
    "Road|Rd|Street|St|Avenue|Ave|Lane|Close|Drive|Court|Way|Place|Terrace|Boulevard|Gardens"
    "|Crescent|Square|Park|Hill|Grove"
)
_ORGANISATION = (
    "Ltd|Limited|Inc|LLC|LLP|GmbH|Corp|Corporation|Company|Holdings|Industries|Bank|School|College"
    "|University|Academy|Factory|Airlines|Insurance(?: Group)?"
)
_HOME = "(?:lives|lived|living|resides) (?:at|in|on|near)|(?:moved|relocated) to"
_WORK = (
    "(?:works|worked|working) (?:at|for)|employed (?:at|by)|retired from|employer,?|job at"
    "|(?:employee|manager|engineer|teacher|driver|worker|student|accountant|clerk|director"
    "|analyst|lawyer|officer|executive|operator) (?:at|of|with|for)"
)
_PLACES: dict[str, Kind] = {
    rf"({_DOOR}{{0,3}}(?:No\. ?)?\d{{1,5}}[A-Z]?,? {_PHRASE} (?:{_STREET})\b"
    rf"(?:, {_PHRASE}\b(?!:)){{0,3}})": "address",
    rf"\b(?i:{_HOME}) ({_DOOR}{{0,3}}(?:\d+ )?{_PHRASE}(?:, {_PHRASE}\b(?!:))?)": "address",
    rf"\b(?:at|from|to|in|by) (?:the )?({_PHRASE} (?:Hospital|Infirmary|Medical Cent(?:er|re)"
    r"|(?<!logy )Clinic))\b": "address",
    rf"\b(?:at|from|to|in|by) ({_PHRASE} (?:Cent(?:er|re)|Practice|Laborator(?:y|ies)|Dental"
    r"|Diagnostics|Healthcare|Pharmacy|Hospice))\b": "address",
    rf"(?<![A-Za-z])({_PHRASE}(?: \(\w+\))?,? (?:Co\., ?)?(?:{_ORGANISATION})\b(?:\.(?= [a-z]))?)"
    r"(?! of [A-Z][a-z]+(?:gy|ians|ists))": "employer",
    rf"\b(?i:{_WORK}) (?:the )?({_PHRASE})": "employer",
}


def is_english_word(word: str) -> bool:
    """Whether it is an ordinary word of the kind that a report capitalises."""
    words, lower = prose_cues(), word.lower()
    is_derived = len(lower) > 5 and lower.removesuffix("s").endswith(words.english_endings)
    return is_derived or lower in words.english_words or lower.endswith(("itis", "osis"))


def is_eponym(text: str, end: int) -> bool:
    """Whether the name that stops at `end` is part of a term, as in Hashimoto's thyroiditis."""
    while word := _NEXT_WORD.match(text, end):
        if prose_cues().after_english_term.match(word[0].lower()):
            return True
        end = word.end()
    following = text[end : end + 30].lower()
    return bool(prose_cues().after_english_term.match(following)) or is_term_ending(text, end)


def latin_name_end(text: str, end: int) -> int:
    """The end of the whole name whose first word stops at `end`."""
    while (word := _NEXT_WORD.match(text, end)) and not _LABEL_END.match(text, word.end()):
        if is_english_word(word[1]) and word[1].lower() not in prose_cues().english_names:
            break
        end = word.end()
    return end


def _is_pinyin_name(surname: str, given: str) -> bool:
    is_surname = surname.lower() in vocabulary().romanised_surnames
    return is_surname and bool(_GIVEN_IN_PINYIN.fullmatch(given))


def romanised_names(text: str) -> Iterator[Span]:
    """Names after a title such as Dr or Mrs, and names in pinyin."""
    for match in _TITLED.finditer(text):
        yield Span(*match.span("name"), "staff" if match["staff"] else "name")
    words = list(_LATIN_WORD.finditer(text))
    for place, first in enumerate(words):
        for last in words[place + 1 : place + 3]:
            start, end = first.start(), last.end()
            parts = re.split(",? ", text[start:end])
            is_in_chinese = is_han(text[start - 1 : start]) or is_han(text[end : end + 1])
            if text.startswith(":", end) or len(parts) < 2 or is_eponym(text, end):
                continue
            if (is_in_chinese or all(part[:1].isupper() for part in parts)) and (
                _is_pinyin_name(parts[0], " ".join(parts[1:]))
                or _is_pinyin_name(parts[-1], " ".join(parts[:-1]))
            ):
                yield Span(start, end, "name")
        # A name written as one word must be long, about three syllables, or it could be anything.
        word = first[0]
        is_joined = len(word) > 7 and any(_is_pinyin_name(word[:n], word[n:]) for n in range(2, 6))
        if is_joined and (is_han(text[first.start() - 1 : first.start()]) or word.isupper()):
            yield Span(*first.span(), "name")


def _western_names(sentence: Sentence) -> Iterator[Span]:
    words, text, done = prose_cues(), sentence.text, 0
    for first in _CAPITALISED_WORD.finditer(text):
        start, is_listed = first.start(), first[0].lower() in words.english_names
        end = latin_name_end(text, first.end())
        # A name such as Mei-Ling ends like an English word, so the ending is ignored if more of a
        # name follows.
        is_word = first[0].lower() in words.english_words or end == first.end()
        if start < done or first[0].lower() in words.before_english_person:
            continue
        if is_word and is_english_word(first[0]) and not is_listed:
            continue
        done = end
        if is_eponym(text, first.end()) or text.startswith(":", end):
            continue
        if initials := _INITIALS.search(text, max(0, start - 6), start):
            start = initials.start()
        before, after = cue_before(sentence, start), cue_after(sentence, end)
        lead = text[:start].lower().rstrip(", ")
        if length := words.before_english_person.ending(lead, len(lead)):
            before = before if lead[:-length][-1:].isalpha() else 3
        after = 2 if words.after_english_person.match(text, end) else after
        form = 2 * (is_listed and not is_english_word(first[0])) + 1.5 * (end > first.end())
        # Inside an English sentence, only a proper noun has capitals.
        is_whole = end > first.end() and not _NEXT_WORD.match(text, end)
        form += 1.5 * (is_whole and bool(re.search(r"\b[a-z]+,? $", text[:start])))
        if form + before + after >= (3 if len(first[0]) > 2 else 5):
            yield Span(start, end, "name")


def latin_identifiers(sentence: Sentence) -> Iterator[Span]:
    if not _CAPITAL.search(sentence.text):
        return
    for pattern, kind in _PLACES.items():
        yield from (Span(*match.span(1), kind) for match in re.finditer(pattern, sentence.text))
    yield from _western_names(sentence)
