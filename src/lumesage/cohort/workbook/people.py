"""Makes sure that each patient id is one person, and that each person has one id."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from itertools import combinations
from typing import Any, NamedTuple

from lumesage.cohort.workbook.grid import Cell, Row
from lumesage.cohort.workbook.headers import header_key
from lumesage.cohort.workbook.id_spellings import alike, id_key, is_placeholder, typed_key
from lumesage.cohort.workbook.linking import SourceTable
from lumesage.cohort.workbook.table import SheetTable, read_times
from lumesage.cohort.workbook.transcript_marks import FILE
from lumesage.core.dates import YEAR
from lumesage.core.errors import UserError
from lumesage.core.messages import Message

# An age counted the traditional way (虚岁) is up to two years above the completed years.
_AGES_APART = 3
# A birth date by the lunar calendar may fall in the year before.
_BIRTHS_APART = 1
_MOST_LISTED = 5
_WHOSE = "(患者|病人|受检者|受检人|体检人|客户|patient)?"
_OWN_NAME = re.compile(_WHOSE + "(姓名|name)")
_OWN_CARD = re.compile(_WHOSE + "((身份证|证件)(号码?)?|idcard(no|number)?)")
_CHINESE_NAME = re.compile("[一-鿿]{2,4}")
_CARD = re.compile(rf"[1-9]\d{{5}}{YEAR}[01]\d[0-3]\d{{4}}[\dX]")
_BIRTH_YEAR = re.compile("出生年[份月]?|birthyear|yearofbirth|yob")
_YEAR_FIRST = re.compile(f"{YEAR}.*")
_SEX_CODE = re.compile("[012]")
_PLACEHOLDER_NUMBER = re.compile(r"0+|-9*[19]|9{3,}|(\d)\1{5,}|12345678\d*")


class _RowPlace(NamedTuple):
    table: SheetTable
    line: int

    def __str__(self) -> str:
        """The sheet and row, or a transcript's report. Never the id, which may be an id card's."""
        titles = list(self.table.header.titles)
        if FILE in titles and (files := self.table.peek(titles.index(FILE))[self.line]):
            return files.splitlines()[0]
        return f"sheet '{self.table.sheet.name}', row {self.table.row_numbers[self.line]}"


# What the rows of one id say, by trait, each value with the first row that says it.
_Traits = dict[str, dict[Any, _RowPlace]]


def with_one_id_each(sources: list[SourceTable]) -> list[SourceTable]:
    """The sources with one spelling for each id. Refuses ids that may mix people up."""
    sources = _with_spellings(sources, "patients", _patient_spellings(sources))
    sources = _with_spellings(sources, "visits", _visit_spellings(sources))
    people = _people(sources)
    _refuse_placeholder_numbers(people)
    _refuse(
        sources,
        "one patient id stands for two people",
        [conflict for traits in people.values() if (conflict := _conflict(traits))],
        "Give each person an id of their own, or correct the cell.",
    )
    _refuse(
        sources,
        "one person has two patient ids",
        list(_shared_cards(people)),
        "Give them one id, or correct the number.",
    )
    return sources


def _refuse(sources: list[SourceTable], problem: str, cases: list[str], remedy: str) -> None:
    if not cases:
        return
    table = sources[0].table
    if FILE in table.header.titles:
        remedy = "Move the misfiled report, or write skip for it in the file cohort.visit_dates."
    more = f"; and {len(cases) - _MOST_LISTED} more" if len(cases) > _MOST_LISTED else ""
    listed = "; ".join(cases[:_MOST_LISTED])
    raise UserError(f"{table.sheet.path}: {problem}: {listed}{more}. {remedy}")


def _with_spellings(
    sources: list[SourceTable], field: str, spellings: dict[Cell, Cell]
) -> list[SourceTable]:
    if not spellings:
        return sources
    respelled = []
    for source in sources:
        ids: Any = [spellings.get(each, each) for each in getattr(source.context, field)]
        respelled.append(source._replace(context=source.context._replace(**{field: ids})))
    return respelled


def _people(sources: list[SourceTable]) -> dict[str, _Traits]:
    """What the rows of all tables say about each patient id."""
    owners: dict[Cell, set[Cell]] = defaultdict(set)
    for _, context, _ in sources:
        for patient, visit in set(zip(context.patients, context.visits, strict=True)):
            if patient and visit:
                owners[visit].add(patient)
    sole = {visit: patient for visit, (patient, *others) in owners.items() if not others}
    people: dict[str, _Traits] = defaultdict(lambda: defaultdict(dict))
    for source in sources:
        table, context, _ = source
        patients = context.patients
        if "patient_id" not in table.fields:
            patients = list(map(sole.get, context.visits))
        for trait, values in _traits(source).items():
            rows = zip(reversed(patients), reversed(values), strict=True)
            first_rows = dict(zip(rows, reversed(range(len(patients))), strict=True))
            for (patient, value), line in sorted(first_rows.items(), key=lambda each: each[1]):
                if patient and value:
                    people[patient][trait].setdefault(value, _RowPlace(table, line))
    # Some exports give everyone's age on the day of export, which says nothing of a visit.
    if all(len({age for age, _ in traits["ages"]}) < 2 for traits in people.values()):
        for traits in people.values():
            traits["ages"] = dict(list(traits["ages"].items())[:1])
    return people


def _traits(source: SourceTable) -> dict[str, list[Any]]:
    """For each trait that could tell two people apart, its value in each row."""
    table, context, details = source
    days = [moment and moment.date() for moment in context.visit_at]
    traits: dict[str, list[Any]] = {"sheets": [table.sheet.name] * len(days), "days": days}
    if "sex" in details:
        traits["sexes"] = list(details["sex"])
    elif len(set(codes := _matching(table.texts("sex"), _SEX_CODE)) - {None}) == 2:
        traits["sex codes"] = codes
    # A table that gives ages needs no birth dates, so an unreadable one is no error here.
    with suppress(UserError):
        traits["birth dates"] = [born and born.date() for born in read_times(table, "birth_date")]
    if "age" in details:
        pairs = zip(details["age"], days, strict=True)
        traits["ages"] = [age and day and (age, day) for age, day in pairs]
    for column, title in enumerate(table.header.titles):
        if not title or column in table.fields.values() or not (cells := table.peek(column)):
            continue
        if _OWN_NAME.fullmatch(header_key(title)):
            traits["names"] = _matching(list(cells), _CHINESE_NAME)
        elif _OWN_CARD.fullmatch(header_key(title)):
            traits["cards"] = _matching(list(cells), _CARD)
        elif _BIRTH_YEAR.fullmatch(header_key(title)):
            traits["birth years"] = _matching(list(cells), _YEAR_FIRST)
    return traits


def _matching(cells: Row, pattern: re.Pattern[str]) -> Row:
    texts = {cell: typed_key(cell).upper() for cell in set(cells) if cell}
    fit = {c: t for c, t in texts.items() if pattern.fullmatch(t) and not is_placeholder(t)}
    return [fit.get(cell or "") for cell in cells]


def _year(day: date) -> float:
    return day.toordinal() / 365.25


def _conflict(traits: _Traits) -> str | None:
    """Names two rows that cannot be one person's, if there are any."""
    for trait in ("sexes", "sex codes"):
        if len(sexes := list(traits[trait].values())) > 1:
            return f"the sex differs between {sexes[0]} and {sexes[1]}"
    born = {_year(day): place for day, place in traits["birth dates"].items()}
    aged = {_year(day) - age: place for (age, day), place in traits["ages"].items()}
    for what, years, most in (
        ("birth dates", born, _BIRTHS_APART),
        (
            "birth years",
            {float(y[:4]): at for y, at in traits["birth years"].items()},
            _BIRTHS_APART,
        ),
        (
            "id cards",
            {float(card[6:10]): at for card, at in traits["cards"].items()},
            _BIRTHS_APART,
        ),
        ("ages", aged, _AGES_APART),
    ):
        if years and max(years) - min(years) > most:
            return f"the {what} in {years[max(years)]} and {years[min(years)]} do not fit"
    # A name is often typed with a wrong character of the same sound, but not with all wrong.
    for (one, here), (other, there) in combinations(traits["names"].items(), 2):
        if set(one).isdisjoint(other):
            return f"the name differs between {here} and {there}"
    return None


