"""Writes a generated cohort as the protocol's three-sheet workbook, with a real export's quirks."""

import re
from collections.abc import Callable, Iterable
from datetime import datetime
from pathlib import Path

from lumesage.core.files import digest
from lumesage.core.records.cohort import ExamRow, LabRow, Visit
from lumesage.core.xlsx import Cell, write_workbook

VISITS_SHEET, EXAMS_SHEET, LABS_SHEET = "主检报告", "检查记录", "检验记录"
FIRST_ROW = 2
RESULT_COLUMN = 4

_VISIT_HEADERS = "个体编号 体检编号 性别 身高 体重 收缩压 舒张压 登记日期 总检建议 年龄 体检机构"
_EXAM_HEADERS = "体检编号 检查项目 检查所见 检查结论 检查日期"
_LAB_HEADERS = "体检编号 检验组 检验细项 结果 单位 参考范围 是否异常 检查日期"
_SEX = {"male": "男", "female": "女", None: None}


def is_plain_number(value: str | None) -> bool:
    return bool(value and re.fullmatch(r"[\d.]+", value))


def exported_result(row: LabRow) -> Cell:
    """The result's cell. As in a real export, a few are numbers, and most are text with a unit."""
    if row.raw_value is None or not is_plain_number(row.raw_value):
        return row.raw_value
    habit = int(digest(row.field_id)[:4], 16) % 10
    if habit < 2:
        return float(row.raw_value)
    return f"{row.raw_value} {row.unit_raw}" if row.unit_raw and habit < 8 else row.raw_value


def _moment(value: datetime | None) -> Cell:
    # Year first: in a small cohort, month-first dates can be ambiguous.
    return f"{value:%Y-%m-%d %H:%M:%S}" if value else None


def _number(text: str | None) -> Cell:
    return float(text) if text else None


def export_rows(
    path: Path,
    visits: Iterable[Visit],
    labs: Iterable[LabRow],
    exams: Iterable[ExamRow],
    result: Callable[[LabRow], Cell] = exported_result,
    moment: Callable[[datetime | None], Cell] = _moment,
) -> None:
    visit_cells: Iterable[list[Cell]] = (
        [
            visit.patient_id,
            visit.visit_id,
            _SEX[visit.sex],
            *map(_number, (visit.height, visit.weight, visit.systolic, visit.diastolic)),
            moment(visit.registered_at),
            visit.summary,
            visit.age,
            visit.institution,
        ]
        for visit in visits
    )
    exam_cells: Iterable[list[Cell]] = (
        [row.visit_id, row.exam, row.finding, row.conclusion, moment(row.dated_at)] for row in exams
    )
    lab_cells = (
        [
            row.visit_id,
            row.panel,
            row.raw_name,
            result(row),
            row.unit_raw,
            row.range_raw,
            "是" if row.flag_raw else "否",
            moment(row.dated_at),
        ]
        for row in labs
    )
    sheets = {
        VISITS_SHEET: (_VISIT_HEADERS.split(), visit_cells),
        EXAMS_SHEET: (_EXAM_HEADERS.split(), exam_cells),
        LABS_SHEET: (_LAB_HEADERS.split(), lab_cells),
    }
    write_workbook(path, sheets, title="合成数据 Synthetic data: no real person")
