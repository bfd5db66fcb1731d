"""Undo, for every use case alike: put back the fields that an entry changed, unless a later entry changed them too."""

import json
import re
from collections.abc import Iterator
from typing import Any

from bot.game import character_files, requests, text
from bot.game.cards import Card, Line, Veiled
from bot.game.kept import PACK, REQUEST
from bot.game.table import APPLICANT, CHARACTER, FIGHT, RETIRED, Table
from bot.rules import limits, names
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


def undoable(table: Table, most: int = -1) -> list[Entry]:
    """What the caller could ask to undo, newest first."""
    return [entry for entry in _own(table, most) if table.is_gm or not entry.secret]


def _own(table: Table, most: int) -> list[Entry]:
    return table.journal.standing(actor=None if table.is_gm else table.caller.user, most=most)


def undo(table: Table, action: str = "") -> Card:
    entry = _chosen(table, action)
    _require_right(table, entry)
    undone, changes = rewind(table, entry)
    _require_whole(table, entry, changes)
    for each in undone:
        table.journal.strike(each.number)
    lines: list[Line] = [f"With it: {title(each)}" for each in reversed(undone[:-1]) if not each.secret]
    card = Card(f"↩️ Undone: {title(entry)}", lines, undoes=True)
    if entry.secret:
        lines.append(Veiled(None, entry.headline))
    else:
        for change in changes:
            lines += _restored(table, change)
        if any(change.kind == FIGHT for change in changes):
            card.tracker = "move"
        card.notice, card.viewer = _reopened(table, changes), table.caller.user
    lines.append(text.small(f"Undone by {text.user(table.caller.user)}"))
    return card


def _require_right(table: Table, entry: Entry) -> None:
    if entry.final:
        raise Refusal(f"“{title(entry, gm=table.is_gm)}” can't be undone.", entry.final)
    if table.is_gm:
        return
    if entry.rolled:
        called = "Your last action" if entry.secret else f"“{title(entry)}”"
        raise Refusal(f"{called} was a roll, and only a GM can undo a roll.", "Pick an earlier `action`, or ask.")
    if entry.secret:
        table.require_gm()


def _require_whole(table: Table, entry: Entry, changes: list[Change]) -> None:
    """Refuse an undo that touches nothing later, and yet would leave the campaign at odds with itself."""
    refused = f"“{title(entry, gm=table.is_gm)}” can't be undone"
    if table.fight and table.fight.places.keys() != table.fighters().keys():
        raise Refusal(f"{refused}, because the fight would have a character who is not in the party.")
    table.records.save()
    for change in changes:
        name = json.loads(change.before).get("name") if change.before else None
        if name and _name_is_taken(table, change, name):
            raise Refusal(f"{refused}, because the name “{name}” has been taken since.")


def _name_is_taken(table: Table, change: Change, name: str) -> bool:
    if change.after and json.loads(change.after).get("name") == name:
        return False
    if change.kind in (CHARACTER, RETIRED, APPLICANT):
        kinds = [CHARACTER, RETIRED, APPLICANT]
    elif change.kind == PACK or change.kind in table.system.content.kinds:
        kinds = [change.kind]
    else:
        return False
    return any(row.id != change.id for kind in kinds for row in table.called(kind, name))


def _reopened(table: Table, changes: list[Change]) -> Card | None:
    """A fresh card for what is waiting again, since the old one shows an answer and may have no buttons left."""
    if any(change.kind == REQUEST and not change.before for change in changes):
        return None
    for change in changes:
        if change.kind == REQUEST:
            return requests.card_of(table, change.id)
        if change.kind == APPLICANT and (applicant := table.character(change.id, APPLICANT)):
            return character_files.application(applicant)
    return None


def _chosen(table: Table, action: str) -> Entry:
    entries = undoable(table) if table.seat and action else _own(table, most=1)
    if not entries:
        raise Refusal("There is nothing to undo." if table.is_gm else "There is nothing of yours to undo.")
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
