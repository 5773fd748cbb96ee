"""The study's labels and reviewers, in a SQLite file that DVC and git never replace."""

import secrets
import sqlite3
import threading
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from lumesage.core import paths
from lumesage.core.errors import UserError
from lumesage.core.files import digest
from lumesage.core.records.labels import ROLES, Kind, Label, Person, read_labels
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
_LONGEST_NAME = 40
_SELECT_PEOPLE = "SELECT name, roles, language, simulated FROM people WHERE token_digest"


class ReviewDatabase:
    """The store of labels. They are only appended, so each read fetches just the new ones."""

    def __init__(self, study_folder: Path) -> None:
        self._folder = study_folder
        self.path = study_folder / paths.REVIEW_DATABASE
        self._labels: list[Label] = []
        self._last_row = self._schema_version = 0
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

    def labels(self, *kinds: Kind) -> list[Label]:
        with self._lock:
            if self.path.exists():
                query = f"SELECT rowid, {_COLUMNS} FROM labels WHERE rowid > ? ORDER BY rowid"
                with self.transaction() as connection:
                    # `erase`, in any process, changes the schema's version and may renumber rows.
                    (version,) = connection.execute("PRAGMA schema_version").fetchone()
                    if version != self._schema_version:
                        self._labels, self._last_row, self._schema_version = [], 0, version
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


def _person(row: Any) -> Person:
    return Person(row[0], tuple(row[1].split()), row[2], bool(row[3]))


def _name_key(name: str) -> str:
    """The name without differences of case, width or spacing."""
    return "".join(unicodedata.normalize("NFKC", name).casefold().split())


class Reviewers:
    """The invited reviewers. Only a digest of each one's private link is stored."""

    def __init__(self, database: ReviewDatabase) -> None:
        self._database = database

    def invited(self) -> list[Person]:
        with self._database.transaction() as connection:
            return list(
                map(_person, connection.execute(f"{_SELECT_PEOPLE} NOT NULL ORDER BY name"))
            )

    def by_token(self, token: str) -> Person | None:
        with self._database.transaction() as connection:
            row = connection.execute(f"{_SELECT_PEOPLE} = ?", [digest(token)]).fetchone()
        return _person(row) if row else None

    def named(self, name: str) -> Person:
        invited = self.invited()
        for person in invited:
            if _name_key(person.name) == _name_key(name):
                return person
        names = ", ".join(person.name for person in invited) or "nobody"
        raise UserError(f"'{name}' has no invitation. Invited: {names}.")

    def invite(self, name: str, roles: Iterable[str], language: str, simulated: bool) -> str:
        """Returns the token for the reviewer's link. Any earlier link of theirs stops working."""
        name, wanted = " ".join(name.split()), {role.lower() for role in roles}
        if not 0 < len(name) <= _LONGEST_NAME or not name.isprintable():
            raise UserError(f"Give a name of 1 to {_LONGEST_NAME} characters.")
        for role in wanted.difference(ROLES):
            raise UserError(f"'{role}' is not a role. The roles are {', '.join(ROLES)}.")
        earlier = [
            label for label in self._database.labels() if _name_key(label.rater) == _name_key(name)
        ]
        known = [
            person.name for person in self.invited() if _name_key(person.name) == _name_key(name)
        ]
        # Two spellings would make one person into two graders who always agree.
        name = next(iter([*known, *(label.rater for label in earlier)]), name)
        if {"grader", "adjudicator"} <= wanted | {label.role for label in earlier}:
            raise UserError(f"An adjudicator is a third person, so {name} cannot also be a grader.")
        if any(label.simulated != simulated for label in earlier):
            kind = "real" if simulated else "simulated"
            raise UserError(f"{name} has given {kind} labels. Choose another name.")
        token = secrets.token_urlsafe(24)
        row = name, " ".join(r for r in ROLES if r in wanted), language, simulated, digest(token)
        with self._database.transaction() as connection:
            connection.execute("INSERT OR REPLACE INTO people VALUES (?, ?, ?, ?, ?)", row)
        return token

    def revoke(self, name: str) -> None:
        name = self.named(name).name
        with self._database.transaction() as connection:
            connection.execute("UPDATE people SET token_digest = NULL WHERE name = ?", [name])

    def set_language(self, person: Person, language: str) -> None:
        with self._database.transaction() as connection:
            statement = "UPDATE people SET language = ? WHERE name = ?"
            connection.execute(statement, [language, person.name])
