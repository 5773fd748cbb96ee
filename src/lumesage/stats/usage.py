"""Totals of the calls' tries, tokens, cost and time, and the mean cost and time of a reply."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
import pandas as pd

from lumesage.core.messages import Message
from lumesage.core.records.calls import FINAL, UNSENT, Call, Outcome, Speaker, Usage
from lumesage.core.records.items import Track
from lumesage.core.records.scores import UsageEstimate
from lumesage.core.settings.method import Statistics
from lumesage.core.task_definitions import scenario_tasks
from lumesage.stats.endpoints import CASE
from lumesage.stats.intervals import bootstrap_t_interval

REPLY_COLUMNS = [*CASE, "item_id", "patient_id", "status", "cost", "seconds"]


def _usage(speaker: Speaker, system: str, track: Track | None, outcomes: list[Outcome]) -> Usage:
    answered = [outcome for outcome in outcomes if outcome.status in FINAL]
    costs = [outcome.cost for outcome in outcomes if outcome.cost is not None]
    seconds = [outcome.seconds for outcome in answered if outcome.seconds is not None]
    median, slow = np.percentile(seconds, [50, 95]).round(3).tolist() if seconds else (None, None)
    days = sorted({outcome.started_at[:10] for outcome in outcomes if outcome.started_at})
    # A reply that was cut off and asked for again is paid for too.
    earlier = [
        tried
        for outcome in outcomes
        for tried in outcome._replace(input_tokens=None).tokens_billed()
    ]
    return Usage(
        speaker,
        system,
        track,
        calls=len(outcomes),
        failed_calls=len(outcomes) - len(answered),
        failed_tries=sum(len(json.loads(outcome.attempts)) for outcome in outcomes),
        input_tokens=sum(o.input_tokens or 0 for o in outcomes) + sum(t[0] for t in earlier),
        output_tokens=sum(o.output_tokens or 0 for o in outcomes) + sum(t[1] for t in earlier),
        without_tokens=sum(outcome.input_tokens is None for outcome in answered),
        cost=round(sum(costs), 6) if costs else None,
        without_cost=sum(outcome.cost is None for outcome in answered),
        median_seconds=median,
        p95_seconds=slow,
        served_models=sorted({o.served_model for o in outcomes if o.served_model}),
        first_day=days[0] if days else None,
        last_day=days[-1] if days else None,
    )


def usage(calls: Iterable[Call], names: dict[Speaker, str | None]) -> Iterator[Usage]:
    """Totals by system and track. A call that several items share counts once.

    `names` gives the systems that act as the judge and as the simulated user.
    """
    groups: dict[tuple[Speaker, str, Track | None], dict[str, Outcome]] = defaultdict(dict)
    for call in calls:
        if (outcome := call.decoded()).status not in UNSENT:
            name = names.get(call.speaker)
            own = groups[call.speaker, name or call.system, None if name else call.track]
            own[call.key] = outcome._replace(text=None, reasoning=None, raw=None)
    return (_usage(*whose, list(own.values())) for whose, own in groups.items())


def usage_estimates(
    replies: pd.DataFrame, items: pd.DataFrame, settings: Statistics
) -> Iterator[UsageEstimate]:
    """The mean cost and time of a reply, by patient, with intervals.

    Failed calls are left out: their time is the network's, and their cost is not known.
    """
    scenarios = items.loc[items["task"].isin(scenario_tasks()), "item_id"].tolist()
    posed = replies[(replies["status"] != "not_applicable") & ~replies["item_id"].isin(scenarios)]
    case: Any
    for case, own in posed.groupby(CASE, observed=True):
        for measure in ("cost", "seconds"):
            known = own[own["status"].isin(list(FINAL)) & own[measure].notna()]
            means = known.groupby("patient_id", observed=True)[measure].mean().to_numpy(dtype=float)
            found, reason = None, Message("No reply records it.")
            if len(means):
                found = bootstrap_t_interval(means, settings.resamples, settings.seed)
                reason = (
                    Message("The same in all patients.")
                    if len(means) > 1
                    else Message("There is one patient.")
                )
            yield UsageEstimate(
                measure,
                case[0],
                case[1],
                float(means.mean()) if len(means) else None,
                found.low if found else None,
                found.high if found else None,
                replies=len(known),
                unknown=len(own) - len(known),
                patients=len(means),
                reason=None if found else reason,
            )
