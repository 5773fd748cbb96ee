"""Works out the chosen study's contrasts and tables."""

import json
import shutil
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, partial

from lumesage.records import layout
from lumesage.records.files import atomic, digest, write_json
from lumesage.records.items import Prompt
from lumesage.records.pages import Location
from lumesage.records.review import OpenCriterion
from lumesage.records.scores import Verdict
from lumesage.records.shown import Ground
from lumesage.records.studies import ARM_MARK, Arm, Trace
from lumesage.records.tables import stream_table, write_table
from lumesage.scoring.program import examine
from lumesage.settings.study import Study, input_path, workspace
from lumesage.settings.systems import Control
from lumesage.steps.replies import pinned_by_patient, with_grounds
from lumesage.steps.running import run, say
from lumesage.studies import languages
from lumesage.studies.arms import printed_rows
from lumesage.studies.citing import citing
from lumesage.studies.findings import Marked, Result
from lumesage.studies.likeness import embedding_similarities
from lumesage.studies.propagation import error_propagation
from lumesage.studies.similarity import rubric_grades, similarity
from lumesage.studies.timeline import timeline
from lumesage.studies.tracing import places_of, traces
from lumesage.tasks.answers import read_answer


def _marked(study: Study, systems: list[str]) -> Iterator[Marked]:
    for items, replies, grounds in with_grounds(pinned_by_patient(systems, with_arms=True)):
        grounds_of = cache(lambda item_id, own=grounds, by_id=items: own.of(by_id[item_id]))
        for reply in replies:
            if reply.status == "not_applicable":
                continue
            item_id, _, arm = reply.item_id.partition(ARM_MARK)
            item = items[item_id]
            found = examine(item, reply, study.scoring, grounds_of(item_id))
            answer = read_answer(reply.text or "", item.language) if found.status == "ok" else None
            yield Marked(reply, item, arm, found, answer)


def _error_propagation(study: Study, rows: list[Marked]) -> Result:
    printed = printed_rows(stream_table(layout.GROUNDS, Ground))
    places = places_of(stream_table(layout.CASE_TABLES["locations"], Location), printed)
    traced = list(traces(rows, stream_table(layout.PROMPTS, Prompt), printed, places))
    write_table(layout.TRACES, Trace, traced)
    arms = {(arm.item_id, arm.name): arm for arm in stream_table(layout.ARMS, Arm)}
    return error_propagation(rows, study.experiment, arms, traced)


def _offer_form(errors: list[tuple[str, ...]]) -> None:
    """Each set of errors has a form of its own, so none that was filled in is ever replaced."""
    name = layout.FORMS / f"language-errors-{digest(errors)[:6]}.xlsx"
    if errors and not (form := workspace() / name).exists():
        with suppress(OSError):  # the data may be read-only, and the result can still be copied
            with atomic(form) as scratch:
                shutil.copyfile(layout.LANGUAGE_ERRORS, scratch)
            say(f"To give errors their causes, fill in {name} and name it in study.annotations.")


def _languages(study: Study, rows: list[Marked]) -> Result:
    path, pairs = study.experiment.annotations, list(languages.pairs_of(rows, study.languages[0]))
    annotated = languages.read_annotations(input_path(path)) if path else {}
    _offer_form(languages.write_errors(layout.LANGUAGE_ERRORS, pairs, annotated))
    signoffs = json.loads(layout.REVIEW_FINDINGS.read_bytes())["signoffs"]
    return languages.languages(pairs, annotated, languages.objections(signoffs, study.languages))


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
    further = [row for row in rows if row.arm]
    # The rule has the same outputs whichever study is chosen.
    write_table(layout.TRACES, Trace, [])
    languages.write_errors(layout.LANGUAGE_ERRORS, [], {})
    result = {
        "error_propagation": lambda: _error_propagation(study, rows),
        "timeline": lambda: timeline(further),
        "citing": lambda: citing(further),
        "similarity": lambda: _similarity(study, rows),
        "languages": lambda: _languages(study, rows),
    }[chosen.name]()
    about = {"format": 1, "name": chosen.name, "hypothesis": chosen.hypothesis}
    sizes = {
        "further_replies": len(further),
        "not_ok": sum(r.reply.status != "ok" for r in further),
    }
    write_json(layout.STUDY, about | sizes | result.as_json())
    say(f"study {chosen.name}: {len(result.contrasts)} contrasts; see {layout.STUDY_PAGE}")


if __name__ == "__main__":
    run(main)
