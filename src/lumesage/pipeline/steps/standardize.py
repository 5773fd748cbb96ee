"""Turns each lab row into a fact, with verifiers' corrections, and lists unresolved names."""

from collections.abc import Iterator
from functools import partial

from lumesage.cohort.facts.corrections import corrected, settled_names
from lumesage.cohort.facts.standardize import stream_facts
from lumesage.cohort.facts.unresolved_names import (
    add_questions,
    answers_file,
    unresolved,
    write_list,
)
from lumesage.core import paths
from lumesage.core.records.cohort import LabRow
from lumesage.core.records.cohort_tables import stream_labs, stream_visits
from lumesage.core.records.facts import Fact
from lumesage.core.records.labels import FactReview, in_force, read_labels
from lumesage.core.records.pages import Document
from lumesage.core.settings.study import Study, input_path
from lumesage.core.tables import count_rows, stream_table, write_table
from lumesage.pipeline.jobs.process import run, say


def main(study: Study) -> None:
    visits, named = list(stream_visits(paths.INTAKE)), study.reading.concept_answers
    answers = None if study.generated else answers_file(named)
    labels = in_force(read_labels(paths.FACT_LABELS), study.labels_until)
    given = visits, study.reading, answers, settled_names(labels)
    raw_labs, subjects = partial(stream_labs, paths.INTAKE), {label.subject for label in labels}
    labelled = [row for row in raw_labs() if row.field_id in subjects] if subjects else []
    files = (file.content_digest or "" for file in stream_table(paths.DOCUMENTS, Document))
    rows, reviews = corrected(labelled, labels, files)
    reviewed = {row.field_id: row for row in rows}

    def labs() -> Iterator[LabRow]:
        return (reviewed.get(row.field_id, row) for row in raw_labs())

    write_table(paths.FACTS, Fact, stream_facts(labs, *given))
    write_table(paths.FACT_REVIEWS, FactReview, reviews)
    changed = {review.field_id for review in reviews if review.verdict == "corrected"}
    as_given = stream_facts(raw_labs, *given) if changed else ()
    write_table(paths.ORIGINAL_FACTS, Fact, (f for f in as_given if f.field_id in changed))
    names = unresolved(stream_table(paths.FACTS, Fact))
    write_list(paths.UNRESOLVED, names)
    has_form = bool(names) and not (named or study.generated)
    has_form = has_form and add_questions(input_path(str(paths.CONCEPT_ANSWERS)), names)
    where = paths.CONCEPT_ANSWERS if has_form else paths.UNRESOLVED
    corrections = f", {len(changed)} corrected" if changed else ""
    say(
        f"standardize: {count_rows(paths.FACTS)} facts{corrections}; "
        f"{len(names)} unresolved names in {where}"
    )


if __name__ == "__main__":
    run(main)
