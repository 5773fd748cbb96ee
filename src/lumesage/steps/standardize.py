"""Turns each lab row into a fact, with verifiers' corrections, and lists the open names."""

from collections.abc import Iterator
from functools import partial

from lumesage.facts.answers import add_questions, answers_file, unresolved, write_list
from lumesage.facts.corrections import corrected, settled_names
from lumesage.facts.standardize import stream_facts
from lumesage.records import layout
from lumesage.records.cohort import LabRow
from lumesage.records.cohort_tables import stream_labs, stream_visits
from lumesage.records.facts import Fact
from lumesage.records.labels import in_force, read_labels
from lumesage.records.pages import Document
from lumesage.records.review import FactReview
from lumesage.records.tables import count_rows, stream_table, write_table
from lumesage.settings.study import Study, input_path
from lumesage.steps.running import run, say


def main(study: Study) -> None:
    visits, named = list(stream_visits(layout.INTAKE)), study.reading.concept_answers
    answers = None if study.generated else answers_file(named)
    labels = in_force(read_labels(layout.FACT_LABELS), study.labels_until)
    given = visits, study.reading, answers, settled_names(labels)
    raw_labs, subjects = partial(stream_labs, layout.INTAKE), {label.subject for label in labels}
    labelled = [row for row in raw_labs() if row.field_id in subjects] if subjects else []
    files = (file.content_digest or "" for file in stream_table(layout.DOCUMENTS, Document))
    rows, reviews = corrected(labelled, labels, files)
    reviewed = {row.field_id: row for row in rows}

    def labs() -> Iterator[LabRow]:
        return (reviewed.get(row.field_id, row) for row in raw_labs())

    write_table(layout.FACTS, Fact, stream_facts(labs, *given))
    write_table(layout.FACT_REVIEWS, FactReview, reviews)
    changed = {review.field_id for review in reviews if review.verdict == "corrected"}
    as_given = stream_facts(raw_labs, *given) if changed else ()
    write_table(layout.ORIGINAL_FACTS, Fact, (f for f in as_given if f.field_id in changed))
    names = unresolved(stream_table(layout.FACTS, Fact))
    write_list(layout.UNRESOLVED, names)
    has_form = bool(names) and not (named or study.generated)
    has_form = has_form and add_questions(input_path(str(layout.CONCEPT_ANSWERS)), names)
    where = layout.CONCEPT_ANSWERS if has_form else layout.UNRESOLVED
    corrections = f", {len(changed)} corrected" * bool(changed)
    say(
        f"standardize: {count_rows(layout.FACTS)} facts{corrections}; "
        f"{len(names)} unresolved names in {where}"
    )


if __name__ == "__main__":
    run(main)
