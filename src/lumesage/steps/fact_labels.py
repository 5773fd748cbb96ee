"""Pins the labels on facts and names."""

from lumesage.records import layout
from lumesage.records.labels import OF_FACTS, write_labels
from lumesage.records.review_database import ReviewDatabase
from lumesage.settings.study import workspace

if __name__ == "__main__":
    write_labels(layout.FACT_LABELS, ReviewDatabase(workspace()).labels(*OF_FACTS))
