"""Calls a study's function in worker processes, under the rules of every live system."""

import base64
import json
import os
import re
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, cast

from lumesage.core.content import study_root
from lumesage.core.errors import UserError
from lumesage.core.fingerprint import SOURCE
from lumesage.core.records.calls import Outcome, Status
from lumesage.core.records.items import ChatMessage
from lumesage.core.study_code import bypassing_proxies, source_files, unfollowed_file
from lumesage.systems.calling import Context
from lumesage.systems.live import LiveCaller, LiveSystem, Send, Try
from lumesage.systems.messages import chat_messages, split_reasoning, writable
from lumesage.systems.python import Function
from lumesage.systems.python.worker import Report
from lumesage.systems.trial import Trial

_LEAST_SECONDS_TO_LOAD = 60
_SECONDS_TO_EXIT = 5
_LONGEST_REPORT_BYTES = 2**26
_NAME_OF_A_SECRET = re.compile(r"(^|_)(API_?KEY|KEY|TOKEN|SECRET|PASSWORD)$")
# A placeholder as short as "x" is no key. One that is only guessed at must be longer than a word.
_SHORTEST_KEY, _SHORTEST_GUESSED_KEY = 8, 20


class _Worker:
    """One process that runs the function, for one call at a time. What it prints goes to `log`."""

    def __init__(self, log: Path, direct_hosts: Sequence[str]) -> None:
        (their_requests, requests), (reports, their_reports) = os.pipe(), os.pipe()
        theirs = their_requests, their_reports
        search_path = os.pathsep.join(filter(None, [os.environ.get("PYTHONPATH"), str(SOURCE)]))
        environment = {"PYTHONPATH": search_path, "PYTHONIOENCODING": "utf-8:replace"}
        log.parent.mkdir(parents=True, exist_ok=True)
        with log.open("ab") as printed:
            self._process = subprocess.Popen(
                [sys.executable, "-um", Report.__module__, *map(str, (os.getpid(), *theirs))],
                cwd=study_root(),
                env=os.environ | environment | bypassing_proxies(direct_hosts),
                stdin=subprocess.DEVNULL,
                stdout=printed,
                stderr=printed,
                pass_fds=theirs,
                # So that any tool which the function has started is killed with it.
                start_new_session=True,
            )
        for descriptor in theirs:
            os.close(descriptor)
        self._requests, self._reports = os.fdopen(requests, "wb"), os.fdopen(reports, "rb")
        self._log, self.is_usable = log, True
        # The study's files that it had imported when its code was last checked.
        self.checked: Sequence[str] | None = None

    def _kill(self) -> None:
        self.is_usable = False
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._process.pid, signal.SIGKILL)

    def exchange(self, request: object, seconds: float) -> Report:
        """Sends one line, and waits for the report. A process that gives none is killed."""
        timer, line = threading.Timer(min(seconds, threading.TIMEOUT_MAX), self._kill), b""
        timer.start()
        try:
            with suppress(BrokenPipeError):
                self._requests.write(json.dumps(request).encode() + b"\n")
                self._requests.flush()
                line = self._reports.readline(_LONGEST_REPORT_BYTES)
        finally:
            timer.cancel()
            timer.join()
            is_late, is_whole = not self.is_usable, line.endswith(b"\n")
            if not is_whole:
                self._kill()
        if is_whole:
            return Report(*json.loads(line))
        if is_late:
            return Report(None, f"It did not return in {seconds:g} seconds.", "timeout")
        if len(line) == _LONGEST_REPORT_BYTES:
            return Report(None, "The reply is longer than 64 MiB.", "bad_response")
        return Report(None, f"Its process ended. See {self._log}.", "server_error")

    def close(self) -> None:
        """Closes the pipe so that the process exits, and kills it if it has not done so in time."""
        with suppress(BrokenPipeError):
            self._requests.close()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(_SECONDS_TO_EXIT)
        self._kill()
        self._process.wait()
        self._reports.close()


def _base64_of(image: Path) -> str:
    return base64.b64encode(image.read_bytes()).decode()


