"""What goes to reviewers, and what their labels make of it."""

from typing import Literal, NamedTuple

from lumesage.core.records.items import Track

WhyEmpty = Literal["not_applicable", "not_provided", "lost_in_export", "failed_recognition"]


class OpenCriterion(NamedTuple):
    """A criterion that no program could decide, on one reply.

    `answer_id` is a digest of the item, its evidence and the reply, and `version` one of the
    criterion's wording. `judge` is null if it was not asked, and `experts` until they have settled.
    """

    system: str
    track: Track
    task: int
    item_id: str
    patient_id: str
    language: str
    repeat: int
    answer_id: str
    length: int
    criterion: str
    version: str
    is_harm: bool
    is_severe: bool
    judge: str | None
    experts: str | None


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
