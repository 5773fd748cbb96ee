"""Finds addresses, employers, schools and hospitals in running prose.

A phrase is proposed by its last word (路, 小区, 公司), by a cue beside it (家住, 员工), or by the
model. It counts only if it names one place, as 化工厂 and 当地农村 do not.
"""

import re
from collections.abc import Iterator

from lumesage.pages.deidentify.names import (
    cue_before,
    is_everyday,
    is_name_character,
    is_term_ending,
)
from lumesage.pages.deidentify.tagger import Sentence, is_ordinary_word
from lumesage.pages.deidentify.vocabulary import HAN, Kind, Span, is_han, merged, prose_cues

_LONGEST_PLACE = 45
_NUMERAL = r"(?:[甲乙丙丁]?[A-Za-z\d][A-Za-z\d-]{0,9}|[一二三四五六七八九十百零]{1,5})"
_UNIT = r"(?:号楼|号院|号|栋|幢|座|单元|楼|层|室|弄|组|队|社|排|期|区|段|巷|坊|门|户|房|舍|#)"
_NO_UNIT = r"(?![\d年月日岁次个天米.])"
_HOUSE = re.compile(
    rf"(?:[ 之]?[东南西北中附第]?{_NUMERAL} ?{_UNIT}|[东南西北中](?:单元|户|楼|院|门))+"
    rf"(?: ?[A-Z]?\d[\dA-Z-]{{0,9}}+{_NO_UNIT}|[东南西北](?!\w))?"
    rf"|[A-Z]?\d{{1,3}}(?:-\d{{1,4}}){{1,3}}{_NO_UNIT}室?"
)
# Building and door numbers, which occur only in addresses.
_DOOR = re.compile(
    r"[A-Z\d-]{0,5}\d ?(?:号楼|号院|栋|幢|单元|弄)"
    r"|(?<=[路街巷道村同里])(?<!通[路道])[甲乙丙丁]?\d{1,5}号"
)
_REGION = re.compile(r".{1,2}|.{2,3}[省市国]|.{2}[^区县旗镇乡村屯寨庄路街巷苑园]")
_PART = re.compile(f"[{HAN}A-Za-z0-9·&#-]+")
_BRACKETED = re.compile(r"\(\w{2,4}\)$")
_DURATION = re.compile(r"[\d一二两三四五六七八九十半多余数]+个?[年月天]")
_DEPARTMENT = re.compile(r"\w{1,5}?(?:科|部|室|车间|处|组)")
_WORKSHOP = re.compile(r"[^厂司团]{2}车间$")
_BEFORE_CARE = tuple("在于到至由去往回返送经从自(")
_LEAD = re.compile("(?:.{0,2}[在为]|[到至请送找去回转]|于(?!都))(?=..)")
_LOCAL = re.compile("[省市县区]")
# Prepositions, particles, conjunctions, pronouns, adverbs, times, verbs and punctuation.
_BETWEEN_PHRASES = ("p", "u", "c", "r", "d", "ad", "xc", "t", "TIME", "v", "vd", "w")


def is_region(phrase: str) -> bool:
    """Whether it is only a country, province or city, which hardly identifies anyone."""
    return bool(_REGION.fullmatch(phrase))


def _name_probability(sentence: Sentence, start: int, end: int) -> float:
    """The highest probability that one of the characters is in any proper name."""
    tagging = sentence.tagging
    return float(
        (tagging.in_place + tagging.in_organisation + tagging.in_person)[start:end].max(initial=0)
    )


def _place_probability(sentence: Sentence, start: int, end: int) -> float:
    """The highest probability that one of the characters is in a place's or organisation's name."""
    return float(
        (sentence.tagging.in_place + sentence.tagging.in_organisation)[start:end].max(initial=0)
    )


def _is_cued(sentence: Sentence, start: int, end: int, kind: Kind) -> bool:
    words, text = prose_cues(), sentence.text
    starts = (start, len(text[:start].rstrip("是为在于了:")))
    if any(words.before_place[kind].ending(text, place) for place in starts):
        return True
    department = _DEPARTMENT.match(text, end)
    ends = (end, *([department.end()] if department else []))
    return any(words.after_place[kind].starting(text, n + text.startswith("的", n)) for n in ends)


