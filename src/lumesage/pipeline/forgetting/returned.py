"""Removes again those who have withdrawn, where older results or a colleague's record came in."""

from functools import partial
from pathlib import Path

from lumesage.intake.withdrawn import Withdrawn, is_about
from lumesage.pipeline.forgetting.dvc_files import open_dvc
from lumesage.pipeline.forgetting.holdings import Holdings
from lumesage.pipeline.forgetting.owners import names_in
from lumesage.pipeline.forgetting.removal import Removal, done_mark
from lumesage.records import layout
from lumesage.records.withdrawals import Withdrawal
from lumesage.settings.study import Study, workspace


def removals_due(study: Study) -> list[Withdrawal]:
    if not (records := Withdrawn(study.cohort).records):
        return []
    tables = layout.cohort_tables(layout.INTAKE)[0], layout.ITEMS, *layout.CALLS.glob("*.parquet")
    names = {path.stem for path in layout.RESULTS.rglob("*.parquet")}.union(*map(names_in, tables))
    return [
        each
        for each in records
        if not done_mark(each).exists() or any(is_about(each, name) for name in names)
    ]


def remove_again(study: Study, withdrawal: Withdrawal) -> bool:
    """Returns whether anything of theirs was found."""
    # Other experiments may be reading the cache while one runs in a copy of the study.
    with open_dvc(is_wanted=workspace().resolve() == Path.cwd().resolve()) as dvc:
        holdings = Holdings(study, dvc.cache)
        person = holdings.register.person(partial(is_about, withdrawal))
        removal = Removal(holdings, person, is_asked=False)
        removal.carry_out(withdrawal)
    if removal.edited:
        print(f"Results that you edited went to {layout.SET_ASIDE}/. Look there for the patient.")
    return bool(removal.results or removal.labels or removal.entries.calls)
