"""Without a workbook, the patients are the folders in the report folder."""

from collections import defaultdict
from collections.abc import Iterable

from lumesage.intake.id_spellings import alike, is_placeholder
from lumesage.intake.withdrawn import Withdrawn
from lumesage.records.errors import UserError
from lumesage.records.files import digest
from lumesage.settings.cohort import FileCohort
from lumesage.settings.method import Split


def patient_folders(files: Iterable[str], cohort: FileCohort, split: Split) -> dict[str, list[str]]:
    """Each patient whose reports are to be read, with their files."""
    patients, withdrawn = defaultdict(list), Withdrawn(cohort)
    for file in files:
        folder, is_inside, _ = file.partition("/")
        if not is_inside:
            raise UserError(
                f"{file} lies directly in {cohort.reports}, so it is not known whose it is. "
                "Put each patient's files in a folder of their own."
            )
        if folder != folder.strip():
            raise UserError(f"Take the spaces off the ends of the folder's name '{folder}'.")
        if folder not in withdrawn:
            patients[folder].append(file)
    for folder in filter(is_placeholder, patients):
        raise UserError(
            f"The folder '{folder}' in {cohort.reports} names no one, and may hold several "
            "people's reports. Give each person a folder with an id of their own."
        )
    if groups := alike(patients):
        raise UserError(
            f"These folders in {cohort.reports} differ only in spelling: "
            f"{'; '.join(' and '.join(group) for group in groups)}. Join one person's files in "
            "one folder, and give two people clearly different ids."
        )
    # The same draw as the split's, made here so that no one else's pages are read.
    chosen = sorted(patients, key=lambda patient: digest("sample", patient))[: withdrawn.places]
    wanted = {*chosen, *(patient for listed in split.fixed.values() for patient in listed)}
    return {patient: patients[patient] for patient in sorted(wanted & patients.keys())}
