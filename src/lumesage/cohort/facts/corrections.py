"""Applies what verifiers have said of the facts. The workbook's own rows are never changed."""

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
    """`files` are the digests of the scans that the verifier is shown."""
    cells = original.raw_value, original.unit_raw, original.range_raw, original.flag_raw
    return Topic("fact", original.field_id, _version(digest(*cells)[:16], files))


def _version(cells: str, files: Iterable[str]) -> str:
    return " ".join([cells, *sorted({file[:_FILE_DIGITS] for file in files})])


def on_files(label: Label, files: Iterable[str]) -> Label:
    """A label that names no file, as if it had been given on these. Its time is counted once."""
    version = _version(label.version, files)
    return label._replace(label_id=label.label_id + _BOUND, version=version, seconds=None)


def unbound(labels: Sequence[Label]) -> list[Label]:
    """Those that name no file, and that no label of `on_files` stands for."""
    ids = {label.label_id for label in labels}
    return [x for x in labels if " " not in x.version and x.label_id + _BOUND not in ids]


def _standing(labels: Sequence[Label], files: Iterable[str]) -> dict[Topic, Label]:
    """The last word on each row, of those whose files are all still among the reports."""
    present, loose = {file[:_FILE_DIGITS] for file in files}, set(unbound(labels))
    found = {}
    for label in labels:
        cells, *seen = label.version.split(" ")
        if label.kind == "fact" and (present.issuperset(seen) if seen else label in loose):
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
    """`labels` are those in force, oldest first. `files` are the digests of the reports."""
    latest = _standing(labels, files)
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
