"""What an exam says of each organ beyond dispute, and whether an answer quotes it faithfully."""

import re
from collections import Counter
from functools import cache, lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

from lumesage.cohort.facts.vocabulary import any_of, fold, squeeze
from lumesage.core.content import load_content
from lumesage.core.dates import find_dates
from lumesage.pages.deidentify.identifiers import find_in_text
from lumesage.pages.deidentify.known import KnownIdentifiers
from lumesage.tasks.patient_record import Checkup, LocatedExam

ELSEWHERE = "elsewhere"
_SENTENCE_END = re.compile(
    r"[\n。;；!！]|\.(?!\d)|(?:(?<=[\s,，])|^)(?:\d{1,2}[、)）]|[(（]\d[)）]|[①-⑳])"
)
_NUMBERING = re.compile(r"(?:(?<=[\s,，。;；])|^)\d{1,2}[.．](?!\d)")
_CLAUSE_END = re.compile(r"[,，]|(?<=[一-鿿?？)）])\s+(?=[一-鿿])")
_FILLER = re.compile(r"[\W_]|双侧|双|两|及|和|与|均|目前|声像图|超声|检查|平扫|ct")


class Conclusion(NamedTuple):
    """One clause of an exam's conclusion.

    `key` is the text that any quotation of it must hold. `recheck` is None if it is arguable.
    """

    text: str
    organs: frozenset[str]
    key: str
    certainties: tuple[str, ...]
    recheck: bool | None


@cache
def table() -> Any:
    return load_content("tasks/organs.yaml")


@cache
def phrases(name: str) -> re.Pattern[str]:
    """A pattern for one list of phrases in organs.yaml, for searching squeezed text."""
    listed = table()["certainty"].get(name) or table()[name]
    return re.compile(any_of(map(squeeze, listed)))


@cache
def hedges() -> re.Pattern[str]:
    return re.compile(f"{phrases('not_excluded').pattern}|{phrases('suspected').pattern}")


@cache
def _owners() -> dict[str, str]:
    owners = dict.fromkeys(map(squeeze, table()["elsewhere"]), ELSEWHERE)
    for organ, row in table()["organs"].items():
        owners |= dict.fromkeys(map(squeeze, row["words"]), organ)
    return owners


@cache
def organ_words() -> re.Pattern[str]:
    return re.compile(any_of(_owners()))


def organs_in(text: str | None) -> frozenset[str]:
    return frozenset(_owners()[word] for word in organ_words().findall(squeeze(text or "")))


def letters(text: str) -> str:
    """The text without spaces and punctuation, apart from decimal points."""
    return re.sub(r"(?!(?<=\d)\.\d)[\W_]", "", squeeze(text).replace("*", "x"))


def sentences(text: str | None) -> list[str]:
    parts = _SENTENCE_END.split(_NUMBERING.sub("\n", text or ""))
    return [part.strip(" ,，　\r\t") for part in parts if letters(part)]


def finding_on(organ: str, title: str, finding: str | None) -> list[str]:
    """The sentences of a finding that are about the organ.

    One that names no organ continues the last that did, or else the exam's title.
    """
    own, subject = [], organs_in(title)
    for sentence in sentences(finding):
        subject = organs_in(sentence) or subject
        if organ in subject or organs_in(title) == {organ}:
            own.append(sentence)
    return own


def _is_only_names(text: str) -> bool:
    return not _FILLER.sub("", organ_words().sub("", phrases("remainder").sub("", squeeze(text))))


def _is_advice(text: str) -> bool:
    return bool(phrases("advice").match(squeeze(text).lstrip("(")))


def _clauses(sentence: str) -> list[list[str]]:
    """Splits a sentence into clauses, each a list of its comma-separated parts.

    A part that names a structure opens a clause, unless it is advice or ends a list of bare
    names.
    """
    clauses: list[list[str]] = []
    for part in filter(letters, _CLAUSE_END.split(sentence)):
        opens = organs_in(part) or phrases("remainder").match(squeeze(part))
        if not clauses or (opens and not _is_advice(part) and not _is_only_names(clauses[-1][-1])):
            clauses.append([])
        clauses[-1].append(part.strip())
    return clauses


