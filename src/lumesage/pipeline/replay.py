"""Repeats a run from its stored replies, in a scratch copy of the study. No model is called.

The copy of the code that a lock keeps starts here. A later version reads what `main` writes, so
the file's name and its keys must stay.
"""

from lumesage.core import paths
from lumesage.core.files import write_json
from lumesage.core.settings.study import Study, load_study
from lumesage.core.settings.systems import Role
from lumesage.pipeline.graph import outputs
from lumesage.pipeline.jobs.outcomes import built_in_replies, judge_prompts_and_ranks
from lumesage.pipeline.steps import analyse, arms, ask, meta_evaluate, score
from lumesage.pipeline.steps import study as study_step


def _unlink_outputs(step: str, job: str = "") -> None:
    """Removes a step's outputs, which are links, so that it cannot overwrite the real results."""
    for path in outputs(step, job):
        path.unlink(missing_ok=True)


def _with_systems_that_answered(study: Study) -> Study:
    unasked = {name for name in study.tested if not paths.calls(name).is_file()}
    systems = {name: system for name, system in study.system.items() if name not in unasked}
    return study.model_copy(update={"system": systems})


def main() -> None:
    study = _with_systems_that_answered(load_study())
    steps = {"score": score, "meta_evaluate": meta_evaluate, "analyse": analyse}
    if study.experiment.has_arms:
        steps["arms"] = arms
    if study.experiment.name != "none":
        steps["study"] = study_step
    for name, step in steps.items():
        _unlink_outputs(name)
        step.main(study)
    outcomes = judge_prompts_and_ranks(study)
    # Last, so that a change to a built-in system shows in its replies and in no other result.
    for name in built_in_replies(study):
        alone = {"system": {name: study.system[name]}, "simulated_user": Role()}
        _unlink_outputs("ask", name)
        ask.main(study.model_copy(update=alone), name)
    write_json(paths.REPLAY_OUTCOMES, outcomes | {"replies": built_in_replies(study)})
