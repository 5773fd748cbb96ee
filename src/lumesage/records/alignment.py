"""Where the workbook and the pages part ways."""

from typing import Literal, NamedTuple

Subject = Literal["result", "exam", "vital"]


class Discrepancy(NamedTuple):
    """`repeated` rows stand on both sides, but too often to say which belongs to which.

    `fact_key` covers the row and its values. An expert's verdict is recorded under it. Only a
    lab result has one. An exam's values are the characters in which the two sides differ.
    """

    kind: Literal["differs", "workbook_only", "page_only", "repeated"]
    patient_id: str
    visit_id: str
    name: str | None
    fact_key: str | None = None
    source_sheet: str | None = None
    source_row: int | None = None
    workbook_value: str | None = None
    workbook_unit: str | None = None
    workbook_range: str | None = None
    document_id: str | None = None
    page: int | None = None
    printed_page: int | None = None
    box: list[float] | None = None
    page_value: str | None = None
    page_unit: str | None = None
    page_range: str | None = None
    confident: bool | None = None
    subject: Subject = "result"
