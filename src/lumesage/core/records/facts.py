"""A lab result after standardisation, with its raw text and its source."""

from datetime import datetime
from typing import Literal, NamedTuple

Comparator = Literal["<", "<=", ">", ">="]
ResultType = Literal[
    "numeric",  # 5.2
    "limit",  # <0.20
    "interval",  # 0-2
    "grade",  # 2+, Ⅲ度
    "qualitative",  # 阴性, 淡黄色
    "mixed",  # 500(+3), 7.75轻度乳糜
    "titre",  # 1:40; no numeric value
    "pair",  # 120/80; no numeric value
    "text",  # free text with no known meaning
    "not_done",  # 未查, ****
    "empty",
    "unparsed",  # malformed or ambiguous, such as 2.2.8; `note` says why
]
RangeType = Literal[
    "interval", "upper", "lower", "banded", "qualitative", "conditional", "unparsed", "empty"
]
Flag = Literal["high", "low", "abnormal", "normal"]
RangeCheck = Literal["high", "low", "abnormal", "normal", "undetermined"]
ConceptStatus = Literal["resolved", "answered", "ambiguous", "unknown"]


class Fact(NamedTuple):
    """A lab result in standard form, with its raw text and its source.

    `numeric_value` is as printed; `converted_value` is in the concept's standard unit.

    `flag` is the source's own claim. `range_check` is computed from the printed range alone.
    A `conditional` range depends on a sex, age or phase that is not known for this visit.
    """

    field_id: str
    source_sheet: str
    source_row: int
    source_column: int
    patient_id: str | None
    visit_id: str | None
    panel: str | None
    raw_name: str | None
    concept_id: str | None
    concept_status: ConceptStatus
    specimen: str | None
    method: str | None
    raw_value: str | None
    numeric_value: float | None
    comparator: Comparator | None
    result_type: ResultType
    qualitative: str | None
    grade: float | None
    interval_low: float | None
    interval_high: float | None
    unit_raw: str | None
    unit_in_result: str | None
    unit_normalized: str | None
    unit_implausible: bool
    converted_value: float | None
    converted_unit: str | None
    range_raw: str | None
    range_type: RangeType
    range_low: float | None
    range_high: float | None
    flag_raw: str | None
    flag: Flag | None
    range_check: RangeCheck
    dated_at: datetime | None
    sampled_at: datetime | None
    reported_at: datetime | None
    exported_at: datetime | None
    note: str | None
