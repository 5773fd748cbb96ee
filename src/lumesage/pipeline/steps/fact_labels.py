"""Copies the reviewers' labels on facts and test names into the results, where DVC pins them."""

from lumesage.core import paths
from lumesage.core.records.labels import OF_FACTS, write_labels
from lumesage.core.settings.study import workspace
from lumesage.review.database import ReviewDatabase

if __name__ == "__main__":
    write_labels(paths.FACT_LABELS, ReviewDatabase(workspace()).labels(*OF_FACTS))
