"""What keeps a step's time linear and its memory flat."""

import subprocess
import sys
from typing import NamedTuple

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lumesage.core import tables
from lumesage.core.tables import patients_in, rows_by_patient, stream_columns, write_table


class Row(NamedTuple):
    number: int
    patient_id: str | None


OWNERS = st.sampled_from(["a", "b", "7", "07", "", "张", None])


@pytest.mark.slow
@given(st.lists(OWNERS, max_size=12), st.lists(OWNERS | st.just("absent"), max_size=6))
def test_each_patient_gets_just_their_rows_however_they_are_scattered(
    tmp_path_factory, owners, asked
):
    path, rows = tmp_path_factory.getbasetemp() / "scattered.parquet", [*enumerate(owners)]
    write_table(path, Row, rows, rows_per_group=3)
    expected = [[row for row in rows if row[1] == name] for name in asked]
    assert list(rows_by_patient(path, Row, asked)) == expected
    assert patients_in(path, Row) == [name for name in dict.fromkeys(owners) if name is not None]
    assert list(stream_columns(path, Row, "patient_id", "number")) == [row[::-1] for row in rows]


@pytest.fixture
def decoded(monkeypatch):
    """The row groups that have been read in full."""
    groups, read = [], tables._read_group

    def counted(file, group, columns):
        groups.extend([group] * ("number" in columns))
        return read(file, group, columns)

    monkeypatch.setattr(tables, "_read_group", counted)
    return groups


def test_a_group_is_read_only_when_its_patient_is_due(tmp_path, decoded):
    write_table(tmp_path / "t", Row, enumerate("aabbbbcc"), rows_per_group=2)
    patients = rows_by_patient(tmp_path / "t", Row, ["b", "c"])
    next(patients)
    assert decoded == [1, 2]
    next(patients)
    assert decoded == [1, 2, 3]


def test_no_group_is_read_twice_in_a_table_sorted_by_something_else(tmp_path, decoded):
    write_table(tmp_path / "t", Row, enumerate("abc" * 4), rows_per_group=3)
    assert [len(rows) for rows in rows_by_patient(tmp_path / "t", Row, "abc")] == [4, 4, 4]
    assert decoded == [0, 1, 2, 3]


@pytest.mark.slow
def test_tables_need_no_pandas_and_a_frame_can_still_be_read_after_them(tmp_path):
    script = """
import sys
from pathlib import Path
from lumesage.core.records.cohort import Assignment
from lumesage.core.tables import read_table, write_table
write_table(Path("t"), Assignment, [Assignment("p", "v", None, False)])
print(len(read_table(Path("t"), Assignment, "p")), "pandas" in sys.modules)
from lumesage.stats.endpoints import read_frame
print(*read_frame(Path("t"), Assignment, ["visit_id"])["visit_id"])
"""
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
    assert printed.split() == ["1", "False", "v"]
