"""Finds and removes identifiers in text, and learns a patient's own from their pages."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import chain

from lumesage.core.dates import is_only_a_date
from lumesage.core.records.pages import PageText
from lumesage.pages.deidentify.known import Identifier, KnownIdentifiers
from lumesage.pages.deidentify.labelled_fields import find_fields
from lumesage.pages.deidentify.labels import find_labels, labelled_values
from lumesage.pages.deidentify.latin_script import latin_identifiers, romanised_names
from lumesage.pages.deidentify.names import has_form_of_name, is_everyday, unlabelled_names
from lumesage.pages.deidentify.names_in_prose import find_names
from lumesage.pages.deidentify.numbers import (
    announced_numbers,
    bare_codes,
    bare_numbers,
    shaped_identifiers,
)
from lumesage.pages.deidentify.page_lines import BoxSpan, PageLines
from lumesage.pages.deidentify.places import find_places, is_region
from lumesage.pages.deidentify.tagger import Sentence, sentence_of, sentences
from lumesage.pages.deidentify.vocabulary import (
    Kind,
    Span,
    fold,
    merged,
    prose_cues,
    rewritten,
    vocabulary,
)

_WELL_READ = 0.8
_NEGATIONS = "未无不没否"
_Finder = Callable[[Sentence], Iterable[Span]]


def _by_form(text: str) -> Iterator[Span]:
    """Finds the identifiers that can be recognised by their spelling, without the tagger."""
    yield from shaped_identifiers(text)
    yield from unlabelled_names(text)
    yield from romanised_names(text)


# Reports repeat their sentences from year to year.
@lru_cache(maxsize=16384)
def _found_in(sentence: str, find: _Finder) -> list[Span]:
    # A trailing negation is left out of the span: removing it would reverse the next finding.
    spans = (
        Span(start, start + len(sentence[start:end].rstrip(_NEGATIONS)), kind)
        for start, end, kind in find(sentence_of(sentence))
    )
    return [span for span in spans if span.end > span.start]


def _by_sentence(text: str, find: _Finder) -> Iterator[Span]:
    for place, sentence in sentences(text):
        for start, end, kind in _found_in(sentence, find):
            yield Span(place + start, place + end, kind)


def _in_prose(text: str) -> Iterator[Span]:
    """Finds the identifiers that can be recognised only from the sentence around them."""
    yield from _by_sentence(text, find_places)
    yield from announced_numbers(text)
    yield from bare_codes(text)
    yield from _by_sentence(text, find_names)
    yield from _by_sentence(text, latin_identifiers)


def find_in_text(text: str, known: KnownIdentifiers) -> list[Span]:
    """The span of every identifier in the text, in order and without overlaps."""
    folded = fold(text)
    labelled = (span for _, spans in labelled_values(folded, find_labels(folded)) for span in spans)
    return merged([*labelled, *known.find(folded), *_by_form(folded), *_in_prose(folded)])


def scrub(text: str, known: KnownIdentifiers) -> str:
    """The text with a placeholder for each identifier. `find_in_text` finds nothing in it."""
    placeholder = vocabulary().placeholder
    # A removal can leave the word beside it standing alone, and so looking like a name.
    while spans := find_in_text(text, known):
        text = rewritten(text, ((span.start, span.end, placeholder) for span in spans))
    return text


def _is_worth_learning(text: str, kind: Kind) -> bool:
    """Whether to search for this value everywhere, and not only remove it beside its label."""
    if kind == "record_number":
        return not is_only_a_date(text)
    if kind == "address":
        # A hospital's name may also head its own reports, where it stays.
        return not is_region(text) and not any(prose_cues().places_of_care.find(text))
    if kind not in ("name", "staff") or text.isascii():
        return True
    word = "".join(text.split())
    return has_form_of_name(word) or (kind == "name" and not is_everyday(word))


@lru_cache(maxsize=16384)
def _in_passage(text: str) -> list[Identifier]:
    return [
        Identifier(text[start:end], kind)
        for start, end, kind in find_in_text(text, KnownIdentifiers())
    ]


def _in_lines(lines: PageLines) -> Iterator[tuple[Kind, list[BoxSpan]]]:
    for field in find_fields(lines):
        yield from ((field.kind, value) for value in field.values)
    for line in lines.lines:
        spans = list(_by_form(line.text))
        is_named = any(span.kind == "name" for span in spans) or line.is_about_person
        if is_named and not line.is_lab_row:
            spans += bare_numbers(line.text)
        # Table rows are skipped, because the tagger would read them as sentences.
        in_prose = [] if line.is_in_table else merged(_in_prose(line.text))
        for span in (*merged(spans), *in_prose):
            yield span.kind, line.pieces(span.start, span.end)


def _on_page(page: PageText) -> Iterator[Identifier]:
    for kind, pieces in _in_lines(PageLines(page)):
        if min(page.confidences[piece.box] for piece in pieces) >= _WELL_READ:
            yield Identifier(" ".join(page.texts[box][a:b] for box, a, b in pieces), kind)


def learn(
    pages: Iterable[PageText], given: Iterable[str], prose: Iterable[str] = ()
) -> KnownIdentifiers:
    """Collects a patient's identifiers from their pages and the workbook.

    `given` has the workbook's ids and names, and `prose` its free text.
    """
    identifiers = [
        Identifier(text.strip(), "record_number" if re.search(r"\d", text) else "name")
        for text in given
        if text.strip()
    ]
    found = chain.from_iterable(chain(map(_on_page, pages), map(_in_passage, prose)))
    return KnownIdentifiers(
        [*identifiers, *(i for i in found if _is_worth_learning(fold(i.text), i.kind))]
    )