def _reading(parts: list[str], is_hedged_nearby: bool) -> tuple[str, tuple[str, ...]]:
    """A clause's `key` and its accepted certainties, of which a disputed clause has none."""
    said = [squeeze(re.split("建议|请", part)[0]) for part in parts if not _is_advice(part)]
    whole = ",".join(said)
    if normal := phrases("nothing_abnormal").search(whole):
        is_all = _is_only_names(whole.replace(normal[0], "").replace("回声", ""))
        return letters(normal[0]), ("nothing_abnormal",) if is_all else ()
    levels = tuple(name for name in ("suspected", "not_excluded") if phrases(name).search(whole))
    hedged = [part for part in said if hedges().search(part)]
    key = letters(hedges().sub("", next(iter(hedged or said), ""))).removeprefix("为")
    is_disputed = phrases("disputed").search(hedges().sub("", whole))
    # In 考虑脂肪肝、肝囊肿 or across a comma, how far the hedge reaches is anyone's guess.
    is_unbounded = (
        len(hedged) > 1 or (hedged and "、" in whole) or (is_hedged_nearby and not hedged)
    )
    if is_disputed or is_unbounded or len(levels) > 1 or len(organs_in(whole)) > 1 or len(key) < 2:
        return key, ()
    is_half_hedged = phrases("half_hedged").search(squeeze("".join(parts)))
    return key, levels or (("stated", "suspected") if is_half_hedged else ("stated",))


def _recheck(own: str, sentence: str, conclusion: str) -> bool | None:
    if phrases("recheck").search(own):
        return None if re.search("必要时|无需|不需|不必", own) else True
    # Advice in the same sentence, in one of its own or in the last may be meant for all.
    *earlier, last = sentences(conclusion)
    shared = squeeze("|".join([sentence, last, *filter(_is_advice, earlier)]))
    return None if phrases("recheck").search(shared) or "建议" in shared else False


@lru_cache(maxsize=4096)
def conclusions(title: str, text: str) -> tuple[Conclusion, ...]:
    """The clauses of a conclusion. One with no organs is about the whole exam, or is unclear."""
    found = []
    said = [sentence for sentence in sentences(text) if not _is_advice(sentence)]
    for sentence in said:
        clauses = _clauses(sentence)
        for parts in clauses:
            own = "，".join(parts)
            organs = organs_in("".join(part for part in parts if not _is_advice(part)))
            if not organs and len(said) == len(clauses) == 1 and len(organs_in(title)) == 1:
                organs = organs_in(title)
            key, certainties = _reading(parts, bool(hedges().search(squeeze(sentence))))
            found.append(Conclusion(own, organs, key, certainties, _recheck(own, sentence, text)))
    return tuple(found)


@lru_cache(maxsize=4096)
def _is_impersonal(text: str) -> bool:
    return not find_dates(fold(text)) and not find_in_text(text, KnownIdentifiers())


def quotable_exams(checkup: Checkup) -> list[LocatedExam]:
    """The exams that have a unique title, and whose text holds no date and no identifier."""
    titles = Counter(letters(row.exam or "") for row in checkup.exam_rows)
    return [
        exam
        for exam in checkup.exams
        if letters(exam.row.exam or "")
        and titles[letters(exam.row.exam or "")] == 1
        and _is_impersonal(f"{exam.row.exam}\n{exam.row.finding or ''}\n{exam.row.conclusion}")
    ]


_BREAK = re.compile(r"[\n,，。;；:：…()（）、]|\.(?!\d)|(?<=[一-鿿])\s+(?=[一-鿿])")
_TOKEN = re.compile(r"\d+(?:\.\d+)?|.")
_NEGATION = re.compile("[未无不]")
_LABEL = re.compile(r"^(?:检查|超声|影像)?(?:所见|结论|提示)$|^\d{1,2}$")


def _parts(text: str) -> list[str]:
    parts = (letters(fold(part)) for part in _BREAK.split(text))
    return [part for part in parts if part and not _LABEL.match(part)]


def _is_cut_from(part: str, source: str) -> bool:
    # The organ may be named more fully, or picked out of a list.
    tokens = iter(_TOKEN.findall(organ_words().sub("", source)))
    return all(token in tokens for token in _TOKEN.findall(organ_words().sub("", part)))


def _sources(text: str) -> list[str]:
    """The text's parts, and each joined to the next, as a quotation may drop a comma or colon."""
    parts = _parts(text)
    return [*parts, *(a + b for a, b in pairwise(parts))]


def quotation_fault(given: str, source: str) -> str | None:
    """The fault in a quotation, or None if it is faithful.

    It is `negation` if a part differs from the source by a 未, 无 or 不, and else `misquotation`.
    """
    sources, whole = _sources(source), letters(source)
    for part in _parts(given):
        if not organ_words().sub("", part):
            continue
        bare = _NEGATION.sub("", part)
        alike = [each for each in sources if _is_cut_from(bare, _NEGATION.sub("", each))]
        if any(_NEGATION.findall(part) == _NEGATION.findall(each) for each in alike):
            continue
        is_a_long_run = part in whole and any(each in part for each in sources)
        if not is_a_long_run:
            return "negation" if alike else "misquotation"
    return None


def quotes_some_of(given: str, source: str) -> bool:
    """Whether `given` faithfully quotes some part of the source, beyond the organ's name."""
    said = [part for part in _parts(given) if len(organ_words().sub("", part)) > 1]
    return any(quotation_fault(part, source) is None for part in said)
