from concurrent.futures import ThreadPoolExecutor
from datetime import date, datetime
from typing import Literal, NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import load_workbook
from openpyxl.utils.escape import unescape

from lumesage.core import tables
from lumesage.core.errors import UserError
from lumesage.core.files import digest, write_json
from lumesage.core.paths import shard_name
from lumesage.core.store import Store
from lumesage.core.tables import count_rows, read_table, write_table
from lumesage.core.xlsx import write_workbook


class Row(NamedTuple):
    patient_id: str
    side: Literal["left", "right"] | None
    number: int | None
    value: float | None
    agrees: bool
    day: date
    moment: datetime | None
    boxes: list[list[int]]


ROWS = [
    Row("0007", "left", 2**60 + 1, 0.1, True, date(1900, 1, 1), datetime.max, [[1, 2], []]),
    Row("张三\x00", None, None, None, False, date(2024, 2, 29), None, []),
    Row("7", "right", 0, 0.0, False, date(2024, 3, 1), datetime(2024, 3, 1, 8, 0, 0, 1), [[3]]),
]


@pytest.fixture
def path(tmp_path):
    write_table(tmp_path / "new" / "rows.parquet", Row, ROWS, rows_per_group=2)
    return tmp_path / "new" / "rows.parquet"


def test_a_table_comes_back_as_written_whole_or_by_patient(path):
    assert (read_table(path, Row), count_rows(path)) == (ROWS, 3)
    assert read_table(path, Row, "7") == ROWS[2:]


def test_an_empty_table_keeps_its_columns(path):
    write_table(path, Row, [])
    assert (read_table(path, Row), pq.read_schema(path).names) == ([], list(Row._fields))


def test_the_same_rows_give_the_same_bytes(path):
    before = path.read_bytes()
    write_table(path, Row, iter(ROWS), rows_per_group=2)
    assert path.read_bytes() == before


def test_a_column_with_a_default_can_be_added_without_a_new_format(path):
    class Row(NamedTuple):
        patient_id: str
        added: str = "default"

    assert read_table(path, Row)[0] == ("0007", "default")


def test_a_table_of_another_format_or_kind_is_refused_by_name(path):
    class Other(NamedTuple):
        patient_id: str

    with pytest.raises(UserError, match=r"rows\.parquet has format Row/1.*Other/1"):
        read_table(path, Other)
    newer = tables.to_arrow(Row, ROWS).replace_schema_metadata({"lumesage.format": "Row/2"})
    for table, found in ((newer, "Row/2"), (pa.table({"patient_id": ["7"]}), "unknown")):
        pq.write_table(table, path)
        with pytest.raises(UserError, match=f"has format {found}"):
            read_table(path, Row)


def test_a_table_that_was_cut_short_is_refused_by_name(path):
    path.write_bytes(path.read_bytes()[:-20])
    with pytest.raises(UserError, match=r"rows\.parquet is damaged"):
        read_table(path, Row)


def test_a_failed_write_leaves_the_old_file_and_nothing_else(path):
    with pytest.raises(pa.ArrowInvalid, match="patient_id"):
        write_table(path, Row, [*ROWS, ROWS[0]._replace(patient_id=None)], rows_per_group=2)
    with pytest.raises(ValueError, match="JSON"):
        write_json(path, {"estimate": float("nan")})
    assert (read_table(path, Row), list(path.parent.iterdir())) == (ROWS, [path])


def test_a_digest_ignores_the_order_of_keys_but_not_where_values_part():
    assert digest({"a": 1, "b": 2}) == digest({"b": 2, "a": 1})
    assert len({digest("ab", "c"), digest("a", "bc"), digest("1"), digest(1), digest(None)}) == 5


def test_a_store_that_is_being_written_shows_only_whole_entries(tmp_path):
    def write_then_read(number):
        Store(tmp_path).put("abcd", [number] * 5000)
        return Store(tmp_path).get("abcd")

    assert (Store(tmp_path).get("abcd"), "abcd" in Store(tmp_path)) == (None, False)
    with ThreadPoolExecutor(4) as writers:
        assert all(found == found[:1] * 5000 for found in writers.map(write_then_read, range(16)))
    assert [file.name for file in tmp_path.glob("*/*")] == ["abcd.json"]


@pytest.mark.parametrize(
    ("entry", "message"),
    [('{"format": 1, "val', "damaged"), ("[]", "damaged"), ('{"format": 2, "value": 1}', "newer")],
)
def test_an_unreadable_entry_is_named_and_not_taken_for_a_miss(tmp_path, entry, message):
    Store(tmp_path).put("abcd", 1)
    (tmp_path / "ab" / "abcd.json").write_text(entry)
    with pytest.raises(UserError, match=rf"abcd\.json .*{message}"):
        Store(tmp_path).get("abcd")


@pytest.mark.slow
@given(st.sets(st.text("aA0./\\_-{* 张", max_size=4) | st.text(min_size=30)))
def test_any_ids_give_distinct_plain_file_names_even_where_case_is_ignored(ids):
    names = [shard_name(identifier) for identifier in ids]
    assert len({name.lower() for name in names}) == len(ids)
    assert all(name.isascii() and f"x{name}".replace("-", "").isidentifier() for name in names)


def test_text_stays_text_in_a_spreadsheet(tmp_path):
    texts = ["=1+1", "#N/A", "+", "0007", "1-3", "a\x07b", "a\r\nb", "_x0041_", "\uffff"]
    for name in ("first.xlsx", "second.xlsx"):
        write_workbook(tmp_path / name, {"表": (texts, [texts, [5.1]])})
    *text_rows, numbers = load_workbook(tmp_path / "first.xlsx")["表"].rows
    for row in text_rows:
        assert [(cell.data_type, unescape(cell.value)) for cell in row] == [("s", t) for t in texts]
    assert numbers[0].value == 5.1
    assert (tmp_path / "first.xlsx").read_bytes() == (tmp_path / "second.xlsx").read_bytes()
