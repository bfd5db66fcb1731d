"""Since when the bot has been out of each guild that it has a file for. A note beside the file holds the time."""

from collections.abc import Set
from datetime import datetime, timedelta
from pathlib import Path

from bot.store.files import Files

KEPT = timedelta(days=30)


def _note(files: Files, guild: int) -> Path:
    return files.path(guild).with_suffix(".removed")


def review(files: Files, joined: Set[int], now: datetime) -> list[int]:
    """Start the clock of each guild that is not among those joined, and return the ones whose time is up."""
    for note in files.directory.glob("*.removed"):
        if int(note.stem) in joined or not note.with_suffix(".sqlite3").exists():
            note.unlink()
    expired = []
    for guild in set(files.guilds()) - joined:
        note = _note(files, guild)
        try:
            if now - datetime.fromisoformat(note.read_text()) >= KEPT:
                expired.append(guild)
        except (FileNotFoundError, ValueError):  # a note that a crash cut short starts again
            note.touch(mode=0o600)
            note.write_text(now.isoformat())
    return expired


def cancel(files: Files, guild: int) -> None:
    _note(files, guild).unlink(missing_ok=True)
