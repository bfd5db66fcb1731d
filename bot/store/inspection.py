"""Looking at the saved files from outside the bot's own connections. All of it is safe while the bot runs."""

import sqlite3
from contextlib import closing
from pathlib import Path

from bot.store import schema


def opened(file: Path) -> closing[sqlite3.Connection]:
    """Never creates the file. A read-only connection would leave an empty log behind, so this is not one."""
    return closing(sqlite3.connect(f"{file.resolve().as_uri()}?mode=rw", uri=True))


def games(directory: Path) -> list[Path]:
    """Every file of games in a state directory or a backup, relative to it."""
    return sorted(file.relative_to(directory) for file in directory.glob("*/*.sqlite3"))


def fault(file: Path) -> str:
    """What is wrong with a file of games, or nothing."""
    try:
        with opened(file) as db:
            (verdict,) = db.execute("PRAGMA integrity_check(1)").fetchone()
            if verdict != "ok":
                return f"damaged ({' '.join(verdict.split())})"
            if not schema.version(db):
                return "empty"
            (broken,) = db.execute("SELECT count(*) FROM records WHERE NOT json_valid(data)").fetchone()
            return f"damaged ({broken} of its records can't be read)" if broken else ""
    except (sqlite3.DatabaseError, schema.TooNew) as error:
        return str(error)
