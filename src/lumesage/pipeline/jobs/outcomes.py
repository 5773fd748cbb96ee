"""A run's outcomes besides its tables: the judge's prompts, the ranks and built-in replies.

A later version compares its own with those from a lock's copy of the code, so keep their form.
"""

import json
from collections.abc import Iterable
from typing import Any

from lumesage.core import paths
from lumesage.core.files import digest
from lumesage.core.records.calls import Call
from lumesage.core.settings.study import Study
from lumesage.core.tables import stream_table
from lumesage.pipeline.jobs.judging import judge_questions
from lumesage.pipeline.jobs.ranks import rank_systems
from lumesage.pipeline.jobs.replies import pinned_by_patient


def _in_any_order(rows: Iterable[object]) -> str:
    return digest(sum(int(digest(row), 16) for row in rows))[:16]


def _of_prompts(prompts: Iterable[tuple[Call, object]]) -> str:
    return _in_any_order(
        (call.system, call.track, call.item_id, call.repeat, call.criterion, messages)
        for call, messages in prompts
    )


def sent_judge_prompts() -> str:
    """A digest of the first prompt that the judge was sent about each criterion of each reply."""
    first = (call for call in stream_table(paths.JUDGE_CALLS, Call) if not call.attempt)
    return _of_prompts((call, json.loads(call.request)["messages"]) for call in first)


def judge_prompts_and_ranks(study: Study) -> dict[str, Any]:
    """A digest of the judge's prompts as this code words them, and ranks with no deviations."""
    replies = pinned_by_patient(study.judged)
    asked = judge_questions(replies, study.models, study.scoring, 1) if study.judged else ()
    rows = rank_systems(study, deviations=[]).rows
    return {
        "judge's prompts": _of_prompts((call, next(attempts)) for call, attempts in asked),
        "ranks": {f"{row['system']} {row['track']}": row["rank"] for row in rows},
    }


def built_in_replies(study: Study) -> dict[str, str]:
    """A digest of all that each built-in system has said."""
    return {
        name: _in_any_order(
            (call.track, call.item_id, call.turn, call.decoded().text)
            for call in stream_table(paths.calls(name), Call)
        )
        for name, system in study.tested.items()
        if system.is_built_in and paths.calls(name).is_file()
    }
