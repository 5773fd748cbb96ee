"""Tests whether Chinese text is a person's name, by its spelling and by the words around it.

The tests of spelling grow stricter from `has_form_of_name` to `could_be_name` to `is_typical_name`.
The cues and features feed the classifier in `names_in_prose`.
"""

import math
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import takewhile

from lumesage.pages.deidentify.tagger import Sentence, is_ordinary_word, person_probability
from lumesage.pages.deidentify.vocabulary import HAN, Span, is_han, prose_cues, vocabulary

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

_LISTED = re.compile(r"(?:\w{2,7}、){1,6}$")
_GRADE = re.compile(r" ?(?:[IVⅠ-Ⅵ]{1,3}[a-c]?|[1-5A-D]) ?[型级期度式类]")
_DOSE = re.compile(r" ?\d[\d./]* ?(?:[mμu]?g|ml|克|毫克|片|粒|袋|丸|IU|U)(?![a-z])", re.I)
_SEX_OR_AGE = re.compile(
    r"[\s,(]{0,2}(?:[男女]性?[\s,)]|(?:今年|现年)?\d{1,3}周?岁|\w{1,4}族[,。])"
)
_ADDRESSED = re.compile(r"[ ,:]{0,2}(?:您|你好)")
_APPOSITION = re.compile(r"(?: ?\(|,?[是系为])(\w{1,9})")
# What may stand between a cue and its name: an adverb of time or manner.
_ADVERB = re.compile(
    r"已经?|曾经?|再次|首先|亲自|立即|随即|并未|全程|当[日天时场]|[今昨去]年?[日天]?|[上下][周次月午]|[明后]天|[也又还都将会正]"
)
_VERBAL = ("v", "d", "p", "ad", "TIME")

# Cue strengths: how strongly the words on one side suggest a name.
STRONG, FAIR, WEAK, FAINT, AGAINST = 3.0, 2.0, 1.0, 0.5, -4.0


def given_name(word: str) -> str | None:
    """What follows the surname, if the word begins with one."""
    words = vocabulary()
    if word.startswith(words.double_surnames):
        return word.removeprefix(next(filter(word.startswith, words.double_surnames)))
    return word[1:] if word[:1] in words.surnames else None


def is_everyday(word: str) -> bool:
    """Whether all of the word's characters are common in ordinary report text."""
    return vocabulary().everyday_characters.issuperset(word)


def is_particle_and_term(text: str, start: int) -> bool:
    """Whether a surname is only a function word here, as in 于月经后 and 向专科医师."""
    return text[start] in "于向曾经常应" and bool(
        prose_cues().clinical_terms.starting(text, start + 1)
    )


def has_form_of_name(word: str) -> bool:
    """Whether it is a surname and a given name. Use it where only a name can stand."""
    words, given = vocabulary(), given_name(word)
    if not given or len(given) > 3 or words.not_value.match(word) or word in words.meanings:
        return False
    return len(given) < 3 or (
        given[0] in words.surnames and words.given_name_characters.issuperset(given[1:])
    )


def could_be_name(word: str) -> bool:
    """Whether it has a name's form and is no everyday word. Use it where a finding could stand."""
    is_typical = vocabulary().given_name_characters.issuperset(given_name(word) or "")
    return has_form_of_name(word) and (is_typical or not is_everyday(word))


def is_typical_name(word: str) -> bool:
    """Whether its spelling alone shows it to be a name, with no other cue."""
    given = given_name(word) or ""
    is_distinct = len(word) > 2 or not is_everyday(word)
    return (
        could_be_name(word) and is_distinct and vocabulary().given_name_characters.issuperset(given)
    )


def is_transliterated(word: str) -> bool:
    """Whether it is spelt like a foreign name. Use it only after a label: 阿莫西林 is a drug."""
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
    """Whether a word that introduces a name ends at `start`."""
    return text.endswith(vocabulary().before_name, 0, start)


