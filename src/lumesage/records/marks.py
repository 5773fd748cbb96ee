"""What supports the rows of a workbook that was transcribed from the pages."""

from typing import Literal, NamedTuple

Support = Literal["text_layer", "agreed", "verified", "unconfirmed"]


class Mark(NamedTuple):
    """What supports one row of a transcribed workbook.

    A visit's support is for its list of results being complete. `files` are its reports, in order.
    """

    patient_id: str | None
    visit_id: str | None
    table: Literal["visits", "labs", "exams"]
    source_sheet: str
    source_row: int
    support: Support
    files: list[str]
    # The start of the digest of the report that the row was read from, if the row says it.
    read_from: str | None = None
