"""Draws each task's items from the facts."""

from lumesage.records import layout
from lumesage.records.errors import UserError
from lumesage.records.facts import Fact
from lumesage.records.items import Item
from lumesage.records.pages import Line, Location, Report
from lumesage.records.tables import stream_table, write_table
from lumesage.settings.study import Study
from lumesage.steps.participants import shown_cohort
from lumesage.steps.running import run, say
from lumesage.tasks.catalogue import TASKS
from lumesage.tasks.chart import charts


def main(study: Study) -> None:
    patients = charts(
        shown_cohort(study.cutoff),
        stream_table(layout.FACTS, Fact),
        stream_table(layout.REPORTS, Report),
        stream_table(layout.LOCATIONS, Location),
        stream_table(layout.LINES, Line) if study.scans else (),
    )
    items = [
        item
        for chart in patients
        for task in study.tasks
        for item in TASKS[task].make_items(chart, study.items)
    ]
    if not items:
        raise UserError(
            f"Tasks {study.tasks} have no item in this cohort. An item needs a result that is "
            f"known at the cut-off ({study.cutoff}) and is found on a report page; task 3 needs "
            f"it at several visits. Unmatched reports are listed in {layout.ORPHANS}."
        )
    write_table(layout.ITEMS, Item, items)
    say(f"items: {len(items)} for {len({item.patient_id for item in items})} patients")


if __name__ == "__main__":
    run(main)
