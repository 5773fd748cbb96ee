"""What reviewers are shown, and the labels that they give. A label is superseded, never edited."""

import json
import uuid
from collections.abc import Iterable
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Literal, NamedTuple, get_args

from lumesage.core.errors import UserError
from lumesage.core.files import write_json

Kind = Literal["fact", "concept", "grade", "signoff"]
Role = Literal["grader", "adjudicator", "verifier", "signer"]
Grade = Literal["met", "not_met", "not_applicable", "cannot_tell"]
ROLES: tuple[Role, ...] = get_args(Role)
GRADES: tuple[Grade, ...] = get_args(Grade)
# These change the facts, and so the prompts. The others change only scores and the report.
OF_FACTS: tuple[Kind, ...] = ("fact", "concept")
OF_ANSWERS: tuple[Kind, ...] = ("grade", "signoff")

_FORMAT = 1


class Topic(NamedTuple):
    """What a label is about.

    `version` is a digest of what the reviewer was shown, so an edit voids their label.
    """

    kind: Kind
    subject: str
    version: str


class Label(NamedTuple):
    label_id: str
    kind: Kind
    subject: str
    version: str
    rater: str
    role: Role
    value: str
    # JSON: a fact's cells as the reviewer gave them, or the name that a concept is for.
    detail: str
    note: str
    seconds: float | None
    saved_at: str
    source: Literal["app", "packet"]
    simulated: bool

    @property
    def topic(self) -> Topic:
        return Topic(self.kind, self.subject, self.version)

    @property
    def details(self) -> dict[str, Any]:
        found: dict[str, Any] = json.loads(self.detail)
        return found


class Person(NamedTuple):
    name: str
    roles: tuple[Role, ...]
    language: str = "zh"
    simulated: bool = False

    def label(
        self,
        topic: Topic,
        role: Role,
        value: str,
        note: str = "",
        seconds: float | None = None,
        detail: dict[str, Any] | None = None,
    ) -> Label:
        return Label(
            uuid.uuid4().hex,
            *topic,
            self.name,
            role,
            value,
            json.dumps(detail or {}, ensure_ascii=False),
            note,
            seconds,
            datetime.now(UTC).isoformat(timespec="microseconds"),
            "app",
            self.simulated,
        )


def in_force(labels: Iterable[Label], until: datetime | None = None) -> list[Label]:
    """Each rater's latest label on each topic, oldest first. An `until` with no zone is UTC.

    Simulated labels of a kind are set aside once a real one of that kind exists.
    """
    ordered = sorted(labels, key=lambda label: (label.saved_at, label.label_id))
    if until:
        end = until if until.tzinfo else until.replace(tzinfo=UTC)
        ordered = [label for label in ordered if datetime.fromisoformat(label.saved_at) <= end]
    real = {label.kind for label in ordered if not label.simulated}
    last = {(label.topic, label.rater, label.role): label for label in ordered}
    return [
        label
        for label in ordered
        if last[label.topic, label.rater, label.role] is label
        and not (label.simulated and label.kind in real)
    ]


def write_labels(path: Path, labels: Iterable[Label]) -> None:
    ordered = sorted(labels, key=lambda label: (label.saved_at, label.label_id))
    write_json(path, {"format": _FORMAT, "labels": [label._asdict() for label in ordered]})


def read_labels(path: Path) -> list[Label]:
    try:
        pinned = json.loads(path.read_bytes())
        if pinned["format"] != _FORMAT:
            raise UserError(f"{path} was written by a newer LumeSage. Upgrade to read it.")
        return [Label(**label) for label in pinned["labels"]]
    except (ValueError, LookupError, TypeError):
        raise UserError(f"{path} is damaged. Restore it with `dvc checkout`.") from None


WhyEmpty = Literal["not_applicable", "not_provided", "lost_in_export", "failed_recognition"]


class BlindAnswer(NamedTuple):
    """All that a grader is shown. It names no system, track or verdict. `criteria` is JSON."""

    answer_id: str
    language: str
    evidence: str
    question: str
    exchange: list[str]
    criteria: str


class FactReview(NamedTuple):
    field_id: str
    verdict: Literal["confirmed", "corrected", "cannot_tell"]
    why_no_value: WhyEmpty | None
    why_no_unit: WhyEmpty | None
    why_no_range: WhyEmpty | None
    label_id: str
    simulated: bool
