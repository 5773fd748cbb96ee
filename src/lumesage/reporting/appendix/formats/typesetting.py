"""The PDF and the figures' PDFs, by Typst. It gets the document as JSON, and never as markup."""

import json
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import typst

from lumesage.core.content import content_path
from lumesage.core.errors import UserError
from lumesage.reporting.appendix.document import (
    Block,
    Bullets,
    Cell,
    Document,
    Figure,
    Heading,
    Table,
)
from lumesage.reporting.appendix.formats.lettering import (
    FONTS,
    column_shares,
    is_right_to_left,
    printable,
)

# A longer cell may run on to the next page, where it would else run off this one.
_LONGEST_KEPT_WHOLE = 800


def _cell(cell: Cell) -> dict[str, Any]:
    lines = printable(cell.text).split("\n")
    return {
        "lines": [{"text": line, "is_rtl": is_right_to_left(line)} for line in lines],
        "aside": printable(cell.aside),
        "is_blank": cell.is_blank,
        "is_long": len(cell.text) > _LONGEST_KEPT_WHOLE,
    }


def _block(block: Block, numbers: Counter[type]) -> dict[str, Any]:
    numbers[type(block)] += 1
    match block:
        case Table():
            texts = {name: printable(getattr(block, name)) for name in ("caption", "note", "marks")}
            return texts | {
                "kind": "table",
                "name": block.name,
                "number": numbers[Table],
                "shares": column_shares(block),
                "header": list(map(printable, block.header)),
                "rows": [list(map(_cell, row)) for row in block.rows],
            }
        case Figure():
            own = {"kind": "figure", "number": numbers[Figure], "caption": printable(block.caption)}
            return block._asdict() | own
        case Bullets():
            return {"kind": "bullets", "lines": list(map(printable, block.lines))}
        case Heading():
            return {"kind": "heading", "text": printable(block.text)}
    return {"kind": "paragraph", "text": printable(block)}


def _data(document: Document) -> dict[str, Any]:
    numbers: Counter[type] = Counter()
    return {
        "title": document.title,
        "marks": printable(document.marks),
        "opening": list(map(printable, document.opening)),
        "sections": [
            {"title": section.title, "blocks": [_block(b, numbers) for b in section.blocks]}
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
    """The whole appendix, and each figure by its name."""
    with TemporaryDirectory() as scratch:
        # Typst takes fonts by the folder, and theirs hold others that must not stand in.
        folders = [Path(scratch, str(number)) for number in range(len(FONTS))]
        for folder, font in zip(folders, FONTS, strict=True):
            folder.mkdir()
            (folder / font.name).symlink_to(font.resolve())
        pinned = typst.Fonts(include_system_fonts=False, font_paths=list(map(str, folders)))
        compiler = typst.Compiler(root=scratch, font_paths=pinned)
        alone = content_path("appendix/figure.typ")
        return (
            _compile(compiler, content_path("appendix/appendix.typ"), _data(document)),
            {f.name: _compile(compiler, alone, f._asdict()) for f in document.figures},
        )
