"""Turns each lab row into a fact, and lists the names that stay unresolved."""

from lumesage.facts.answers import unresolved, write_questions
from lumesage.facts.standardize import standardize
from lumesage.records import layout
from lumesage.records.cohort_tables import load_cohort
from lumesage.records.facts import Fact
from lumesage.records.tables import write_table
from lumesage.settings.study import Study, input_path
from lumesage.steps.running import run, say


def main(study: Study) -> None:
    cohort, answers = load_cohort(layout.INTAKE), study.reading.concept_answers
    facts = standardize(
        cohort.labs, cohort.visits, study.reading, input_path(answers) if answers else None
    )
    write_table(layout.FACTS, Fact, facts)
    names = unresolved(facts)
    write_questions(layout.UNRESOLVED, names)
    say(f"standardize: {len(facts)} facts; {len(names)} unresolved names in {layout.UNRESOLVED}")


if __name__ == "__main__":
    run(main)
