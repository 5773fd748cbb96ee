"""The evidence that a stretch of a sentence is a person's name."""

import math
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import takewhile

from lumesage.pages.deidentify.names import given_name, is_everyday
from lumesage.pages.deidentify.tagger import Sentence, as_person, is_ordinary_word
from lumesage.pages.deidentify.vocabulary import cues, is_han, vocabulary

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

# How much the words on one side speak for a name.
STRONG, FAIR, WEAK, FAINT, AGAINST = 3.0, 2.0, 1.0, 0.5, -4.0


def cue_before(sentence: Sentence, start: int) -> float:
    words, text = cues(), sentence.text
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
    # An item of a list is what the earlier items are.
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
    """As 征 and 氏 are, after an eponym, or a dose after a drug, or a grade."""
    words, place = cues(), end + text.startswith(" ", end)
    is_ending = words.after_term.starting(text, place) > words.not_after_term.starting(text, place)
    is_ending |= bool(words.drug_stems.starting(text, end))
    return is_ending or bool(_DOSE.match(text, end) or _GRADE.match(text, end))


def cue_after(sentence: Sentence, end: int) -> float:
    words, text = cues(), sentence.text
    # An eponym may run on, as 韦格 does in 韦格纳肉芽肿.
    spelt = takewhile(vocabulary().transliterating_characters.__contains__, text[end - 2 : end + 3])
    more = 0 if words.clinical_terms.starting(text, end) else max(0, len(list(spelt)) - 2)
    if any(is_term_ending(text, end + n) for n in range(more + 1)):
        return AGAINST
    place = end + text.startswith(" ", end)
    # As 代 does in 代谢.
    if words.clinical_terms.starting(text, place) > words.after_person.starting(text, place) > 0:
        return 0
    # A title with a colon ends a label, as in 终审医生:, and its name follows.
    if (title := words.titles.starting(text, place)) and text.startswith(":", place + title):
        return FAINT
    described = _APPOSITION.match(text, end)
    if (
        words.titles.starting(text, place)
        or _SEX_OR_AGE.match(text, end)
        or _ADDRESSED.match(text, end)
        or (described and words.people.ending(text, described.end()))
    ):
        return STRONG
    adverb = _ADVERB.match(text, place)
    if any(words.after_person.starting(text, n) for n in (place, adverb.end() if adverb else end)):
        return FAIR
    if adverb or words.after_person_weakly.starting(text, place):
        return WEAK
    return 0 if is_han(text[end : end + 1]) else FAINT


def after_surname(word: str) -> str | None:
    """As `given_name`, but for the surnames too that are more often ordinary words."""
    given = given_name(word)
    return word[1:] if given is None and word[:1] in cues().rare_surnames else given


@lru_cache(maxsize=16384)
def form_of(word: str) -> tuple[str, ...]:
    """What the characters say by themselves."""
    words, given = vocabulary(), after_surname(word)
    is_spelt = len(word) > 2 and words.transliterating_characters.issuperset(word)
    if given and (len(given) <= 2 or (len(given) == 3 and given[0] in words.surnames)):
        form = ["surname and one" if len(given) == 1 else "surname and two"]
        form += ["rare surname"] if given_name(word) is None else []
        form += ["everyday surname"] if is_everyday(word.removesuffix(given)) else []
        given = given[-2:]
    elif len(word) == 4 and word[:2] in cues().japanese_surnames:
        form, given = ["surname and two"], word[2:]
    elif len(word) <= 3 and word[0] in "小老阿":
        form, given = ["nickname"], word[1:]
    else:
        form, given = ["given name" if len(word) == 2 else "foreign name"], word
    form += ["everyday characters"] if is_everyday(word) else []
    form += ["doubled"] if len(given) == 2 and given[0] == given[1] else []
    form += ["transliterated"] if is_spelt else []
    if not is_spelt and not cues().nameless_characters.isdisjoint(given):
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
        or character in cues().possible_name_characters
        or (character in words.surnames and not is_everyday(character))
    )


def is_before_verb(sentence: Sentence, end: int) -> bool:
    """Or before what leads up to one: an adverb, a preposition or a time."""
    return any(word.start == end and word.tag in _VERBAL for word in sentence.tagging.words)


def _log_odds(probability: float, least: float, most: float) -> float:
    probability = min(max(probability, 1e-12), 1 - 1e-12)
    return min(max(math.log10(probability / (1 - probability)), least), most)


def evidence(sentence: Sentence, start: int, end: int) -> Iterator[tuple[str, float]]:
    """Each piece with its amount. The context and the form are not among them."""
    tagging, word = sentence.tagging, sentence.text[start:end]
    model = _log_odds(tagging.is_person(start, end), -8, 1.5)
    yield "model", max(model, -2)
    yield "model, far below", min(model + 2, 0)
    yield "model, out of context", _log_odds(as_person(word), -4, 1.5)
    if form_of(word)[0].startswith("surname"):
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
    yield "surname that is a particle", word[0] in cues().ambiguous_surnames
    for other in tagging.words:
        if other.start == end and other.tag in ("n", "nz", "vn", "a", "f"):
            yield "before a noun or adjective", 1
        elif other.end == start and other.tag == "p":
            yield "after a preposition", 1
        elif other[:2] == (start, end) and other.tag not in ("PER", "nr", "n", "nz", "LOC"):
            yield "read as no noun", 1
