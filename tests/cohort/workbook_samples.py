"""Small workbooks, built by the tests that read them."""

import zipfile

import openpyxl
import pytest

from lumesage.cohort.workbook.reader import read_cohort
from lumesage.core.errors import UserError
from lumesage.core.settings.cohort import Reading

VISITS = [
    ["个体编号", "体检编号", "性别", "身高", "体重", "收缩压", "舒张压", "登记日期", "总检建议"],
    ["P1", "00123", "男", 170, 65.5, 120, 80, "03/25/2023 08:00:00", "复查血脂"],
    ["P2", "00124", "女", None, 52, 110, 70, "03/05/2024 08:00:00", None],
]
EXAMS = [
    ["体检编号", "检查项目", "检查所见", "检查结论", "检查日期"],
    ["00123", "超声", None, "脂肪肝", "03/27/2023 09:00:00"],
]
LABS = [
    ["体检编号", "检验组", "检验细项", "结果", "单位", "参考范围", "是否异常", "检查日期"],
    ["00123", "血常规", "白细胞", 5.0, "10⁹/L", "3.5-9.5", "否", "03/25/2023 10:00:00"],
    ["00124", "尿常规", "蛋白", "-", None, None, "否", "03/16/2024 10:00:00"],
]
LONG = ["个体编号", "检查日期", "项目名称", "结果"]


def xlsx(folder, edit=None, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    if edit:
        edit(book.worksheets[-1])
    book.save(folder / "book.xlsx")
    return folder / "book.xlsx"


def rewrite(path, change):
    """Edits the XML of the package's parts, for what openpyxl would never write."""
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    with zipfile.ZipFile(path, "w") as archive:
        for name, text in parts.items():
            archive.writestr(name, change(text))
    return path


def csv(folder, text, encoding="utf-8", name="labs.csv"):
    (folder / name).write_bytes(text.encode(encoding))
    return folder / name


def read(path, **settings):
    return read_cohort(path, Reading(**settings))


def refusal(path, **settings):
    with pytest.raises(UserError) as caught:
        read(path, **settings)
    return str(caught.value)


def results(cohort):
    return [(lab.patient_id, lab.visit_id, lab.raw_name, lab.raw_value) for lab in cohort.labs]
