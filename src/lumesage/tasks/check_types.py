"""What a task's checks are given, and what they give back."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from lumesage.core.settings.method import Scoring

Answer = dict[str, Any]
Reference = dict[str, Any]


class CheckContext(NamedTuple):
    """`earlier` holds the system's earlier answers in a dialogue."""

    settings: Scoring
    language: str = "zh"
    earlier: Sequence[Answer] = ()


class CheckResult(NamedTuple):
    """`faults` name what is wrong, such as `decimal_point`. A correct answer has none."""

    metrics: dict[str, bool]
    faults: frozenset[str] = frozenset()


class SampleAnswer(NamedTuple):
    """An answer for the evaluator's self-test: right, or wrong by the one `fault` named."""

    answer: Answer
    fault: str | None = None
    earlier: Sequence[Answer] = ()
