"""A study whose first step can be held up, or made to fail, while it is under way."""

import time

import psutil
from workspaces import Workspace

WORKBOOK = "results/cohort/synthetic-workbook.xlsx"
_HOLD = """

def main(study, generate=main):
    import os, pathlib, time
    from lumesage.core.errors import UserError

    if (fault := pathlib.Path("fault")).exists():
        raise UserError(fault.read_text())
    if (hold := pathlib.Path("hold")).exists():
        hold.rename(held := pathlib.Path(f"held-{os.getpid()}"))
        while held.exists():
            time.sleep(0.05)
    generate(study)


if __name__ =="""


def wait_until(condition):
    deadline = time.monotonic() + 300
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


class HeldStudy(Workspace):
    @classmethod
    def make(cls, root):
        study = cls.from_checkout(root)
        study.edit("src/lumesage/pipeline/steps/generate.py", "\n\nif __name__ ==", _HOLD)
        study.configure()
        return study

    def configure(self, *overrides):
        small = "cohort=tiny", "tracks=[B]", "tasks=[1]", "languages=[zh]", "system=[baseline]"
        self.run("lumesage", "configure", "--reset", *small, *overrides)

    def start_held(self, *command):
        """The run, its Snakemake, and its step once that is under way."""
        (self.root / "hold").touch()
        running = self.start(*command)
        (held,) = wait_until(lambda: list(self.root.glob("held-*")))
        first = psutil.Process(running.pid)
        snakemake = first.children()[0] if first.name() == "timeout" else first
        return running, snakemake, psutil.Process(int(held.name.removeprefix("held-")))

    def let_go(self):
        for held in self.root.glob("held-*"):
            held.unlink()