def _merged_traits(*people: _Traits) -> _Traits:
    traits: _Traits = defaultdict(dict)
    for person in people:
        for trait, values in person.items():
            traits[trait] = values | traits[trait]
    return traits


def _first_row(traits: _Traits) -> _RowPlace:
    return next(iter(traits["sheets"].values()))


def _patient_spellings(sources: list[SourceTable]) -> dict[Cell, Cell]:
    """Maps each variant of a patient id to its main spelling.

    Ids that differ by case or leading zeros stay apart only where their rows show two people.
    """
    groups = alike({each for source in sources for each in source.context.patients if each})
    people = _people(sources) if groups else {}
    spellings: dict[Cell, Cell] = {}
    doubtful = []
    for group in groups:
        typed = defaultdict(list)
        for spelling in group:
            typed[typed_key(spelling)].append(spelling)
        traits = {key: _merged_traits(*map(people.__getitem__, own)) for key, own in typed.items()}
        pairs = list(combinations(typed, 2))
        are_two = [bool(_conflict(_merged_traits(traits[a], traits[b]))) for a, b in pairs]
        for own in typed.values() if all(are_two) else [group]:
            spellings |= dict.fromkeys(own[1:], own[0])
        doubtful += [
            f"{_first_row(traits[a])} and {_first_row(traits[b])}"
            for (a, b), is_two in zip(pairs, are_two, strict=True)
            if not is_two and (any(are_two) or _may_be_two(a, b, traits[a], traits[b]))
        ]
    _refuse(
        sources,
        "patient ids differ only by case or leading zeros, and may be one person or two",
        doubtful,
        "Spell one person's id in one way, and give two people clearly different ids.",
    )
    if spellings:
        place = _first_row(people[str(next(iter(spellings)))])
        place.table.note(
            Message(
                "{count:d} patient ids are other spellings of an id, and were joined with it. "
                "The first is at row {row:d}.",
                count=len(spellings),
                row=place.table.row_numbers[place.line],
            )
        )
    return spellings


