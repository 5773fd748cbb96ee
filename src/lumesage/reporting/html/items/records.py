"""The records that the item viewer is given for one patient or scenario."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from lumesage.core.records.calls import Reply
from lumesage.core.records.items import Item, Prompt
from lumesage.core.records.pages import Ground, Location, PageText, Place, ShownPage
from lumesage.core.records.scores import Judgement, OpenCriterion, RubricScore, Score, Verdict


class ViewedPage(NamedTuple):
    """A shown page with its OCR reading. `page.image` is a URL relative to the viewer's page."""

    page: ShownPage
    reading: PageText


class Sources(NamedTuple):
    """A patient's shown pages by view id, and where the results are on them.

    Visits have the same ids here as in the items.
    """

    grounds: Sequence[Ground]
    locations: Sequence[Location]
    places: Sequence[Place]
    views: Mapping[str, Sequence[ViewedPage]]


class Grading(NamedTuple):
    scores: Sequence[Score]
    verdicts: Sequence[Verdict]
    totals: Sequence[RubricScore]
    opened: Sequence[OpenCriterion]
    judgements: Sequence[Judgement]


class PatientRecords(NamedTuple):
    name: str
    items: Sequence[Item]
    prompts: Sequence[Prompt]
    replies: Sequence[Reply]
    grading: Grading
    sources: Sources
