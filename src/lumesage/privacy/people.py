"""Finds Chinese names in prose, by a logistic regression over each stretch of characters."""

import re
from collections.abc import Iterator

from lumesage.privacy.cues import cues
from lumesage.privacy.name_evidence import (
    after_surname,
    cue_after,
    cue_before,
    evidence,
    form_of,
    is_term_ending,
)
from lumesage.privacy.names import is_everyday
from lumesage.privacy.sentences import Sentence
from lumesage.privacy.spans import Span
from lumesage.privacy.tagger import dictionary_tag
from lumesage.privacy.vocabulary import HAN, is_han, vocabulary

# Log odds, as scripts/fit_name_weights.py prints them.
WEIGHTS: dict[str, float] = {
    "other dictionary word": 3.2,
    "dictionary noun": 3.1,
    "transliterated": 3.1,
    "model": 3.0,
    "surname and one": 2.3,
    "cues on both sides": 1.6,
    "model, far below": 1.3,
    "cue after": 1.1,
    "ends a word": 0.9,
    "cue before": 0.8,
    "everyday surname": 0.5,
    "typical characters": 0.5,
    "doubled": 0.2,
    "begins a word": 0.1,
    "always": -0.2,
    "cuts a term": -0.2,
    "read as no noun": -0.3,
    "surname and two": -0.3,
    "everyday characters": -0.4,
    "given name": -0.4,
    "holds a term": -0.5,
    "nickname": -0.8,
    "before a noun or adjective": -0.9,
    "foreign name": -1.0,
    "clinical term": -1.2,
    "rare surname": -1.2,
    "odd character": -1.8,
    "nameless character": -4.0,
}
# A name that is left costs more than a word that is lost, so less than even odds will do.
_ENOUGH = -1.0
_LONGEST_NAME = 6
_HAN_RUN = re.compile(f"[{HAN}]{{2,}}")
_DOT = re.compile("[·•・]")


def _holds_cue(sentence: Sentence, start: int, end: int) -> bool:
    """Or part of one, as 阳主 does in 欧阳主任."""
    words, text = cues(), sentence.text
    lists = (words.people, words.titles)
    lengths = (each.starting(text, place) for each in lists for place in range(start, end))
    return "氏" in text[start:end] or max(lengths) > 1


def _needs_cue(word: str, form: tuple[str, ...]) -> bool:
    """Only what is plainly a name stands without one, since 舒张 and 红润 are spelt like names."""
    if "odd character" in form or "nameless character" in form or is_everyday(word):
        return len(word) < 3 or not form[0].startswith("surname") or is_everyday(word)
    if "transliterated" in form or not form[0].startswith("surname"):
        return True
    return len(word) == 2 and dictionary_tag(word) not in (None, "nr", "nrfg")


def candidates(sentence: Sentence) -> Iterator[tuple[int, int, dict[str, float]]]:
    """Each stretch that could be a name, with the evidence."""
    for run in _HAN_RUN.finditer(sentence.text):
        places = range(run.start(), run.end() + 1)
        befores = {place: cue_before(sentence, place) for place in places[:-2]}
        afters = {place: cue_after(sentence, place) for place in places[2:]}
        for start, before in befores.items():
            for end in range(start + 2, min(run.end(), start + _LONGEST_NAME) + 1):
                word, after = sentence.text[start:end], afters[end]
                form, context = form_of(word), before + after
                if context < 1.5 and _needs_cue(word, form):
                    continue
                if sentence.is_in_term(start, end) and (
                    context < 3.5 or (start, end) not in sentence.terms
                ):
                    continue
                is_full = form[0] == "surname and two" and "typical characters" in form
                if context < -1 and not is_full:
                    continue
                is_odd = "nameless character" in form or "odd character" in form
                if _holds_cue(sentence, start, end) or (
                    is_odd and sentence.tagging.is_person(start, end) < 1e-4
                ):
                    continue
                found = dict.fromkeys(("always", *form), 1.0)
                found |= {"cue before": before, "cue after": after}
                if before > 1 and after > 0:
                    found["cues on both sides"] = 1
                yield start, end, found | dict(evidence(sentence, start, end))


def _whole(sentence: Sentence, start: int, end: int) -> tuple[int, int]:
    """With the characters on either side that are left over, and so the rest of the name."""
    text, tagging = sentence.text, sentence.tagging
    spelling = vocabulary().transliterating_characters
    while is_han(last := text[end : end + 1]) and not sentence.cuts_term(start, end + 1):
        given = after_surname(text[start:end]) or ""
        is_spelt = spelling.issuperset(text[max(start, end - 2) : end + 1])
        is_left_over = tagging.begins[end + 1] > 0.5 or cue_after(sentence, end + 1) > 0
        is_rest = len(given) == 1 and is_left_over and last in vocabulary().given_name_characters
        is_cued = cue_after(sentence, end) > 0
        if is_cued or not (
            is_spelt or is_rest or tagging.begins[end] < 0.5 < tagging.in_person[end]
        ):
            break
        end += 1
    is_given = after_surname(text[start:end]) is None or tagging.begins[start] < 0.5
    if (
        start
        and end - start == 2
        and is_given
        and text[start - 1] not in cues().ambiguous_surnames
        and cue_before(sentence, start) == 0
    ):
        is_free = tagging.begins[start - 1] > 0.5 and not sentence.cuts_term(start - 1, end)
        start -= is_free and after_surname(text[start - 1 : end]) is not None
    return start, end


def _full_names(sentence: Sentence) -> Iterator[Span]:
    scored = (
        (sum(WEIGHTS[name] * amount for name, amount in found.items()), start, end)
        for start, end, found in candidates(sentence)
    )
    taken: set[int] = set()
    for odds, start, end in sorted(scored, reverse=True):
        if odds < _ENOUGH:
            return
        more = set(range(start, end)) - taken
        if more and (len(more) == end - start or odds > 0):
            taken.update(more)
            yield Span(*_whole(sentence, start, end), "name")


def _called_by_surname(sentence: Sentence, start: int, end: int) -> Span | None:
    """王医生 loses its surname. 老王, 王姐, 王某 and 张王氏 go whole."""
    words, text = cues(), sentence.text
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
    is_likely = tagging.in_person[start:end].max() > 0.3
    if not is_titled and not is_plain:
        is_apart = tagging.begins[end] > 0.3
        is_plain = is_apart and before + after >= 2.5 and not is_everyday(text[start:end])
        is_likely &= is_apart and before + after > 0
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
    """阿依古丽·买买提: each side runs for as long as it is spelt like a name."""
    text, spelling = sentence.text, vocabulary().transliterating_characters

    def is_part(place: int) -> bool:
        character = text[place : place + 1]
        return is_han(character) and (
            character in spelling or sentence.tagging.in_person[place] > 0.5
        )

    for dot in _DOT.finditer(text):
        start, end = dot.span()
        while start and is_part(start - 1) and not cues().people.ending(text, start):
            start -= 1
        while is_part(end) and (end < dot.end() + 2 or cue_after(sentence, end) < 2):
            end += 1
        if start < dot.start() - 1 and end > dot.end() + 1 and not is_term_ending(text, end):
            yield Span(start, end, "name")


def people(sentence: Sentence) -> Iterator[Span]:
    yield from _full_names(sentence)
    yield from _surnames(sentence)
    yield from _dotted_names(sentence)
