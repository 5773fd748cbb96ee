"""Draws each task's items from the cases."""

from collections import Counter

from lumesage.case.records import case_patients, read_cases
from lumesage.core import paths
from lumesage.core.errors import UserError
from lumesage.core.records.items import Item
from lumesage.core.settings.study import Study
from lumesage.core.tables import table_writer
from lumesage.core.task_definitions import scenario_tasks
from lumesage.pipeline.jobs.process import run, say
from lumesage.tasks.registry import TASKS
from lumesage.tasks.sampling import draw_items, draw_scenario_items


def main(study: Study) -> None:
    drawn, how = Counter[str](), (study.items, study.languages, study.hides_summary)
    with table_writer(paths.DRAWN_ITEMS, Item) as add:
        for case in read_cases(case_patients()):
            items = list(draw_items(case, study.tasks, *how))
            drawn.update(item.patient_id for item in items)
            add(items)
        if not drawn and any(task not in scenario_tasks() for task in study.tasks):
            tasks = (TASKS[number].definition for number in study.tasks)
            needs = " ".join(f"Task {task.number} needs {task.needs.en}." for task in tasks)
            raise UserError(
                f"Tasks {study.tasks} have no item in this cohort. An item needs a result that is "
                f"known at the cut-off ({study.cutoff}) and is found on a report page. {needs} "
                f"Unmatched reports are listed in {paths.ORPHANS}."
            )
        say(f"draw: {drawn.total()} items for {len(drawn)} patients")
        add(draw_scenario_items(study.tasks, *how))


if __name__ == "__main__":
    run(main)
