"""Asks the judge about each criterion that no program could decide."""

from functools import partial

from lumesage.core import paths
from lumesage.core.settings.study import Study
from lumesage.pipeline.jobs.calls import run_calls
from lumesage.pipeline.jobs.judging import judge_all
from lumesage.pipeline.jobs.process import run
from lumesage.pipeline.jobs.replies import pinned_by_patient


def main(study: Study) -> None:
    assert study.judge.system
    replies = partial(pinned_by_patient, study.judged)
    work = partial(judge_all, study.judge, replies, study.models, study.scoring)
    name = study.judge.system
    run_calls(f"judge {name}", paths.JUDGE_CALLS, study.call_settings, [name], work)


if __name__ == "__main__":
    run(main)
