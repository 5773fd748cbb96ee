"""The study's reviewers and labels, in SQLite. It lies outside all that DVC or git replaces."""

import sqlite3
import threading
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from lumesage.core import paths
from lumesage.core.errors import UserError
from lumesage.core.records.labels import Kind, Label, read_labels
from lumesage.core.records.withdrawals import withdrawn_keys

_FORMAT = 1
_LOCK_WAIT_SECONDS = 30
_COLUMNS = ", ".join(Label._fields)
_NO_DELETE = """CREATE TRIGGER IF NOT EXISTS no_delete BEFORE DELETE ON labels
    BEGIN SELECT RAISE(ABORT, 'a label is never removed'); END;"""
_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS labels (
    label_id TEXT PRIMARY KEY, kind TEXT NOT NULL, subject TEXT NOT NULL, version TEXT NOT NULL,
    rater TEXT NOT NULL, role TEXT NOT NULL, value TEXT NOT NULL, detail TEXT NOT NULL,
    note TEXT NOT NULL, seconds REAL, saved_at TEXT NOT NULL, source TEXT NOT NULL,
    simulated INTEGER NOT NULL);
CREATE TRIGGER IF NOT EXISTS no_update BEFORE UPDATE ON labels
    BEGIN SELECT RAISE(ABORT, 'a label is never changed'); END;
{_NO_DELETE}
CREATE TABLE IF NOT EXISTS people (
    name TEXT PRIMARY KEY, roles TEXT NOT NULL, language TEXT NOT NULL,
    simulated INTEGER NOT NULL, token_digest TEXT UNIQUE);
PRAGMA user_version = {_FORMAT};
COMMIT;
"""


class ReviewDatabase:
    """Labels are only ever added, so this reads just the new ones each time it is asked."""

    def __init__(self, study_folder: Path) -> None:
        self._folder = study_folder
        self.path = study_folder / paths.REVIEW_DATABASE
        self._labels: list[Label] = []
        self._last_row = 0
        self._lock = threading.Lock()

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """A connection whose changes are committed to the disk when the block ends."""
        if not self.path.exists():
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self.path.touch(mode=0o600)
        try:
            with closing(sqlite3.connect(self.path, timeout=_LOCK_WAIT_SECONDS)) as connection:
                (version,) = connection.execute("PRAGMA user_version").fetchone()
                if version > _FORMAT:
                    raise UserError(
                        f"{self.path} was made by a newer LumeSage. Upgrade to read it."
                    )
                if not version:
                    connection.executescript(_SCHEMA)
                connection.execute("PRAGMA synchronous = EXTRA")
                with connection:
                    yield connection
        except sqlite3.DatabaseError as error:
            raise UserError(f"{self.path} cannot be used: {error}.") from None

    def add(self, labels: Iterable[Label]) -> int:
        """Adds the labels in one transaction, and returns how many were new.

        Labels about someone who has withdrawn are dropped.
        """
        given = list(labels)
        gone = withdrawn_keys(self._folder, (key for x in given for key in (x.label_id, x.subject)))
        labels = [label for label in given if gone.isdisjoint((label.label_id, label.subject))]
        marks = ", ".join("?" * len(Label._fields))
        with self.transaction() as connection:
            statement = f"INSERT INTO labels ({_COLUMNS}) VALUES ({marks}) ON CONFLICT DO NOTHING"
            return connection.executemany(statement, labels).rowcount

    def erase(self, label_ids: Iterable[str]) -> None:
        """Deletes labels when a patient withdraws, leaving no byte in the file or its journal."""
        with self.transaction() as connection:
            connection.execute("PRAGMA secure_delete = ON")
            connection.execute("BEGIN IMMEDIATE")
            connection.execute("DROP TRIGGER IF EXISTS no_delete")
            connection.executemany("DELETE FROM labels WHERE label_id = ?", zip(label_ids))
            connection.execute(_NO_DELETE)
            connection.commit()
            connection.execute("VACUUM")
            connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        self._labels, self._last_row = [], 0

    def labels(self, *kinds: Kind) -> list[Label]:
        with self._lock:
            if self.path.exists():
                query = f"SELECT rowid, {_COLUMNS} FROM labels WHERE rowid > ? ORDER BY rowid"
                with self.transaction() as connection:
                    for number, *fields in connection.execute(query, [self._last_row]):
                        label, self._last_row = Label(*fields), number
                        self._labels.append(label._replace(simulated=bool(label.simulated)))
            return [label for label in self._labels if not kinds or label.kind in kinds]

    def restore_pinned(self, study_folder: Path = Path()) -> None:
        """Adds the labels that came with `dvc pull`."""
        known = {label.label_id for label in self.labels()}
        files = (study_folder / name for name in (paths.FACT_LABELS, paths.ANSWER_LABELS))
        pinned = (label for path in files if path.is_file() for label in read_labels(path))
        if missing := [label for label in pinned if label.label_id not in known]:
            self.add(missing)
