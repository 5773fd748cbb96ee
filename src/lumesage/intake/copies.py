"""Notices a sheet that repeats another."""

from collections import Counter

from lumesage.intake.grid import Cell
from lumesage.intake.table_kinds import Layout


def without_copies(layouts: list[Layout], notes: list[str]) -> list[Layout]:
    """An exact copy is left out. A sheet that mostly repeats another is read, with a note."""
    alike = Counter(tuple(layout.header.titles) for layout in layouts)
    first_seen: dict[tuple[Cell, ...], str] = {}
    whole: dict[tuple[tuple[Cell, ...], ...], str] = {}
    kept = []
    for layout in layouts:
        name, titles = layout.sheet.name, tuple(layout.header.titles)
        body = layout.sheet.rows[layout.header.rows.stop :] if alike[titles] > 1 else []
        rows = tuple((*titles, *row) for row in body)
        if rows and (original := whole.setdefault(rows, name)) != name:
            notes.append(f"Sheet '{name}' was not read: it is a copy of sheet '{original}'.")
            continue
        kept.append(layout)
        sources = Counter(first_seen.setdefault(row, name) for row in rows)
        del sources[name]
        if 2 * sources.total() > len(rows):
            notes.append(
                f"Sheet '{name}': {sources.total()} of its {len(rows)} rows are also in sheet "
                f"'{sources.most_common(1)[0][0]}', and both were read. If it is a copy, "
                "leave it out with cohort.skip_sheets."
            )
    return kept
