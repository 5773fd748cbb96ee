"""Three jobs of calls on one store and one endpoint, each a process of its own."""

import fcntl
import json
import socket
import subprocess
import sys
import time
from collections import Counter
from itertools import count
from pathlib import Path

from calling import call_all, connect, endpoint
from fake_endpoint import FakeEndpoint, prompt_text

REQUESTS_PER_MINUTE = 1200
PRICE_OF_A_REPLY = 7
PROMPTS = [f"p{number}" for number in range(12)]
MODELS = ("tested", "tested", "judge")


def run_job(state, base_url, model, host=None):
    """With a `host` it plays another machine, whose `flock` reaches nobody else."""
    if host:
        socket.gethostname, fcntl.flock = lambda: host, lambda *_: None
    limits = {"requests_per_minute": REQUESTS_PER_MINUTE, "price": {"input": 0, "output": 1e6}}
    mine = endpoint(base_url, model=model, **limits)
    connect(Path(state), mine=mine).live_caller("mine").system.check_not_forwarded()
    print("ready", flush=True)
    for line in sys.stdin:
        dry_run, connections = (connect(Path(state), None, r, mine=mine) for r in (True, False))
        # As a dry run does, which leaves this machine believing that the replies are absent.
        call_all(dry_run, line.split())
        with connections.exclusive(["mine"], lambda: None):
            print(*(call.decoded().text for call in call_all(connections, line.split())))


def check_jobs_share(state, places, launcher=()):
    """Each of `places` is a job's view of `state`, and the host that it plays, if any."""
    arrivals, serial = [], count()

    def answer(request):
        arrivals.append(time.monotonic())
        return f"reply-{next(serial)}"

    with FakeEndpoint(answer) as server:
        jobs = [
            subprocess.Popen(
                [*launcher, sys.executable, __file__, view, server.base_url, model, *host],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                text=True,
            )
            for model, (view, *host) in zip(MODELS, places, strict=True)
        ]
        assert [job.stdout.readline() for job in jobs] == ["ready\n"] * 3
        start = time.monotonic()
        for job in jobs:
            print(*PROMPTS, file=job.stdin, flush=True)
        replies = [job.communicate()[0].split() for job in jobs]

    asked = Counter((request["model"], prompt_text(request)) for request in server.requests)
    assert asked == {(model, text): 1 for model in MODELS for text in PROMPTS}
    assert replies[0] == replies[1] and len({*replies[1], *replies[2]}) == len(asked)
    # A busy machine can only make a request later, so this cannot fail by chance.
    gap = 60 / REQUESTS_PER_MINUTE
    assert all(moment - start >= number * gap for number, moment in enumerate(sorted(arrivals)))
    entries = [json.loads(path.read_bytes()) for path in state.glob("store/calls/*/*")]
    assert sorted(e["value"]["outcome"]["text"] for e in entries) == sorted(replies[1] + replies[2])
    assert connect(state).budget.spent == (len(asked) + len(server.trials)) * PRICE_OF_A_REPLY


if __name__ == "__main__":
    run_job(*sys.argv[1:])
