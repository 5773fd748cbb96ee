"""The process in which a study's function runs.

A process of its own can be killed when it hangs, and whatever it prints or changes, such as the
working directory, stays in it. It reads JSON lines from one pipe: first the system's name and
settings, then the messages of each call. It answers each with a `Report` on another pipe.
"""

import json
import os
import signal
import sys
import threading
import time
import traceback
from collections.abc import Awaitable, Callable, Sequence
from functools import cache
from inspect import isasyncgen, isawaitable, isgenerator
from typing import Any, NamedTuple

from lumesage.core.errors import UserError
from lumesage.core.settings.systems import read_system
from lumesage.core.study_code import IMPORTED, describe_failure
from lumesage.systems.python import Answer, Function

_TOO_MANY_REQUESTS = 429


class Report(NamedTuple):
    """The fields of an `Answer`, or else what went wrong and the status that this gives."""

    answer: dict[str, Any] | None = None
    failure: str | None = None
    status: str = "ok"
    imported: Sequence[str] = ()


def _end_with(parent: int) -> None:
    """Kills this process group once the parent has ended, so that the function stops spending."""
    while os.getppid() == parent:
        time.sleep(0.5)
    os.killpg(os.getpid(), signal.SIGKILL)


@cache
def _event_loop() -> Callable[[Awaitable[Any]], Any]:
    """A runner with one event loop for all calls, since an async client is tied to its loop."""
    import asyncio

    asyncio.set_event_loop(loop := asyncio.new_event_loop())
    return loop.run_until_complete


def _call(function: Callable[[Any], Any], messages: list[dict[str, Any]]) -> Report:
    try:
        if isawaitable(returned := function(messages)):
            returned = _event_loop()(returned)
    except BaseException as error:  # sys.exit() in the function is a failure too
        traceback.print_exc()
        # The OpenAI and Anthropic libraries give their exceptions this attribute.
        is_throttled = getattr(error, "status_code", None) == _TOO_MANY_REQUESTS
        return Report(
            None, describe_failure(error), "rate_limited" if is_throttled else "server_error"
        )
    if isinstance(returned, str):
        return Report({"text": returned})
    if not isinstance(returned, Answer):
        given = "None" if returned is None else f"a {type(returned).__name__}"
        is_stream = isgenerator(returned) or isasyncgen(returned)
        advice = "Join the pieces of a stream" if is_stream else "For JSON, use json.dumps"
        failure = f"The function returned {given}, and not a str. {advice}."
        return Report(None, failure, "bad_response")
    if returned.status == "ok" and returned.text is None:
        return Report(dict(returned), "The function's Answer has no text.", "bad_response")
    return Report(dict(returned), status=returned.status)


def main(parent: int, requests_descriptor: int, reports_descriptor: int) -> None:
    threading.Thread(target=_end_with, args=(parent,), daemon=True).start()
    for descriptor in (requests_descriptor, reports_descriptor):
        os.set_inheritable(descriptor, False)
    with open(requests_descriptor) as requests, open(reports_descriptor, "w") as reports:

        def send(report: Report) -> None:
            print(json.dumps(report._replace(imported=IMPORTED)), file=reports, flush=True)

        name, given = json.loads(requests.readline())
        try:
            settings = read_system(given)
            assert isinstance(settings, Function)
            function = settings.load(name)
        except UserError as error:
            send(Report(failure=str(error)))
            return
        send(Report())
        for line in requests:
            send(_call(function, json.loads(line)))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
