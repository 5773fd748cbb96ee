"""Reads a workbook in any of Excel's formats."""

from pathlib import Path

from lumesage.intake.grid import Sheet
from lumesage.intake.xls_grid import read_xls
from lumesage.intake.xlsx_grid import read_xlsx

EXCEL_SUFFIXES = (".xlsx", ".xlsm", ".xls")


def read_excel(path: Path) -> list[Sheet]:
    return read_xls(path) if path.suffix.lower() == ".xls" else read_xlsx(path)
