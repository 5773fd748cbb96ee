"""Writes the report's viewer of items, one patient at a time."""

import posixpath
from collections import defaultdict
from collections.abc import Iterator
from itertools import starmap
from pathlib import Path

from lumesage.case.tables import read_cases
from lumesage.records import layout
from lumesage.records.calls import Reply
from lumesage.records.items import Item, Prompt
from lumesage.records.labels import in_force, read_labels
from lumesage.records.pages import PageText
from lumesage.records.review import OpenCriterion
from lumesage.records.scores import Judgement, RubricScore, Score, Verdict
from lumesage.records.shown import Ground, ShownPage
from lumesage.records.tables import patients_in, rows_by_patient, stream_table
from lumesage.reporting.items.subject import Grading, Leaf, Papers, Subject
from lumesage.reporting.items.viewer import About, write_viewer
from lumesage.settings.study import Study
from lumesage.settings.systems import Control
from lumesage.steps.item_words import viewer_words
from lumesage.steps.running import run, say


def _leaves(index: Path, texts: Path) -> Iterator[Leaf]:
    pairs = zip(stream_table(index, ShownPage), stream_table(texts, PageText), strict=True)
    for page, reading in pairs:
        address = posixpath.relpath(page.image, layout.ITEM_PAGE.parent.as_posix())
        yield Leaf(page._replace(image=address), reading)


def _views(name: str, is_scenario: bool) -> dict[str, list[Leaf]]:
    shard = layout.SCENARIOS if is_scenario else layout.shard_name(name)
    leaves = [*_leaves(layout.edited_index(shard), layout.edited_texts(shard))]
    if not is_scenario:
        leaves += _leaves(layout.shown_index(shard), layout.shown_texts(shard))
    views = defaultdict(list)
    for leaf in leaves:
        views[leaf.page.visit_id].append(leaf)
    return views


def _papers(names: list[str], shows_pages: bool) -> Iterator[Papers]:
    grounds = rows_by_patient(layout.GROUNDS, Ground, names)
    for name, own, case in zip(names, grounds, read_cases(names), strict=True):
        views = _views(name, is_scenario=not case.visits) if shows_pages else {}
        yield Papers(own, case.locations, case.places, views)


def _subjects(shows_pages: bool) -> Iterator[Subject]:
    names = patients_in(layout.PROMPTS, Prompt)
    gradings = map(
        Grading,
        rows_by_patient(layout.SCORES, Score, names),
        rows_by_patient(layout.VERDICTS, Verdict, names),
        rows_by_patient(layout.RUBRIC_SCORES, RubricScore, names),
        rows_by_patient(layout.OPEN_CRITERIA, OpenCriterion, names),
        rows_by_patient(layout.JUDGEMENTS, Judgement, names),
    )
    return starmap(
        Subject,
        zip(
            names,
            rows_by_patient(layout.ITEMS, Item, names),
            rows_by_patient(layout.PROMPTS, Prompt, names),
            rows_by_patient(layout.REPLIES, Reply, names),
            gradings,
            _papers(names, shows_pages),
            strict=True,
        ),
    )


def main(study: Study) -> None:
    labels = in_force(read_labels(layout.ANSWER_LABELS), study.labels_until)
    is_simulated = any(label.simulated for label in labels if label.kind == "grade")
    tested, models = study.tested, list(study.models)
    # An item opens on the first.
    systems = sorted(
        tested, key=lambda name: (isinstance(tested[name], Control), name not in models)
    )
    about = About(study.cohort.name, study.access, systems, models, study.currency, is_simulated)
    count = write_viewer(layout.ITEM_PAGE, _subjects(study.shows_pages), about, viewer_words())
    say(f"item_pages: {count} items in {layout.ITEM_PAGE}")


if __name__ == "__main__":
    run(main)
