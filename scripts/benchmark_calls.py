"""Times the `ask` step beside a bare SDK loop, against a loopback server with a fixed delay.

Each is a process of its own, start-up included. The prompts and the page images are synthetic.
"""

import argparse
import asyncio
import json
import math
import os
import random
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import yaml

from lumesage.core import paths
from lumesage.core.records.calls import Call
from lumesage.core.records.items import Prompt
from lumesage.core.tables import stream_table, write_table

LEAST_SHARE_OF_IDEAL = 0.8
MOST_MEMORY_GROWTH = 1.25

_IMAGE_BYTES = 300_000
_ROW = '["血常规", "血红蛋白", "142", "g/L", "130-175", null]\n'
_CHOICE = {"message": {"role": "assistant", "content": '{"status": "insufficient"}'}}
_BODY = json.dumps({"choices": [_CHOICE], "usage": {"prompt_tokens": 9, "completion_tokens": 9}})
_REPLY = (
    f"HTTP/1.1 200 OK\r\nContent-Type: application/json\r\nContent-Length: {len(_BODY)}\r\n\r\n"
)
_BARE_LOOP = """
import asyncio, sys, openai
url, items, at_once, text = sys.argv[1:]
async def main():
    client = openai.AsyncOpenAI(base_url=url, api_key="none", max_retries=0)
    places = asyncio.Semaphore(int(at_once))
    async def ask(number):
        async with places:
            messages = [{"role": "user", "content": f"{number} {text}"}]
            await client.chat.completions.create(model="m", messages=messages)
    await asyncio.gather(*map(ask, range(int(items))))
asyncio.run(main())
"""


class Cost(NamedTuple):
    seconds: float
    cpu: float
    megabytes: float


def _serve(delay: float) -> str:
    async def answer(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(asyncio.IncompleteReadError, ConnectionError):
            while head := (await reader.readuntil(b"\r\n\r\n")).lower():
                left = int(head.partition(b"content-length:")[2].split()[0])
                while left:
                    left -= len(await reader.readexactly(min(left, 2**16)))
                await asyncio.sleep(delay)
                writer.write((_REPLY + _BODY).encode())
        writer.close()

    loop = asyncio.new_event_loop()
    server = loop.run_until_complete(asyncio.start_server(answer, "127.0.0.1", 0, backlog=1024))
    threading.Thread(target=loop.run_forever, daemon=True).start()
    return f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}/v1"


def _timed(folder: str, *arguments: str) -> Cost:
    started = time.monotonic()
    process = subprocess.Popen([sys.executable, *arguments], cwd=folder, stdout=subprocess.DEVNULL)
    _, status, used = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{arguments[0]} {arguments[1][:40]} failed.")
    return Cost(time.monotonic() - started, used.ru_utime + used.ru_stime, used.ru_maxrss / 1000)


def _ask(url: str, items: int, at_once: int, text: str, pages: int = 0) -> Cost:
    """With a price, so that the budget's ledger is part of what is timed."""
    with tempfile.TemporaryDirectory() as scratch:
        folder, price = Path(scratch), {"input": 1, "output": 1}
        system = {"kind": "endpoint", "base_url": url, "model": "m", "concurrency": at_once}
        cohort = {"kind": "generated", "name": "synthetic", "patients": 2}
        settings = {"config_digest": "", "cohort": cohort}
        chosen = {"tracks": ["B"], "tasks": [1], "system": {"timed": system | {"price": price}}}
        (folder / "params.yaml").write_text(yaml.safe_dump(settings | chosen))
        images = [{"image": f"{page}.jpg", "sha256": f"{page:064}"} for page in range(pages)]
        for image in images:
            (folder / image["image"]).write_bytes(random.Random(0).randbytes(_IMAGE_BYTES))
        chats = (
            [{"role": "user", "parts": [{"text": f"{n} {text}"}, *images]}] for n in range(items)
        )
        prompts = (Prompt(str(n), "P", "B", json.dumps(chat)) for n, chat in enumerate(chats))
        write_table(folder / paths.PROMPTS, Prompt, prompts, rows_per_group=250)
        cost = _timed(scratch, "-m", "lumesage.pipeline.steps.ask", "timed")
        calls = stream_table(folder / paths.calls("timed"), Call)
        answered = sum(call.decoded().status == "ok" for call in calls)
        stored = len(list((folder / paths.STATE).glob("store/calls/*/*.json")))
        if not answered == stored == items:
            sys.exit(f"Of {items} items, {answered} were answered and {stored} stored.")
        return cost


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--items", type=int, default=2000)
    parser.add_argument("--at-once", type=int, default=64)
    parser.add_argument("--delay", type=float, default=0.5, help="seconds for each answer")
    options = parser.parse_args()
    url, text, items, at_once = _serve(options.delay), _ROW * 100, options.items, options.at_once
    ideal = math.ceil(items / at_once) * options.delay
    bare = _timed(".", "-c", _BARE_LOOP, url, str(items), str(at_once), text)
    ours = _ask(url, items, at_once, text)
    few, many = (_ask(url, 2 * at_once, at_once, "", pages) for pages in (3, 78))
    print(f"\n{items} items, {at_once} at a time, {options.delay} s each: ideally {ideal:.1f} s")
    for name, cost in {"bare SDK loop": bare, "lumesage ask": ours}.items():
        print(
            f"{name:14} {cost.seconds:5.1f} s, {ideal / cost.seconds:4.0%} of the ideal rate, "
            f"{cost.cpu:.1f} CPU s"
        )
    print(f"time against the bare loop: {ours.seconds / bare.seconds:.2f}")
    print(f"memory with 3 and 78 pages a prompt: {few.megabytes:.0f} and {many.megabytes:.0f} MB")
    is_slow = ideal / ours.seconds < LEAST_SHARE_OF_IDEAL
    if is_slow or many.megabytes > MOST_MEMORY_GROWTH * few.megabytes:
        sys.exit("A target was missed.")


if __name__ == "__main__":
    main()
