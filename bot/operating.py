"""The commands that look after a state directory: check, backup and restore."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

import filelock

from bot.store import backups, inspection


@contextmanager
def alone_in(state_dir: Path) -> Iterator[None]:
    """Keep every other Beankeeper out. The system lets go of the lock however the process ends."""
    lock = filelock.FileLock(state_dir / "beankeeper.lock", mode=0o600, blocking=False)
    try:
        state_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock.acquire()
    except filelock.Timeout:
        sys.exit(f"Another Beankeeper is using {state_dir}. Stop it, or give this one its own BEANKEEPER_STATE_DIR.")
    except OSError as error:
        sys.exit(f"Games can't be saved in {state_dir}: {error.strerror}. Set BEANKEEPER_STATE_DIR to another place.")
    try:
        yield
    finally:
        lock.release()


def check(directory: Path) -> None:
    names = _games(directory)
    faults = {name: fault for name in names if (fault := inspection.fault(directory / name))}
    _report("Sound", names, faults, directory)


def backup(state_dir: Path, target: Path) -> None:
    names = _games(state_dir)
    if target.exists() and any(target.iterdir()):
        sys.exit(f"{target} is not empty. Name a new directory.")
    _report("Copied", names, backups.back_up(state_dir, target), target)


def restore(source: Path, state_dir: Path) -> None:
    names = _games(source)
    if source.resolve() == state_dir.resolve():
        sys.exit(f"{source} is the state directory itself. Name a backup.")
    with alone_in(state_dir):
        faults, replaced = backups.restore(source, state_dir, datetime.now(UTC))
    if replaced.exists():
        print(f"The files that were replaced are in {replaced}. Delete it once all is well.")
    _report("Restored", names, faults, state_dir)


def _games(directory: Path) -> list[Path]:
    if backups.unfinished(directory):
        sys.exit(f"{directory} is a backup that was cut short or is still being made. Use another.")
    return inspection.games(directory) or sys.exit(f"There are no saved games in {directory}.")


def _report(done: str, names: list[Path], faults: backups.Faults, directory: Path) -> None:
    print(f"{done}: {len(names) - len(faults)} of {len(names)} files, in {directory}")
    if faults:
        sys.exit("\n".join(f"{name}: {fault}" for name, fault in faults.items()))
