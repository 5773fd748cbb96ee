"""Measures how much of the identifiers in prose is removed, and how much else goes with them.

A file has one passage a line, with each identifier marked as ⟦kind:text⟧. Lines that start with #
are comments. Each passage is scrubbed by itself, with no name known beforehand.
"""

import argparse
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from lumesage.pages.deidentify.identifiers import learn, scrub
from lumesage.pages.deidentify.vocabulary import vocabulary

_MARK = re.compile("⟦([a-z]+):(.*?)⟧")
# A title names nobody, so it may stay, even if the writer marked it with the name.
_TITLE = re.compile(
    "医生|医师|大夫|主任|教授|护士长?|老师|师傅|阿姨|大[爷妈姐哥]|先生|女士|小姐|经理|院长"
    r"|(?:Dr|Mrs?|Ms)\b\.?"
)


class Passage(NamedTuple):
    text: str
    identifiers: list[tuple[str, range]]


def passages(path: Path) -> Iterator[Passage]:
    for line in path.read_text(encoding="utf-8-sig").splitlines():
        if line.strip() and not line.startswith("#"):
            identifiers = []
            for mark in _MARK.finditer(line):
                start = len(_MARK.sub(r"\2", line[: mark.start()]))
                identifiers.append((mark[1], range(start, start + len(mark[2]))))
            yield Passage(_MARK.sub(r"\2", line), identifiers)


def removed_places(text: str, scrubbed: str) -> set[int]:
    kept = map(re.escape, scrubbed.split(vocabulary().placeholder))
    gaps = re.fullmatch("(.+?)".join(kept), text)
    assert gaps is not None
    return {place for gap in range(len(gaps.groups())) for place in range(*gaps.span(gap + 1))}


def measure(path: Path) -> tuple[Counter[str], list[str]]:
    """The counts, and a line for each fault."""
    counts: Counter[str] = Counter()
    faults = []
    for text, identifiers in passages(path):
        scrubbed = scrub(text, learn([], [], [text]))
        removed = removed_places(text, scrubbed)
        titles = {place for title in _TITLE.finditer(text) for place in range(*title.span())}
        for kind, places in identifiers:
            is_removed = all(n in removed | titles or text[n].isspace() for n in places)
            counts.update(
                [kind, "all"] + ([f"{kind} removed", "all removed"] if is_removed else [])
            )
            if not is_removed:
                faults.append(f"left {kind} {text[places.start : places.stop]}: {scrubbed}")
        marked = {place for _, places in identifiers for place in places}
        lost = sorted(removed - marked)
        group = "with" if identifiers else "without"
        counts.update({"characters": len(text) - len(marked), "characters lost": len(lost)})
        counts.update({group: 1, f"{group} damaged": bool(lost)})
        if lost:
            faults.append(f"lost {''.join(text[place] for place in lost)}: {scrubbed}")
    return counts, faults


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--faults", action="store_true", help="list each one")
    arguments = parser.parse_args()
    counts, faults = measure(arguments.file)
    if arguments.faults:
        print(*faults, sep="\n")
    kinds = sorted(
        {kind for passage in passages(arguments.file) for kind, _ in passage.identifiers}
    )
    rows = [
        *((f"Wholly removed: {kind}", f"{kind} removed", kind) for kind in (*kinds, "all")),
        ("Other characters lost", "characters lost", "characters"),
        ("Passages damaged, of those with an identifier", "with damaged", "with"),
        ("Passages damaged, of those with none", "without damaged", "without"),
    ]
    for title, part, whole in rows:
        if counts[whole]:
            share = counts[part] / counts[whole]
            print(f"{title:<48}{counts[part]:>5} of {counts[whole]:<6}{share:>7.1%}")


if __name__ == "__main__":
    main()
