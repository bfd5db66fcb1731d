"""Which guilds each user has played in, for DMs. It may list too many, and can always be rebuilt."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from bot.store import files, inspection

INDEX = "players.sqlite3"


class Players:
    """Its calls block, so they belong on a file's thread. Each opens the index afresh, as any thread may call."""

    def __init__(self, path: Path, guild_files: Path) -> None:
        self._path = path
        self._turn = threading.Lock()  # SQLite's own waiting polls, and gives up in a rush of new players
        if not self._readable():
            self._rebuild(guild_files)

    @contextmanager
    def _index(self) -> Iterator[sqlite3.Connection]:
        with self._turn, inspection.opened(self._path) as index, index:
            index.execute("PRAGMA secure_delete = ON")
            yield index

    def note(self, db: sqlite3.Connection, user: int, guild: int) -> None:
        """Remember that a user acts in a guild. The index is written first, so it never lacks a committed user."""
        if db.execute("INSERT OR IGNORE INTO users VALUES (?)", (user,)).rowcount:
            with self._index() as index:
                index.execute("INSERT OR IGNORE INTO players VALUES (?, ?)", (user, guild))

    def strike(self, db: sqlite3.Connection, user: int, guild: int) -> None:
        """The last step of an erasure, so that one which fails is still found, and can be tried again."""
        with db:
            db.execute("DELETE FROM users WHERE id = ?", (user,))
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")  # the log holds the pages as they were
        with self._index() as index:
            index.execute("DELETE FROM players WHERE user = ? AND guild = ?", (user, guild))

    def forget_guild(self, guild: int) -> None:
        with self._index() as index:
            index.execute("DELETE FROM players WHERE guild = ?", (guild,))

    def guilds(self, user: int) -> list[int]:
        with self._index() as index:
            return [guild for (guild,) in index.execute("SELECT guild FROM players WHERE user = ?", (user,))]

    def _readable(self) -> bool:
        try:
            with self._index() as index:
                return index.execute("PRAGMA quick_check(players)").fetchall() == [("ok",)]
        except sqlite3.DatabaseError:
            return False

    def _rebuild(self, guild_files: Path) -> None:
        draft = self._path.with_suffix(".new")
        files.remove(draft)
        draft.touch(mode=0o600)
        with closing(sqlite3.connect(draft)) as index, index:
            index.execute("CREATE TABLE players (user INTEGER, guild INTEGER, PRIMARY KEY (user, guild)) WITHOUT ROWID")
            for file in guild_files.glob("*.sqlite3"):
                if file.stem.isdigit():
                    index.executemany(
                        "INSERT INTO players VALUES (?, ?)", [(user, int(file.stem)) for user in _users(file)]
                    )
        files.remove(self._path)
        draft.replace(self._path)


def _users(file: Path) -> list[int]:
    try:
        with inspection.opened(file) as db:
            return [user for (user,) in db.execute("SELECT id FROM users")]
    except sqlite3.DatabaseError:
        return []  # one damaged file must not stop the rest; using it will report the damage
