"""Writes the appendix as PDF, LaTeX and CSV, with every user's or model's text escaped."""

import csv
import io
import json
import re
import shutil
import unicodedata
from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import matplotlib
import typst
from fontTools.ttLib import TTFont

from lumesage.core import fonts
from lumesage.core.content import content_path
from lumesage.core.errors import UserError
from lumesage.reporting.appendix.document import (
    Block,
    Bullets,
    Cell,
    Document,
    Figure,
    Heading,
    PrintedTable,
    Value,
    say,
)

# Stands where a long name or digest may break. Each format turns it into a break of its own.
BREAK = "\u200b"
# The first is the figures' font, and covers most other alphabets and symbols.
FONTS = (
    Path(matplotlib.get_data_path()) / "fonts/ttf/DejaVuSans.ttf",
    fonts.SERIF,
    *(font.file for font in fonts.web_fonts().values()),
)
# Arabic templates put these around filled-in values. They affect only their own line.
DIRECTION_MARKS = "\u200e\u200f\u2066\u2067\u2068\u2069"
_UNSEEN = "\n\u200c\u200d" + DIRECTION_MARKS
_LONGEST_WORD = 16
_LONG_WORD = re.compile(r"[!-~]{11,}")
# Up to a separator, but never one inside a number.
_PIECE = re.compile(r"(?:[^_./:,-]|(?<=\d)[.,](?=\d))+[_./:,-]?|.")
_LINE, _PADDING, _LONGEST_FIGURE, _LONGEST_TITLE = 128, 2, 28, 18
# A longer cell may break across pages, or it would overflow the page.
_LONGEST_KEPT_WHOLE = 800
_ESCAPES = str.maketrans(
    {character: f"\\{character}" for character in "#$%&_{}"}
    | dict.fromkeys(DIRECTION_MARKS, "")
    | {
        "\\": r"\textbackslash{}",
        "^": r"\textasciicircum{}",
        "~": r"\textasciitilde{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        '"': r"\textquotedbl{}",
        "'": r"\textquotesingle{}",
        "`": r"\textasciigrave{}",
        # After \\ or a rule, LaTeX would read these as the start of an argument.
        "[": "{[}",
        "]": "{]}",
        "*": "{*}",
        "−": r"\ensuremath{-}",
        BREAK: r"\allowbreak{}",
    }
)
_LIGATURE = re.compile(r"(?<=-)(?=-)|(?<=,)(?=,)")
_BEYOND_PDFLATEX = re.compile(r"[^\x00-\xff–—‘’“”…↓↑]")
# Text that a spreadsheet would run as a formula. Only strings are checked, not negative numbers.
_FORMULA = re.compile(r"\s*[=+@-]|[\t\r]")
PDF = "appendix.pdf"


@cache
def _glyphs() -> frozenset[int]:
    codes: set[int] = set()
    for path in FONTS:
        with TTFont(path, lazy=True) as font:
            codes.update(font.getBestCmap())
    return frozenset(codes)


def _printed(character: str) -> str:
    if character in _UNSEEN or " " <= character <= "~":
        return character
    if character.isspace():
        return " "
    # Other control characters are spelled out, as they could reverse the text around them.
    is_visible = unicodedata.category(character)[0] != "C" and ord(character) in _glyphs()
    return character if is_visible else f"<U+{ord(character):04X}>"


def _breakable(word: re.Match[str]) -> str:
    pieces = []
    for piece in _PIECE.findall(word[0]):
        pieces += re.findall(".{1,8}", piece) if len(piece) > _LONGEST_WORD else [piece]
    return BREAK.join(pieces)


def printable(text: str) -> str:
    """Adds break points to long words, and writes any character that no font has as <U+XXXX>."""
    shown = "".join(map(_printed, text))
    return _LONG_WORD.sub(_breakable, shown)


def is_right_to_left(line: str) -> bool:
    """Whether most letters of the line run right to left, ignoring placeholders and JSON keys."""
    kinds = [unicodedata.bidirectional(c) for c in re.sub(r'\{\w+\}|"\w+"', "", line)]
    return kinds.count("AL") + kinds.count("R") > kinds.count("L")


def _length(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in text)


