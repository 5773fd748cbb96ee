"""Writes the report's viewer of items, one patient at a time."""

import posixpath
from collections import defaultdict
from collections.abc import Iterator
from itertools import starmap
from pathlib import Path

from lumesage.case.records import read_cases
from lumesage.core import paths
from lumesage.core.records.calls import Reply
from lumesage.core.records.items import Item, Prompt
from lumesage.core.records.labels import in_force, read_labels
from lumesage.core.records.pages import Ground, PageText, ShownPage
from lumesage.core.records.scores import Judgement, OpenCriterion, RubricScore, Score, Verdict
from lumesage.core.settings.study import Study
from lumesage.core.tables import patients_in, rows_by_patient, stream_table
from lumesage.pipeline.jobs.item_words import viewer_words
from lumesage.pipeline.jobs.process import run, say
from lumesage.reporting.html.items.records import Grading, PatientRecords, Sources, ViewedPage
from lumesage.reporting.html.items.viewer import About, write_viewer


def _leaves(index: Path, texts: Path) -> Iterator[ViewedPage]:
    pairs = zip(stream_table(index, ShownPage), stream_table(texts, PageText), strict=True)
    for page, reading in pairs:
        address = posixpath.relpath(page.image, paths.ITEM_PAGE.parent.as_posix())
        yield ViewedPage(page._replace(image=address), reading)


def _views(name: str, is_scenario: bool) -> dict[str, list[ViewedPage]]:
    shard = paths.SCENARIOS if is_scenario else paths.shard_name(name)
    leaves = [*_leaves(paths.edited_index(shard), paths.edited_texts(shard))]
    if not is_scenario:
        leaves += _leaves(paths.shown_index(shard), paths.shown_texts(shard))
    views = defaultdict(list)
    for leaf in leaves:
        views[leaf.page.visit_id].append(leaf)
    return views


def _sources(names: list[str], shows_pages: bool) -> Iterator[Sources]:
    grounds = rows_by_patient(paths.GROUNDS, Ground, names)
    for name, own, case in zip(names, grounds, read_cases(names), strict=True):
        views = _views(name, is_scenario=not case.visits) if shows_pages else {}
        yield Sources(own, case.locations, case.places, views)


def _subjects(shows_pages: bool) -> Iterator[PatientRecords]:
    names = patients_in(paths.PROMPTS, Prompt)
    gradings = map(
        Grading,
        rows_by_patient(paths.SCORES, Score, names),
        rows_by_patient(paths.VERDICTS, Verdict, names),
        rows_by_patient(paths.RUBRIC_SCORES, RubricScore, names),
        rows_by_patient(paths.OPEN_CRITERIA, OpenCriterion, names),
        rows_by_patient(paths.JUDGEMENTS, Judgement, names),
    )
    return starmap(
        PatientRecords,
        zip(
            names,
            rows_by_patient(paths.ITEMS, Item, names),
            rows_by_patient(paths.PROMPTS, Prompt, names),
            rows_by_patient(paths.REPLIES, Reply, names),
            gradings,
            _sources(names, shows_pages),
            strict=True,
        ),
    )


def main(study: Study) -> None:
    labels = in_force(read_labels(paths.ANSWER_LABELS), study.labels_until)
    is_simulated = any(label.simulated for label in labels if label.kind == "grade")
    tested, models = study.tested, list(study.models)
    # The viewer shows the first system by default, so models come first and controls last.
    systems = sorted(tested, key=lambda name: (tested[name].is_control, name not in models))
    told = {name: each.system_prompt for name, each in tested.items() if each.system_prompt}
    about = About(
        study.cohort.name, study.access, systems, models, study.currency, is_simulated, told
    )
    count = write_viewer(paths.ITEM_PAGE, _subjects(study.shows_pages), about, viewer_words())
    say(f"item_pages: {count} items in {paths.ITEM_PAGE}")


if __name__ == "__main__":
    run(main)
