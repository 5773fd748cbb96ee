"""Reviewers and their private links. Only a digest of each link is kept."""

import secrets
import unicodedata
from collections.abc import Iterable
from typing import Any

from lumesage.core.errors import UserError
from lumesage.core.files import digest
from lumesage.core.records.labels import ROLES, Person
from lumesage.review.database import ReviewDatabase

_LONGEST_NAME = 40
_SELECT = "SELECT name, roles, language, simulated FROM people WHERE token_digest"


def _person(row: Any) -> Person:
    return Person(row[0], tuple(row[1].split()), row[2], bool(row[3]))


def _same(name: str) -> str:
    """The name without differences of case, width or spacing."""
    return "".join(unicodedata.normalize("NFKC", name).casefold().split())


class People:
    """The invited reviewers. Only a digest of each one's private link is stored."""

    def __init__(self, database: ReviewDatabase) -> None:
        self._database = database

    def invited(self) -> list[Person]:
        with self._database.transaction() as connection:
            return list(map(_person, connection.execute(f"{_SELECT} NOT NULL ORDER BY name")))

    def by_token(self, token: str) -> Person | None:
        with self._database.transaction() as connection:
            row = connection.execute(f"{_SELECT} = ?", [digest(token)]).fetchone()
        return _person(row) if row else None

    def named(self, name: str) -> Person:
        invited = self.invited()
        for person in invited:
            if _same(person.name) == _same(name):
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
        earlier = [label for label in self._database.labels() if _same(label.rater) == _same(name)]
        known = [person.name for person in self.invited() if _same(person.name) == _same(name)]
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
