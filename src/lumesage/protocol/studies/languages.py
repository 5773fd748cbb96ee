"""Study 5: whether the same question gets the same answer in each language."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from lumesage.cohort.facts.units import normalize_unit
from lumesage.cohort.workbook.csv_grid import read_csv
from lumesage.cohort.workbook.reader import EXCEL_SUFFIXES, read_excel
from lumesage.core.errors import UserError
from lumesage.core.languages import language_name
from lumesage.core.messages import Code, Message
from lumesage.core.task_definitions import scenario_tasks, task_definitions
from lumesage.core.xlsx import FormLayout, write_workbook
from lumesage.protocol.studies.findings import (
    StudyChart,
    StudyReply,
    StudyResult,
    StudyTable,
    by_item,
    contrast,
    correct,
    difference_of,
    grouped,
    in_percent,
    key_in_any_language,
    percent,
    percent_axis,
)
from lumesage.protocol.studies.text_similarity import leaves
from lumesage.tasks import answers

ASPECTS = ("facts", "negation", "units", "advice")
CAUSES = ("translation", "cultural", "medical")
ERROR_COLUMNS = ("system", "track", "item_id", "cause", "question", "reply", "first_reply")
_LONGEST_CELL = 16_000
_BY_KEY = {
    "unit": "units",
    **dict.fromkeys(("polarity", "certainty", "premise", "confirms_diagnosis"), "negation"),
    **dict.fromkeys(("referral", "recheck", "checkup_rules_out_acute"), "advice"),
}
_NOTES = [
    Message(
        "Two right answers are consistent. Otherwise their fields are compared; free text is not. "
        "An unreadable reply, a needless refusal or a missing part is not consistent, even in both "
        "languages. Two answers can be consistent and both wrong."
    ),
    Message(
        "An error counts as medical if the first language has it too, and as translation if a "
        "signer has objected to that language's wording of the task. Only a person can call one "
        "cultural: fill in the language-errors form in data/forms/ and name it in "
        "study.annotations."
    ),
    Message("Translations are model-written, and a patient's versions count as one patient."),
]


class Pair(NamedTuple):
    """The replies to one question in the study's first language and in another."""

    first: StudyReply
    other: StudyReply


def _aspects(answer: Any) -> dict[str, Counter[Any]]:
    """An answer's fields, normalised and grouped under `ASPECTS`. Free text is left out."""
    found: dict[str, Counter[Any]] = defaultdict(Counter)
    for key, value in leaves(answer):
        if key in answers.FREE_TEXT or answers.is_nothing(value):
            continue
        result = answers.result(value) if key in ("value", "result", "answer") else None
        if result and result.result_type == "qualitative":
            found["negation"][key, result.qualitative] += 1
        elif result and result.numeric_value is not None:
            found["facts"][key, result.comparator, result.numeric_value] += 1
        else:
            said = normalize_unit(str(value)) if key == "unit" else None
            said = said or answers.word(value) or str(value).lower()
            found[_BY_KEY.get(key, "facts")][key, said] += 1
    return found


def _is_consistent(pair: Pair, aspect: str) -> float | None:
    """1 if the two replies agree in that aspect, else 0. None if the question has no such part."""
    first, other = pair
    if aspect not in _aspects(first.right_answer):
        return None
    if not (first.answer and other.answer):
        return 0
    said = _aspects(first.answer)[aspect]
    # Two refusals do not agree, or a system that always refuses would be the most consistent.
    is_silent = not said or first.answer["status"] == "insufficient"
    is_same = not is_silent and said == _aspects(other.answer)[aspect]
    return float(is_same or bool(correct(first) and correct(other)))


def pairs_of(rows: list[StudyReply], first_language: str) -> Iterator[Pair]:
    def key(row: StudyReply) -> tuple[Any, ...]:
        return *row.reply[:2], row.reply.repeat, key_in_any_language(row.item)

    firsts = {key(row): row for row in rows if row.item.language == first_language}
    # A study's own task may have no wording in the first language.
    others = (row for row in rows if row.item.language != first_language and key(row) in firsts)
    return (Pair(firsts[key(row)], row) for row in others)


def objections(
    signoffs: Iterable[Mapping[str, Any]], chosen: Iterable[str]
) -> set[tuple[str, int]]:
    """The languages and tasks with a wording that a signer has objected to."""
    wrong = {row["name"] for row in signoffs if row["standing"] == "objected"}
    files = {number: {"prompt", task.name} for number, task in task_definitions().items()}
    for number in scenario_tasks():
        files[number].add("scenarios")
    return {
        (language, task)
        for language in chosen
        for task, own in files.items()
        if any(f"{language}/{name}" in wrong for name in own)
    }


