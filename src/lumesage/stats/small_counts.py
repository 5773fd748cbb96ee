"""Small-cell suppression: finds counts that reveal under five people, even by subtraction."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence

FEWEST_PEOPLE = 5
_Cell = frozenset[str]


class PeopleByCount:
    """The people behind the rows of one table, grouped by which counts include each row.

    The total number of rows is taken to be published.
    """

    def __init__(self) -> None:
        self._people: dict[_Cell, set[Hashable]] = defaultdict(set)

    def add(self, person: Hashable | None, counts: Iterable[str]) -> None:
        """Records a row and the counts that include it. A row of an unknown person adds no one."""
        people = self._people[frozenset(counts)]
        if person is not None and len(people) < FEWEST_PEOPLE:
            people.add(person)

    def __contains__(self, count: str) -> bool:
        return any(count in cell for cell in self._people)

    def allow(self, counts: set[str]) -> bool:
        """Whether enough people are behind every group of rows that these counts tell apart.

        Any sum or difference of the counts and the total is made of whole groups.
        """
        groups: dict[_Cell, set[Hashable]] = defaultdict(set)
        for cell, people in self._people.items():
            groups[cell & counts] |= people
        return all(len(people) >= FEWEST_PEOPLE for people in groups.values())


def counts_to_withhold(
    counts: Sequence[str], rows: PeopleByCount, *others: PeopleByCount
) -> list[str]:
    """The counts to withhold. Of two that cannot both be published, the later is withheld.

    `others` are further tables whose rows some of the counts include.
    """
    published: set[str] = set()
    for count in counts:
        kinds = rows, *(other for other in others if count in other)
        if all(kind.allow(published | {count}) for kind in kinds):
            published.add(count)
    return [count for count in counts if count not in published]
