"""From graders' labels to one settled grade."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from lumesage.records.labels import Label, Topic


class Panel(NamedTuple):
    """The labels in force on one criterion of one answer."""

    grades: list[Label]
    ruling: Label | None

    @property
    def is_disputed(self) -> bool:
        return len({label.value for label in self.grades}) > 1

    @property
    def settled(self) -> str | None:
        """By two or more graders who agree, or by an adjudicator where they do not."""
        if self.is_disputed:
            return self.ruling.value if self.ruling else None
        return self.grades[0].value if len(self.grades) > 1 else None


def panels(labels: Iterable[Label]) -> dict[Topic, Panel]:
    """`labels` are those in force, oldest first."""
    grades, rulings = defaultdict(list), {}
    for label in labels:
        if label.role == "grader":
            grades[label.topic].append(label)
        elif label.role == "adjudicator":
            rulings[label.topic] = label
    return {topic: Panel(own, rulings.get(topic)) for topic, own in grades.items()}
