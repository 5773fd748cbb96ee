"""Keeps the drawn items that every track can show as they were meant, and lists the others."""

from collections import Counter
from functools import lru_cache
from itertools import groupby
from pathlib import Path

from lumesage.case.records import read_cases
from lumesage.core import paths
from lumesage.core.errors import UserError
from lumesage.core.records.items import REASONS, Dropped, Item, Reason
from lumesage.core.records.pages import ShownPage
from lumesage.core.settings.study import Study
from lumesage.core.tables import patients_in, read_table, rows_by_patient, table_writer
from lumesage.core.task_definitions import scenario_tasks
from lumesage.pipeline.jobs.process import run, say
from lumesage.pipeline.jobs.shown_pages import edited_shard, subject_of
from lumesage.tracks.dropped_items import to_drop


def main(study: Study) -> None:
    @lru_cache(maxsize=2)
    def pages(index: Path) -> list[ShownPage]:
        return read_table(index, ShownPage) if study.shows_pages else []

    subjects = patients_in(paths.DRAWN_ITEMS, Item)
    every = zip(
        rows_by_patient(paths.DRAWN_ITEMS, Item, subjects), read_cases(subjects), strict=True
    )
    kept, reasons = Counter[str](), Counter[Reason]()
    with (
        table_writer(paths.ITEMS, Item) as add_items,
        table_writer(paths.DROPPED_ITEMS, Dropped) as add_dropped,
    ):
        for items, case in every:
            for (alias, is_scenario), own in groupby(items, subject_of):
                drawn, shard = list(own), edited_shard(alias, is_scenario)
                shown = [] if is_scenario else pages(paths.shown_index(shard))
                dropped = to_drop(drawn, case, shown, pages(paths.edited_index(shard)))
                gone = {row.item_id for row in dropped}
                add_items(left := [item for item in drawn if item.item_id not in gone])
                add_dropped(dropped)
                kept.update(alias for _ in left if not is_scenario)
                reasons.update(row.reason for row in dropped)
        counts = [f"{REASONS[reason]}: {count}." for reason, count in sorted(reasons.items())]
        if not kept and any(task not in scenario_tasks() for task in study.tasks):
            raise UserError(
                f"No item can be shown as it was meant. {' '.join(counts)} Look at the pages with "
                f"`snakemake {paths.CONTACT_SHEET}`, or set tracks=[B]."
            )
    say(f"items: {kept.total()} for {len(kept)} patients")
    for count in counts:
        say(f"items: {count}")


if __name__ == "__main__":
    run(main)
