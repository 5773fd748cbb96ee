"""What each reviewer has to label, and has labelled. Graders see no system's name or verdict."""

import json
import threading
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any, NamedTuple

from lumesage.cohort.facts.corrections import concept_topic, fact_topic
from lumesage.core import paths
from lumesage.core.errors import UserError
from lumesage.core.files import digest
from lumesage.core.records.labels import BlindAnswer, Kind, Label, Person, Role, Topic, in_force
from lumesage.core.settings.study import Study
from lumesage.core.tables import read_table
from lumesage.review.database import ReviewDatabase
from lumesage.review.fact_cards import fact_cards, open_names
from lumesage.review.sampling import own_order
from lumesage.review.signoffs import signoff_texts
from lumesage.scoring.grades import Panel, panels

QUEUES: dict[str, tuple[Kind, Role]] = {
    "facts": ("fact", "verifier"),
    "names": ("concept", "verifier"),
    "grade": ("grade", "grader"),
    "adjudicate": ("grade", "adjudicator"),
    "signoff": ("signoff", "signer"),
}


class ReviewTask(NamedTuple):
    """One page of a queue.

    `shown` is a fact's card, a name, a criterion, or a text to sign off.
    """

    key: str
    topic: Topic
    shown: Any


class CriterionToGrade(NamedTuple):
    """One criterion to grade on one answer: number `number` of that answer's `of` criteria."""

    answer: BlindAnswer
    criterion: dict[str, Any]
    number: int
    of: int


def _task(topic: Topic, shown: Any) -> ReviewTask:
    return ReviewTask(digest(topic)[:20], topic, shown)


def _questions(answer: BlindAnswer) -> Iterator[ReviewTask]:
    criteria = json.loads(answer.criteria)
    for number, criterion in enumerate(criteria, 1):
        topic = Topic("grade", answer.answer_id, criterion["version"])
        yield _task(topic, CriterionToGrade(answer, criterion, number, len(criteria)))


def _whose(kind: Kind, role: Role, rater: str, simulated: bool) -> tuple[Any, ...]:
    """The key that groups finished labels: by rater for graders, and shared in other roles."""
    return kind, role, rater if role == "grader" else None, simulated


class ReviewQueues:
    """The reviewers' queues. Results are read only once, so a run may go on during a review."""

    def __init__(self, study: Study, database: ReviewDatabase) -> None:
        self._study, self.database = study, database
        if not paths.LOCATIONS.is_file():
            raise UserError("There is nothing to review yet. Run `snakemake` first.")
        has_sample = paths.REVIEW_SAMPLE.is_file()
        answers = read_table(paths.REVIEW_SAMPLE, BlindAnswer) if has_sample else []
        self._answers = [list(_questions(answer)) for answer in answers]
        self.cases = {task.topic for answer in self._answers for task in answer}
        self._orders: dict[str, list[ReviewTask]] = {}
        self._done: dict[tuple[Any, ...], dict[Topic, Label]] = defaultdict(dict)
        self._labels_seen, self._lock = 0, threading.Lock()

    @cached_property
    def fixed(self) -> dict[str, list[ReviewTask]]:
        """The queues that are the same for everyone."""
        names = open_names(self.database.labels("concept"))
        study = self._study
        listed = signoff_texts(study.tasks, study.languages, bool(study.own_ocr))
        return {
            "facts": [_task(fact_topic(card.fact, card.files), card) for card in fact_cards()],
            "names": [_task(concept_topic(name), name) for name in names],
            "signoff": [_task(content.topic, content) for content in listed],
        }

    def disputes(self, person: Person) -> dict[Topic, Panel]:
        """The cases on which graders disagree. Simulated labels and real ones are kept apart."""
        grades = self.database.labels("grade")
        found = panels(in_force(x for x in grades if x.simulated == person.simulated))
        return {topic: panel for topic, panel in found.items() if panel.is_disputed}

    def tasks(self, queue: str, person: Person) -> list[ReviewTask]:
        if QUEUES[queue][0] != "grade":
            return self.fixed[queue]
        if (tasks := self._orders.get(person.name)) is None:
            answers = own_order(self._answers, person.name)
            tasks = self._orders[person.name] = [task for answer in answers for task in answer]
        if queue == "adjudicate":
            disputes = self.disputes(person)
            return [task for task in tasks if task.topic in disputes]
        return tasks

    def done(self, queue: str, person: Person) -> Mapping[Topic, Label]:
        """The latest label on each topic: a grader's own or, in the other queues, anyone's."""
        # Only new labels are processed, or pages would slow down as labels accumulate.
        with self._lock:
            labels = self.database.labels()
            for label in labels[self._labels_seen :]:
                own = self._done[_whose(label.kind, label.role, label.rater, label.simulated)]
                if own.get(label.topic, label).saved_at <= label.saved_at:
                    own[label.topic] = label
            self._labels_seen = len(labels)
            return self._done[_whose(*QUEUES[queue], person.name, person.simulated)].copy()
