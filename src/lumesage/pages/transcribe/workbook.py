"""Writes transcripts as a workbook in the default layout, to be read and corrected."""

import re
from collections.abc import Mapping, Sequence
from datetime import date
from pathlib import Path
from types import MappingProxyType

from lumesage.cohort.workbook.transcript_marks import (
    CHECKED,
    FILE,
    PAGE,
    READ_AS,
    READ_FROM,
    TO_CHECK,
    seal,
)
from lumesage.core.files import write_csv
from lumesage.core.xlsx import FormLayout, write_workbook
from lumesage.pages.transcribe.transcript import Transcript, TranscriptRow

# Each report file's digest. A row records it, so that its tick lapses if the file is replaced.
Contents = Mapping[str, str]

_SIGNED_RANGE = re.compile(r"[-+][\d.]+ ?[-~～]+ ?[-+]?[\d.]+")
_DETAILS = {
    **{"sex": "性别", "age": "年龄", "height": "身高", "weight": "体重"},
    **{"systolic": "收缩压", "diastolic": "舒张压"},
}
# Each column's width.
_VISIT = {"个体编号": 12, "体检编号": 12}
_MARKS = {TO_CHECK: 28, CHECKED: 16, READ_AS: 22}
_SOURCE = {"报告日期": 12, FILE: 32, PAGE: 13, **_MARKS}
_VISITS = {
    **{**_VISIT, "登记日期": 12, "姓名": 10, **dict.fromkeys(_DETAILS.values(), 8)},
    **{"总检建议": 80, FILE: 36, **_MARKS},
}
_EXAMS = {**_VISIT, "检查项目": 20, "检查所见": 60, "检查结论": 36, **_SOURCE}
_RESULT = {"检验组": 18, "检验细项": 26, "结果": 10, "单位": 10, "参考范围": 16, "是否异常": 9}
_LABS = {**_VISIT, **_RESULT, **_SOURCE}


def _day(day: date | None) -> str:
    return day.isoformat() if day else ""


def _source(file: str, contents: Contents) -> str:
    return READ_FROM + contents[file][:12] if file in contents else ""


def _visit_cells(visit: Transcript, contents: Contents) -> list[str]:
    files = "\n".join(visit.files)
    return [
        *(visit.patient_id, visit.visit_id, _day(visit.day), next(iter(visit.names), "")),
        *(visit.details.get(name, "") for name in _DETAILS),
        *(visit.summary, files, "; ".join(visit.to_check), ""),
        seal(visit.support, [files]) + _source(next(iter(visit.files), ""), contents),
    ]


def _cells(
    visit: Transcript, row: TranscriptRow, sealed: Sequence[str | None], contents: Contents
) -> list[str]:
    """A row's cells.

    The last holds a digest of `sealed`, which shows later whether they changed.
    """
    return [
        *(visit.patient_id, visit.visit_id, *(cell or "" for cell in row.cells)),
        *(_day(row.reported_on), row.file, str(row.page)),
        *(row.to_check or "", "", seal(row.support, sealed) + _source(row.file, contents)),
    ]


def _lab_cells(visit: Transcript, row: TranscriptRow, contents: Contents) -> list[str]:
    """A lab row's cells. The panel is not sealed, so a user may correct it freely."""
    return _cells(visit, row, row.cells[1:], contents)


def write_transcript(
    path: Path, visits: Sequence[Transcript], contents: Contents = MappingProxyType({})
) -> None:
    tables = {
        "主检报告": (_VISITS, [_visit_cells(visit, contents) for visit in visits]),
        "检查记录": (
            _EXAMS,
            [_cells(v, row, row.cells, contents) for v in visits for row in v.exams],
        ),
        "检验记录": (_LABS, [_lab_cells(v, row, contents) for v in visits for row in v.labs]),
    }
    write_workbook(
        path,
        {name: (list(columns), rows) for name, (columns, rows) in tables.items()},
        forms={
            name: FormLayout(list(columns.values()), {list(columns).index(CHECKED): ["yes"]})
            for name, (columns, _) in tables.items()
        },
    )


def write_results(path: Path, visits: Sequence[Transcript]) -> None:
    """Writes the lab results alone as CSV, each with its visit's date."""
    rows = (
        [*_lab_cells(visit, row, {}), _day(visit.day)] for visit in visits for row in visit.labs
    )
    # A leading space stops a spreadsheet from taking a range such as -3-3 for a formula.
    spaced = (
        [f" {cell}" if _SIGNED_RANGE.fullmatch(cell) else cell for cell in row] for row in rows
    )
    write_csv(path, [[*_LABS, "登记日期"], *spaced])
