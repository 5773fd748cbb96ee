"""Turns a task's choice of results into items. Every choice is a hash, so it is repeatable."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple, TypeVar

from lumesage.core.files import digest
from lumesage.core.records.items import Edit, Item, Language, encode
from lumesage.core.settings.method import Items
from lumesage.tasks.check_types import Reference
from lumesage.tasks.patient_record import LocatedResult, PatientRecord

Candidate = TypeVar("Candidate")


class ItemOptions(NamedTuple):
    """The options for making items in one language. A task makes the same choices in every one.

    `first_language` is the one that gets every item; the others get only a few.
    """

    settings: Items
    language: Language = "zh"
    first_language: Language = "zh"
    hides_summary: bool = False


def round_robin(sources: Iterable[Iterable[Candidate]]) -> Iterator[Candidate]:
    """One candidate from each source in turn. No source is advanced before it is needed."""
    waiting = list(map(iter, sources))
    while waiting:
        source = waiting.pop(0)
        if (candidate := next(source, None)) is not None:
            waiting.append(source)
            yield candidate


class ItemMaker:
    """Makes one task's items for one patient in one language, and their seeded random choices."""

    def __init__(
        self, task: int, wording: Any, record: PatientRecord, options: ItemOptions
    ) -> None:
        self.task, self.options = task, options
        self._record, self._seed = record, options.settings.seed
        self._language = options.language
        # The whole of wording.yaml, and its part in the language of these items.
        self.wording_file, self.wording = wording, wording[options.language]

    def draw(self, *identity: object) -> int:
        """A large pseudo-random number, fixed by the seed, task, patient and `identity`."""
        return int(digest(self._seed, self.task, self._record.patient_id, *identity), 16)

    def shuffled(
        self, candidates: Iterable[Candidate], identity: Callable[[Candidate], object]
    ) -> list[Candidate]:
        """Sorts pseudo-randomly. Adding or removing a candidate leaves the rest in order."""
        return sorted(candidates, key=lambda candidate: self.draw(identity(candidate)))

    def item(
        self,
        kind: str,
        about: list[LocatedResult],
        visit_ids: list[str],
        reference: Reference,
        pair_id: str | None = None,
        edits: Sequence[Edit] = (),
        variant: str = "",
        **blanks: object,
    ) -> Item:
        """One question `about` some results, to be asked with the reports of `visit_ids`.

        `kind` picks the wording, and so must not give the answer away. `variant` tells apart items
        that are otherwise alike, and is then the item's kind. Items that share a `pair_id` get the
        same phrasing, and are translated or dropped together. `blanks` fill the question; one whose
        value is a key of the wording's `words` is given in the item's language.
        """
        record, field_ids = self._record, [entry.fact.field_id for entry in about]
        identity = digest(
            *(self.task, kind, variant, record.patient_id, field_ids, visit_ids),
            *(
                str({name: record.without_date_shift(value) for name, value in blanks.items()}),
                encode(edits),
            ),
        )[:16]
        wordings, words = self.wording["questions"][kind], self.wording.get("words", {})
        filled = {name: words.get(str(value), value) for name, value in blanks.items()}
        if about:
            filled.setdefault("analyte", record.label(about[0].fact))
        formats = self.wording["answer_format"]
        return Item(
            f"t{self.task}-{self._language}-{identity}",
            record.patient_id,
            self.task,
            variant or kind,
            self._language,
            wordings[self.draw(pair_id or identity) % len(wordings)].format(**filled),
            formats if isinstance(formats, str) else formats[kind],
            # One order for a patient, so that a server can reuse what it has read of the reports.
            sorted(visit_ids, key=lambda visit_id: digest(self._seed, record.patient_id, visit_id)),
            max(record.checkups[visit_id].complete_on for visit_id in visit_ids),
            field_ids,
            json.dumps(reference, ensure_ascii=False),
            pair_id,
            encode(edits),
        )
