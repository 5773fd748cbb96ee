"""Turns each lab row into a fact, with verifiers' corrections, and lists the open names."""

from lumesage.facts.answers import unresolved, write_questions
from lumesage.facts.corrections import corrected, settled_names
from lumesage.facts.standardize import standardize
from lumesage.records import layout
from lumesage.records.cohort_tables import load_cohort
from lumesage.records.facts import Fact
from lumesage.records.labels import in_force, read_labels
from lumesage.records.review import FactReview
from lumesage.records.tables import write_table
from lumesage.settings.study import Study, input_path
from lumesage.steps.running import run, say


def main(study: Study) -> None:
    cohort, answers = load_cohort(layout.INTAKE), study.reading.concept_answers
    labels = in_force(read_labels(layout.FACT_LABELS), study.labels_until)
    given = study.reading, input_path(answers) if answers else None, settled_names(labels)
    labs, reviews = corrected(cohort.labs, labels)
    facts = standardize(labs, cohort.visits, *given)
    write_table(layout.FACTS, Fact, facts)
    write_table(layout.FACT_REVIEWS, FactReview, reviews)
    changed = {review.field_id for review in reviews if review.verdict == "corrected"}
    as_given = standardize(cohort.labs, cohort.visits, *given) if changed else []
    write_table(layout.ORIGINAL_FACTS, Fact, (f for f in as_given if f.field_id in changed))
    names = unresolved(facts)
    write_questions(layout.UNRESOLVED, names)
    say(
        f"standardize: {len(facts)} facts{f', {len(changed)} corrected' * bool(changed)}; "
        f"{len(names)} unresolved names in {layout.UNRESOLVED}"
    )


if __name__ == "__main__":
    run(main)
