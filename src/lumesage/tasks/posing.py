"""Turns a task's choice of facts into items. Every choice is a hash, so it is stable."""

import json
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from lumesage.records.files import digest
from lumesage.records.items import Item
from lumesage.settings.method import Items
from lumesage.tasks.chart import Chart, Entry

LANGUAGE = "zh"
Candidate = TypeVar("Candidate")


class Poser:
    def __init__(self, task: int, wording: Any, chart: Chart, settings: Items) -> None:
        self._task, self._chart, self._seed = task, chart, settings.seed
        self._wording = wording[LANGUAGE]

    def _draw(self, *identity: object) -> str:
        return digest(self._seed, self._task, self._chart.patient_id, *identity)

    def shuffled(
        self, candidates: Iterable[Candidate], identity: Callable[[Candidate], object]
    ) -> list[Candidate]:
        """In an order that adding a candidate does not disturb."""
        return sorted(candidates, key=lambda candidate: self._draw(identity(candidate)))

    def item(
        self,
        kind: str,
        about: list[Entry],
        visit_ids: list[str],
        reference: dict[str, Any],
        pair_id: str | None = None,
        **blanks: object,
    ) -> Item:
        chart, field_ids = self._chart, [entry.fact.field_id for entry in about]
        identity = digest(self._task, kind, chart.patient_id, field_ids, visit_ids, str(blanks))
        item_id = f"t{self._task}-{LANGUAGE}-{identity[:16]}"
        wordings = self._wording["questions"][kind]
        wording = wordings[int(self._draw(pair_id or item_id), 16) % len(wordings)]
        return Item(
            item_id,
            chart.patient_id,
            self._task,
            kind,
            LANGUAGE,
            wording.format(analyte=chart.label(about[0].fact), **blanks),
            self._wording["answer_format"],
            # One order for a patient, so that a server can reuse what it has read of the reports.
            sorted(visit_ids, key=lambda visit_id: digest(self._seed, chart.patient_id, visit_id)),
            max(chart.checkups[visit_id].complete_on for visit_id in visit_ids),
            field_ids,
            json.dumps(reference, ensure_ascii=False),
            pair_id,
        )
