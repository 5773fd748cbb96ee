"""Writes the fact table in the format that the file's name asks for."""

from collections.abc import Callable
from pathlib import Path

from lumesage.core.errors import UserError
from lumesage.core.files import write_csv
from lumesage.core.records.facts import Fact
from lumesage.core.tables import write_table
from lumesage.core.xlsx import write_workbook

_EXCEL_ROWS = 1_048_575


def _write_parquet(path: Path, facts: list[Fact]) -> None:
    write_table(path, Fact, facts)


def _write_csv(path: Path, facts: list[Fact]) -> None:
    write_csv(path, [Fact._fields, *facts])


def _write_xlsx(path: Path, facts: list[Fact]) -> None:
    if len(facts) > _EXCEL_ROWS:
        raise UserError(f"{len(facts):,} rows do not fit on a sheet. Use .parquet or .csv.")
    write_workbook(path, {"facts": (Fact._fields, facts)})


def fact_writer(path: Path) -> Callable[[Path, list[Fact]], None]:
    writers = {".parquet": _write_parquet, ".csv": _write_csv, ".xlsx": _write_xlsx}
    if path.suffix.lower() not in writers:
        raise UserError(f"--out {path} must end in .parquet, .csv or .xlsx.")
    return writers[path.suffix.lower()]
