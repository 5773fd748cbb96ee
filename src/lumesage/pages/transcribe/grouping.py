"""Sorts one patient's files into visits. What is unclear becomes a question, never a guess."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from itertools import groupby, pairwise
from pathlib import PurePosixPath
from statistics import multimode
from typing import NamedTuple

from lumesage.cohort.report_files import is_image, natural_order
from lumesage.core.dates import find_dates
from lumesage.pages.transcribe.files import VisitClues

# The kinds of date that can stand for a visit's own, best first.
_DATING = ("visit", "sampling", "examination", "reporting")
_EVERY_KIND = (*_DATING, "summary")
# Days after the visit: by when its samples are taken, and by when all its results are out.
_SAMPLED_WITHIN, _REPORTED_WITHIN = 7, 45

NO_DATE = "no visit, sampling or report date was read"
SEVERAL_DATES = "its dates are not those of one visit"
UNSURE_DATE = "two readings of its date differ"
WHICH_VISIT = "its dates may or may not be those of another visit in the folder"
NO_PLACE = "it has no date, and nothing ties it to a visit"
SAME_PAGE = "another photograph of the visit has the same page number"
OTHER_NAME = "the name on it is not that on the patient's other reports"


class Unclear(NamedTuple):
    reason: str
    suggestion: date | None = None


class Grouping(NamedTuple):
    """Each visit's files in page order, and the files whose visit is unclear."""

    visits: dict[date, list[str]]
    unclear: dict[str, Unclear]


DateOrUnclear = date | Unclear


def _belongs_to_visit(day: date, visit: date, within: int = _REPORTED_WITHIN) -> bool:
    return -_SAMPLED_WITHIN <= (day - visit).days <= within


def date_of(files: Sequence[VisitClues]) -> DateOrUnclear:
    """The visit's date for files that are known to belong together, or why it is unclear."""
    sure = {day for clues in files for day in clues.sure_dates}
    read = {kind: {day for clues in files for day in clues.dated(kind)} for kind in _EVERY_KIND}
    kind = next((kind for kind in _DATING if read[kind]), None)
    if kind is None:
        printed = [day for clues in files for day in clues.all_dates]
        return Unclear(NO_DATE, next(iter(printed + find_dates(files[0].file)), None))
    day = min(read[kind] & sure or read[kind])
    # Both readings must agree on the date. Unless it is labelled as the visit's, it must also be
    # the earliest of its kind.
    if day not in sure or (kind != "visit" and min(read[kind]) < day):
        return Unclear(UNSURE_DATE, day)
    others = {other for own in read.values() for other in own} & sure
    is_one = all(_belongs_to_visit(other, day, _SAMPLED_WITHIN) for other in read[kind] & sure)
    if not is_one or not all(_belongs_to_visit(other, day) for other in others):
        return Unclear(SEVERAL_DATES, day)
    return day


def _place_by_number(photographs: Sequence[VisitClues], verdicts: dict[str, DateOrUnclear]) -> None:
    """Places photographs that print a number of exactly one dated visit.

    A number is a visit's if it is labelled so, or if it holds the visit's date.
    """
    labelled = {number for clues in photographs for number in clues.visit_numbers}
    days = defaultdict(set)
    for clues in photographs:
        if isinstance(day := verdicts.get(clues.file), date):
            for number in clues.all_numbers:
                days[number].add(day)
    visit_of = {
        number: day
        for number, (day, *others) in days.items()
        if not others and (number in labelled or re.search(rf"{day:%y%m%d}\d\d", number))
    }
    for clues in photographs:
        found = {visit_of[n] for n in clues.visit_numbers or clues.all_numbers if n in visit_of}
        if clues.file not in verdicts and len(found) == 1:
            (day,) = found
            if all(
                _belongs_to_visit(other, day)
                for other in clues.dated(*_EVERY_KIND) & clues.sure_dates
            ):
                verdicts[clues.file] = day


def _place_by_shared_number(
    photographs: Sequence[VisitClues], verdicts: dict[str, DateOrUnclear]
) -> None:
    """Dates the photographs that share a visit number, as those of a book with no cover do."""
    books = defaultdict(list)
    for clues in photographs:
        if clues.file not in verdicts and len(clues.visit_numbers) == 1:
            books[min(clues.visit_numbers)].append(clues)
    for book in books.values():
        if len(book) > 1 and isinstance(day := date_of(book), date):
            verdicts |= dict.fromkeys((clues.file for clues in book), day)


