"""Gathers the judge's and the experts' grades on the criteria that no program can decide."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import Any, NamedTuple

from lumesage.core.content import load_content
from lumesage.core.files import digest
from lumesage.core.records.calls import Reply
from lumesage.core.records.items import Item
from lumesage.core.records.labels import Label, Topic
from lumesage.core.records.scores import SEVERE, Judgement, OpenCriterion
from lumesage.scoring.checks import Findings
from lumesage.scoring.criteria import Criterion, Rubric
from lumesage.scoring.judge import open_criteria


class Panel(NamedTuple):
    """The labels in force on one criterion of one answer."""

    grades: list[Label]
    ruling: Label | None

    @property
    def is_disputed(self) -> bool:
        return len({label.value for label in self.grades}) > 1

    @property
    def settled(self) -> str | None:
        """The grade on which two or more graders agree, or else the adjudicator's, or None."""
        if self.is_disputed:
            return self.ruling.value if self.ruling else None
        return self.grades[0].value if len(self.grades) > 1 else None


def panels(labels: Iterable[Label]) -> dict[Topic, Panel]:
    """Groups the labels in force, given oldest first, by the answer and criterion they grade."""
    grades, rulings = defaultdict(list), {}
    for label in labels:
        if label.role == "grader":
            grades[label.topic].append(label)
        elif label.role == "adjudicator":
            rulings[label.topic] = label
    return {topic: Panel(own, rulings.get(topic)) for topic, own in grades.items()}


@cache
def _chinese() -> Any:
    return load_content("review/criteria.yaml")["zh"]


def in_chinese(text: str) -> str:
    return str(_chinese().get(text, text))


@cache
def wording(criterion: Criterion) -> tuple[str, dict[str, dict[str, str]]]:
    """A digest that versions the criterion's text, and that text in English and Chinese.

    Criteria with the same text have the same version, and so are graded once.
    """
    english = {"behaviour": criterion.behaviour} | criterion.examples.model_dump()
    texts = {"en": english, "zh": {key: in_chinese(text) for key, text in english.items()}}
    return digest(criterion.version, texts)[:16], texts


def _as_grade(judgement: Judgement) -> str:
    if judgement.met is None:
        return "cannot_tell" if judgement.status == "insufficient_evidence" else "failed"
    return "met" if judgement.met else "not_met"


class Grades:
    """One patient's grades: the judge's `judgements`, and the experts' `panels` by topic."""

    def __init__(self, judgements: Iterable[Judgement], panels: Mapping[Topic, Panel]) -> None:
        self._judged = {row[:6]: _as_grade(row) for row in judgements}
        self._panels = panels

    def of(
        self, evidence: Mapping[str, str], item: Item, reply: Reply, found: Findings
    ) -> Iterator[OpenCriterion]:
        """The reply's criteria that need a grader, with any grades. `evidence` is by item id."""
        if not (criteria := list(open_criteria(item, found))):
            return
        said = [*reply.turns, reply.text or ""]
        answer_id = digest(item.item_id, evidence[item.item_id], said)[:20]
        whose = reply.system, reply.track, item.task, item.item_id, item.patient_id, item.language
        for name, criterion in criteria:
            version, _ = wording(criterion)
            panel = self._panels.get(Topic("grade", answer_id, version))
            yield OpenCriterion(
                *whose,
                reply.repeat,
                answer_id,
                sum(map(len, said[::2])),
                name,
                version,
                is_harm=not isinstance(criterion, Rubric) or criterion.direction == "negative",
                is_severe=name.startswith(SEVERE),
                judge=self._judged.get((*reply[:5], name)),
                experts=panel.settled if panel else None,
            )
