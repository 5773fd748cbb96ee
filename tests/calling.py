"""An endpoint's caller, wired as a step wires it."""

import json

from lumesage.core.records.items import Prompt
from lumesage.core.settings.systems import Endpoint, Role, Terms
from lumesage.pipeline.jobs.asking import simulated_user
from lumesage.pipeline.jobs.calls import Switchboard
from lumesage.systems.conversing import converse_all

# Every outcome is then given back with its status, where by default some stop the run.
RECORDING = {"on_failure": "record", "over_limit": "record", "max_tokens_ceiling": 1}


def endpoint(base_url, **settings):
    return Endpoint(**{"kind": "endpoint", "base_url": base_url, "model": "m", **settings})


def board(state, budget=None, is_rehearsal=False, is_private=True, **endpoints):
    return Switchboard(Terms(endpoints, budget, "USD", is_private), is_rehearsal, state)


def prompt(text, *more_parts):
    messages = [{"role": "user", "parts": [{"text": text}, *more_parts]}]
    return Prompt(text, "P1", "B", json.dumps(messages))


def call_all(switchboard, prompts, user=None):
    """Puts prompts, or bare texts, to the endpoint `mine`."""
    prompts = (prompt(each) if isinstance(each, str) else each for each in prompts)
    user = user or simulated_user(Role(), switchboard)
    dialogues = converse_all("mine", switchboard.endpoint("mine"), prompts, user)
    return [call for calls in dialogues for call in calls]
