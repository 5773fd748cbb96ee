"""File locks for processes that share a folder, on one machine or on several.

The kernel's `flock` does not cross machines on GPFS, on Lustre with `localflock` or on NFS with
`nolock`, and gives no sign of that. So a lock here is two of filelock's: a `FileLock` among one
machine's processes, and among machines a lease, which is a file that its holder keeps touching.
"""

import errno
import os
import socket
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

from filelock import BaseFileLock, FileLock, LeaseCompromise, SoftFileLease, Timeout

from lumesage.core.errors import UserError
from lumesage.core.files import digest, read_shared_text, write_shared_text

HEARTBEAT_SECONDS = 2.0
# Longer than NFS caches a file's attributes by default.
EXPIRY_SECONDS = 90.0

# A lease file's text and modification time. They are only compared with their earlier values, so
# the machines' clocks need not agree.
Heartbeat = tuple[str, int]


def machine_id(folder: Path) -> str:
    """An id shared by the processes that see each other's `flock` in `folder`."""
    return f"{socket.gethostname()}-{folder.stat().st_dev}"


def _exit_at_once(lost: LeaseCompromise) -> None:
    """Ends the process when its lease is lost, with no clean-up to undo the new holder's work."""
    message = f"error: Stopped, because {lost.lock_file} was removed or taken over."
    print(message, file=sys.stderr, flush=True)
    os._exit(1)


def lease(path: Path) -> SoftFileLease:
    """A lease that is renewed in the background, and ends this process if it is lost."""
    return SoftFileLease(
        path.absolute(),
        lease_duration=EXPIRY_SECONDS,
        heartbeat_interval=HEARTBEAT_SECONDS,
        on_compromise=_exit_at_once,
        thread_local=False,
    )


def _last_heartbeat(path: Path) -> Heartbeat | None:
    """The lease file's text and modification time, or None if nobody holds the lease.

    Reading the file first makes NFS refresh its time.
    """
    with suppress(FileNotFoundError):
        if (text := read_shared_text(path)) is not None:
            return text, path.stat().st_mtime_ns
    return None


def wait_for_leases(
    paths: Iterable[Path], when_alive: Callable[[], None] = lambda: None
) -> dict[Path, Heartbeat]:
    """Waits until each lease is released or has expired, and returns those that expired.

    `when_alive` is called whenever a heartbeat is seen.
    """
    seen = {path: (_last_heartbeat(path), time.monotonic()) for path in paths}
    while True:
        held = {path: heartbeat for path, (heartbeat, _) in seen.items() if heartbeat}
        if all(time.monotonic() - seen[path][1] > EXPIRY_SECONDS for path in held):
            return held
        time.sleep(HEARTBEAT_SECONDS / 4)
        for path, earlier in held.items():
            if (latest := _last_heartbeat(path)) != earlier:
                seen[path] = latest, time.monotonic()
                when_alive()


def _acquire_if_free(lock: BaseFileLock) -> bool:
    with suppress(Timeout):
        lock.acquire(blocking=False)
    return lock.is_locked


@contextmanager
def _lock_on_this_machine(path: Path, when_busy: Callable[[], None]) -> Iterator[None]:
    lock = FileLock(path.absolute(), fallback_to_soft=False, thread_local=False)
    try:
        is_acquired = _acquire_if_free(lock)
    except OSError as error:
        if error.errno not in (errno.ENOSYS, errno.ENOLCK, errno.EOPNOTSUPP, errno.EINVAL):
            raise
        raise UserError(
            f"{path.parent.resolve()} is on a file system without locks ({error.strerror}). "
            "Move the study, or have it mounted with `flock` or `localflock` (Lustre), or "
            "with a lock service or `nolock` (NFS)."
        ) from None
    if not is_acquired:
        when_busy()
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


@contextmanager
def _lock_across_machines(path: Path, when_busy: Callable[[], None]) -> Iterator[None]:
    """Holds the lease `path`, which keeps other machines out.

    Call it while holding this machine's lock, so that any lease left by this machine is known to be
    dead.

    filelock replaces a dead holder's lease by swapping two files, which NFS and most cluster file
    systems cannot do. So a dead lease is removed here.
    """
    last_token_here = path.with_name(f"{path.name}.{machine_id(path.parent)}")
    attempts = Counter[Heartbeat]()
    while not _acquire_if_free(own := lease(path)):
        if not (heartbeat := _last_heartbeat(path)):
            continue
        token = read_shared_text(last_token_here)
        if attempts or not (token and token in heartbeat[0]):
            print(
                f"Another machine has {path}. If its process was killed, that shows within "
                f"{EXPIRY_SECONDS:.0f} seconds.",
                file=sys.stderr,
                flush=True,
            )
            if not (heartbeat := wait_for_leases([path], when_busy).get(path)):
                continue
        # Of several machines that saw it expire, only the first to create this file removes it.
        # If that one is killed in between, the next attempt has another name.
        attempts[heartbeat] += 1
        with suppress(FileExistsError):
            name = digest(heartbeat[0] or heartbeat, attempts[heartbeat])[:16]
            path.with_name(f"{path.name}.expired-{name}").touch(exist_ok=False)
            own.break_lock()
    try:
        write_shared_text(last_token_here, str(own.token))
        yield
    finally:
        own.release()


@contextmanager
def locked(path: Path, when_busy: Callable[[], None] = lambda: None) -> Iterator[None]:
    """Holds the lock `path`, waiting for it if need be.

    `when_busy` is called once if a live process has the lock, and may raise to give up. The lock of
    a killed process is free at once on its own machine, and after `EXPIRY_SECONDS` on the others.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    once_when_busy = cache(when_busy)
    with (
        _lock_on_this_machine(path, once_when_busy),
        _lock_across_machines(path.absolute().with_suffix(".lease"), once_when_busy),
    ):
        yield
