"""What the calls took: tries, tokens, money and time."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator

import numpy as np

from lumesage.records.calls import FINAL, UNSENT, Call, Outcome, Speaker, Usage
from lumesage.records.items import Track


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
    """A call that several items share counts once. `names` are the judge's and the user's."""
    groups: dict[tuple[Speaker, str, Track | None], dict[str, Outcome]] = defaultdict(dict)
    for call in calls:
        if (outcome := call.decoded()).status not in UNSENT:
            name = names.get(call.speaker)
            own = groups[call.speaker, name or call.system, None if name else call.track]
            own[call.key] = outcome._replace(text=None, reasoning=None, raw=None)
    return (_usage(*whose, list(own.values())) for whose, own in groups.items())
