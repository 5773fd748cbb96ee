"""A table as a LaTeX longtable, to be input into a paper."""

import re

from lumesage.reporting.appendix.document import Cell, Table
from lumesage.reporting.appendix.formats.lettering import (
    BREAK,
    DIRECTION_MARKS,
    column_shares,
    is_right_to_left,
    printable,
)
from lumesage.reporting.appendix.prose import say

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
        # A row's end, or a rule, would take these for the start of its argument.
        "[": "{[}",
        "]": "{]}",
        "*": "{*}",
        "−": r"\ensuremath{-}",
        BREAK: r"\allowbreak{}",
    }
)
_LIGATURE = re.compile(r"(?<=-)(?=-)|(?<=,)(?=,)")
_BEYOND_PDFLATEX = re.compile(r"[^\x00-\xff–—‘’“”…↓↑]")


def _line(text: str) -> str:
    escaped = _LIGATURE.sub(r"\\kern0pt{}", text.translate(_ESCAPES))
    return rf"\foreignlanguage{{arabic}}{{{escaped}}}" if is_right_to_left(text) else escaped


def _text(text: str) -> str:
    return r"\newline{}".join(_line(line) for line in printable(text).split("\n") if line.strip())


def _cell(cell: Cell) -> str:
    text = rf"\fbox{{\itshape {_text(cell.text)}}}" if cell.is_blank else _text(cell.text)
    return text + (rf"\newline{{\scriptsize {_text(cell.aside)}}}" if cell.aside else "")


def as_latex(table: Table) -> str:
    columns = (
        rf">{{\raggedright\arraybackslash}}p{{\dimexpr {share:.4f}\linewidth-2\tabcolsep\relax}}"
        for share in column_shares(table)
    )
    titles = " & ".join(rf"\textbf{{{_text(title)}}}" for title in table.header)
    head = rf"\toprule {titles} \\ \midrule"
    note = _text(f"{table.note} {table.marks}".strip())
    lines = [
        r"\begingroup\footnotesize\setlength{\tabcolsep}{3pt}",
        r"\begin{longtable}{" + "\n  ".join(columns) + "}",
        rf"\caption{{{_text(table.caption)}}}\label{{tab:{table.name}}} \\",
        rf"{head} \endfirsthead",
        rf"{head} \endhead",
        r"\bottomrule \endfoot",
        *(" & ".join(map(_cell, row)) + r" \\" for row in table.rows),
        r"\end{longtable}",
        *[rf"\vspace{{-\LTpost}}\smallskip\noindent {note}\par\bigskip"] * bool(note),
        r"\endgroup",
    ]
    body = "\n".join(lines)
    needs = say("latex.scripts" if _BEYOND_PDFLATEX.search(body) else "latex.plain")
    return f"% {needs}\n{body}\n"
