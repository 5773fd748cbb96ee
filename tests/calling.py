"""An endpoint's caller, wired as a step wires it."""

import json

from lumesage.core.records.items import Prompt
from lumesage.core.settings.systems import CallSettings, Role
from lumesage.pipeline.jobs.asking import simulated_user
from lumesage.pipeline.jobs.calls import Connections
from lumesage.systems.calling import ask_prompts
from lumesage.systems.endpoint import Endpoint

# Every outcome is then given back with its status, where by default some stop the run.
RECORDING = {"on_failure": "record", "over_limit": "record", "max_tokens_ceiling": 1}


def endpoint(base_url, **settings):
    return Endpoint(**{"kind": "endpoint", "base_url": base_url, "model": "m", **settings})


def connect(state, budget=None, is_dry_run=False, is_private=True, **endpoints):
    return Connections(CallSettings(endpoints, budget, "USD", is_private), is_dry_run, state)


def prompt(text, *more_parts):
    messages = [{"role": "user", "parts": [{"text": text}, *more_parts]}]
    return Prompt(text, "P1", "B", json.dumps(messages))


def call_all(connections, prompts, user=None):
    """Puts prompts, or bare texts, to the endpoint `mine`."""
    prompts = (prompt(each) if isinstance(each, str) else each for each in prompts)
    user = user or simulated_user(Role(), connections)
    dialogues = ask_prompts("mine", connections.live_caller("mine"), prompts, user)
    return [call for calls in dialogues for call in calls]
