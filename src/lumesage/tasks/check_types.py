"""What a task's checks are given, and what they give back."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from lumesage.core.settings.method import Scoring

Answer = dict[str, Any]
Reference = dict[str, Any]


class CheckContext(NamedTuple):
    """What a check may need beside the answer. `earlier` has a dialogue's previous answers."""

    settings: Scoring
    language: str = "zh"
    earlier: Sequence[Answer] = ()


class CheckResult(NamedTuple):
    """Whether each metric is met, and codes such as `decimal_point` for what was wrong.

    A correct answer has no fault.
    """

    metrics: dict[str, bool]
    faults: frozenset[str] = frozenset()


class SampleAnswer(NamedTuple):
    """An answer for the evaluator's self-test: right, or wrong by the one `fault` named."""

    answer: Answer
    fault: str | None = None
    earlier: Sequence[Answer] = ()
