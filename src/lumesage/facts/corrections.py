"""Applies what verifiers have said of the facts. The workbook's own rows are never changed."""

from collections.abc import Iterable, Mapping
from typing import Any, cast

from lumesage.facts.answers import UnresolvedName
from lumesage.records.cohort import LabRow
from lumesage.records.facts import Fact
from lumesage.records.files import digest
from lumesage.records.labels import Label, Topic
from lumesage.records.review import FactReview

CELLS = ("value", "unit", "range")
FLAG_MARKS = {"high": "↑", "low": "↓", "abnormal": "异常", "": None}
NAME_FIELDS = UnresolvedName._fields[:5]


def fact_topic(original: LabRow | Fact) -> Topic:
    cells = original.raw_value, original.unit_raw, original.range_raw, original.flag_raw
    return Topic("fact", original.field_id, digest(*cells)[:16])


def concept_topic(name: Mapping[str, Any]) -> Topic:
    return Topic("concept", digest(*(name[field] for field in NAME_FIELDS))[:16], "")


def _review(label: Label) -> FactReview:
    why = (label.details.get(f"why_no_{cell}") for cell in CELLS)
    return FactReview._make(
        [label.subject, cast(Any, label.value), *why, label.label_id, label.simulated]
    )


def corrected(labs: list[LabRow], labels: Iterable[Label]) -> tuple[list[LabRow], list[FactReview]]:
    """`labels` are those in force. Of two verifiers, the later counts."""
    latest = {label.topic: label for label in labels if label.kind == "fact"}
    reviewed = {topic.subject for topic in latest}
    rows, reviews = [], []
    for row in labs:
        if row.field_id in reviewed and (label := latest.get(fact_topic(row))):
            reviews.append(_review(label))
            if label.value == "corrected":
                cells = label.details
                row = row._replace(
                    raw_value=cells["value"] or None,
                    native_number=row.native_number and cells["value"] == row.raw_value,
                    unit_raw=cells["unit"] or None,
                    range_raw=cells["range"] or None,
                    flag_raw=FLAG_MARKS[cells["flag"]],
                )
        rows.append(row)
    return rows, reviews


def settled_names(labels: Iterable[Label]) -> list[dict[str, Any]]:
    """As entries of a study's answers file."""
    latest = {label.topic: label for label in labels if label.kind == "concept"}.values()
    return [
        label.details | {"concept": label.value} for label in latest if label.value != "cannot_tell"
    ]
