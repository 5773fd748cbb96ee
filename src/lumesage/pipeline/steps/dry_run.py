"""Says what a run would send and cost. It opens no connection."""

import json
from collections.abc import Iterator
from typing import Any

from lumesage.core import paths
from lumesage.core.files import write_json
from lumesage.core.records.calls import Reply, reply_of
from lumesage.core.records.items import ARM_MARK
from lumesage.core.settings.study import Study, input_path
from lumesage.pipeline.jobs.asking import ask_all
from lumesage.pipeline.jobs.calls import Connections, over_limit_message, reasons_for_calls
from lumesage.pipeline.jobs.judging import judge_all
from lumesage.pipeline.jobs.process import run, say
from lumesage.pipeline.jobs.replies import by_patient
from lumesage.pipeline.steps.rubric_set import run_set
from lumesage.reporting.terminal import aligned
from lumesage.scoring.rubric_sets import read_examples

_COUNTS = ("calls", "input_tokens", "output_tokens", "images", "over_limit")
_BYTES_OF_A_FREE_REPLY = 2000


def _dry_run_jobs(study: Study) -> Iterator[tuple[str, Connections]]:
    def at_its_longest(reply: Reply) -> Reply:
        """A stand-in for a reply that is still to come, so that its grading can be counted."""
        if reply.status not in ("no_reply", "user_failed"):
            return reply
        own = study.live_systems.get(reply.system)
        length = int(own.max_tokens * own.bytes_per_token) if own else _BYTES_OF_A_FREE_REPLY
        # No two are alike, or they would count as one call.
        words = f"x{hash(reply[:5])}".ljust(length, "x")
        text = json.dumps({"status": "answered", "explanation": words})
        return reply._replace(status="ok", text=text)

    to_grade = []
    for name, settings in study.tested.items():
        if name in study.live_systems or name in study.judged:
            connections = Connections(study.call_settings, is_dry_run=True)
            for calls in ask_all(
                name, settings, study.built_in_ocr, study.simulated_user, connections
            ):
                if name in study.judged and ARM_MARK not in calls[0].item_id:
                    to_grade.append(at_its_longest(reply_of(calls)))
            yield f"ask {name}", connections
    if study.judged:
        connections = Connections(study.call_settings, is_dry_run=True)
        all(
            judge_all(
                study.judge, lambda: by_patient(to_grade), study.models, study.scoring, connections
            )
        )
        yield "judge", connections
    if study.rubric_set.file:
        connections = Connections(study.call_settings, is_dry_run=True)
        examples = read_examples(input_path(study.rubric_set.file))
        all(run_set(examples, study.tested_live_systems, study.judge, connections, at_its_longest))
        yield "rubric_set", connections


def main(study: Study) -> None:
    rows: list[dict[str, Any]] = []
    notes: list[str] = []
    at_ceiling = 0.0
    for job, connections in _dry_run_jobs(study):
        for name, forecast in connections.forecasts:
            counts = {count: getattr(forecast, count) for count in _COUNTS}
            reasons = {"cost": forecast.cost, "reasons": dict(forecast.reasons)}
            rows.append({"job": job, "system": name} | counts | reasons)
            at_ceiling += forecast.cost_at_ceiling
            notes += [
                *reasons_for_calls(name, forecast),
                *filter(None, [over_limit_message(name, forecast)]),
            ]
    budget = Connections(study.call_settings).budget
    total = sum(row["cost"] or 0 for row in rows)
    unpriced = sorted({row["system"] for row in rows if row["cost"] is None and row["calls"]})
    write_json(paths.DRY_RUN, {"format": 1, "currency": study.currency, "jobs": rows})
    header = ["Job", "Endpoint", "Calls", "Tokens in", "Tokens out", "Images", "Too large", "Cost"]
    cells = (
        [
            *(row["job"], row["system"], *(f"{row[count]:,}" for count in _COUNTS)),
            "no price" if row["cost"] is None else budget.money(row["cost"]),
        ]
        for row in rows
    )
    cap = "" if study.budget is None else f" of a budget of {budget.money(study.budget)}"
    lines = [
        *("", *aligned(header, cells), "", *notes),
        f"Up to about {budget.money(total)}"
        + (f", without {', '.join(unpriced)}, for which no price is set" if unpriced else "")
        + f". This folder has spent {budget.money(budget.spent)}{cap}.",
        "Stored calls are left out. Tokens in are estimated. Replies are taken at max_tokens and "
        "dialogues at their longest; trial calls, retries and a simulated user's calls come on "
        "top. Nothing was sent.",
    ]
    if at_ceiling > total:
        lines.append(
            "A reply that is cut off is asked for again with a higher limit. If every one ran to "
            f"max_tokens_ceiling, the cost would be {budget.money(at_ceiling)}; `budget` caps it."
        )
    say(
        "\n".join(lines) if rows else "No endpoint or function is selected, so a run costs nothing."
    )


if __name__ == "__main__":
    run(main)
