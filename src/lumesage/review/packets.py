"""Blind Excel packets, for graders and adjudicators who work offline."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from lumesage.cohort.workbook.grid import Sheet, UncomputedCell
from lumesage.cohort.workbook.reader import read_excel
from lumesage.core.errors import UserError
from lumesage.core.files import digest, file_digest
from lumesage.core.records.labels import GRADES, BlindAnswer, Label, Person, Topic, in_force
from lumesage.core.xlsx import FormLayout, write_workbook
from lumesage.review.database import Reviewers
from lumesage.review.forms import LONGEST_NOTE
from lumesage.review.queues import QUEUES, CriterionToGrade, ReviewQueues
from lumesage.review.ratings import code_of
from lumesage.review.terms import passages, readable_reply, words

# The columns that a row shows, then those to fill in, then the rater and the key.
_SHOWN = ("answer_number", "question", "answer", "kind", "criterion", "others")
_COLUMNS = (*_SHOWN, "verdict", "note", "seconds", "rater", "key")
_WIDTHS = dict(zip(_COLUMNS, (7, 36, 60, 10, 46, 18, 13, 22, 8, 10, 12), strict=True))
_OPTIONAL = {"others", "note", "seconds"}
# Excel's cells hold 32,767 UTF-16 units.
_LONGEST_TEXT = 16_000
_LONGEST_HEADER = 40
_MOST_PROBLEMS = 20


class ImportCounts(NamedTuple):
    new: int
    known: int
    blank: int
    changed: int
    outdated: int


def queue_of(person: Person) -> str:
    for queue in ("grade", "adjudicate"):
        if QUEUES[queue][1] in person.roles:
            return queue
    raise UserError(f"{person.name} is neither a grader nor an adjudicator.")


def _checksum(person: Person, topic: Topic, cells: Mapping[str, str]) -> str:
    """A checksum of the row's case, rater and text, which shows whether it was edited or moved.

    Only letters and digits count, since a spreadsheet program may change the rest. It covers
    `simulated`, so that a simulated rater's packet cannot pass as a real one's of the same name.
    """
    shown = [re.sub(r"[\W_]", "", cells.get(name, "")) for name in _SHOWN]
    return digest(person.name, person.simulated, queue_of(person), topic, shown)[:12]


def _exchange(answer: BlindAnswer, language: str) -> str:
    lines, say = [], words(language)
    for turn, text in enumerate(answer.exchange):
        prose, fields = readable_reply(text, language) if turn % 2 == 0 else ({"user": text}, [])
        lines += [f"[{say.get(key) or say['answer']}] {part}" for key, part in prose.items()]
        lines += [f"{key}: {part}" for key, part in fields]
    return "\n".join(lines)


def _criterion(question: CriterionToGrade, language: str) -> str:
    say, texts = words(language), question.criterion[language]
    examples = (f"{say[f'example_{grade}']} {texts[grade]}" for grade in ("met", "not_met"))
    return "\n".join([texts["behaviour"], *examples])


def _evidence(number: str, answer: BlindAnswer, language: str) -> Iterator[list[str]]:
    say = words(language)
    for passage in passages(answer.evidence):
        yield [number, *(cell[:_LONGEST_TEXT] for cell in passage.cells)]
    if len(text := _exchange(answer, language)) > _LONGEST_TEXT:
        for start in range(_LONGEST_TEXT, len(text), _LONGEST_TEXT):
            yield [number, f"[{say['goes_on']}] {text[start : start + _LONGEST_TEXT]}"]


def export_packet(queues: ReviewQueues, person: Person, path: Path) -> int:
    """Writes a workbook of what the person has not labelled yet. Returns its number of rows."""
    if path.suffix.lower() != ".xlsx" or path.exists():
        raise UserError(f"Name a new .xlsx file: {path} is not one, or may already hold labels.")
    queue, say = queue_of(person), words(person.language)
    done, disputes = queues.done(queue, person), queues.disputes(person) if queue != "grade" else {}
    columns = [name for name in _COLUMNS if name != "others" or queue == "adjudicate"]
    numbers: dict[str, str] = {}
    rows, evidence = [], list[list[str]]()
    for task in (task for task in queues.tasks(queue, person) if task.topic not in done):
        answer, criterion = task.shown.answer, task.shown.criterion
        if answer.answer_id not in numbers:
            numbers[answer.answer_id] = f"A{len(numbers) + 1}"
            evidence += _evidence(numbers[answer.answer_id], answer, person.language)
        grades = disputes[task.topic].grades if disputes else []
        text = _exchange(answer, person.language)
        shown = [
            numbers[answer.answer_id],
            answer.question[:_LONGEST_TEXT],
            f"{text[:_LONGEST_TEXT]} [{say['goes_on']}]" if len(text) > _LONGEST_TEXT else text,
            say["severe"] if criterion["is_severe"] else say["rubric"],
            _criterion(task.shown, person.language),
            "\n".join(sorted(f"{say[label.value]} {label.note}" for label in grades))[
                :_LONGEST_TEXT
            ],
        ]
        cells = dict(zip(_SHOWN, shown, strict=True))
        key = "-".join(["k", *task.topic[1:], _checksum(person, task.topic, cells)])
        cells |= {"rater": person.name, "key": key}
        rows.append([cells.get(name, "") for name in columns])
    if not rows:
        raise UserError(f"{person.name} has nothing left to label.")
    evidence_header = ("answer_number", "panel", "name", "value", "unit", "range", "flag")
    sheets = {
        say["guide"]: ([say["guide"]], [[say[key]] for key in ("packet_help", f"{queue}_help")]),
        say[queue]: ([say[column] for column in columns], rows),
        say["evidence"]: ([say[column] for column in evidence_header], evidence),
    }
    choices = {columns.index("verdict"): [say[grade] for grade in GRADES]}
    widths = [_WIDTHS[name] for name in columns]
    looks = [
        FormLayout((110,)),
        FormLayout(widths, choices),
        FormLayout((7, 60, 26, 12, 12, 16, 6)),
    ]
    write_workbook(path, sheets, forms=dict(zip(sheets, looks, strict=True)))
    return len(rows)


def _by_any_name(keys: tuple[str, ...]) -> dict[str, str]:
    """Maps each key's own spelling, and its Chinese and English wording, to the key."""
    names = {words(language)[key]: key for language in ("zh", "en") for key in keys}
    return {
        code_of(name): key for name, key in (dict(zip(keys, keys, strict=True)) | names).items()
    }