def _phrase_start(sentence: Sentence, end: int) -> int:
    """The start of the place name that ends at `end`."""
    words, text, start = prose_cues(), sentence.text, end
    while start > max(0, end - _LONGEST_PLACE):
        if text[start - 1] == ")" and (bracketed := _BRACKETED.search(text[:start])):
            start = bracketed.start()
            continue
        if not _PART.fullmatch(text[start - 1]):
            break
        first, _, tag = next(word for word in sentence.tagging.words if word.end >= start)
        cue = max(
            each.ending(text, start) for each in (words.before_phrase, *words.before_place.values())
        )
        is_inside = sentence.tagging.begins[start] < 0.1
        is_named = _name_probability(sentence, first, start) > 0.2
        # 中医 and 女儿 are cues, but not inside 妇女儿童医院.
        if cue > 1 and is_inside and tag == "ORG" and start - cue > first:
            cue = 0
        if cue > 1 or (cue and (not is_inside or not is_han(text[start - 2 : start - 1]))):
            break
        # A brand is often a verb, as in 在飞跃鞋厂.
        is_brand = tag == "v" and (start == end or words.before_phrase.ending(text, first) == 1)
        if tag in _BETWEEN_PHRASES and not (is_inside or is_named or is_brand):
            break
        start -= 1
    return start


def _phrase_end(sentence: Sentence, start: int) -> int:
    """The end of the place name that starts at `start`."""
    words, text, end = prose_cues(), sentence.text, start
    while end < start + _LONGEST_PLACE and _PART.fullmatch(text[end : end + 1]):
        if end > start + 1 and (house := _HOUSE.match(text, end)):
            end = house.end()
            continue
        _, last, tag = next(word for word in sentence.tagging.words if word.end > end)
        if end > start + 1 and sentence.tagging.begins[end] > 0.1:
            is_last = end - start < 5 and not _PART.fullmatch(text[last : last + 1])
            is_between = tag in _BETWEEN_PHRASES and _name_probability(sentence, end, last) < 0.5
            is_stop = words.after_phrase.starting(text, end) or _DURATION.match(text, end)
            if is_stop or (is_between and not is_last):
                break
        end += 1
    return end


def _specific_part(sentence: Sentence, start: int, end: int) -> str:
    """What is left of the phrase without the words that fit many places."""
    phrase = sentence.text[start:end]
    if sentence.is_in_term(start, end) or _HOUSE.fullmatch(phrase):
        return ""
    spans = list(prose_cues().general_places.find(phrase))
    # 老 and 街 are general, but 老街 is a name.
    if spans[:2] == [(0, 1), (1, 2)] and len(phrase) > 3 and phrase[0] not in "某该本贵我原现":
        spans = spans[2:]
    general = {place for span in spans for place in range(*span)}
    rest = "".join(character for n, character in enumerate(phrase) if n not in general)
    is_term = rest in prose_cues().clinical_terms and not prose_cues().sure_endings[
        "employer"
    ].ending(phrase, len(phrase))
    return "" if is_term else rest


def _is_proper(sentence: Sentence, start: int, end: int) -> bool:
    """Whether the tagger takes the phrase for a proper name. It needs no ending such as 公司."""
    if end - start < 2 or not (rest := _specific_part(sentence, start, end)):
        return False
    is_clinical = any(map(prose_cues().nameless_characters.__contains__, rest))
    if is_clinical and _place_probability(sentence, start, end) < 0.5:
        return False
    if _name_probability(sentence, start, end) > 0.05:
        return not is_everyday(rest) or _name_probability(sentence, start, end) > 0.5
    within = [word.tag for word in sentence.tagging.words if start <= word.start < end]
    return "nz" in within and not is_everyday(rest) and not is_ordinary_word(rest)


def _is_brand(sentence: Sentence, start: int, end: int) -> bool:
    """Whether the word may be a firm's name. Firms use the same lucky characters as people do."""
    word = sentence.text[start:end]
    if not 2 <= len(word) <= 4 or any(
        start < last and first < end for first, last in sentence.terms
    ):
        return False
    if not _specific_part(sentence, start, end) or word in prose_cues().kinds_of_hospital:
        return False
    is_named = _name_probability(
        sentence, start, end
    ) > 0.2 and prose_cues().nameless_characters.isdisjoint(word)
    return is_named or (all(map(is_name_character, word)) and not is_ordinary_word(word))


