"""Works out the chosen study's contrasts and tables."""

import json
import shutil
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, partial

from lumesage.core import paths
from lumesage.core.files import atomic, digest
from lumesage.core.messages import write_messages
from lumesage.core.records.items import ARM_MARK, Arm, Prompt, Trace
from lumesage.core.records.pages import Ground, Location
from lumesage.core.records.scores import OpenCriterion, Verdict
from lumesage.core.settings.study import Study, input_path, workspace
from lumesage.core.tables import stream_table, write_table
from lumesage.pipeline.jobs.process import run, say
from lumesage.pipeline.jobs.replies import pinned_by_patient, with_grounds
from lumesage.protocol.studies import languages
from lumesage.protocol.studies.arms import printed_rows
from lumesage.protocol.studies.citing import citing
from lumesage.protocol.studies.findings import StudyReply, StudyResult
from lumesage.protocol.studies.propagation import error_propagation
from lumesage.protocol.studies.similarity import rubric_grades, similarity
from lumesage.protocol.studies.text_similarity import embedding_similarities
from lumesage.protocol.studies.timeline import timeline
from lumesage.protocol.studies.tracing import places_of, traces
from lumesage.scoring.checks import examine
from lumesage.tasks.answers import read_answer


def _marked(study: Study, systems: list[str]) -> Iterator[StudyReply]:
    for items, replies, grounds in with_grounds(pinned_by_patient(systems, with_arms=True)):
        grounds_of = cache(lambda key, apart, own=grounds, by_id=items: own.of(by_id[key], apart))
        for reply in replies:
            if reply.status == "not_applicable":
                continue
            item_id, _, arm = reply.item_id.partition(ARM_MARK)
            item = items[item_id]
            shown = grounds_of(item_id, grounds.are_apart(reply.track))
            found = examine(item, reply, study.scoring, shown)
            answer = read_answer(reply.text or "", item.language) if found.status == "ok" else None
            yield StudyReply(reply, item, arm, found, answer)


def _error_propagation(study: Study, rows: list[StudyReply]) -> StudyResult:
    printed = printed_rows(stream_table(paths.GROUNDS, Ground))
    places = places_of(stream_table(paths.CASE_TABLES["locations"], Location), printed)
    traced = list(traces(rows, stream_table(paths.PROMPTS, Prompt), printed, places))
    write_table(paths.TRACES, Trace, traced)
    arms = {(arm.item_id, arm.name): arm for arm in stream_table(paths.ARMS, Arm)}
    return error_propagation(rows, study.experiment, arms, traced)


def _offer_form(errors: list[tuple[str, ...]]) -> None:
    """Copies the form of language errors to `data/forms/`, for the user to fill in.

    Each set of errors has a form of its own, so none that was filled in is ever replaced.
    """
    name = paths.FORMS / f"language-errors-{digest(errors)[:6]}.xlsx"
    if errors and not (form := workspace() / name).exists():
        with suppress(OSError):  # the data may be read-only, and the result can still be copied
            with atomic(form) as scratch:
                shutil.copyfile(paths.LANGUAGE_ERRORS, scratch)
            say(f"To give errors their causes, fill in {name} and name it in study.annotations.")


def _languages(study: Study, rows: list[StudyReply]) -> StudyResult:
    path, pairs = study.experiment.annotations, list(languages.pairs_of(rows, study.languages[0]))
    annotated = languages.read_annotations(input_path(path)) if path else {}
    _offer_form(languages.write_errors(paths.LANGUAGE_ERRORS, pairs, annotated))
    signoffs = json.loads(paths.REVIEW_FINDINGS.read_bytes())["signoffs"]
    return languages.languages(pairs, annotated, languages.objections(signoffs, study.languages))


def _similarity(study: Study, rows: list[StudyReply]) -> StudyResult:
    chosen = study.experiment
    verdicts = (row for row in stream_table(paths.VERDICTS, Verdict) if row.track == chosen.track)
    opened = (
        r for r in stream_table(paths.OPEN_CRITERIA, OpenCriterion) if r.track == chosen.track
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
    systems = [name for name, system in study.tested.items() if not system.is_control]
    rows = list(_marked(study, study.graded if chosen.name == "similarity" else systems))
    further = [row for row in rows if row.arm]
    # The rule has the same outputs whichever study is chosen.
    write_table(paths.TRACES, Trace, [])
    languages.write_errors(paths.LANGUAGE_ERRORS, [], {})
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
    write_messages(paths.STUDY, about | sizes | result.as_json())
    say(f"study {chosen.name}: {len(result.contrasts)} contrasts; see {paths.STUDY_PAGE}")


if __name__ == "__main__":
    run(main)