def _may_be_two(one: str, other: str, first: _Traits, second: _Traits) -> bool:
    """Whether two spellings of an id, whose rows do not conflict, could still be two people."""

    def agree(trait: str) -> bool:
        return not first[trait].keys().isdisjoint(second[trait])

    for trait in ("cards", "names", "birth dates"):
        if first[trait] and second[trait]:
            return not agree(trait)
    # Excel drops zeros from a whole column, so between sheets they mean nothing.
    if not agree("sheets"):
        return False
    is_padded = len(one) != len(other)
    return agree("days") or (is_padded and not (first["ages"] and second["ages"]))


def _visit_spellings(sources: list[SourceTable]) -> dict[Cell, Cell]:
    """Maps each variant of a visit id to its main spelling, unless patients or days differ."""
    groups = alike({each for source in sources for each in source.context.visits if each})
    patients: dict[Cell, set[object]] = defaultdict(set)
    days: dict[Cell, set[object]] = defaultdict(set)
    for table, context, _ in sources if groups else ():
        rows = zip(context.visits, context.patients, context.visit_at, strict=True)
        for visit, patient, moment in set(rows):
            if patient:
                patients[visit].add(patient)
            if moment and table.kind == "visits":
                days[visit].add((patient, moment.date()))
    return {
        spelling: group[0]
        for group in groups
        if not any(
            said[a] and said[b] and said[a].isdisjoint(said[b])
            for a, b in combinations(group, 2)
            for said in (patients, days)
        )
        for spelling in group[1:]
    }


def _refuse_placeholder_numbers(people: dict[str, _Traits]) -> None:
    """Refuses an id such as 0 or 9999 that has rows on several days and no neighbouring ids."""
    numbers = {int(key) for key in map(id_key, people) if re.fullmatch(r"-?[0-9]{1,30}", key)}
    for patient, traits in people.items():
        key = typed_key(patient)
        if len(traits["days"]) < 2 or len(key) > 30 or not _PLACEHOLDER_NUMBER.fullmatch(key):
            continue
        near = {int(key) + step for step in range(-10, 11) if step}
        if int(key) < 0 or numbers.isdisjoint(near):
            table, line = _first_row(traits)
            field = "patient_id" if "patient_id" in table.fields else "visit_id"
            raise table.not_an_id(line, field)


def _shared_cards(people: dict[str, _Traits]) -> Iterator[str]:
    holders: dict[tuple[str, str | None], tuple[str, _RowPlace]] = {}
    for patient, traits in people.items():
        for card, place in traits["cards"].items():
            # A child may be registered under a parent's card.
            name = min(traits["names"], default=None)
            holder, first = holders.setdefault((card, name), (patient, place))
            if holder != patient:
                yield f"{first} and {place} have the same id card number"