def _name_ending_at(text: str, end: int, is_courtesy: bool) -> int | None:
    """The start of the name that ends at `end`, just before a title, if there is one."""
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
    """Names in a greeting, or before a title such as 先生 or 医生."""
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
    """Names that make up a whole run of Chinese characters, or follow 患者."""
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
    """Finds unlabelled names without the tagger, so that it works in tables too."""
    for span in (*_addressed(text), *_standing_alone(text)):
        word = text[span.start : span.end]
        if span.kind == "staff" or not (
            word in prose_cues().clinical_terms or word in prose_cues().people
        ):
            yield span


def cue_before(sentence: Sentence, start: int) -> float:
    """How strongly the words before `start` announce a name, from AGAINST to STRONG."""
    words, text = prose_cues(), sentence.text
    lead = len(text[:start].rstrip(" :"))
    if words.before_term.ending(text, lead) > words.not_before_term.ending(text, lead):
        return AGAINST
    if text.endswith(tuple("、及和与或"), 0, start) and words.drug_stems.ending(text, start - 1):
        return AGAINST
    if words.people.ending(text, len(text[:start].rstrip(' :(“"「是为叫'))):
        return STRONG
    if length := words.before_person.ending(text, lead - text.endswith(("了", "过"), 0, lead)):
        # The 室 of 左室 is no department.
        if length == 1 and text[start - 1] in "室部" and words.clinical_terms.ending(text, start):
            return 0
        return WEAK + FAINT if length == 1 else FAIR
    # Any noun for one who does something, such as 借片人.
    for word in sentence.tagging.words if text.endswith(("人", "者"), 0, lead) else ():
        if word.end == lead and word.tag == "n" and lead - word.start > 2:
            return FAIR
    # As in 科里的武文 and 同行的杜鹏飞.
    if text.endswith(("的", "是", "如"), 0, start):
        return WEAK
    # An item in a list is of the same kind as the earlier items: a person, or a clinical term.
    if text.endswith("、", 0, start) and (listed := _LISTED.search(text[:start])):
        places = range(max(0, listed.start() - 1), start - 2)
        if sentence.tagging.in_person[start - 2] > 0.3 and any(
            words.people.ending(text, place) for place in places
        ):
            return FAIR
        is_announced = any(words.before_term.ending(text, place) for place in places)
        if is_announced or any(first in places for first, _ in sentence.terms):
            return AGAINST
    return 0 if is_han(text[start - 1 : start]) else FAINT


def is_term_ending(text: str, end: int) -> bool:
    """Whether what follows `end` makes a clinical term: 征 or 氏, a dose, or a grade."""
    words, place = prose_cues(), end + text.startswith(" ", end)
    is_ending = words.after_term.starting(text, place) > words.not_after_term.starting(text, place)
    is_ending |= bool(words.drug_stems.starting(text, end))
    return is_ending or bool(_DOSE.match(text, end) or _GRADE.match(text, end))


def cue_after(sentence: Sentence, end: int) -> float:
    """How strongly the words after `end` show that a name came before, from AGAINST to STRONG."""
    words, text = prose_cues(), sentence.text
    # An eponym may run on, as 韦格 does in 韦格纳肉芽肿.
    spelt = takewhile(vocabulary().transliterating_characters.__contains__, text[end - 2 : end + 3])
    more = 0 if words.clinical_terms.starting(text, end) else max(0, len(list(spelt)) - 2)
    if any(is_term_ending(text, end + n) for n in range(more + 1)):
        return AGAINST
    place = end + text.startswith(" ", end)
    # The cue is only the start of a clinical term, as 代 is in 代谢.
    if words.clinical_terms.starting(text, place) > words.after_person.starting(text, place) > 0:
        return 0
    # A title with a colon ends a label, as in 终审医生:, and its name follows.
    if (title := words.titles.starting(text, place)) and text.startswith(":", place + title):
        return FAINT
    apposition = _APPOSITION.match(text, end)
    if (
        words.titles.starting(text, place)
        or _SEX_OR_AGE.match(text, end)
        or _ADDRESSED.match(text, end)
        or (apposition and words.people.ending(text, apposition.end()))
    ):
        return STRONG
    adverb = _ADVERB.match(text, place)
    if any(words.after_person.starting(text, n) for n in (place, adverb.end() if adverb else end)):
        return FAIR
    if adverb or words.after_person_weakly.starting(text, place):
        return WEAK
    return 0 if is_han(text[end : end + 1]) else FAINT


