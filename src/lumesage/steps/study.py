"""Works out the chosen study's contrasts and tables."""

import json
from collections.abc import Iterator
from functools import cache, partial

from lumesage.records import layout
from lumesage.records.calls import Call, replies_of
from lumesage.records.edits import Reprint, Reverse, decode
from lumesage.records.files import write_json
from lumesage.records.items import DIALOGUE, Item, Prompt
from lumesage.records.pages import Location
from lumesage.records.review import OpenCriterion
from lumesage.records.scores import Verdict
from lumesage.records.shown import Alias, Ground
from lumesage.records.spreadsheet import Look, write_workbook
from lumesage.records.studies import ARM_MARK, Arm, Trace
from lumesage.records.tables import stream_table, write_table
from lumesage.scoring.program import examine
from lumesage.settings.study import Study, input_path
from lumesage.settings.systems import Control
from lumesage.steps.replies import by_patient
from lumesage.steps.running import run, say
from lumesage.studies import languages
from lumesage.studies.arms import asked_names, shown
from lumesage.studies.citing import citing
from lumesage.studies.findings import Marked, Result
from lumesage.studies.likeness import embedding_similarities
from lumesage.studies.propagation import error_propagation, wrong_on_c
from lumesage.studies.similarity import rubric_grades, similarity
from lumesage.studies.timeline import timeline
from lumesage.studies.tracing import misreadings
from lumesage.tasks.answers import read_answer
from lumesage.tasks.catalogue import TASKS

_INTEGRATION = 4
_LONGEST_CELL = 16_000


def _marked(study: Study, systems: list[str]) -> Iterator[Marked]:
    items = {item.item_id: item for item in stream_table(layout.ITEMS, Item)}
    every = (r for name in systems for r in replies_of(stream_table(layout.calls(name), Call)))
    for replies, grounds in by_patient(r for r in every if r.status != "not_applicable"):
        grounds_of = cache(lambda item_id, own=grounds: own.of(items[item_id]))
        for reply in replies:
            item_id, _, arm = reply.item_id.partition(ARM_MARK)
            item = items[item_id]
            found = examine(item, reply, study.scoring, grounds_of(item_id))
            answer = read_answer(reply.text or "", item.language) if found.status == "ok" else None
            yield Marked(reply, item, arm, found, answer)


def _traces(rows: list[Marked]) -> Iterator[Trace]:
    wrong = list(wrong_on_c(rows))
    items = {row.item.item_id: row.item for row, _ in wrong}
    prompts = (p for p in stream_table(layout.PROMPTS, Prompt) if p.item_id in items)
    texts = {(p.item_id, p.track): shown(p, items[p.item_id]) for p in prompts if p.track != "A"}
    grounds = stream_table(layout.GROUNDS, Ground)
    names = {row.field_id: row.name for row in grounds if row.field_id and row.name}
    called = {alias[:2]: alias[2:4] for alias in stream_table(layout.ALIASES, Alias)}
    places: dict[tuple[object, ...], list[Location]] = {}
    for at in stream_table(layout.LOCATIONS, Location):
        where = called.get((at.patient_id, at.visit_id)), at.report_page, names.get(at.field_id)
        places.setdefault(where, []).append(at)
    for (reply, item, *_), right_on_b in wrong:
        whose = reply.system, item.item_id, item.patient_id, reply.repeat, right_on_b
        asked = set() if item.task == _INTEGRATION else asked_names(item, names)
        found = list(misreadings(texts[item.item_id, "B"], texts[item.item_id, "C"], asked))
        if reply.status != "ok" or not found:
            yield Trace(*whose, "input_right" if reply.status == "ok" else "no_answer")
            continue
        is_moved = any(isinstance(edit, Reverse | Reprint) for edit in decode(item.edits))
        for each in found:
            visit = item.patient_id, item.visit_ids[each.report - 1]
            same = [] if is_moved else places.get((visit, each.page, each.name), [])
            same = [at for at in same if at.field_id in item.field_ids] or same
            place = (same[0].field_id, same[0].box) if len(same) == 1 else (None, None)
            yield Trace._make([*whose, "misread", *each, *place])


def _languages(study: Study, rows: list[Marked]) -> Result:
    path, pairs = study.experiment.annotations, list(languages.pairs_of(rows, study.languages[0]))
    annotated = languages.read_annotations(input_path(path)) if path else {}
    signoffs = json.loads(layout.REVIEW_FINDINGS.read_bytes())["signoffs"]
    wrong = {row["name"] for row in signoffs if row["standing"] == "objected"}
    files = {n: {"prompt", task.__name__.rpartition(".")[2]} for n, task in TASKS.items()}  # type: ignore[attr-defined]
    files[DIALOGUE].add("scenarios")
    objected = {
        (language, task)
        for language in study.languages
        for task, own in files.items()
        if any(f"{language}/{name}" in wrong for name in own)
    }
    errors = {
        (*other.reply[:2], other.item.item_id): (
            other.item.question,
            other.reply.text,
            first.reply.text,
        )
        for first, other in pairs
        if languages.cause_of(languages.Pair(first, other), {}, ())
    }
    listed = (
        [*key, annotated.get(key, ""), *((text or "")[:_LONGEST_CELL] for text in texts)]
        for key, texts in errors.items()
    )
    look = Look((12, 6, 24, 13, 50, 50, 50), {3: languages.CAUSES})
    sheets = {"errors": (languages.ERROR_COLUMNS, listed)}
    write_workbook(layout.LANGUAGE_ERRORS, sheets, looks={"errors": look})
    return languages.languages(pairs, annotated, objected)


def _similarity(study: Study, rows: list[Marked]) -> Result:
    chosen = study.experiment
    verdicts = (row for row in stream_table(layout.VERDICTS, Verdict) if row.track == chosen.track)
    opened = (
        r for r in stream_table(layout.OPEN_CRITERIA, OpenCriterion) if r.track == chosen.track
    )
    own = [
        row
        for row in rows
        if (row.reply.track, row.item.language) == (chosen.track, study.languages[0])
        and row.item.task in chosen.tasks
    ]
    model = chosen.embedding_model
    embed = partial(embedding_similarities, model) if model else None
    return similarity(own, *rubric_grades(verdicts, opened), embed)


def main(study: Study) -> None:
    chosen = study.experiment
    systems = [name for name, system in study.tested.items() if not isinstance(system, Control)]
    rows = list(_marked(study, study.graded if chosen.name == "similarity" else systems))
    traces = list(_traces(rows)) if chosen.name == "error_propagation" else []
    write_table(layout.TRACES, Trace, traces)
    write_workbook(layout.LANGUAGE_ERRORS, {"errors": (languages.ERROR_COLUMNS, [])})
    if chosen.name == "error_propagation":
        arms = {(arm.item_id, arm.name): arm for arm in stream_table(layout.ARMS, Arm)}
        result = error_propagation(rows, chosen, arms, traces)
    elif chosen.has_arms:
        result = (timeline if chosen.name == "timeline" else citing)([r for r in rows if r.arm])
    else:
        result = (
            _similarity(study, rows) if chosen.name == "similarity" else _languages(study, rows)
        )
    further = [row.reply for row in rows if row.arm]
    about = {"format": 1, "name": chosen.name, "hypothesis": chosen.hypothesis}
    sizes = {"further_replies": len(further), "not_ok": sum(r.status != "ok" for r in further)}
    write_json(layout.STUDY, about | sizes | result.as_json())
    say(f"study {chosen.name}: {len(result.contrasts)} contrasts; see {layout.STUDY_PAGE}")


if __name__ == "__main__":
    run(main)