def _place_by_later_dates(
    photographs: Sequence[VisitClues], verdicts: dict[str, DateOrUnclear]
) -> None:
    """Places slips by their sampling or report dates.

    A slip joins the visit that it closely follows, and is a visit of its own if none is near.
    """
    visits = {day for day in verdicts.values() if isinstance(day, date)}
    for kinds in (("sampling", "examination"), ("reporting",), ("summary",)):
        within = _SAMPLED_WITHIN if "sampling" in kinds else _REPORTED_WITHIN
        new_visits = set()
        for clues in (c for c in photographs if c.file not in verdicts and c.dated(*kinds)):
            own = date_of([clues])
            day = own if isinstance(own, date) else min(clues.dated(*kinds))
            near = sorted(visit for visit in visits if _belongs_to_visit(day, visit))
            if isinstance(own, Unclear) and own.reason != NO_DATE:
                verdicts[clues.file] = own._replace(suggestion=near[-1] if near else day)
            elif day in near:
                verdicts[clues.file] = day
            elif len(near) == 1 and 0 <= (day - near[0]).days <= within:
                verdicts[clues.file] = near[0]
            elif near:
                verdicts[clues.file] = Unclear(WHICH_VISIT, min(near, key=lambda v: abs(v - day)))
            elif isinstance(own, date):
                verdicts[clues.file] = own
                new_visits.add(own)
        visits |= new_visits


def _is_in_order(photographs: Sequence[VisitClues], days: Sequence[date | None]) -> bool:
    """Whether the files, in the order of their names, go through each report from start to end."""
    last: int | None = None
    for clues in photographs:
        number = clues.printed_page
        if number is None:
            last = 0 if clues.dated("visit") else last
        elif clues.dated("visit") or (number == 1 and (last is None or clues.dated(*_DATING))):
            last = number
        elif last is None or number <= last:
            return False
        else:
            last = number
    runs = [day for day, _ in groupby(filter(None, days))]
    return len(runs) == len(set(runs))


def _follows(earlier: VisitClues, later: VisitClues) -> bool:
    if earlier.printed_page is None:  # a cover, which may count as page 1
        return bool(earlier.dated("visit")) and later.printed_page in (1, 2)
    return later.printed_page == earlier.printed_page + 1


def _place_by_position(
    photographs: Sequence[VisitClues], verdicts: dict[str, DateOrUnclear]
) -> None:
    """Places the pages that print nothing of their visit, by their page numbers and neighbours."""
    days = [day if isinstance(day := verdicts.get(c.file), date) else None for c in photographs]
    numbers = [clues.printed_page for clues in photographs if clues.printed_page]
    is_in_order, steps = _is_in_order(photographs, days), list(pairwise(range(len(days))))
    is_one_book = len(set(filter(None, days))) == 1 and len(numbers) == len(set(numbers))
    for source, target in [*steps, *((b, a) for a, b in reversed(steps))] if is_in_order else ():
        pair = photographs[min(source, target)], photographs[max(source, target)]
        if photographs[target].file not in verdicts and not days[target] and _follows(*pair):
            days[target] = days[source]
    for at, clues in enumerate(photographs):
        if clues.file in verdicts:
            continue
        before, after = (next(filter(None, side), None) for side in (days[at::-1], days[at:]))
        is_tied = (is_in_order and before == after) or (is_one_book and clues.printed_page)
        day = before or after
        known = {n for c in photographs if verdicts.get(c.file) == day for n in c.visit_numbers}
        is_of_other_visit = (known and clues.visit_numbers - known) or not all(
            day and _belongs_to_visit(other, day) for other in clues.dated(*_EVERY_KIND)
        )
        verdicts[clues.file] = (
            day if day and is_tied and not is_of_other_visit else Unclear(NO_PLACE, day)
        )


