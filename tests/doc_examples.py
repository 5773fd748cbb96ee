"""Follows a how-to page as a reader would: saves the files that it shows, and runs its commands."""

import re

from workspaces import CHECKOUT

from lumesage.core.files import write_text


def _blocks(page, languages):
    text = (CHECKOUT / "docs" / page).read_text(encoding="utf-8")
    return re.findall(rf"(?ms)^```(?:{languages})\n(.*?)^```$", text)


def save_files(page, folder):
    """A Python or YAML block is a file if its first line is a comment that holds only its path."""
    saved = []
    for block in _blocks(page, "python|yaml"):
        if path := re.match(r"# ([\w./-]+\.(?:py|yaml))\n", block):
            write_text(folder / path[1], block)
            saved.append(path[1])
    assert saved, page
    return saved


def commands(page):
    """The page's `sh` blocks, each for `sh -ec`."""
    return _blocks(page, "sh")