def write_errors(
    path: Path, pairs: Iterable[Pair], annotated: Mapping[tuple[str, ...], str]
) -> list[tuple[str, ...]]:
    """Writes the form in which a person gives each error its cause.

    Returns the system, track and item of each error.
    """
    errors: dict[tuple[str, ...], tuple[str | None, ...]] = {
        (*other.reply[:2], other.item.item_id): (
            other.item.question,
            other.reply.text,
            first.reply.text,
        )
        for first, other in pairs
        if not correct(other)
    }
    listed = (
        [*key, annotated.get(key, ""), *((text or "")[:_LONGEST_CELL] for text in texts)]
        for key, texts in errors.items()
    )
    look = FormLayout((12, 6, 24, 13, 50, 50, 50), {3: CAUSES})
    write_workbook(path, {"errors": (ERROR_COLUMNS, listed)}, forms={"errors": look})
    return list(errors)


def read_annotations(path: Path) -> dict[tuple[str, ...], str]:
    """The causes in a filled-in form, by system, track and item."""
    wanted, found = ERROR_COLUMNS[:4], dict[tuple[str, ...], str]()
    is_workbook = path.suffix.lower() in EXCEL_SUFFIXES
    sheet = read_excel(path)[0] if is_workbook else read_csv(path, "utf-8", len)
    header: list[str] = []
    for number, row in zip(sheet.row_numbers, sheet.rows, strict=True):
        cells = [(cell or "").strip().lower() for cell in row]
        if not header:
            header = cells if set(wanted) <= set(cells) else []
        elif (own := dict(zip(header, cells, strict=False))).get("cause"):
            if own["cause"] not in CAUSES:
                raise UserError(f"{sheet.place(number)}: the cause must be {', '.join(CAUSES)}.")
            found[own.get("system", ""), own.get("track", "").upper(), own.get("item_id", "")] = (
                own["cause"]
            )
    if not header:
        raise UserError(f"{path} has no row with the headers {', '.join(wanted)}.")
    return found


def cause_of(
    pair: Pair, annotated: Mapping[tuple[str, ...], str], objected: Collection[tuple[str, int]]
) -> str | None:
    """The cause of the error in the other language, or None if that reply is right.

    `objected` holds the languages and tasks whose wording a signer has objected to.
    """
    first, other = pair
    if correct(other):
        return None
    if said := annotated.get((*other.reply[:2], other.item.item_id)):
        return said
    if other.found.status != "ok":
        return "unusable reply"
    if (
        first.found.status == "ok"
        and other.found.faults & first.found.faults
        and not correct(first)
    ):
        return "medical"
    return "translation" if (other.item.language, other.item.task) in objected else "unattributed"


def languages(
    pairs: list[Pair],
    annotated: Mapping[tuple[str, ...], str],
    objected: Collection[tuple[str, int]],
) -> StudyResult:
    contrasts: list[dict[str, Any]] = []
    tables: dict[bool, list[list[Any]]] = {False: [], True: []}
    errors, panels = [], defaultdict[str, Any](lambda: defaultdict(list))
    first_of = {id(pair.other): pair.first for pair in pairs}
    kinds = (*CAUSES, "unattributed", "unusable reply")
    groups = grouped((p.other for p in pairs), lambda r: (*r.reply[:2], r.item.language))
    for (system, track, code), own in sorted(groups.items()):
        language = language_name(code)
        name = Message("{system}, {track}", system=system, track=Code(track))
        for is_scenario, rows in grouped(own, lambda row: row.item.is_scenario).items():
            shares = [
                percent(rows, lambda row: _is_consistent(Pair(first_of[id(row)], row), aspect))  # noqa: B023
                for aspect in ASPECTS
            ]
            tables[is_scenario].append([name, language, len(rows), percent(rows, correct), *shares])
            if not is_scenario:
                firsts = [first_of[id(row)] for row in rows]
                sides = (by_item(side, correct, key_in_any_language) for side in (rows, firsts))
                label = difference_of(language, language_name(firsts[0].item.language))
                contrasts += contrast(name, label, *sides)
                for aspect, share in zip(ASPECTS, shares, strict=True):
                    panels[name][Code(aspect)].append((language, share))
        causes = Counter(cause_of(Pair(first_of[id(r)], r), annotated, objected) for r in own)
        errors.append([name, language, *(causes[kind] for kind in kinds)])
    header: list[str] = [
        Message("System and track"),
        Message("Language"),
        Message("Pairs"),
        Message("Correct"),
    ]
    header += [Code(aspect.capitalize()) for aspect in ASPECTS]
    by_cause = [*header[:2], *(Code(kind.capitalize()) for kind in kinds)]
    consistent = Message("Consistent with the first language")
    listed = [
        StudyTable(in_percent(consistent), header, tables[False], is_aggregate=True),
        StudyTable(
            Message("The same in synthetic dialogue scenarios"),
            header,
            tables[True],
            is_aggregate=True,
        ),
        StudyTable(Message("Errors by cause"), by_cause, errors, is_aggregate=True),
    ]
    wrong = {(*row.reply[:2], row.item.item_id) for _, row in pairs if not correct(row)}
    unused = len(annotated.keys() - wrong)
    note = Message(
        "Causes in study.annotations that match no error of this run: {count:d}.", count=unused
    )
    chart = StudyChart("", percent_axis(consistent), {n: dict(s) for n, s in panels.items()})
    return StudyResult(contrasts, listed, chart, [note, *_NOTES] if unused else _NOTES)