def _by_last_word(sentence: Sentence) -> Iterator[Span]:
    words, text = prose_cues(), sentence.text
    for kind, endings in words.endings.items():
        for ending, end in endings.find(text):
            if not is_han(text[ending - 1 : ending]) or sentence.is_in_term(ending, end):
                continue
            house = _HOUSE.match(text, end) if kind == "address" else None
            is_run_on = text[ending:end] in words.sure_endings["employer"] and end - ending > 1
            is_run_on &= bool(
                _DEPARTMENT.match(text, end) or words.after_place[kind].starting(text, end)
            )
            if not house and not is_run_on and sentence.tagging.begins[end] < 0.3:
                continue
            start = _phrase_start(sentence, ending)
            if words.before_phrase.starting(text, start) == 1 and start + 2 < ending:
                start += sentence.tagging.begins[start + 1] > 0.1
            is_sure = text[ending:end] in words.sure_endings[kind]
            is_sure |= text[ending:end] == "局" and ending - start > 2
            # A county has one 县一中, as it has one 县税务局.
            is_local = is_sure and kind == "employer" and bool(_LOCAL.match(text, start))
            if start == ending or not ((rest := _specific_part(sentence, start, end)) or is_local):
                continue
            end = house.end() if house else end
            is_cued = any(_is_cued(sentence, start, end, each) for each in words.endings)
            named = _name_probability(sentence, start, ending)
            if is_sure:
                is_found = is_cued or is_local or bool(house) or named > 0.1
                is_found |= "公司" in text[ending:end] or _is_brand(sentence, start, ending)
            elif is_cued:
                is_found = _place_probability(sentence, start, end) > 0.02 and end - start > 2
            else:
                is_found = _place_probability(sentence, start, ending) > 0.8
                is_found &= not (is_region(text[start:end]) or is_everyday(rest))
                is_announced = text.endswith(("在", "于"), 0, start) and end - start > 4
                is_found |= is_announced and _is_brand(sentence, start, start + 2)
                is_found &= "氏" not in rest and not is_term_ending(text, end)
            if is_found:
                yield Span(start, end, kind)
    for door in _DOOR.finditer(text):
        if house := _HOUSE.match(text, door.start()):
            yield Span(_phrase_start(sentence, door.start()), house.end(), "address")


def _by_model(sentence: Sentence) -> Iterator[Span]:
    text = sentence.text
    if not any(len(run) > 1 and not is_everyday(run) for run in re.findall(f"[{HAN}]+", text)):
        return
    for start, end, tag in sentence.tagging.words:
        word = text[start:end]
        if tag != "ORG" or word.isascii() or not _PART.fullmatch(word):
            continue
        is_clinical = is_term_ending(text, end) or cue_before(sentence, start) < 0
        is_clinical |= any(first < end and start < last for first, last in sentence.terms)
        is_slight = len(word) == 2 and text.endswith(("的", "做", "行"), 0, start)
        if is_clinical or is_slight or word.endswith(("科", "室")):
            continue
        # The model may take the first character of the next word, as in 电力公司团检.
        endings = prose_cues().endings["employer"]
        if endings.ending(text, end - 1) > 1 and endings.ending(text, end) == 0:
            end -= 1
        rest = _specific_part(sentence, start, end)
        if rest and not is_everyday(rest) and "氏" not in rest:
            yield Span(start, end, "employer")


def _by_cue(sentence: Sentence, found: list[Span]) -> Iterator[Span]:
    words, text = prose_cues(), sentence.text

    def trimmed(start: int, end: int, kind: Kind) -> Span:
        """The span, cut at a place found within it, unless more of the name follows that."""
        ends = [span.end for span in found if start < span.end < end]
        is_over = ends and _name_probability(sentence, max(ends), end) < 0.3
        has_house = is_over and kind == "address" and re.search(r"\d", text[max(ends) : end])
        return Span(start, max(ends) if is_over and not has_house else end, kind)

    for kind, before in words.before_place.items():
        for first, start in before.find(text):
            is_sure = text[first:start] in words.surely_before_place
            if before.starting(text, start) or sentence.cuts_term(first, start):
                continue
            if sentence.tagging.begins[first] < 0.01:
                continue
            start += len(text[start : start + 2]) - len(
                text[start : start + 2].lstrip("在于是为了的:")
            )
            end = _phrase_end(sentence, start)
            if text[start:end].isascii() and not text[start : start + 1].isupper():
                continue
            is_named = is_sure and len(_specific_part(sentence, start, end)) > 1
            if (is_named and not text.startswith("的", end)) or _is_proper(sentence, start, end):
                yield trimmed(start, end, kind)
    for kind, after in words.after_place.items():
        for end, last in after.find(text):
            if any(first < end < stop for first, stop, _ in found):
                continue
            if text.endswith("的", 0, end):
                end -= 1
            if not _PART.fullmatch(text[end - 1 : end]):
                continue
            if min(sentence.tagging.begins[end], sentence.tagging.begins[last]) < 0.01:
                continue
            start = _phrase_start(sentence, end)
            is_announced = text.endswith(tuple("在于从系是为任"), 0, start)
            is_person = (
                sentence.tagging.in_person[start:end].max(initial=0) > 0.5 and not is_announced
            )
            # 做 and 当 speak of work only after 在.
            is_vague = last - end == 1 and not is_announced
            if not is_person and not is_vague and _is_proper(sentence, start, end):
                yield trimmed(start, end, kind)


def _is_medical(sentence: Sentence, span: Span) -> bool:
    """Whether the span is in the name of a hospital or medical society that is no employer here."""
    clause = _PART.match(sentence.text, span.start)
    for start, end in prose_cues().medical_places.find(
        sentence.text[: clause.end() if clause else 0]
    ):
        if end > span.start and (start <= span.end or _phrase_start(sentence, start) <= span.start):
            return not _is_cued(sentence, span.start, max(end, span.end), "employer")
    return False


