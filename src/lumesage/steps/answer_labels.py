"""Pins the labels on answers, and the sign-offs."""

from lumesage.records import layout
from lumesage.records.labels import OF_ANSWERS, write_labels
from lumesage.records.review_database import ReviewDatabase
from lumesage.settings.study import workspace

if __name__ == "__main__":
    write_labels(layout.ANSWER_LABELS, ReviewDatabase(workspace()).labels(*OF_ANSWERS))
