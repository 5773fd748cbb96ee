"""Puts the prompts to one system."""

from functools import partial

from lumesage.core import paths
from lumesage.core.settings.study import Study
from lumesage.core.tables import count_rows
from lumesage.pipeline.jobs.asking import ask_all, prompt_files
from lumesage.pipeline.jobs.calls import run_calls
from lumesage.pipeline.jobs.process import run


def main(study: Study, name: str) -> None:
    system, settings = study.system[name], study.call_settings
    system.check_inputs(name)
    total = sum(map(count_rows, prompt_files(system))) * system.times_asked
    called = [each for each in settings.systems if each in (name, study.simulated_user.system)]
    work = partial(ask_all, name, system, study.built_in_ocr, study.simulated_user)
    run_calls(f"ask {name}", paths.calls(name), settings, called, work, total)


if __name__ == "__main__":
    run(main)
