"""Copies the reviewers' grades and sign-offs into the results, where DVC pins them."""

from lumesage.core import paths
from lumesage.core.records.labels import OF_ANSWERS, write_labels
from lumesage.core.settings.study import workspace
from lumesage.review.database import ReviewDatabase

if __name__ == "__main__":
    write_labels(paths.ANSWER_LABELS, ReviewDatabase(workspace()).labels(*OF_ANSWERS))
