"""Migrates the fact labels of release 0.1.0, which do not say which report the verifier saw."""

from lumesage.cohort.facts.corrections import bound_to_files, labels_without_files
from lumesage.core import paths
from lumesage.review.database import ReviewDatabase


def migrate_fact_labels(database: ReviewDatabase) -> None:
    """Adds a copy of each such label that names its report's files. No label is changed.

    It must run before a run replaces the results that the verifiers saw.
    """
    labels = labels_without_files(database.labels("fact"))
    tables = paths.LOCATIONS, paths.DOCUMENTS, paths.REPORTS, paths.FACTS
    if not (labels and all(path.is_file() for path in tables)):
        return
    # Slow to import, and only a study that is being upgraded needs it.
    from lumesage.review.fact_cards import fact_cards

    files = {card.fact.field_id: card.files for card in fact_cards()}
    database.add(
        bound_to_files(label, own) for label in labels if (own := files.get(label.subject))
    )
