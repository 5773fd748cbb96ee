"""Puts the prompts to one system."""

from functools import partial

from lumesage.core import paths
from lumesage.core.settings.study import Study
from lumesage.core.settings.systems import Control, Imported
from lumesage.core.tables import count_rows
from lumesage.pipeline.jobs.asking import ask_all, check_replies_exist, prompt_files
from lumesage.pipeline.jobs.calls import perform
from lumesage.pipeline.jobs.process import run


def main(study: Study, name: str) -> None:
    settings = study.system[name]
    total = sum(map(count_rows, prompt_files(isinstance(settings, Control))))
    if isinstance(settings, Imported):
        check_replies_exist(name, settings)
        total *= settings.repeats
    called = [each for each in study.terms.endpoints if each in (name, study.simulated_user.system)]
    work = partial(ask_all, name, settings, study.built_in_ocr, study.simulated_user)
    perform(f"ask {name}", paths.calls(name), study.terms, called, work, total)


if __name__ == "__main__":
    run(main)
