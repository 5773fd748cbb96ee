"""Puts the prompts to one system."""

import json
import time
from collections import Counter
from collections.abc import Iterator

from lumesage.records import layout
from lumesage.records.calls import Call
from lumesage.records.items import Prompt
from lumesage.records.tables import count_rows, stream_table, write_table
from lumesage.settings.study import Study, workspace
from lumesage.settings.systems import Control, Endpoint
from lumesage.steps.reader import page_reader
from lumesage.steps.running import run, say
from lumesage.systems.baseline import BaselineSystem
from lumesage.systems.calling import Caller, System, call_store
from lumesage.systems.controls import ControlSystem
from lumesage.systems.endpoint import EndpointSystem
from lumesage.tasks.simulated_user import user_says

_PROGRESS_EVERY_SECONDS = 15


def main(study: Study, name: str) -> None:
    settings = study.system[name]
    system: System
    if isinstance(settings, Endpoint):
        system = EndpointSystem(name, settings)
    elif isinstance(settings, Control):
        system = ControlSystem(settings, page_reader(study.ocr))
    else:
        system = BaselineSystem(page_reader(study.ocr))
    caller = Caller(name, system, call_store(workspace() / layout.STATE), user_says)
    statuses: Counter[str] = Counter()
    total = count_rows(layout.PROMPTS)

    def progress() -> None:
        counts = ", ".join(f"{count} {status}" for status, count in (+statuses).most_common())
        say(
            f"ask {name}: {statuses.total()} of {total} prompts ({counts}); "
            f"{caller.calls_made} new calls"
        )

    def calls() -> Iterator[Call]:
        spoke_at = time.monotonic()
        for call in caller.call_all(stream_table(layout.PROMPTS, Prompt)):
            # A dialogue counts once, as its last turn ended. The turns before it were all ok.
            statuses["ok"] -= call.turn > 0
            statuses[json.loads(call.outcome)["status"]] += 1
            if time.monotonic() - spoke_at > _PROGRESS_EVERY_SECONDS:
                spoke_at = time.monotonic()
                progress()
            yield call

    write_table(layout.calls(name), Call, calls(), rows_per_group=250)
    progress()


if __name__ == "__main__":
    run(main)