def _header(sheet: Sheet, number: int, names: list[str | None]) -> list[str | None]:
    def called(name: str) -> str:
        return f"{words('en')[name]} ({words('zh')[name]})"

    for name in _COLUMNS:
        if names.count(name) > 1:
            raise UserError(f"{sheet.place(number)} has the column {called(name)} twice.")
        if name not in names and name not in _OPTIONAL:
            raise UserError(f"{sheet.place(number)} lacks the column {called(name)}.")
    return names


def _rows(path: Path) -> Iterator[tuple[str, dict[str, str]]]:
    headers, is_found = _by_any_name(_COLUMNS), False
    for sheet in read_excel(path):
        columns: list[str | None] = []
        for number, row in zip(sheet.row_numbers, sheet.rows, strict=True):
            names = [headers.get(code_of((cell or "")[:_LONGEST_HEADER])) for cell in row]
            # Packets that were pasted together bring their headers along.
            if len(set(names) - {None}) > len(_COLUMNS) // 2:
                columns, is_found = _header(sheet, number, names), True
            elif columns:
                cells = {
                    name: cell for name, cell in zip(columns, row, strict=False) if name and cell
                }
                yield f"sheet '{sheet.name}', row {number}", cells
    if not is_found:
        raise UserError(f"{path} lacks a packet's columns.")


def _label(cells: dict[str, str], people: Reviewers, grades: dict[str, str]) -> Label:
    if any(isinstance(cell, UncomputedCell) for cell in cells.values()):
        raise UserError("a cell holds a formula.")
    if not (key := re.fullmatch(r"k-(\w+)-(\w+)-(\w+)", cells.get("key", ""))):
        raise UserError("its key is missing or has been changed.")
    person, topic = people.named(cells.get("rater", "")), Topic("grade", key[1], key[2])
    role = QUEUES[queue_of(person)][1]
    if key[3] != _checksum(person, topic, cells):
        raise UserError("its text, rater or key has been changed, or moved from another row.")
    if not (grade := grades.get(code_of(cells["verdict"]))):
        choices = ", ".join(words(person.language)[grade] for grade in GRADES)
        raise UserError(f"the verdict must be one of {choices}.")
    if not re.fullmatch(r"(\d{1,6}([.,]\d+)?)?", seconds := cells.get("seconds", "")):
        raise UserError("the seconds must be a number, or empty.")
    if len(note := str(cells.get("note", ""))) > LONGEST_NOTE:
        raise UserError(f"the note is longer than {LONGEST_NOTE} characters.")
    timed = float(seconds.replace(",", ".")) if seconds else None
    return person.label(topic, role, grade, note, timed)._replace(source="packet")


def import_packet(queues: ReviewQueues, people: Reviewers, path: Path) -> ImportCounts:
    """Adds a filled-in packet's labels, or none if any row is refused.

    Each label is tied to its own answer, so an old packet cannot grade a newer one.
    """
    labels: dict[tuple[str, Topic], Label] = {}
    problems, blank, grades = [], 0, _by_any_name(GRADES)
    for place, cells in _rows(path):
        if "verdict" not in cells:
            blank += 1
            if cells.keys() >= {"key", "note"} and code_of(cells["note"]) in grades:
                problems.append(f"  {place}: its verdict stands in the column for notes.")
            continue
        try:
            label = _label(cells, people, grades)
            if labels.setdefault((label.rater, label.topic), label).value != label.value:
                raise UserError("an earlier row gives the same case another verdict.")
        except UserError as error:
            problems.append(f"  {place}: {error}")
    if problems:
        heading = f"Nothing was imported from {path}. Rows that are refused: {len(problems)}."
        raise UserError("\n".join([heading, *problems[:_MOST_PROBLEMS]]))
    given = queues.database.labels("grade")
    ever = {(x.rater, x.topic, x.value, x.note) for x in given}
    kept = (in_force(x for x in given if x.simulated == kind) for kind in (False, True))
    current = {(x.rater, x.topic): x for own in kept for x in own}

    def is_news(label: Label) -> bool:
        """Whether to store the label. An old packet must not undo a later label in the app."""
        if not (last := current.get((label.rater, label.topic))):
            return True
        if last.source == "app":
            return (label.rater, label.topic, label.value, label.note) not in ever
        return (last.value, last.note) != (label.value, label.note)

    # Label ids come from the file's digest, so importing a file again cannot undo a later one.
    stamp, known = file_digest(path), {x.label_id for x in given}
    stamped = (label._replace(label_id=digest(stamp, case)[:32]) for case, label in labels.items())
    new = [label for label in stamped if label.label_id not in known and is_news(label)]
    queues.database.add(new)
    changed = sum(current.get((x.rater, x.topic), x).value != x.value for x in new)
    outdated = len([label for label in new if label.topic not in queues.cases])
    return ImportCounts(len(new), len(labels) - len(new), blank, changed, outdated)
