"""Each reviewer's queues. Graders' ones come from a table that names no system or verdict."""

import json
from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

from lumesage.facts.corrections import concept_topic, fact_topic
from lumesage.records import layout
from lumesage.records.errors import UserError
from lumesage.records.files import digest
from lumesage.records.labels import Kind, Label, Person, Role, Topic, in_force
from lumesage.records.review import BlindAnswer
from lumesage.records.review_database import ReviewDatabase
from lumesage.records.tables import read_table
from lumesage.review.fact_cards import fact_cards, open_names
from lumesage.review.sampling import own_order
from lumesage.review.signoffs import contents
from lumesage.scoring.consensus import Panel, panels
from lumesage.settings.study import Study

QUEUES: dict[str, tuple[Kind, Role]] = {
    "facts": ("fact", "verifier"),
    "names": ("concept", "verifier"),
    "grade": ("grade", "grader"),
    "adjudicate": ("grade", "adjudicator"),
    "signoff": ("signoff", "signer"),
}


class Task(NamedTuple):
    """`matter` is a fact's card, a name, a `Question`, or content to sign off."""

    key: str
    topic: Topic
    matter: Any


class Question(NamedTuple):
    answer: BlindAnswer
    criterion: dict[str, Any]
    number: int
    of: int


def _task(topic: Topic, matter: Any) -> Task:
    return Task(digest(topic)[:20], topic, matter)


def _questions(answer: BlindAnswer) -> Iterator[Task]:
    criteria = json.loads(answer.criteria)
    for number, criterion in enumerate(criteria, 1):
        topic = Topic("grade", answer.answer_id, criterion["version"])
        yield _task(topic, Question(answer, criterion, number, len(criteria)))


class Desk:
    """It reads the results once, so a run may go on beside it."""

    def __init__(self, study: Study, database: ReviewDatabase) -> None:
        self._study, self.database = study, database
        if not layout.LOCATIONS.is_file():
            raise UserError("There is nothing to review yet. Run `snakemake` first.")
        has_sample = layout.REVIEW_SAMPLE.is_file()
        answers = read_table(layout.REVIEW_SAMPLE, BlindAnswer) if has_sample else []
        self._answers = [list(_questions(answer)) for answer in answers]

    @cached_property
    def fixed(self) -> dict[str, list[Task]]:
        """The queues that are the same for everyone."""
        names = open_names(self.database.labels("concept"))
        listed = contents(self._study.tasks, self._study.languages)
        return {
            "facts": [_task(fact_topic(card.fact), card) for card in fact_cards()],
            "names": [_task(concept_topic(name), name) for name in names],
            "signoff": [_task(content.topic, content) for content in listed],
        }

    def _labels(self, kind: Kind, person: Person) -> list[Label]:
        """Simulated reviewers and real ones never meet."""
        return in_force(x for x in self.database.labels(kind) if x.simulated == person.simulated)

    def disputes(self, person: Person) -> dict[Topic, Panel]:
        found = panels(self._labels("grade", person))
        return {topic: panel for topic, panel in found.items() if panel.is_disputed}

    def tasks(self, queue: str, person: Person) -> list[Task]:
        if queue in self.fixed:
            return self.fixed[queue]
        tasks = [task for answer in own_order(self._answers, person.name) for task in answer]
        if queue == "adjudicate":
            disputes = self.disputes(person)
            return [task for task in tasks if task.topic in disputes]
        return tasks

    def done(self, queue: str, person: Person) -> dict[Topic, Label]:
        """A grader's own labels. In the other queues, anyone's will do."""
        kind, role = QUEUES[queue]
        return {
            label.topic: label
            for label in self._labels(kind, person)
            if label.role == role and (role != "grader" or label.rater == person.name)
        }