def _least_width(cell: Cell) -> float:
    if cell.values:
        return min(len(cell.text) + 1, _LONGEST_FIGURE)
    return min(max(map(len, cell.text.split()), default=1), _LONGEST_WORD)


def column_shares(table: PrintedTable) -> list[float]:
    """Each column's share of the page. Figures stay on one line, and long texts wrap first."""
    least, most = [], []
    for title, *cells in zip(map(Cell, table.header), *table.rows, strict=True):
        # Titles are bold, and asides smaller.
        least.append(max([1.2 * _least_width(title), *map(_least_width, cells)]) + _PADDING)
        lines = [_length(line) for cell in cells for line in cell.text.split("\n")]
        asides = [0.9 * _length(cell.aside) for cell in cells]
        most.append(max([1.2 * min(len(title.text), _LONGEST_TITLE), *lines, *asides]) + _PADDING)
    for step in range(400, -1, -1):
        widths = [max(a, min(b, step / 20 * b**0.5)) for a, b in zip(least, most, strict=True)]
        if sum(widths) <= _LINE:
            break
    return [round(width / sum(widths), 4) for width in widths]


def _csv_fields(title: str, cell: Cell) -> dict[str, Value]:
    column = re.sub(r"\W+", "_", title.replace("%", "percent").lower()).strip("_")
    if cell.is_blank:
        return {column: None, f"{column}_state": "left blank"}
    values = cell.values or {"": cell.text} | ({"note": cell.aside} if cell.aside else {})
    return {"_".join(filter(None, (column, name))): value for name, value in values.items()}


def _without_formula(value: Value) -> Value:
    return f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else value


def as_csv(table: PrintedTable) -> bytes:
    """The table as CSV, with each number unrounded and in a column of its own."""
    columns = [
        [_csv_fields(title, cell) for cell in cells]
        for title, *cells in zip(table.header, *table.rows, strict=True)
    ]
    if table.marks:
        columns.append([{"marks": table.marks}] * len(table.rows))
    names = [list(dict.fromkeys(name for cell in column for name in cell)) for column in columns]
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(name for own in names for name in own)
    for row in zip(*columns, strict=True):
        pairs = zip(row, names, strict=True)
        writer.writerow(_without_formula(cell.get(name)) for cell, own in pairs for name in own)
    # Without the byte order mark, Excel shows Chinese as nonsense.
    return text.getvalue().encode("utf-8-sig", "backslashreplace")


def _typst_cell(cell: Cell) -> dict[str, Any]:
    lines = printable(cell.text).split("\n")
    return {
        "lines": [{"text": line, "is_rtl": is_right_to_left(line)} for line in lines],
        "aside": printable(cell.aside),
        "is_blank": cell.is_blank,
        "is_long": len(cell.text) > _LONGEST_KEPT_WHOLE,
    }


def _typst_block(block: Block, numbers: Counter[type]) -> dict[str, Any]:
    numbers[type(block)] += 1
    match block:
        case PrintedTable():
            texts = {name: printable(getattr(block, name)) for name in ("caption", "note", "marks")}
            return texts | {
                "kind": "table",
                "name": block.name,
                "number": numbers[PrintedTable],
                "shares": column_shares(block),
                "header": list(map(printable, block.header)),
                "rows": [list(map(_typst_cell, row)) for row in block.rows],
            }
        case Figure():
            own = {"kind": "figure", "number": numbers[Figure], "caption": printable(block.caption)}
            return block._asdict() | own
        case Bullets():
            return {"kind": "bullets", "lines": list(map(printable, block.lines))}
        case Heading():
            return {"kind": "heading", "text": printable(block.text)}
    return {"kind": "paragraph", "text": printable(block)}


def _typst_data(document: Document) -> dict[str, Any]:
    numbers: Counter[type] = Counter()
    return {
        "title": document.title,
        "marks": printable(document.marks),
        "opening": list(map(printable, document.opening)),
        "sections": [
            {"title": section.title, "blocks": [_typst_block(b, numbers) for b in section.blocks]}
            for section in document.sections
        ],
    }


def _compile(compiler: typst.Compiler, template: Path, data: object) -> bytes:
    try:
        inputs = {"data": json.dumps(data, ensure_ascii=False)}
        pdf = compiler.compile(template.read_bytes(), sys_inputs=inputs, pdf_tags=False)
    except typst.TypstError as error:
        raise UserError(f"Typst cannot set {template}: {error.message}") from None
    assert isinstance(pdf, bytes)
    return pdf


