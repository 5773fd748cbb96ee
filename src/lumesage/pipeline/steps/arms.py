"""Makes the prompts of the chosen study's arms, as variants of the benchmark's prompts."""

from lumesage.core import paths
from lumesage.core.errors import UserError
from lumesage.core.records.items import Arm, Item, Prompt
from lumesage.core.records.pages import Ground
from lumesage.core.settings.study import Study
from lumesage.core.tables import count_rows, patients_in, rows_by_patient, table_writer
from lumesage.pipeline.jobs.process import run, say
from lumesage.protocol.studies.arms import arms_of, printed_rows


def main(study: Study) -> None:
    names = patients_in(paths.PROMPTS, Prompt)
    patients = zip(
        rows_by_patient(paths.ITEMS, Item, names),
        rows_by_patient(paths.PROMPTS, Prompt, names),
        map(printed_rows, rows_by_patient(paths.GROUNDS, Ground, names)),
        strict=True,
    )
    with (
        table_writer(paths.ARMS, Arm) as add_arms,
        table_writer(paths.ARM_PROMPTS, Prompt, rows_per_group=250) as add_prompts,
    ):
        for every, prompts, printed in patients:
            items = {item.item_id: item for item in every if item.language == study.languages[0]}
            for prompt in (prompt for prompt in prompts if prompt.item_id in items):
                for arm, own in arms_of(prompt, items[prompt.item_id], study.experiment, printed):
                    add_arms([arm])
                    add_prompts([own])
    if not (count := count_rows(paths.ARMS)):
        raise UserError(f"This cohort has no item in study.tasks {study.experiment.tasks}.")
    say(f"arms: {count} further prompts for the study {study.experiment.name}")


if __name__ == "__main__":
    run(main)
