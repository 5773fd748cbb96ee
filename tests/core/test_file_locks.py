"""Turns among machines whose kernel locks do not reach each other."""

import errno
import fcntl
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from lumesage.core import locks
from lumesage.core.errors import UserError
from lumesage.core.locks import locked

HOLDER = """
import socket, sys, pathlib
from lumesage.core import locks
locks.BEAT_SECONDS, socket.gethostname = 0.02, lambda: sys.argv[2]
with locks.locked(pathlib.Path(sys.argv[1])):
    print("held", flush=True)
    sys.stdin.read()
"""


@pytest.fixture
def lock(tmp_path, monkeypatch):
    """Each thread of the test is a machine of its own."""
    monkeypatch.setattr(locks, "BEAT_SECONDS", 0.02)
    monkeypatch.setattr(fcntl, "flock", lambda *_: None)
    monkeypatch.setattr(locks.socket, "gethostname", lambda: threading.current_thread().name)
    return tmp_path / "lock"


def holder(lock, host):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    process = subprocess.Popen([sys.executable, "-c", HOLDER, lock, host], text=True, **pipes)
    assert process.stdout.readline() == "held\n"
    return process


def killed(process):
    process.kill()
    process.communicate()


def test_a_live_holder_elsewhere_is_noticed_and_waited_for(lock):
    elsewhere = holder(lock, "elsewhere")
    with locked(lock, when_busy=elsewhere.communicate):
        assert elsewhere.returncode == 0


def test_a_holder_killed_on_this_machine_is_succeeded_without_a_wait(lock, monkeypatch):
    killed(holder(lock, "MainThread"))
    monkeypatch.delattr(locks, "outwait")
    with locked(lock):
        pass


def test_a_holder_killed_elsewhere_has_one_heir_at_a_time(lock, monkeypatch):
    killed(holder(lock, "elsewhere"))
    outwait, together, found, inside = locks.outwait, threading.Barrier(4), {}, []

    def silent_at_once(paths, when_alive):
        """All four find the holder dead at the same moment."""
        if threading.current_thread() in found:
            return outwait(paths, when_alive)
        found[threading.current_thread()] = {paths[0]: locks.read_note(paths[0])}
        together.wait(timeout=60)
        return found[threading.current_thread()]

    def take_turn(number):
        with locked(lock):
            inside.append(number)
            time.sleep(0.05)
            inside.append(number)

    monkeypatch.setattr(locks, "outwait", silent_at_once)
    with ThreadPoolExecutor(4) as machines:
        list(machines.map(take_turn, range(4)))
    assert inside[::2] == inside[1::2] and sorted(inside[::2]) == [0, 1, 2, 3]


def test_a_holder_that_was_given_up_for_dead_ends_when_it_wakes(lock, monkeypatch):
    suspended = holder(lock, "elsewhere")
    suspended.send_signal(signal.SIGSTOP)
    monkeypatch.setattr(locks, "SILENT_SECONDS", 0.2)
    with locked(lock):
        suspended.send_signal(signal.SIGCONT)
        assert suspended.wait() == 1 and "taken over" in suspended.communicate()[1]


def test_a_file_system_without_locks_is_refused_by_name(lock, monkeypatch):
    def unsupported(*_):
        raise OSError(errno.ENOSYS, "Function not implemented")

    monkeypatch.setattr(fcntl, "flock", unsupported)
    with pytest.raises(UserError, match=f"{lock.parent} is on a file system without"), locked(lock):
        pass