class _FunctionSystem(LiveSystem):
    settings: Function

    def __init__(self, settings: Function, context: Context) -> None:
        super().__init__(settings, context)
        self._keyed = settings.reply_settings(self.name)
        # What it prints may quote a prompt, so is kept where `lumesage forget` removes it.
        self._log = context.messages / f"{self.name}-printed.txt"
        # As for an endpoint, private data takes no proxy: nobody has authorised one.
        self._direct_hosts = (settings.recipients or []) if context.is_private else []
        self._idle: list[_Worker] = []
        self._highest_reported_cost = 0.0

    def _reply_settings(self) -> dict[str, Any]:
        return self._keyed

    def priced(self, outcome: Outcome) -> Outcome:
        """Adds the cost by `price`, unless the function has reported a cost itself."""
        with suppress(ValueError):  # a failure's raw text is no JSON
            if json.loads(outcome.raw or "{}").get("cost") is not None:
                return outcome
        return super().priced(outcome)

    def _highest_cost(self, input_tokens: int, max_tokens: int) -> float:
        """The cost to reserve: at least the highest reported, as an agent may make many calls."""
        return max(super()._highest_cost(input_tokens, max_tokens), self._highest_reported_cost)

    def _without_secrets(self, text: str) -> str:
        """Replaces API keys by [key], as libraries quote them in errors and outcomes are shared."""
        for name, value in os.environ.items():
            is_named, key = name == self.settings.api_key_env, value.strip()
            shortest = _SHORTEST_KEY if is_named else _SHORTEST_GUESSED_KEY
            if (is_named or _NAME_OF_A_SECRET.search(name)) and len(key) >= shortest:
                text = text.replace(key, "[key]")
        return writable(text)

    def _start_worker(self) -> _Worker:
        settings = self.settings
        if settings.api_key_env and not os.environ.get(settings.api_key_env, "").strip():
            raise UserError(
                f"Set the environment variable {settings.api_key_env} "
                f"(system.{self.name}.api_key_env)."
            )
        worker = _Worker(self._log, self._direct_hosts)
        seconds = max(settings.timeout_seconds, _LEAST_SECONDS_TO_LOAD)
        report = worker.exchange([self.name, settings.model_dump(mode="json")], seconds)
        if not report.failure:
            return worker
        worker.close()
        failure = self._without_secrets(report.failure)
        if report.status == "timeout":
            failure += f" Raise system.{self.name}.timeout_seconds, which also limits loading."
        if report.status != "ok":
            failure = (
                f"{settings.study_code[1]} could not be loaded (system.{self.name}). {failure}"
            )
        raise UserError(failure)

    @contextmanager
    def _connection(self) -> Iterator[Send]:
        try:
            worker = self._idle.pop()
        except IndexError:
            worker = self._start_worker()
        try:
            yield partial(self._send, worker)
        finally:
            if worker.is_usable:
                self._idle.append(worker)
            else:
                worker.close()

    def _check_code(self, imported: Sequence[str]) -> None:
        """Raises if the code has changed, or has imported a file that the call's key omits."""
        settings, (setting, target) = self.settings, self.settings.study_code
        if settings.reply_settings(self.name) != self._keyed:
            raise UserError(f"The code or files of {self.name} changed during the run. Run again.")
        code = source_files(target, f"system.{self.name}.{setting}")
        if problem := unfollowed_file(
            imported, (*code, *settings.listed_files(self.name).values())
        ):
            raise UserError(f"{target} {problem}, or list it in system.{self.name}.files.")

    def _send(
        self, worker: _Worker, messages: list[ChatMessage], limit: int, timeout: float
    ) -> Try:
        report = worker.exchange(chat_messages(messages, _base64_of), timeout)
        if report.answer and report.imported != worker.checked:
            self._check_code(report.imported)
            worker.checked = report.imported
        outcome = self._outcome(report)
        self._highest_reported_cost = max(self._highest_reported_cost, outcome.cost or 0)
        return Try(outcome, may_be_billed=outcome.status not in ("rate_limited", "rejected"))

    def _outcome(self, report: Report) -> Outcome:
        answer: dict[str, Any] = {
            field: self._without_secrets(value) if isinstance(value, str) else value
            for field, value in (report.answer or {}).items()
        }
        text, inline_reasoning = split_reasoning(answer.get("text") or "")
        return Outcome(
            "empty" if report.status == "ok" and not text else cast(Status, report.status),
            None if report.failure else text,
            answer.get("reasoning") or inline_reasoning or None,
            self._without_secrets(report.failure or json.dumps(answer, ensure_ascii=False)),
            answer.get("model"),
            answer.get("input_tokens"),
            answer.get("output_tokens"),
            cost=answer.get("cost"),
        )

    def check_loads(self) -> None:
        with self._connection():
            pass

    def close(self) -> None:
        while self._idle:
            self._idle.pop().close()


class _FunctionTrial(Trial):
    _system: _FunctionSystem

    def _advice(self, failure: Outcome, with_image: bool) -> str:
        if failure.status == "timeout":
            return "timeout_seconds, and the function"
        otherwise = (
            f"If it can answer only the benchmark's own prompts, set system.{self._system.name}."
            "trial_call=false"
        )
        if with_image:
            return (
                "images: the same call passed without an image. With one, a message's content is "
                f"a list of parts. {otherwise}"
            )
        return f"{self._system.settings.study_code[0]}, and the function. {otherwise}"

    def _try(self, with_image: bool, stop: threading.Event) -> int:
        if self._system.settings.trial_call:
            return super()._try(with_image, stop)
        self._system.check_loads()
        return 0


class FunctionCaller(LiveCaller):
    system: _FunctionSystem

    def __init__(self, settings: Function, context: Context) -> None:
        system = _FunctionSystem(settings, context)
        super().__init__(system, context.store, _FunctionTrial(system, context).make)

    def close(self) -> None:
        self.system.close()