def typeset(document: Document) -> tuple[bytes, dict[str, bytes]]:
    """Compiles the appendix's PDF, and a PDF of each figure by name.

    Typst is given the text as JSON, so none of it is read as markup.
    """
    with TemporaryDirectory() as scratch:
        # Typst loads every font in a folder, so each font is linked into a folder of its own.
        folders = [Path(scratch, str(number)) for number in range(len(FONTS))]
        for folder, font in zip(folders, FONTS, strict=True):
            folder.mkdir()
            (folder / font.name).symlink_to(font.resolve())
        pinned = typst.Fonts(include_system_fonts=False, font_paths=list(map(str, folders)))
        compiler = typst.Compiler(root=scratch, font_paths=pinned)
        alone = content_path("appendix/figure.typ")
        return (
            _compile(compiler, content_path("appendix/appendix.typ"), _typst_data(document)),
            {f.name: _compile(compiler, alone, f._asdict()) for f in document.figures},
        )


def _latex_line(text: str) -> str:
    escaped = _LIGATURE.sub(r"\\kern0pt{}", text.translate(_ESCAPES))
    return rf"\foreignlanguage{{arabic}}{{{escaped}}}" if is_right_to_left(text) else escaped


def _latex_text(text: str) -> str:
    return r"\newline{}".join(
        _latex_line(line) for line in printable(text).split("\n") if line.strip()
    )


def _latex_cell(cell: Cell) -> str:
    text = (
        rf"\fbox{{\itshape {_latex_text(cell.text)}}}" if cell.is_blank else _latex_text(cell.text)
    )
    return text + (rf"\newline{{\scriptsize {_latex_text(cell.aside)}}}" if cell.aside else "")


def as_latex(table: PrintedTable) -> str:
    """The table as a LaTeX longtable, for a paper to include."""
    columns = (
        rf">{{\raggedright\arraybackslash}}p{{\dimexpr {share:.4f}\linewidth-2\tabcolsep\relax}}"
        for share in column_shares(table)
    )
    titles = " & ".join(rf"\textbf{{{_latex_text(title)}}}" for title in table.header)
    head = rf"\toprule {titles} \\ \midrule"
    note = _latex_text(f"{table.note} {table.marks}".strip())
    lines = [
        r"\begingroup\footnotesize\setlength{\tabcolsep}{3pt}",
        r"\begin{longtable}{" + "\n  ".join(columns) + "}",
        rf"\caption{{{_latex_text(table.caption)}}}\label{{tab:{table.name}}} \\",
        rf"{head} \endfirsthead",
        rf"{head} \endhead",
        r"\bottomrule \endfoot",
        *(" & ".join(map(_latex_cell, row)) + r" \\" for row in table.rows),
        r"\end{longtable}",
        *([rf"\vspace{{-\LTpost}}\smallskip\noindent {note}\par\bigskip"] if note else []),
        r"\endgroup",
    ]
    body = "\n".join(lines)
    needs = say("latex.scripts" if _BEYOND_PDFLATEX.search(body) else "latex.plain")
    return f"% {needs}\n{body}\n"


def _files(document: Document) -> Iterator[tuple[str, bytes]]:
    whole, figures = typeset(document)
    yield PDF, whole
    yield "preamble.tex", content_path("appendix/preamble.tex").read_bytes()
    for table in document.tables:
        yield f"tables/{table.name}.tex", as_latex(table).encode()
        yield f"tables/{table.name}.csv", as_csv(table)
    for figure in document.figures:
        yield f"figures/{figure.name}.svg", figure.svg.encode()
        yield f"figures/{figure.name}.pdf", figures[figure.name]


def write_appendix(document: Document, folder: Path) -> None:
    """Writes the appendix's files to `folder`, replacing it only once all are written."""
    # A fixed name, so that the next run clears what a killed one left.
    scratch = folder.with_name(f".partial-{folder.name}")
    shutil.rmtree(scratch, ignore_errors=True)
    try:
        for name, content in _files(document):
            path = scratch / "new" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("xb") as file:
                file.write(content)
        if folder.exists():
            folder.rename(scratch / "old")
        (scratch / "new").rename(folder)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
