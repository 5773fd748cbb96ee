"""File locks and heartbeats, for processes on machines that share a folder."""

import errno
import fcntl
import os
import socket
import sys
import threading
import time
import uuid
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from itertools import count
from pathlib import Path

from lumesage.core.errors import UserError
from lumesage.core.files import digest

# A network file system may cache for a minute that a name is absent, or which file it stands for,
# but it asks the server when a file is created or opened. So a note is overwritten in place, at one
# length, and opened anew for each reading. No machine reads another's clock.


BEAT_SECONDS = 2.0
# Longer than NFS caches a file's attributes by default.
SILENT_SECONDS = 90.0
_WIDTH = 256


def machine(folder: Path) -> str:
    """Processes for which this is equal see each other's kernel locks on any file system."""
    return f"{socket.gethostname()}-{folder.stat().st_dev}"


def read_note(path: Path) -> str | None:
    try:
        return path.read_bytes().decode(errors="replace").strip()
    except OSError as error:
        if error.errno in (errno.ENOENT, errno.ESTALE):
            return None
        raise


def write_note(path: Path, text: str, flags: int = os.O_CREAT) -> None:
    note = os.open(path, os.O_WRONLY | flags, 0o666)
    try:
        os.write(note, text.encode().ljust(_WIDTH))
    finally:
        os.close(note)


def create_note(path: Path, text: str) -> bool:
    """Of all who try, on whichever machines, one succeeds."""
    try:
        write_note(path, text, os.O_CREAT | os.O_EXCL)
    except FileExistsError:
        return False
    return True


def new_signature(folder: Path) -> str:
    return f"{machine(folder)} {uuid.uuid4().hex}"


@contextmanager
def beating(path: Path, signature: str) -> Iterator[None]:
    """Keeps changing the note, which already bears `signature`, and removes it afterwards."""
    # Snakemake's --directory goes back to where it began before the process ends.
    path, ended = path.absolute(), threading.Event()

    def is_ours() -> bool:
        return (read_note(path) or "").startswith(signature)

    def beat() -> None:
        for number in count():
            if ended.wait(BEAT_SECONDS):
                return
            with suppress(OSError):  # the server may be back for the next beat
                if not is_ours():
                    # Any tidying up would now undo the work of the one that took over.
                    message = f"error: Stopped, because {path} was removed or taken over."
                    print(message, file=sys.stderr, flush=True)
                    os._exit(1)
                write_note(path, f"{signature} {number}", flags=0)

    heart = threading.Thread(target=beat, daemon=True)
    heart.start()
    try:
        yield
    finally:
        ended.set()
        heart.join()
        if is_ours():
            path.unlink()


def outwait(
    paths: Iterable[Path], when_alive: Callable[[], None] = lambda: None
) -> dict[Path, str]:
    """Waits until each note is gone or has stopped changing. Returns those that stopped."""
    last = {path: (read_note(path), time.monotonic()) for path in paths}
    while True:
        left = {path: text for path, (text, _) in last.items() if text is not None}
        if all(time.monotonic() - last[path][1] > SILENT_SECONDS for path in left):
            return left
        time.sleep(BEAT_SECONDS / 4)
        for path, text in left.items():
            if (now := read_note(path)) != text:
                last[path] = now, time.monotonic()
                when_alive()


# `flock` does not cross machines on GPFS, on Lustre with `localflock` or on NFS with `nolock`, and
# gives no sign of that. So it only settles a machine's own turns, and a note settles the rest.


def _claim(path: Path, signature: str, when_busy: Callable[[], None]) -> None:
    tried: Counter[str] = Counter()
    while not create_note(path, signature):
        holder = read_note(path)
        if holder is None:
            continue
        # We hold this machine's lock, so a holder on this machine is dead.
        if tried[holder] or holder.partition(" ")[0] != machine(path.parent):
            print(
                f"Another machine has {path}. If its process was killed, that shows within "
                f"{SILENT_SECONDS:.0f} seconds.",
                file=sys.stderr,
                flush=True,
            )
            if (holder := outwait([path], when_busy).get(path)) is None:
                continue
        # Several may have seen it die. The count gives another chance if the heir dies too.
        tried[holder] += 1
        if create_note(path.with_suffix(f".{digest(holder, tried[holder])[:16]}"), signature):
            write_note(path, signature)
            return


@contextmanager
def locked(path: Path, when_busy: Callable[[], None] = lambda: None) -> Iterator[None]:
    """A killed holder is succeeded at once on its machine, and after a silence on others."""
    path.parent.mkdir(parents=True, exist_ok=True)
    once_when_busy = cache(when_busy)
    with path.open("a") as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            once_when_busy()
            fcntl.flock(file, fcntl.LOCK_EX)
        except OSError as error:
            raise UserError(
                f"{path.parent.resolve()} is on a file system without locks ({error.strerror}). "
                "Move the study, or have it mounted with `flock` or `localflock` (Lustre), or "
                "with a lock service or `nolock` (NFS)."
            ) from None
        note, signature = path.with_suffix(".holder"), new_signature(path.parent)
        _claim(note, signature, once_when_busy)
        with beating(note, signature):
            yield
