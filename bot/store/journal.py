"""A campaign's journal: every entry for good, and for the latest ones what they changed."""

from collections.abc import Iterator
from sqlite3 import Connection, IntegrityError
from typing import NamedTuple

from bot.store.records import Change


class Repeated(Exception):
    """This interaction is in the journal already."""


class Entry(NamedTuple):
    number: int
    at: int
    actor: int
    interaction: int | None
    concerns: str
    secret: bool
    headline: str
    text: str
    gm_text: str | None
    totals: str
    rolled: bool
    final: str
    follows: int | None
    button: str | None
    undone: bool = False
    viewer: int | None = None
    gist: str = ""


_SELECT = f"SELECT {', '.join(Entry._fields)} FROM journal WHERE campaign = ?"
_INSERT = f"INSERT INTO journal (campaign, {', '.join(Entry._fields)}) VALUES (?{', ?' * len(Entry._fields)})"
_PRUNE_EVERY = 20
# With its changes gone, an entry can no longer be undone.
SEAL = "UPDATE journal SET final = 'It is from before an upgrade, an import or an erasure.' WHERE final = ''"


class Journal:
    def __init__(self, db: Connection, campaign: int, depth: int) -> None:
        self._db = db
        self._campaign = campaign
        self._depth = depth  # how many entries keep their changes

    def next_number(self) -> int:
        (last,) = self._db.execute("SELECT max(number) FROM journal WHERE campaign = ?", (self._campaign,)).fetchone()
        return int(last or 0) + 1

    def add(self, entry: Entry, changes: list[Change]) -> None:
        try:
            self._db.execute(_INSERT, (self._campaign, *entry))
        except IntegrityError:
            raise Repeated from None
        for change in changes:
            self._db.execute("INSERT INTO undo VALUES (?, ?, ?, ?, ?, ?)", (self._campaign, entry.number, *change))
        if entry.number % _PRUNE_EVERY == 0:
            query = "DELETE FROM undo WHERE campaign = ? AND number <= ?"
            self._db.execute(query, (self._campaign, entry.number - self._depth))

    def get(self, number: int) -> Entry | None:
        row = self._db.execute(f"{_SELECT} AND number = ?", (self._campaign, number)).fetchone()
        return Entry(*row) if row else None

    def standing(self, *, after: int = 0, actor: int | None = None, most: int = -1) -> list[Entry]:
        """The entries within reach of undo that have not been undone, newest first."""
        after = max(after, self.next_number() - 1 - self._depth)
        query = f"{_SELECT} AND number > ? AND NOT undone AND actor = coalesce(?, actor) ORDER BY number DESC LIMIT ?"
        return [Entry(*row) for row in self._db.execute(query, (self._campaign, after, actor, most)).fetchall()]

    def changes(self, number: int) -> list[Change]:
        query = "SELECT kind, id, before, after FROM undo WHERE campaign = ? AND number = ?"
        return [Change(*row) for row in self._db.execute(query, (self._campaign, number)).fetchall()]

    def strike(self, number: int) -> None:
        self._db.execute("UPDATE journal SET undone = 1 WHERE campaign = ? AND number = ?", (self._campaign, number))

    def used(self, button: str) -> bool:
        query = "SELECT 1 FROM journal WHERE campaign = ? AND button = ? AND NOT undone"
        return self._db.execute(query, (self._campaign, button)).fetchone() is not None

    def every(self) -> Iterator[Entry]:
        return map(Entry._make, self._db.execute(f"{_SELECT} ORDER BY number", (self._campaign,)))

    def latest(self, most: int, *, since: int | None, since_actor: int) -> list[Entry]:
        """Newest first, back to a time if one is given, or else to someone's own last entry."""
        entries = []
        for row in self._db.execute(f"{_SELECT} ORDER BY number DESC LIMIT ?", (self._campaign, most)).fetchall():
            entry = Entry(*row)
            if entry.actor == since_actor if since is None else entry.at < since:
                break
            entries.append(entry)
        return entries

    def between(self, first: int, last: int) -> list[Entry]:
        query = f"{_SELECT} AND number BETWEEN ? AND ? ORDER BY number"
        return [Entry(*row) for row in self._db.execute(query, (self._campaign, first, last)).fetchall()]

    def about(self, user: int) -> Iterator[Entry]:
        """The entries that someone made, or that concern or mention them."""
        query = f"{_SELECT} AND (actor = ?2 OR instr(concerns, ?2) OR instr(text, ?2)) ORDER BY number"
        return map(Entry._make, self._db.execute(query, (self._campaign, user)))

    def rewrite(self, entry: Entry) -> None:
        self._db.execute(_INSERT.replace("INSERT", "REPLACE"), (self._campaign, *entry))

    def seal(self) -> None:
        """Forget what every entry changed."""
        self._db.execute("DELETE FROM undo WHERE campaign = ?", (self._campaign,))
        self._db.execute(f"{SEAL} AND campaign = ? AND number >= ?", (self._campaign, self.next_number() - self._depth))

    def count_dice(self, tally: dict[int, list[int]]) -> None:
        query = """INSERT INTO dice VALUES (?, ?, ?, ?)
                   ON CONFLICT DO UPDATE SET count = count + excluded.count, total = total + excluded.total"""
        for sides, (count, total) in tally.items():
            if sides > 1:
                self._db.execute(query, (self._campaign, sides, count, total))

    def dice(self, most: int = -1) -> list[tuple[int, int, int]]:
        """The sides, count and sum of each kind of die, the most rolled first."""
        query = "SELECT sides, count, total FROM dice WHERE campaign = ? ORDER BY count DESC LIMIT ?"
        return self._db.execute(query, (self._campaign, most)).fetchall()
