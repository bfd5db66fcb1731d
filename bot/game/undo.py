"""Undo, for every use case alike: put back the fields that an entry changed, unless a later entry changed them too."""

import json
import re
from collections.abc import Iterator
from typing import Any

from bot.game import text
from bot.game.cards import Card, Line
from bot.game.table import CHARACTER, FIGHT, Table
from bot.rules import limits, names
from bot.rules.beings import Being
from bot.rules.errors import Refusal
from bot.store.journal import Entry
from bot.store.records import Change

Path = tuple[str, ...]
COUNTERS = (("xp",), ("coins",))  # these go back by difference, so that somebody's later toss blocks nothing
_ABSENT = object()


def title(entry: Entry, *, gm: bool = False) -> str:
    return "a GM action" if entry.secret and not gm else text.plain(entry.headline)


def undoable(table: Table, most: int = -1) -> list[Entry]:
    """What the caller could ask to undo, newest first."""
    if table.is_gm:
        return table.journal.standing(most=most)
    return [entry for entry in table.journal.standing(actor=table.caller.user, most=most) if not entry.secret]


def undo(table: Table, action: str = "") -> Card:
    entry = _chosen(table, action)
    if entry.final:
        raise Refusal(f"“{title(entry)}” can't be undone.", entry.final)
    if entry.rolled and not table.is_gm:
        raise Refusal(
            f"“{title(entry)}” was a roll, and only a GM can undo a roll.", "Pick an earlier `action`, or ask."
        )
    if not table.is_gm and (entry.secret or entry.actor != table.caller.user):
        table.require_gm()
    undone, changes = rewind(table, entry)
    for each in undone:
        table.journal.strike(each.number)
    lines: list[Line] = [f"With it: {title(each)}" for each in reversed(undone[:-1]) if not each.secret]
    lines += [line for change in changes for line in _restored(table, change)] if not entry.secret else []
    lines.append(text.small(f"Undone by {text.user(table.caller.user)}"))
    moves = not entry.secret and any(change.kind == FIGHT for change in changes)
    return Card(f"↩️ Undone: {title(entry)}", lines, tracker="move" if moves else "redraw", undoes=True)


def _chosen(table: Table, action: str) -> Entry:
    entries = undoable(table, most=-1 if action else 1) if table.seat else []
    if not entries:
        raise Refusal(f"There is nothing {'' if table.is_gm else 'of yours '}to undo.")
    if not action:
        return entries[0]
    if number := re.match(r"#?(\d+)(?:$|\s*·)", action):
        found = next((entry for entry in entries if entry.number == int(number[1])), None)
        if not found:
            whose = "" if table.is_gm else " of yours"
            raise Refusal(f"No action{whose} among the last {limits.UNDO_DEPTH} still stands with that number.")
        return found
    fitting = names.Index((f"{entry.number} · {title(entry, gm=True)}", entry) for entry in entries)
    return fitting.find(action, "recent action", "Pick one from the list that `action` offers.")


def rewind(table: Table, entry: Entry) -> tuple[list[Entry], list[Change]]:
    """Put the records back as they were before an entry and those that follow from it.

    Returns those entries, newest first, and the entry's own changes.
    """
    going, staying = {entry.number: entry}, []
    for later in reversed(table.journal.standing(after=entry.number)):
        if later.follows in going:
            going[later.number] = later
        else:
            staying.append((later, table.journal.changes(later.number)))
    undone = list(reversed(going.values()))
    for each in undone:
        changes = table.journal.changes(each.number)
        for change in changes:
            rivals = [
                (later, theirs) for later, all_theirs in staying for theirs in all_theirs if theirs[:2] == change[:2]
            ]
            _revert(table, entry, change, [rival for rival in rivals if rival[0].number > each.number])
    for change in changes:
        if change.kind == CHARACTER and change.before is None and table.fight and change.id in table.fight.places:
            raise Refusal(f"“{title(entry)}” can't be undone while they are in a fight.")
    return undone, changes


def require_latest(table: Table, entry: Entry) -> None:
    """Refuse if anything but XP and coins has changed since an entry, other than by those that follow from it."""
    for later in table.journal.standing(after=entry.number):
        for change in table.journal.changes(later.number) if later.follows != entry.number else ():
            if change.kind in (CHARACTER, FIGHT) and set(_differing(*_fields(table, change))) - set(COUNTERS):
                raise Refusal(f"It is too late for that, since this came after: {title(later, gm=table.is_gm)}.")


def _revert(table: Table, entry: Entry, change: Change, rivals: list[tuple[Entry, Change]]) -> None:
    model = table.model(change.kind)
    before, after = _fields(table, change)
    paths = list(_differing(before, after))
    for later, theirs in reversed(rivals):
        if any(_clash(ours, path) for path in _differing(*_fields(table, theirs)) for ours in paths):
            raise _depends(table, entry, later)
    current = table.records.get(change.kind, change.id, model)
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


def _restored(table: Table, change: Change) -> list[Line]:
    """What a character has got back, in the figures that anyone may see."""
    character = table.character(change.id) if change.kind == CHARACTER else None
    if not (character and change.before and change.after):
        return []
    before, after = json.loads(change.before), json.loads(change.after)
    now = {
        "hp": f"HP {character.hp}/{character.max_hp}",
        "xp": f"XP {character.xp}",
        "coins": table.system.currency.show(character.coins),
    }
    parts = [shown for field, shown in now.items() if before.get(field) != after.get(field)]
    return [f"{text.bold(character.name)} is back to {', '.join(parts)}"] if parts else []
