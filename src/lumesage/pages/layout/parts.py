"""A stretch of a page under one title."""

import re
from typing import NamedTuple

from lumesage.facts.spelling import squeeze
from lumesage.pages.layout.cues import (
    Title,
    bare,
    before_particulars,
    is_test,
    split_label,
)
from lumesage.pages.layout.sheet import Sheet, Words
from lumesage.pages.table.codes import name_and_code
from lumesage.pages.table.contents import fit
from lumesage.pages.vocabulary import page_words

UNTITLED = Title("other", "")
OF_EXAMS = ("exam", "department", "exams")


class Part(NamedTuple):
    """`heading` is the line that opens it, and is empty where a part goes on from before."""

    title: Title
    heading: Words
    lines: list[Words]
    goes_on: bool = False
    # Where its title stands in a table's first column, the table's header.
    header: Words = []  # noqa: RUF012
    is_row: bool = False


def content(sheet: Sheet, line: Words) -> Words:
    """Without the number or ornament of a title, which may be a box of its own, or a signature."""
    own = sheet.body(line)
    is_mark = len(own) > 1 and (not bare(own[0].text) or re.fullmatch(r"\d\d?", own[0].text))
    return before_particulars(own[1:] if is_mark else own)


def is_of_labs(text: str) -> bool:
    is_range = fit("range", text) > 3 or page_words().headers.get(squeeze(text)) in (
        "unit",
        "range",
    )
    return is_range or is_test(name_and_code(split_label(text)[0])[0])
