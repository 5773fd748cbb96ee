"""Finds Chinese names in prose, by a logistic regression over each stretch of characters."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from lumesage.pages.deidentify.names import (
    FAIR,
    STRONG,
    WEAK,
    after_surname,
    cue_after,
    cue_before,
    is_before_verb,
    is_everyday,
    is_name_character,
    is_particle_and_term,
    is_term_ending,
    name_features,
    spelling_features,
)
from lumesage.pages.deidentify.tagger import Sentence, is_ordinary_word
from lumesage.pages.deidentify.vocabulary import HAN, Span, is_han, prose_cues, vocabulary

# Log odds, as scripts/fit_name_weights.py prints them.
WEIGHTS: dict[str, float] = {
    "one word": 3.1,
    "surname and one": 2.7,
    "model": 1.8,
    "typical characters": 1.5,
    "always": 1.4,
    "begins a word": 1.0,
    "cue after": 0.8,
    "cues on both sides": 0.8,
    "model, far below": 0.7,
    "model, out of context": 0.6,
    "before a verb": 0.5,
    "surname and two": 0.5,
    "after a preposition": 0.4,
    "cue before": 0.3,
    "doubled": 0.3,
    "nickname": 0.3,
    "ends a word": 0.2,
    "read as no noun": 0.2,
    "surname that is a particle": 0.2,
    "holds a term": -0.1,
    "before a noun or adjective": -0.4,
    "everyday surname": -0.5,
    "transliterated": -0.5,
    "no cue": -0.6,
    "foreign name": -0.7,
    "everyday characters": -0.8,
    "model, with a surname": -1.0,
    "rare surname": -1.0,
    "ordinary word": -1.3,
    "cuts a term": -1.4,
    "given name": -1.4,
    "clinical term": -1.7,
    "odd character": -1.8,
    "nameless character": -2.5,
}
# A missed name costs more than a lost word, so less than even odds are enough.
_LEAST_LOG_ODDS = -1.0
_LONGEST_NAME = 6
_HAN_RUN = re.compile(f"[{HAN}]{{2,}}")
_DOT = re.compile("[·•・]")


class _Candidate(NamedTuple):
    """Characters of a sentence that may be a name, with the strength of the cue on each side."""

    sentence: Sentence
    start: int
    end: int
    before: float
    after: float

    @property
    def word(self) -> str:
        return self.sentence.text[self.start : self.end]

    @property
    def context(self) -> float:
        return self.before + self.after

    @property
    def tagged(self) -> float:
        """The tagger's probability that these characters are a person's name."""
        return self.sentence.tagging.is_person(self.start, self.end)

    @property
    def opens_clause(self) -> bool:
        return not is_han(self.sentence.text[self.start - 1 : self.start])

    @property
    def has_surname(self) -> bool:
        form = spelling_features(self.word)
        return form[0].startswith("surname") and "nameless character" not in form


def _is_full_name(word: str) -> bool:
    return {"surname and two", "typical characters"} <= set(spelling_features(word))


def _is_proposed(candidate: _Candidate) -> bool:
    """Whether a surname, a cue or the model suggests a name.

    A weak cue alone does not: 由 and 已 stand beside a drug as readily as beside a person.
    """
    word = candidate.word
    if candidate.has_surname or max(candidate.before, candidate.after) >= FAIR:
        return True
    is_subject = candidate.opens_clause and "transliterated" in spelling_features(word)
    if candidate.context >= 1.5 and (len(word) == 2 or is_subject):
        return True
    # No list of surnames is complete, so a confident tagger can make up for an unlisted one.
    has_given_name = len(word) == 3 and vocabulary().given_name_characters.issuperset(word[1:])
    return has_given_name and candidate.tagged > 0.9


def _is_clinical(candidate: _Candidate) -> bool:
    """Whether it is a clinical word that looks like a name: a drug, an eponym, 舒张 or 条索影."""
    sentence, start, end, before, after = candidate
    text, is_full = sentence.text, _is_full_name(candidate.word)
    if sentence.is_in_term(start, end):
        return not (after == STRONG and before >= 0 and (start, end) in sentence.terms)
    held = [last for first, last in sentence.terms if start <= first and last <= end]
    # 欧阳明远 holds the term 阳明 by chance.
    is_name = is_full or (candidate.has_surname and max(before, after) == STRONG)
    if any(not is_name or is_term_ending(text, last) for last in held):
        return True
    # Words that follow 建议 and end the clause are advice, and not a person.
    if text.endswith("建议", 0, start) and text[end : end + 1] in ",。;" and not is_full:
        return True
    if is_particle_and_term(text, start) and after < FAIR:
        return True
    if sentence.cuts_term(start, end) and candidate.context < (0.5 if is_full else 3.5):
        return True
    # Only a whole name in the middle of a clause outweighs a word that announces a drug.
    is_inside = is_han(text[end : end + 1]) and not text.endswith("、", 0, start)
    return candidate.context < -0.5 and not (is_full and is_inside)


def _holds_cue(candidate: _Candidate) -> bool:
    """Whether it overlaps a cue word, as 阳主 does in 欧阳主任, and 诺体 in 沈诺体健."""
    words, text, start, end = prose_cues(), candidate.sentence.text, candidate.start, candidate.end
    lists = (words.people, words.titles)
    lengths = [each.starting(text, place) for each in lists for place in range(start, end)]
    lengths += [words.after_person.starting(text, n) for n in (start, *range(start + 2, end))]
    lengths.append(words.people.ending(text, start + 1))
    return "氏" in candidate.word or max(lengths) > 1


def _is_supported(candidate: _Candidate) -> bool:
    """Whether the evidence is enough to score it. An unusual spelling needs stronger evidence."""
    word, context, tagged = candidate.word, candidate.context, candidate.tagged
    form = spelling_features(word)
    if "nameless character" in form:
        is_disease = word[-1] in "病症炎癌瘤"
        return form[0].startswith("surname") and context >= 3 and tagged > 0.02 and not is_disease
    # In 任青山派出所民警, what follows the particle is a place.
    in_place = candidate.sentence.tagging.in_place + candidate.sentence.tagging.in_organisation
    if word[0] in "于任" and min(in_place[candidate.start + 1 : candidate.end + 1]) > 0.5:
        return False
    if candidate.has_surname and context >= (2 if _is_full_name(word) else 3.5):
        return True
    # 周比 and 家庭 are words first, and need more of a cue than 周明 does.
    if len(word) == 2 and (tagged < 0.5 or is_ordinary_word(word)):
        if not candidate.has_surname or "rare surname" in form:
            return context >= 3 or (context >= 1.5 and tagged > 0.5 and form[0] == "nickname")
        if tagged < 0.02 and "typical characters" not in form and context < 2.5:
            return False
    if "odd character" in form:
        return tagged > (1e-4 if context >= 2.5 else 0.02 if len(word) > 2 else 0.5)
    if context >= 1.5 or not is_everyday(word):
        return context >= 1.5 or len(word) > 2 or tagged > 0.02
    if _is_full_name(word):
        return tagged > 0.02
    if is_before_verb(candidate.sentence, candidate.end):
        return tagged > (0.02 if candidate.opens_clause else 0.5)
    return candidate.opens_clause and tagged > 0.8


def candidates(sentence: Sentence) -> Iterator[tuple[int, int, dict[str, float]]]:
    """The start, end and features of each stretch of the sentence that could be a name."""
    for run in _HAN_RUN.finditer(sentence.text):
        places = range(run.start(), run.end() + 1)
        befores = {place: cue_before(sentence, place) for place in places[:-2]}
        afters = {place: cue_after(sentence, place) for place in places[2:]}
        for start, before in befores.items():
            for end in range(start + 2, min(run.end(), start + _LONGEST_NAME) + 1):
                candidate = _Candidate(sentence, start, end, before, after := afters[end])
                if not _is_proposed(candidate) or _is_clinical(candidate) or _holds_cue(candidate):
                    continue
                if _is_supported(candidate):
                    found = dict.fromkeys(("always", *spelling_features(candidate.word)), 1.0)
                    found |= {"cue before": before, "cue after": after}
                    found["cues on both sides"] = before > 1 and after > 0
                    found["no cue"] = candidate.context < 1.5
                    yield start, end, found | dict(name_features(sentence, start, end))


def _extended(sentence: Sentence, start: int, end: int) -> tuple[int, int]:
    """The span, extended over neighbouring characters that are the rest of the name."""
    text, tagging = sentence.text, sentence.tagging
    spelling = vocabulary().transliterating_characters
    while is_han(last := text[end : end + 1]) and not sentence.cuts_term(start, end + 1):
        if last in prose_cues().nameless_characters and last not in spelling:
            break
        given = after_surname(text[start:end]) or ""
        is_spelt = spelling.issuperset(text[max(start, end - 2) : end + 1])
        is_left_over = tagging.begins[end + 1] > 0.5 or cue_after(sentence, end + 1) > 0
        is_rest = len(given) == 1 and is_left_over and last in vocabulary().given_name_characters
        is_read_on = tagging.begins[end] < 0.5 < tagging.in_person[end] and len(given) < 2
        cue = cue_after(sentence, end)
        # A character that may be either is the name's, if a better cue follows it.
        is_rest &= cue <= 0
        is_rest |= (
            len(given) == 1 and is_name_character(last) and cue_after(sentence, end + 1) > WEAK
        )
        if not ((is_spelt and cue <= 0) or ((is_rest or is_read_on) and cue <= WEAK)):
            break
        end += 1
    while spelling.issuperset(text[max(0, start - 1) : start + 2]) and is_han(
        text[start - 1 : start]
    ):
        if cue_before(sentence, start) > WEAK or sentence.cuts_term(start - 1, end):
            break
        start -= 1
    is_given = after_surname(text[start:end]) is None or tagging.begins[start] < 0.5
    if (
        start
        and end - start == 2
        and is_given
        and text[start - 1] not in prose_cues().ambiguous_surnames
        and cue_before(sentence, start) == 0
    ):
        is_free = tagging.begins[start - 1] > 0.5 and not sentence.cuts_term(start - 1, end)
        if is_free and after_surname(text[start - 1 : end]) is not None:
            start -= 1
    return start, end


def _is_drug(sentence: Sentence, start: int, end: int) -> bool:
    """Whether it overlaps a drug's stem.

    A full name (王金刚) or a title (地平先生) overrides that.
    """
    if _is_full_name(sentence.text[start:end]):
        return False
    stems = prose_cues().drug_stems.find(sentence.text)
    is_stemmed = any(first < end and start < last for first, last in stems)
    return is_stemmed and cue_after(sentence, end) < STRONG


def _full_names(sentence: Sentence) -> Iterator[Span]:
    scored = (
        (sum(WEIGHTS[name] * amount for name, amount in found.items()), start, end)
        for start, end, found in candidates(sentence)
    )
    taken: set[int] = set()
    for odds, start, end in sorted(scored, reverse=True):
        if odds < _LEAST_LOG_ODDS:
            return
        more = set(range(start, end)) - taken
        if more and (len(more) == end - start or odds > 1):
            taken.update(more)
            first, last = _extended(sentence, start, end)
            if _is_drug(sentence, first, last):
                continue
            if last == end or not is_term_ending(sentence.text, last):
                yield Span(first, last, "name")
            elif cue_before(sentence, start) > WEAK:
                yield Span(first, end, "name")


def _called_by_surname(sentence: Sentence, start: int, end: int) -> Span | None:
    """The span to remove where a surname stands for a person.

    In 王医生 only the surname is removed. 老王, 王姐, 王某 and 张王氏 are removed whole.
    """
    words, text = prose_cues(), sentence.text
    is_titled = bool(words.titles.starting(text, end))
    if is_titled:
        # In 向医生说明, 向 is a preposition.
        is_plain = text[start:end] not in words.ambiguous_surnames
    elif text.startswith("氏", end + 1) and text[end] in vocabulary().surnames:
        end += 2
        is_plain = False
    elif length := words.familiar_titles.starting(text, end):
        end += length
        is_plain = text[end - 1] in "某姐哥叔婶姨嫂"
    elif text[start - 1 : start] in ("老", "小", "阿"):
        start -= 1
        is_plain = False
    else:
        return None
    before, after = cue_before(sentence, start), cue_after(sentence, end)
    if sentence.cuts_term(start, end) or sentence.is_in_term(start, end) or min(before, after) < 0:
        return None
    tagging = sentence.tagging
    if tagging.begins[start] < (0.3 if before < 1 else 0.001):
        return None
    is_likely = tagging.in_person[start:end].max(initial=0) > 0.3
    if not is_titled and not is_plain:
        is_apart = tagging.begins[end] > 0.3
        is_plain = is_apart and before + after >= (3 if is_everyday(text[start:end]) else 2.5)
        is_likely &= is_apart and (before + after > 0 or not is_everyday(text[start + 1 : end]))
    return Span(start, end, "name") if is_plain or is_likely else None


def _surnames(sentence: Sentence) -> Iterator[Span]:
    text = sentence.text
    for start in range(len(text)):
        ends = (n for n in (start + 2, start + 1) if after_surname(text[start:n]) == "")
        if (end := min(next(ends, 0), len(text))) and (
            span := _called_by_surname(sentence, start, end)
        ):
            yield span


def _dotted_names(sentence: Sentence) -> Iterator[Span]:
    """Names such as 阿依古丽·买买提. Each side extends as far as it is spelt like a name."""
    text, spelling = sentence.text, vocabulary().transliterating_characters

    def is_part(place: int) -> bool:
        character = text[place : place + 1]
        return is_han(character) and (
            character in spelling or sentence.tagging.in_person[place] > 0.5
        )

    def is_over(place: int) -> bool:
        is_next_word = sentence.tagging.begins[place] > 0.9 > sentence.tagging.in_person[place]
        is_next_word |= any(first == place < last - 2 for first, last in sentence.terms)
        return is_next_word or cue_after(sentence, place) >= 2

    for dot in _DOT.finditer(text):
        start, end = dot.span()
        while start and is_part(start - 1) and not prose_cues().people.ending(text, start):
            start -= 1
        # A first part of three or more characters implies a second, however that is spelt.
        if dot.start() - start > 2 and _HAN_RUN.match(text, end):
            end += 2
        while is_part(end) and (end < dot.end() + 2 or not is_over(end)):
            end += 1
        if start < dot.start() - 1 and end > dot.end() + 1 and not is_term_ending(text, end):
            yield Span(start, end, "name")


def find_names(sentence: Sentence) -> Iterator[Span]:
    yield from _full_names(sentence)
    yield from _surnames(sentence)
    yield from _dotted_names(sentence)