def _hospitals(sentence: Sentence) -> Iterator[Span]:
    """Finds named hospitals, which show where a person lives and say nothing of their health."""
    words, text = prose_cues(), sentence.text
    for ending, end in words.places_of_care.find(text):
        start = _without_lead(sentence, Span(_phrase_start(sentence, ending), end, "address")).start
        is_heading = not is_han(text[start - 1 : start]) and not re.search("[,。;]", text)
        rest = _specific_part(sentence, start, end)
        # A county has one 县中医院, but 县医院 and 县级医院 may be any.
        is_local = _LOCAL.match(text, start) and end - start > 3 and "级" not in rest
        if is_heading or not (is_local or (rest and rest not in words.kinds_of_hospital)):
            continue
        is_announced = text.endswith(_BEFORE_CARE, 0, start) and end - start > 3
        is_announced &= words.nameless_characters.isdisjoint(rest)
        if is_announced or _name_probability(sentence, start, end) > 0.2:
            yield Span(start, end, "address")
    for ending, end in words.specialties.find(text):
        start = _phrase_start(sentence, ending)
        is_announced = text.endswith(_BEFORE_CARE, 0, start) or text.startswith("的", end)
        is_local = text[start:ending] in ("省", "市", "县", "区", "省立", "市立")
        is_named = is_local or _is_brand(sentence, start, ending)
        is_announced |= (is_local or text[end - 1] == "院") and bool(re.search("[,。;]", text))
        if is_announced and is_named and sentence.tagging.begins[end] > 0.3:
            yield Span(start, end, "address")
    for start, end in words.famous_hospitals.find(text):
        if text.endswith(_BEFORE_CARE, 0, start) and not sentence.cuts_term(start, end):
            yield Span(start, end, "address")


def _whole_employer(sentence: Sentence, span: Span) -> Span:
    """The span, extended to a further ending: 国泰粮油 goes on to 储备库."""
    words, text = prose_cues(), sentence.text
    for end in range(min(_phrase_end(sentence, span.start), span.end + 6), span.end + 1, -1):
        is_last = words.endings["employer"].ending(text, end) and sentence.tagging.begins[end] > 0.3
        if is_last and not any(span.end < last <= end for _, last in sentence.terms):
            return span._replace(end=end)
    return span


def _whole_address(sentence: Sentence, span: Span) -> Span:
    """The span, extended over neighbouring place names and their house numbers."""
    start, end, kind = span
    named = [word for word in sentence.tagging.words if word.tag == "LOC"]
    for word in reversed(named):
        if word.start < start <= word.end and word.end - word.start > 2:
            start = word.start
    for word in named:
        if (
            word.start <= end < word.end
            and _place_probability(sentence, word.end - 1, word.end) > 0.8
        ):
            house = _HOUSE.match(sentence.text, word.end)
            end = house.end() if house else word.end
    house = _HOUSE.match(sentence.text, end)
    return Span(start, house.end() if house else end, kind)


def _without_lead(sentence: Sentence, span: Span) -> Span:
    """The span without a preposition or verb at its start."""
    lead = _LEAD.match(sentence.text, span.start, span.end)
    if not lead:
        return span
    # 回 is the name's own in 回龙观, but not in 回社区医院.
    is_own = lead[0] not in "于到至请" and _name_probability(sentence, *lead.span()) > 0.5
    is_own &= bool(_specific_part(sentence, lead.end(), span.end))
    return span if is_own else span._replace(start=lead.end())


def _without_tail(sentence: Sentence, span: Span) -> Span:
    """The span without a final ward or kind of work (井下, 涂装车间), which may bear on health."""
    end = span.end
    while (length := prose_cues().after_phrase.ending(sentence.text, end)) > 1:
        if end - length < span.start + 2:
            break
        end -= length
    # A ward's name is clinical information, so it is kept.
    is_ward = sentence.text.endswith(("内科", "外科"), 0, end)
    while is_ward and (length := prose_cues().clinical_terms.ending(sentence.text, end)) > 0:
        if end - length < span.start + 2:
            break
        end -= length
    workshop = _WORKSHOP.search(sentence.text, span.start + 4, span.end)
    return span._replace(end=workshop.start() if workshop else end)


def find_places(sentence: Sentence) -> Iterator[Span]:
    found = list(_by_last_word(sentence))
    spans = merged([*found, *_by_cue(sentence, found), *_by_model(sentence)])
    for span in spans:
        if not _is_medical(sentence, span):
            whole = (_whole_employer if span.kind == "employer" else _whole_address)(sentence, span)
            yield _without_lead(sentence, _without_tail(sentence, whole))
    yield from _hospitals(sentence)
