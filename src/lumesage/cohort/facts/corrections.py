"""Applies verifiers' corrections to the lab rows. The workbook itself is never changed.

A label's version is a digest of the row's cells, followed by digests of the scans that the
verifier saw. The label lapses when either changes.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, cast

from lumesage.cohort.facts.unresolved_names import UnresolvedName
from lumesage.core.files import digest
from lumesage.core.records.cohort import LabRow
from lumesage.core.records.facts import Fact
from lumesage.core.records.labels import FactReview, Label, Topic

CELLS = ("value", "unit", "range")
FLAG_MARKS = {"high": "↑", "low": "↓", "abnormal": "异常", "": None}
NAME_FIELDS = UnresolvedName._fields[:5]
_FILE_DIGITS = 16
_BOUND = "-bound"


def fact_topic(original: LabRow | Fact, files: Iterable[str] = ()) -> Topic:
    """What a verifier's label on this row is about. `files` are digests of the scans shown."""
    cells = original.raw_value, original.unit_raw, original.range_raw, original.flag_raw
    return Topic("fact", original.field_id, _version(digest(*cells)[:16], files))


def _version(cells: str, files: Iterable[str]) -> str:
    return " ".join([cells, *sorted({file[:_FILE_DIGITS] for file in files})])


def bound_to_files(label: Label, files: Iterable[str]) -> Label:
    """Copies a label that names no scans, and ties the copy to `files`.

    The copy has no `seconds`, so that the time spent on the label is counted once.
    """
    version = _version(label.version, files)
    return label._replace(label_id=label.label_id + _BOUND, version=version, seconds=None)


def labels_without_files(labels: Sequence[Label]) -> list[Label]:
    """The labels that name no scans, and have no copy that is tied to some."""
    ids = {label.label_id for label in labels}
    return [x for x in labels if " " not in x.version and x.label_id + _BOUND not in ids]


def _labels_in_force(labels: Sequence[Label], files: Iterable[str]) -> dict[Topic, Label]:
    """The latest label on each row, among those whose scans are all still in `files`."""
    present, without_files = (
        {file[:_FILE_DIGITS] for file in files},
        set(labels_without_files(labels)),
    )
    found = {}
    for label in labels:
        cells, *seen = label.version.split(" ")
        if label.kind == "fact" and (present.issuperset(seen) if seen else label in without_files):
            found[label.topic._replace(version=cells)] = label
    return found


def concept_topic(name: Mapping[str, Any]) -> Topic:
    return Topic("concept", digest(*(name[field] for field in NAME_FIELDS))[:16], "")


def _review(label: Label) -> FactReview:
    why = (label.details.get(f"why_no_{cell}") for cell in CELLS)
    return FactReview._make(
        [label.subject, cast(Any, label.value), *why, label.label_id, label.simulated]
    )


def corrected(
    labs: list[LabRow], labels: Sequence[Label], files: Iterable[str] = ()
) -> tuple[list[LabRow], list[FactReview]]:
    """The rows with corrections applied, and a review record for each verified row.

    `labels` are those in force, oldest first. `files` are the digests of the reports.
    """
    latest = _labels_in_force(labels, files)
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
    """The concepts that verifiers gave to unresolved names, as entries of an answers file."""
    latest = {label.topic: label for label in labels if label.kind == "concept"}.values()
    return [
        label.details | {"concept": label.value} for label in latest if label.value != "cannot_tell"
    ]
