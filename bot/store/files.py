"""The guilds' files, and running a transaction on one."""

import asyncio
import sqlite3
from collections import OrderedDict
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import aiosqlite

from bot.store import inspection, schema

T = TypeVar("T")

OPEN_FILES = 64  # each costs a thread, three descriptors and 0.3 MB. In a rush there may be twice as many


class File(aiosqlite.Connection):
    """A connection that runs a whole transaction as one job on its thread.

    Its queue is thus the guild's lock, a use case is a plain function, and no cancellation can stop one half way.
    """

    def __init__(
        self, path: Path | None, room: asyncio.Semaphore, after: asyncio.Task[None] | None, *, damaged: bool
    ) -> None:
        """It opens once there is room, and `after` has closed the file's last connection."""
        super().__init__(lambda: _connect(path, damaged), iter_chunk_size=64)
        self.users = 0
        self._room = room
        self._opened = asyncio.create_task(self._open(after))

    async def _open(self, after: asyncio.Task[None] | None) -> None:
        if after:
            await asyncio.wait([after])
        await self._room.acquire()
        try:
            await self
        except Exception:
            self._room.release()
            self._thread.join()  # it has been told to stop, and must not outlive the loop
            raise

    async def transact(self, work: Callable[[sqlite3.Connection], T]) -> T:
        def job() -> T:
            with self._conn as db:
                return work(db)

        await asyncio.shield(self._opened)
        result: T = await self._execute(job)  # type: ignore[no-untyped-call]
        return result

    async def finish(self) -> None:
        await asyncio.wait([self._opened])
        if not self._opened.exception():
            try:
                await self.close()
            finally:
                self._room.release()


def _connect(path: Path | None, damaged: bool) -> sqlite3.Connection:
    if path and not path.exists():
        path.touch(mode=0o600)  # SQLite gives the log and its index the same mode
    db = sqlite3.connect(inspection.uri(path) if path else ":memory:", uri=True, isolation_level="IMMEDIATE")
    try:
        if damaged:
            db.execute("PRAGMA query_only = ON")
        schema.prepare(db)
    except BaseException:
        db.close()
        raise
    return db


def remove(path: Path) -> None:
    """Delete a closed file. Its log goes first, since a later file of the same name would take it for its own."""
    for ending in ("-wal", "-shm", "-journal", ""):
        path.with_name(path.name + ending).unlink(missing_ok=True)


class Files:
    def __init__(self, directory: Path, most: int = OPEN_FILES) -> None:
        directory.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.directory = directory
        self._most = most
        self._room = asyncio.Semaphore(2 * most)
        self._open: OrderedDict[int | None, File] = OrderedDict()
        self._closing: dict[int | None, asyncio.Task[None]] = {}
        self._damaged: set[int | None] = set()  # never written to again, so that what is left can be recovered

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
            path = None if guild is None else self.path(guild)
            file = File(path, self._room, self._closing.get(guild), damaged=guild in self._damaged)
            self._open[guild] = file
        self._open.move_to_end(guild)
        file.users += 1
        try:
            return await file.transact(work)
        except (sqlite3.DatabaseError, OSError, schema.TooNew) as error:
            if guild is not None and getattr(error, "sqlite_errorname", "").startswith("SQLITE_CORRUPT"):
                self._damaged.add(guild)
            if self._open.get(guild) is file:
                self._retire(guild)  # so that a file or disk which has been mended is tried afresh
            raise
        finally:
            file.users -= 1
            self._retire_idlest()

    def _retire_idlest(self) -> None:
        while len(self._open) > self._most:
            for guild, file in self._open.items():
                if not file.users:
                    self._retire(guild)
                    break
            else:
                return

    def _retire(self, guild: int | None) -> None:
        """Close a file after the work in its queue. That takes a checkpoint, for which no answer should wait."""

        def forget(task: asyncio.Task[None]) -> None:
            if self._closing.get(guild) is task:
                del self._closing[guild]

        self._closing[guild] = asyncio.create_task(self._open.pop(guild).finish())
        self._closing[guild].add_done_callback(forget)

    async def delete(self, guild: int) -> None:
        while guild in self._open or guild in self._closing:
            if guild in self._open:
                self._retire(guild)
            await asyncio.wait([self._closing[guild]])
        remove(self.path(guild))

    async def close(self) -> None:
        """Finish the work in hand, and close every file."""
        while self._open or self._closing:
            for guild in list(self._open):
                self._retire(guild)
            await asyncio.wait(self._closing.values())