def _date_loose_photographs(
    photographs: Sequence[VisitClues], answered: Mapping[str, date]
) -> dict[str, DateOrUnclear]:
    """The visit of each photograph that is in no visit's folder, by the surest clues first."""
    verdicts: dict[str, DateOrUnclear] = {
        c.file: date_of([c]) for c in photographs if c.dated("visit")
    }
    # A department, or a laboratory, may register the patient again a few days on.
    days = sorted({day for day in verdicts.values() if isinstance(day, date)})
    for file, day in verdicts.items():
        if isinstance(day, date):
            verdicts[file] = next(
                first for first in days if _belongs_to_visit(day, first, _SAMPLED_WITHIN)
            )
    verdicts |= {c.file: answered[c.file] for c in photographs if c.file in answered}
    for place in (
        _place_by_number,
        _place_by_shared_number,
        _place_by_later_dates,
        _place_by_number,
        _place_by_position,
    ):
        place(photographs, verdicts)
    # Slips that are dated themselves may each have a page 1.
    pages = Counter((verdicts[clues.file], clues.printed_page) for clues in photographs)
    for clues in photographs:
        day, is_dated = verdicts[clues.file], clues.file in answered or clues.dated(*_EVERY_KIND)
        if isinstance(day, date) and not is_dated and pages[day, clues.printed_page or 0] > 1:
            verdicts[clues.file] = Unclear(SAME_PAGE, day)
    return verdicts


def in_page_order(files: Iterable[VisitClues]) -> list[str]:
    """The files by printed page number, if no two share one.

    A page with no number stays after the file before it.
    """
    ordered = sorted(files, key=lambda clues: natural_order(clues.file))
    images = [clues for clues in ordered if is_image(clues.file)]
    numbers = [clues.printed_page for clues in images if clues.printed_page]
    places, last = {}, 0
    for clues in images if len(numbers) == len(set(numbers)) else ():
        last = clues.printed_page or last
        places[clues.file] = 0 if clues.dated("visit") and not clues.printed_page else last
    names = sorted((clues.file for clues in images), key=lambda file: places.get(file, 0))
    return names + [clues.file for clues in ordered if not is_image(clues.file)]


def _date_folder(
    folder: str, files: Sequence[VisitClues], answered: Mapping[str, date]
) -> dict[str, DateOrUnclear]:
    verdict, named = date_of(files), find_dates(PurePosixPath(folder).name)
    given = {answered[clues.file] for clues in files if clues.file in answered}
    if isinstance(verdict, Unclear):
        if verdict.reason == SEVERAL_DATES:
            apart = _date_loose_photographs(files, answered).items()
            days = {file: own if isinstance(own, date) else own.suggestion for file, own in apart}
            return {file: Unclear(SEVERAL_DATES, day) for file, day in days.items()}
        if len(given) == 1:
            verdict = given.pop()
        # A person put the date in a folder's name. One in a file's name may be a scanner's.
        elif verdict.reason == NO_DATE and len(named) == 1:
            verdict = named[0]
    return dict.fromkeys((clues.file for clues in files), verdict)


def _question_other_names(files: Sequence[VisitClues], verdicts: dict[str, DateOrUnclear]) -> None:
    """Marks as unclear each file that names someone else, and nameless files of the same visit."""
    commonest = multimode(name for clues in files for name in clues.names)
    own = set(commonest if len(commonest) == 1 else ())
    foreign = {verdicts[clues.file] for clues in files if clues.names - own}
    for clues in files:
        day = verdicts[clues.file]
        if isinstance(day, date) and day in foreign and (not clues.names or clues.names - own):
            verdicts[clues.file] = Unclear(OTHER_NAME, day)


def group_files(
    files: Iterable[VisitClues], folders: Mapping[str, str], answers: Mapping[str, date | None]
) -> Grouping:
    """Sorts files into visits.

    `folders` has the sub-folder of each file that is in one. `answers` are the user's dates, where
    None skips a file.
    """
    kept = [clues for clues in files if answers.get(clues.file, True)]
    kept.sort(key=lambda clues: natural_order(clues.file))
    answered = {file: day for file, day in answers.items() if day}
    in_folder, loose, verdicts = defaultdict(list), [], {}
    for clues in kept:
        if clues.file in folders:
            in_folder[folders[clues.file]].append(clues)
        elif is_image(clues.file):
            loose.append(clues)
        else:
            verdicts[clues.file] = date_of([clues])
    verdicts |= _date_loose_photographs(loose, answered)
    for folder, own in in_folder.items():
        verdicts |= _date_folder(folder, own, answered)
    _question_other_names(kept, verdicts)
    visits, unclear = defaultdict(list), {}
    for clues in kept:
        verdict = answered.get(clues.file) or verdicts[clues.file]
        if isinstance(verdict, date):
            visits[verdict].append(clues)
        else:
            unclear[clues.file] = verdict
    return Grouping({day: in_page_order(visits[day]) for day in sorted(visits)}, unclear)
