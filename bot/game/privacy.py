"""What is kept about one person in one guild: counting it, copying it out, and erasing it."""

import json
import re
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from pydantic import BaseModel

from bot.game import text
from bot.game.kept import NOTE, REQUEST, SECRET, VOICE, Note, Request, Secret, Voice
from bot.game.table import APPLICANT, CHARACTER, PLAYER, RETIRED, Table
from bot.rules import limits
from bot.rules.beings import Being, Character
from bot.store import campaigns
from bot.store.journal import Entry

M = TypeVar("M", bound=BaseModel)
Scrub = Callable[[str], str]

ERASED = "(erased at its player's request)"
SOMEONE = "Someone"
_SHEETS = (CHARACTER, RETIRED, APPLICANT)


def _campaigns(table: Table) -> Iterator[None]:
    for row in campaigns.every(table.db):
        table.sit_at(row)
        yield


def _characters(table: Table) -> list[tuple[str, Character]]:
    return [
        (kind, character)
        for kind in _SHEETS
        for row in table.records.listed(kind, owner=table.caller.user)
        if (character := table.character(row.id, kind))
    ]


def held(table: Table) -> list[dict[str, Any]]:
    """All that each campaign keeps about the caller. What is secret from them is counted, not shown."""
    user, found = table.caller.user, []
    for _ in _campaigns(table):
        characters = [character.model_dump(mode="json", exclude_defaults=True) for _, character in _characters(table)]
        gm, journal, withheld = user in table.campaign.gms, [], 0
        for entry in table.journal.about(user):
            if gm or not entry.secret or entry.viewer == user:
                journal.append(_copied(entry, user))
            elif entry.actor == user:
                withheld += 1
        if journal or withheld or characters or gm:
            name = table.campaign.name
            found.append(
                {"campaign": name, "gm": gm, "characters": characters, "journal": journal, "withheld": withheld}
            )
    return found


def _copied(entry: Entry, user: int) -> dict[str, Any]:
    headline, body = text.plain(entry.headline), text.plain(entry.text)
    return {"at": entry.at, "by_you": entry.actor == user, "headline": headline, "text": body}


def erase(table: Table) -> None:
    """Delete the caller's characters and entries, and take their id and their characters' names out of the rest."""
    user = table.caller.user
    for _ in _campaigns(table):
        characters = _characters(table)
        if not (characters or user in table.campaign.gms or any(table.journal.about(user))):
            continue
        _erase_own(table, characters)
        table.records.save()
        scrub = _scrubber(table, [name for _, each in characters for name in (each.name, *each.former_names)])
        _scrub_desk(table, {each.id for _, each in characters}, scrub)
        _scrub_sheets(table, scrub)
        table.records.save()
        _scrub_journal(table, scrub)
        table.journal.seal()
    table.db.execute("DELETE FROM users WHERE id = ?", (user,))


def _erase_own(table: Table, characters: list[tuple[str, Character]]) -> None:
    user = table.caller.user
    if table.fight:
        for being in [each for each in table.fighters().values() if each.owner == user]:
            table.system.combat.leave(table, being, False)
    for kind, character in characters:
        table.records.put(kind, character.id, None)
    for row in table.records.listed(SECRET, owner=user):
        table.records.put(SECRET, row.id, None)
    table.records.put(PLAYER, user, None)
    table.campaign.gms = [each for each in table.campaign.gms if each != user]


def _scrubber(table: Table, erased: list[str]) -> Scrub:
    """Replace these names, but not inside the name of another's character: "Al" goes, and "Big Al" stays."""
    staying = {row.name for kind in _SHEETS for row in table.records.listed(kind)}
    going = {*erased} - staying
    longer = [name for name in staying if any(each in name for each in going)]
    names = [rf"(?<!\w){re.escape(name)}(?!\w)" for name in sorted([*going, *longer], key=len, reverse=True)]
    # Mentions are matched whole, so that a name such as "R" is not found inside one.
    pattern = re.compile("|".join([f"{text.MENTION}[^{text.MENTION}]*{text.MENTION}", *names]))
    going.add(text.user(table.caller.user))
    return lambda words: pattern.sub(lambda found: SOMEONE if found[0] in going else found[0], words)


def _every(table: Table, kind: str, model: type[M]) -> list[tuple[int, M]]:
    rows = table.records.listed(kind)
    return [(row.id, record) for row in rows if (record := table.records.get(kind, row.id, model))]


def _scrub_desk(table: Table, ids: set[int], scrub: Scrub) -> None:
    for note_id, note in _every(table, NOTE, Note):
        note.text = scrub(note.text)[: limits.TYPED]
        if note.about in ids:
            table.records.put(NOTE, note_id, None)
    for voice_id, voice in _every(table, VOICE, Voice):
        if scrub(voice.name) != voice.name:
            table.records.put(VOICE, voice_id, None)
    for _, secret in _every(table, SECRET, Secret):
        secret.name, secret.text, secret.gm_text = map(scrub, (secret.name, secret.text, secret.gm_text))
    for request_id, request in _every(table, REQUEST, Request):
        request.name = scrub(request.name)
        request.asked = [each for each in request.asked if each not in ids]
        request.answers = {each: lines for each, lines in request.answers.items() if each not in ids}
        if not request.asked or request.what != scrub(request.what):
            table.records.put(REQUEST, request_id, None)


def _scrub_sheets(table: Table, scrub: Scrub) -> None:
    """Effects are the game's doing. What other players wrote on their own sheets is theirs, and stays."""
    beings: list[Being] = [each for kind in _SHEETS for _, each in _every(table, kind, table.system.character)]
    if table.fight:
        beings += table.fight.monsters.values()
    for being in beings:
        for effect in being.effects:
            effect.name = scrub(effect.name)[: limits.ITEM_NAME]


def _scrub_journal(table: Table, scrub: Scrub) -> None:
    user = table.caller.user
    for entry in list(table.journal.every()):
        if entry.actor == user:
            clean = entry._replace(headline=ERASED, gist="", text="", gm_text=None)
            clean = clean._replace(actor=0, interaction=None, button=None)
        else:
            clean = entry._replace(headline=scrub(entry.headline), gist=scrub(entry.gist), text=scrub(entry.text))
            clean = clean._replace(gm_text=entry.gm_text and scrub(entry.gm_text))
        if str(user) in entry.concerns:
            clean = clean._replace(concerns=json.dumps([each for each in json.loads(entry.concerns) if each != user]))
        if entry.viewer == user:
            clean = clean._replace(viewer=None)
        if clean != entry:
            table.journal.rewrite(clean)
