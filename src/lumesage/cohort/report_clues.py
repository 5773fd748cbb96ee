"""The ids and dates that a report's path and text give away, found without drawing a page."""

import hashlib
import math
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import date
from functools import cache
from pathlib import Path

from pdfplumber.page import Page

from lumesage.core.content import load_content
from lumesage.core.dates import YEAR, YEAR_AND_MONTH, find_dates
from lumesage.core.errors import UserError
from lumesage.core.pdf import each_page, open_pdf
from lumesage.core.records.pages import MAX_PIXELS

_TOKEN = re.compile(r"[a-z0-9]+|[^\W\da-z_]+")
_DATE = re.compile(rf"(?<![0-9A-Za-z]){YEAR_AND_MONTH}(?![0-9A-Za-z])")
_PERIOD = re.compile(rf"(?<![0-9A-Za-z])({YEAR})(?:[-._年/](0?[1-9]|1[0-2]))?(?![0-9A-Za-z])")
_SHORT_NUMBER = re.compile(r"(?<![0-9A-Za-z_-])\d{1,7}(?![0-9A-Za-z_-])")
_LABEL_CHARACTERS = 12


@cache
def _words() -> dict[str, re.Pattern[str]]:
    words = load_content("report_words.yaml")
    patterns = {
        "visit_date": (
            rf"(?P<other>(?:{words['other_visit']}) ?)?(?:{words['visit_date']})"
            r"[\s:]{0,9}(?P<date>[\d 年月/._-]{8,20})"
        ),
        "id_label": rf"(?:{words['id_label']})[\s:]*$",
        "joined": words["joined_to_names"],
    }
    return {name: re.compile(pattern, re.IGNORECASE) for name, pattern in patterns.items()}


def _tokens(text: str) -> tuple[str, ...]:
    words = _TOKEN.findall(unicodedata.normalize("NFKC", text).casefold())
    # Spreadsheets drop the zeros that file names keep.
    return tuple((word.lstrip("0") or "0") if word.isdigit() else word for word in words)


class IdIndex:
    """Finds ids as whole words, so that P1 is not found in P10."""

    def __init__(self, identifiers: Iterable[str]) -> None:
        self._ids: dict[tuple[str, ...], set[str]] = defaultdict(set)
        for identifier in identifiers:
            self._ids[_tokens(identifier)].add(identifier)
        self._lengths = sorted({len(tokens) for tokens in self._ids if tokens}, reverse=True)

    def equal_to(self, text: str) -> set[str]:
        found = self._ids.get(_tokens(text), set())
        return {text} if text in found else found

    def within(self, text: str) -> set[str]:
        tokens = _tokens(text)
        for length in self._lengths:
            runs = (tokens[start : start + length] for start in range(len(tokens)))
            if found := {match for run in runs for match in self._ids.get(run, ())}:
                # 007 and 7 may be two ids; then only the exact spelling counts.
                return found if len(found) == 1 else _spelled_exactly(found, text) or found
        return set()


def _spelled_exactly(ids: set[str], text: str) -> set[str]:
    if len(set(map(_tokens, ids))) > 1:
        return set()
    return {each for each in ids if without_word(text, each) != text}


def significant_length(identifier: str) -> int:
    return len("".join(_tokens(identifier)))


def without_word(text: str, word: str) -> str:
    return re.sub(rf"(?<![0-9A-Za-z]){re.escape(word)}(?![0-9A-Za-z])", " ", text)


def without_dates(path: str) -> str:
    """Also those spread over folders: the 03 of 2024/03/ is not patient 3."""
    return _DATE.sub(" ", path)


def with_names_apart(path: str) -> str:
    return _words()["joined"].sub(" ", path)


def without_results(text: str) -> str:
    """A cholinesterase of 10234 is not visit 10234."""

    def kept(number: re.Match[str]) -> str:
        before = text[max(0, number.start() - _LABEL_CHARACTERS) : number.start()]
        return number[0] if _words()["id_label"].search(before.replace("：", ":")) else " "

    return _SHORT_NUMBER.sub(kept, text)


def stated_visit_date(page_texts: list[str]) -> date | None:
    """The date most often labelled as the visit's own. A comparison table has earlier ones."""
    stated = Counter(
        day
        for text in page_texts
        for match in _words()["visit_date"].finditer(unicodedata.normalize("NFKC", text))
        if not match["other"]
        for day in find_dates(match["date"])[:1]
    )
    return stated.most_common(1)[0][0] if stated else None


def periods(path: str) -> set[tuple[int, int | None]]:
    """The years in a path, each with its month if it has one."""
    found = _PERIOD.finditer(unicodedata.normalize("NFKC", path))
    return {(int(match[1]), int(match[2]) if match[2] else None) for match in found}


def _contents(path: Path, page: Page) -> tuple[str, list[bytes]]:
    text = page.extract_text().strip()
    shown = [f"{text}\0{len(page.curves)}\0".encode()]
    for image in page.images:
        if math.prod(image["srcsize"]) > MAX_PIXELS:
            raise UserError(
                f"{path}, page {page.page_number}, holds a picture over the limit of "
                f"{MAX_PIXELS // 10**6} million pixels. Scan it at 600 dpi or less."
            )
        shown.append(image["stream"].get_rawdata() or image["stream"].get_data())
    return text, shown


def survey(path: Path) -> tuple[list[str], str]:
    """Each page's text, and a digest of all that the pages show.

    A damaged page counts as empty here. It is reported when it is drawn.
    """
    content, texts, damage = hashlib.sha256(), [], []
    with open_pdf(path) as pdf:
        for page in each_page(pdf):
            try:
                text, shown = _contents(path, page)
            except UserError:
                raise
            except Exception as error:  # the PDF parsers raise many kinds for a damaged page
                text, shown = "", []
                damage.append(error)
            texts.append(text)
            content.update(b"".join(shown))
        if len(damage) == len(texts):
            raise damage[0]
    return texts, content.hexdigest()
