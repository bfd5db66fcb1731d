"""/undo, for every use case alike: which action is meant, who may take it back, and what the table is told."""

import json
import re

from bot.game import character_files, requests, rewinding, text
from bot.game.cards import Card, Line, Veiled
from bot.game.kept import PACK, REQUEST
from bot.game.table import APPLICANT, CHARACTER, FIGHT, RETIRED, Table
from bot.rules import limits, names
from bot.rules.errors import Refusal
from bot.store.journal import Entry
from bot.store.records import Change


def undoable(table: Table, most: int = -1) -> list[Entry]:
    """What the caller could ask to undo, newest first."""
    return [entry for entry in _standing(table, most) if table.is_gm or not entry.secret]


def _standing(table: Table, most: int) -> list[Entry]:
    return table.journal.standing(actor=None if table.is_gm else table.caller.user, most=most)


def undo(table: Table, action: str = "") -> Card:
    entry = _chosen(table, action)
    _require_right(table, entry)
    undone, changes = rewinding.rewind(table, entry)
    _require_whole(table, entry, changes)
    for each in undone:
        table.journal.strike(each.number)
    lines: list[Line] = [f"With it: {rewinding.title(each)}" for each in reversed(undone[:-1]) if not each.secret]
    card = Card(f"↩️ Undone: {rewinding.title(entry)}", lines, undoes=True)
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
        raise Refusal(f"“{rewinding.title(entry, gm=table.is_gm)}” can't be undone.", entry.final)
    if table.is_gm:
        return
    if entry.rolled:
        called = "Your last action" if entry.secret else f"“{rewinding.title(entry)}”"
        raise Refusal(f"{called} was a roll, and only a GM can undo a roll.", "Pick an earlier `action`, or ask.")
    if entry.secret:
        table.require_gm()


def _require_whole(table: Table, entry: Entry, changes: list[Change]) -> None:
    """Refuse an undo that touches nothing later, and yet would leave the campaign at odds with itself."""
    refused = f"“{rewinding.title(entry, gm=table.is_gm)}” can't be undone"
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
    entries = undoable(table) if table.seat and action else _standing(table, most=1)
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
    fitting = names.Index((f"{entry.number} · {rewinding.title(entry, gm=True)}", entry) for entry in entries)
    return fitting.find(action, "recent action", "Pick one from the list that `action` offers.")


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