def after_surname(word: str) -> str | None:
    """Like `given_name`, but also for rare surnames, which are more often ordinary words."""
    given = given_name(word)
    return word[1:] if given is None and word[:1] in prose_cues().rare_surnames else given


@lru_cache(maxsize=16384)
def spelling_features(word: str) -> tuple[str, ...]:
    """The classifier's features of the word's own characters. The first is its basic form."""
    words, given = vocabulary(), after_surname(word)
    is_spelt = len(word) > 2 and words.transliterating_characters.issuperset(word)
    if given and (len(given) <= 2 or (len(given) == 3 and given[0] in words.surnames)):
        form = ["surname and one" if len(given) == 1 else "surname and two"]
        form += ["rare surname"] if given_name(word) is None else []
        form += ["everyday surname"] if is_everyday(word.removesuffix(given)) else []
        given = given[-2:]
    elif len(word) == 4 and word[:2] in prose_cues().japanese_surnames:
        form, given = ["surname and two"], word[2:]
    elif len(word) <= 3 and word[0] in "小老阿":
        form, given = ["nickname"], word[1:]
    else:
        form, given = ["given name" if len(word) == 2 else "foreign name"], word
    form += ["everyday characters"] if is_everyday(word) else []
    form += ["doubled"] if len(given) == 2 and given[0] == given[1] else []
    form += ["transliterated"] if is_spelt else []
    if not is_spelt and not prose_cues().nameless_characters.isdisjoint(given):
        form.append("nameless character")
    elif words.given_name_characters.issuperset(given):
        form.append("typical characters")
    elif not is_spelt and not all(map(is_name_character, given)):
        form.append("odd character")
    return tuple(form)


def is_name_character(character: str) -> bool:
    words = vocabulary()
    return (
        character in words.given_name_characters
        or character in prose_cues().possible_name_characters
        or (character in words.surnames and not is_everyday(character))
    )


def is_before_verb(sentence: Sentence, end: int) -> bool:
    """Whether a verb starts at `end`, or an adverb, preposition or time that leads to one."""
    return any(word.start == end and word.tag in _VERBAL for word in sentence.tagging.words)


def _log_odds(probability: float, least: float, most: float) -> float:
    probability = min(max(probability, 1e-12), 1 - 1e-12)
    return min(max(math.log10(probability / (1 - probability)), least), most)


def name_features(sentence: Sentence, start: int, end: int) -> Iterator[tuple[str, float]]:
    """The classifier's features from the tagger and the clinical lexicon, each with its value."""
    tagging, word = sentence.tagging, sentence.text[start:end]
    model = _log_odds(tagging.is_person(start, end), -8, 1.5)
    yield "model", max(model, -2)
    yield "model, far below", min(model + 2, 0)
    yield "model, out of context", _log_odds(person_probability(word), -4, 1.5)
    if spelling_features(word)[0].startswith("surname"):
        yield "model, with a surname", max(model, -2) + 2
    yield "begins a word", _log_odds(tagging.begins[start], -3, 0)
    yield "ends a word", _log_odds(tagging.begins[end], -3, 0)
    if sentence.is_in_term(start, end):
        yield "clinical term", 1
    elif sentence.cuts_term(start, end):
        yield "cuts a term", 1
    elif any(start <= first and last <= end for first, last in sentence.terms):
        yield "holds a term", 1
    yield "one word", 1 - max(tagging.begins[start + 1 : end])
    yield "ordinary word", is_ordinary_word(word)
    yield "before a verb", is_before_verb(sentence, end)
    yield "surname that is a particle", word[0] in prose_cues().ambiguous_surnames
    for other in tagging.words:
        if other.start == end and other.tag in ("n", "nz", "vn", "a", "f"):
            yield "before a noun or adjective", 1
        elif other.end == start and other.tag == "p":
            yield "after a preposition", 1
        elif other[:2] == (start, end) and other.tag not in ("PER", "nr", "n", "nz", "LOC"):
            yield "read as no noun", 1
