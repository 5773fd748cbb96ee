"""Locks on one machine, and among machines whose `flock` does not reach each other."""

import errno
import fcntl
import os
import signal
import socket
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from lumesage.core import locks
from lumesage.core.errors import UserError
from lumesage.core.locks import locked
from lumesage.pipeline import cluster

HOLDER = """
import pathlib, socket, sys
from lumesage.core import locks
locks.HEARTBEAT_SECONDS, locks.EXPIRY_SECONDS = 0.02, float(sys.argv[3])
socket.gethostname = lambda: sys.argv[2]
with locks.locked(pathlib.Path(sys.argv[1])):
    print("held", flush=True)
    sys.stdin.read()
"""


@pytest.fixture
def lock(tmp_path, monkeypatch):
    """Each thread of the test is a machine of its own. As on NFS, files cannot be swapped."""
    monkeypatch.setattr(locks, "HEARTBEAT_SECONDS", 0.02)
    monkeypatch.setattr(locks.SoftFileLease, "_take_over", lambda *_: None)
    monkeypatch.setattr(fcntl, "flock", lambda *_: None)
    monkeypatch.setattr(socket, "gethostname", lambda: threading.current_thread().name)
    return tmp_path / "run.lock"


def holder(lock, host):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command = [sys.executable, "-c", HOLDER, lock, host, str(locks.EXPIRY_SECONDS)]
    process = subprocess.Popen(command, text=True, **pipes)
    assert process.stdout.readline() == "held\n"
    return process


def kill(process):
    process.kill()
    process.communicate()


def refuse():
    raise UserError("busy")


def test_on_one_machine_a_live_holder_is_noticed_and_a_killed_one_is_not_waited_for(
    tmp_path, monkeypatch
):
    monkeypatch.delattr(locks, "wait_for_leases")
    running = holder(lock := tmp_path / "run.lock", socket.gethostname())
    with pytest.raises(UserError, match="busy"), locked(lock, refuse):
        pass
    # Its parent has not collected it yet, so its process id still exists.
    running.kill()
    os.waitid(os.P_PID, running.pid, os.WEXITED | os.WNOWAIT)
    with locked(lock, refuse):
        running.communicate()
    assert not lock.with_suffix(".lease").exists()


def test_a_live_holder_elsewhere_is_noticed_and_waited_for(lock):
    elsewhere = holder(lock, "elsewhere")
    with locked(lock, when_busy=elsewhere.communicate):
        assert elsewhere.returncode == 0


def test_a_holder_killed_on_this_machine_is_not_waited_for_on_a_network_mount(lock, monkeypatch):
    kill(holder(lock, "MainThread"))
    monkeypatch.delattr(locks, "wait_for_leases")
    with locked(lock, refuse):
        assert locks.lease(lock.with_suffix(".lease")).pid == os.getpid()


def test_machines_that_all_see_a_holder_die_still_take_the_lock_one_at_a_time(lock, monkeypatch):
    kill(holder(lock, "elsewhere"))
    wait, together, found, inside = locks.wait_for_leases, threading.Barrier(4), {}, []

    def expired_at_once(paths, when_alive):
        if threading.current_thread() in found:
            return wait(paths, when_alive)
        found[threading.current_thread()] = {paths[0]: locks._last_heartbeat(paths[0])}
        together.wait(timeout=60)
        return found[threading.current_thread()]

    def work(number):
        with locked(lock):
            inside.append(number)
            time.sleep(0.05)
            inside.append(number)

    monkeypatch.setattr(locks, "wait_for_leases", expired_at_once)
    with ThreadPoolExecutor(4) as machines:
        list(machines.map(work, range(4)))
    assert inside[::2] == inside[1::2] and sorted(inside[::2]) == [0, 1, 2, 3]


def test_a_holder_that_was_given_up_for_dead_ends_when_it_wakes(lock, monkeypatch):
    monkeypatch.setattr(locks, "EXPIRY_SECONDS", 0.2)
    suspended = holder(lock, "elsewhere")
    suspended.send_signal(signal.SIGSTOP)
    with locked(lock):
        suspended.send_signal(signal.SIGCONT)
        assert suspended.wait() == 1 and "taken over" in suspended.communicate()[1]


def test_a_lease_that_a_power_cut_left_empty_expires(lock, monkeypatch):
    monkeypatch.setattr(locks, "EXPIRY_SECONDS", 0.2)
    (lease := lock.with_suffix(".lease")).touch()
    with locked(lock, refuse):
        assert lease.read_text()


def test_what_a_killed_run_of_the_first_release_left_does_not_block(lock, monkeypatch):
    lock.touch()
    lock.with_suffix(".holder").write_text(f"elsewhere-41 {'0' * 32} 7".ljust(256))
    monkeypatch.delattr(locks, "wait_for_leases")
    with locked(lock, refuse):
        assert lock.with_suffix(".lease").exists()


def test_a_file_system_without_locks_is_refused_by_name(lock, monkeypatch):
    def unsupported(*_):
        raise OSError(errno.ENOSYS, "Function not implemented")

    monkeypatch.setattr(fcntl, "flock", unsupported)
    with pytest.raises(UserError, match=f"{lock.parent} is on a file system without"), locked(lock):
        pass


def test_a_run_waits_for_an_earlier_runs_job_on_a_node(lock, monkeypatch):
    monkeypatch.chdir(lock.parent)
    monkeypatch.setattr(cluster.environment, "is_run_over", lambda: False)
    with ThreadPoolExecutor(1) as new_run:
        with cluster.registered_job():
            waiting = new_run.submit(cluster.wait_for_earlier_jobs)
            with pytest.raises(TimeoutError):
                waiting.result(timeout=0.2)
        waiting.result()
