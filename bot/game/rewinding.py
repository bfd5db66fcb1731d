"""Putting back the fields that a journal entry changed, unless a later entry changed them too."""

import json
from collections.abc import Iterator
from typing import Any

from bot.game import text
from bot.game.table import CHARACTER, FIGHT, Table
from bot.rules.beings import Being
from bot.rules.errors import Refusal
from bot.store import records
from bot.store.journal import Entry
from bot.store.records import Change

Path = tuple[str, ...]
COUNTERS = (("xp",), ("coins",))  # these go back by difference, so that somebody's later toss blocks nothing
_ABSENT = object()


def title(entry: Entry, *, gm: bool = False) -> str:
    """An action's name, for use inside a sentence."""
    return "a GM action" if entry.secret and not gm else text.without_icon(text.plain(entry.headline))


def rewind(table: Table, entry: Entry) -> tuple[list[Entry], list[Change]]:
    """Put the records back as they were before an entry and those that follow from it.

    Returns those entries, newest first, and the entry's own changes.
    """
    going = {entry.number: entry}
    staying: dict[tuple[str, int], list[tuple[Entry, Change]]] = {}  # the later changes to each record
    for later in reversed(table.journal.standing(after=entry.number)):
        if later.follows in going:
            going[later.number] = later
        else:
            for theirs in table.journal.changes(later.number):
                staying.setdefault((theirs.kind, theirs.id), []).append((later, theirs))
    undone = list(reversed(going.values()))
    for each in undone:
        changes = table.journal.changes(each.number)
        for change in changes:
            if change.kind == CHARACTER:
                table.character(change.id)  # so that the journal's totals start from before the rewind
            rivals = staying.get((change.kind, change.id), [])
            _revert(table, entry, change, [rival for rival in rivals if rival[0].number > each.number])
    return undone, changes


def require_latest(table: Table, entry: Entry) -> None:
    """Refuse if anything but XP and coins has changed since an entry, other than by those that follow from it."""
    for later in table.journal.standing(after=entry.number):
        for change in table.journal.changes(later.number) if later.follows != entry.number else ():
            if change.kind in (CHARACTER, FIGHT) and set(_differing(*_fields(table, change))) - set(COUNTERS):
                raise Refusal(f"It is too late for that, since this came after: {title(later, gm=table.is_gm)}.")


def _revert(table: Table, entry: Entry, change: Change, rivals: list[tuple[Entry, Change]]) -> None:
    model = table.model(change.kind)
    current = table.records.get(change.kind, change.id, model)
    if change.before and not rivals and records.dump(current) == change.after:  # untouched since, as is usual
        table.records.put(change.kind, change.id, model.model_validate_json(change.before))
        return
    before, after = _fields(table, change)
    paths = list(_differing(before, after))
    for later, theirs in reversed(rivals):
        if any(_clash(ours, path) for path in _differing(*_fields(table, theirs)) for ours in paths):
            raise _depends(table, entry, later)
    if paths == [()] or current is None:
        table.records.put(change.kind, change.id, model.model_validate_json(change.before) if change.before else None)
        return
    fields = current.model_dump(mode="json")
    for path in paths:
        if path in COUNTERS:
            fields[path[0]] -= after[path[0]] - before[path[0]]
            if fields[path[0]] < 0:
                raise _depends(table, entry, next((later for later, _ in reversed(rivals)), entry))
        else:
            _put(fields, path, _at(before, path))
    restored = model.model_validate_json(json.dumps(fields))
    if isinstance(restored, Being):
        restored.hp = min(restored.hp, restored.max_hp)  # its most may have been lowered since
    table.records.put(change.kind, change.id, restored)


def _depends(table: Table, entry: Entry, later: Entry) -> Refusal:
    gm = table.is_gm
    cause = (
        f"“{title(entry, gm=gm)}” can't be undone, because this came after and depends on it: {title(later, gm=gm)}."
    )
    return Refusal(cause, "That must be undone first." if gm else "Ask a GM.")


def _fields(table: Table, change: Change) -> tuple[Any, Any]:
    """Both sides of a change, with every default spelt out."""
    model = table.model(change.kind)
    before, after = (model.model_validate_json(data).model_dump(mode="json") if data else None for data in change[2:])
    return before, after


def _differing(before: Any, after: Any, path: Path = ()) -> Iterator[Path]:
    if before == after:
        return
    # An order is one decision, whatever parts it shares with the one that it replaced.
    if isinstance(before, dict) and isinstance(after, dict) and path[:-1] != ("orders",):
        for key in before | after:
            yield from _differing(before.get(key, _ABSENT), after.get(key, _ABSENT), (*path, key))
    else:
        yield path


def _clash(ours: Path, theirs: Path) -> bool:
    shared = min(len(ours), len(theirs))
    return ours[:shared] == theirs[:shared] and not (ours == theirs and ours in COUNTERS)


def _at(fields: Any, path: Path) -> Any:
    for key in path:
        fields = fields.get(key, _ABSENT)
    return fields


def _put(fields: Any, path: Path, value: Any) -> None:
    holder = _at(fields, path[:-1])
    if value is _ABSENT:
        holder.pop(path[-1], None)
    else:
        holder[path[-1]] = value
