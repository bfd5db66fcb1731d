"""The guilds' files, and running a transaction on one."""

import asyncio
import sqlite3
from collections import OrderedDict
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import aiosqlite

from bot.store import schema

T = TypeVar("T")

OPEN_FILES = 64  # each costs a thread, three descriptors and 0.3 MB


class File(aiosqlite.Connection):
    """A connection that runs a whole transaction as one job on its thread.

    Its queue is thus the guild's lock, a use case is a plain function, and no cancellation can stop one half way.
    """

    def __init__(self, path: Path | None) -> None:
        super().__init__(lambda: _connect(path), iter_chunk_size=64)
        self.users = 0
        self.opened = asyncio.ensure_future(self)

    async def transact(self, work: Callable[[sqlite3.Connection], T]) -> T:
        def job() -> T:
            with self._conn as db:
                return work(db)

        result: T = await self._execute(job)  # type: ignore[no-untyped-call]
        return result


def _connect(path: Path | None) -> sqlite3.Connection:
    if path:
        path.touch(mode=0o600)
    db = sqlite3.connect(path or ":memory:", isolation_level="IMMEDIATE")
    try:
        schema.prepare(db)
    except BaseException:
        db.close()
        raise
    return db


class Files:
    def __init__(self, directory: Path, most: int = OPEN_FILES) -> None:
        directory.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.directory = directory
        self._most = most
        self._open: OrderedDict[int | None, File] = OrderedDict()

    def path(self, guild: int) -> Path:
        return self.directory / f"{guild}.sqlite3"

    def guilds(self) -> list[int]:
        return [int(file.stem) for file in self.directory.glob("*.sqlite3") if file.stem.isdigit()]

    async def run(self, guild: int | None, work: Callable[[sqlite3.Connection], T], *, create: bool = False) -> T:
        """Run one transaction. A guild with no file gets an empty database, unless one is to be created."""
        if guild is not None and guild not in self._open and not create and not self.path(guild).exists():
            guild = None
        file = self._open.get(guild)
        if file is None:
            file = self._open[guild] = File(None if guild is None else self.path(guild))
        self._open.move_to_end(guild)
        file.users += 1
        try:
            if len(self._open) > self._most:
                await self._close_idlest()
            await self._opened(guild, file)
            return await file.transact(work)
        finally:
            file.users -= 1

    async def _opened(self, guild: int | None, file: File) -> None:
        try:
            await asyncio.shield(file.opened)
        except Exception:
            if self._open.get(guild) is file:
                del self._open[guild]  # so that a file which has been mended is tried afresh
            raise

    async def _close_idlest(self) -> None:
        while len(self._open) > self._most:
            idle = next(((guild, file) for guild, file in self._open.items() if not file.users), None)
            if not idle:
                return
            del self._open[idle[0]]
            await idle[1].close()

    async def close(self) -> None:
        """Finish the work in hand, and close every file."""
        while self._open:
            _, file = self._open.popitem()
            await asyncio.wait([file.opened])
            await file.close()
