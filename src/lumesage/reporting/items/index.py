"""What the filters read: a number for each item and each reply, and no text."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from lumesage.core.records.items import Item, question_of
from lumesage.reporting.items.marks import Mark, Whose
from lumesage.reporting.items.shards import Pool, write_shard

_IDS_A_SHARD = 2000


def _id_shard(item_id: str, shards: int) -> int:
    """data.js has the same hash."""
    number = 0
    for character in item_id:
        number = (number * 31 + ord(character)) % 1_000_003
    return number % shards


class _Case:
    """One system on one track. A column for each repeat has each item's mark, or 0 for none."""

    def __init__(self) -> None:
        self.marks: Pool[Mark | None] = Pool()
        self.marks.number(None)
        self.repeats: dict[int, array[int]] = defaultdict(lambda: array("I"))

    def set(self, repeat: int, item: int, mark: Mark) -> None:
        column = self.repeats[repeat]
        column.extend([0] * (item + 1 - len(column)))
        column[item] = self.marks.number(mark)


class Index:
    """Items are numbered in the order in which they are added."""

    def __init__(self) -> None:
        self._ids: list[str] = []
        self._patients: list[tuple[str, int]] = []
        # Task, kind, language, how many languages the question is in, and whether it is a scenario.
        self._sorts: Pool[tuple[int, str, str, int, bool]] = Pool()
        self._sort_of_item = array("I")
        self._cases: dict[tuple[str, str], _Case] = defaultdict(_Case)

    def add(self, patient: str, items: Sequence[Item], marks: Mapping[Whose, Mark]) -> None:
        numbers = {item.item_id: number for number, item in enumerate(items, len(self._ids))}
        self._ids += numbers
        self._patients.append((patient, len(items)))
        versions = {(question_of(item.item_id), item.language) for item in items}
        languages = Counter(question for question, _ in versions)
        self._sort_of_item.extend(
            self._sorts.number(
                (i.task, i.kind, i.language, languages[question_of(i.item_id)], i.is_scenario)
            )
            for i in items
        )
        for (system, track, item_id, repeat), mark in marks.items():
            self._cases[system, track].set(repeat, numbers[item_id], mark)

    def write(self, folder: Path, systems: Sequence[str]) -> dict[str, Any]:
        """Returns its share of the table of contents."""
        cases = sorted(self._cases, key=lambda case: (systems.index(case[0]), case[1]))
        for number, case in enumerate(map(self._cases.__getitem__, cases)):
            repeats = [(repeat, case.repeats[repeat].tolist()) for repeat in sorted(case.repeats)]
            write_shard(folder, f"marks/{number}", {"marks": case.marks.values, "repeats": repeats})
        write_shard(folder, "sorts", self._sort_of_item.tolist())
        shards = [array("I") for _ in range(len(self._ids) // _IDS_A_SHARD + 1)]
        for number, item_id in enumerate(self._ids):
            shards[_id_shard(item_id, len(shards))].append(number)
        for number, own in enumerate(shards):
            write_shard(folder, f"ids/{number}", [(self._ids[item], item) for item in own])
        return {
            "cases": cases,
            "patients": self._patients,
            "sorts": self._sorts.values,
            "idShards": len(shards),
        }
