"""What is kept about one person in one guild: counting it, copying it out, and erasing it."""

import json
import re
from collections.abc import Iterator
from typing import Any

from bot.game import text
from bot.game.kept import NOTE, REQUEST, SECRET, Note, Request, Secret
from bot.game.table import APPLICANT, CHARACTER, PLAYER, RETIRED, Table
from bot.rules.beings import Character
from bot.store import campaigns

ERASED = "(erased at its player's request)"
SOMEONE = "Someone"


def _campaigns(table: Table) -> Iterator[None]:
    for row in campaigns.every(table.db):
        table.sit_at(row)
        yield


def _characters(table: Table) -> list[tuple[str, Character]]:
    return [
        (kind, character)
        for kind in (CHARACTER, RETIRED, APPLICANT)
        for row in table.records.listed(kind, owner=table.caller.user)
        if (character := table.character(row.id, kind))
    ]


def held(table: Table) -> list[dict[str, Any]]:
    """All that each campaign keeps about the caller. What is secret from them is counted, not shown."""
    user, found = table.caller.user, []
    for _ in _campaigns(table):
        entries = table.journal.about(user)
        characters = [character.model_dump(mode="json", exclude_defaults=True) for _, character in _characters(table)]
        gm = user in table.campaign.gms
        shown = [each for each in entries if gm or not each.secret or each.viewer == user]
        if entries or characters or gm:
            journal = [
                {
                    "at": each.at,
                    "by_you": each.actor == user,
                    "headline": text.plain(each.headline),
                    "text": text.plain(each.text),
                }
                for each in shown
            ]
            withheld = sum(each.actor == user for each in entries) - sum(each["by_you"] is True for each in journal)
            found.append(
                {
                    "campaign": table.campaign.name,
                    "gm": gm,
                    "characters": characters,
                    "journal": journal,
                    "withheld": withheld,
                }
            )
    return found


def erase(table: Table) -> None:
    """Delete the caller's characters and entries, and take their id and their characters' names out of the rest."""
    user = table.caller.user
    for _ in _campaigns(table):
        characters = _characters(table)
        if not (characters or user in table.campaign.gms or table.journal.about(user)):
            continue
        _erase_records(table, characters)
        table.records.save()
        _erase_journal(table, [name for _, each in characters for name in (each.name, *each.former_names)])
        table.journal.seal()
    table.db.execute("DELETE FROM users WHERE id = ?", (user,))


def _erase_records(table: Table, characters: list[tuple[str, Character]]) -> None:
    user, ids = table.caller.user, {each.id for _, each in characters}
    if table.fight:
        for being in [each for each in table.fighters().values() if each.owner == user]:
            table.system.combat.leave(table, being, False)
    for kind, character in characters:
        table.records.put(kind, character.id, None)
    table.records.put(PLAYER, user, None)
    table.campaign.gms = [each for each in table.campaign.gms if each != user]
    for row in table.records.listed(NOTE):
        if (note := table.records.get(NOTE, row.id, Note)) and note.about in ids:
            table.records.put(NOTE, row.id, None)
    for row in table.records.listed(SECRET):
        secret = table.records.get(SECRET, row.id, Secret)
        if secret and (
            secret.owner == user or any(each.name in secret.name + secret.gm_text for _, each in characters)
        ):
            table.records.put(SECRET, row.id, None)
    for row in table.records.listed(REQUEST):
        if request := table.records.get(REQUEST, row.id, Request):
            request.asked = [each for each in request.asked if each not in ids]
            request.answers = {each: lines for each, lines in request.answers.items() if each not in ids}


def _erase_journal(table: Table, names: list[str]) -> None:
    user = table.caller.user
    words = [rf"(?<!\w){re.escape(name)}(?!\w)" for name in sorted(names, key=len, reverse=True)]
    traces = re.compile("|".join([re.escape(text.user(user)), *words]))
    for entry in list(table.journal.every()):
        if entry.actor == user:
            clean = entry._replace(
                actor=0, interaction=None, headline=ERASED, gist="", text="", gm_text=None, button=None
            )
        else:
            headline, body = traces.sub(SOMEONE, entry.headline), traces.sub(SOMEONE, entry.text)
            clean = entry._replace(
                headline=headline,
                gist=traces.sub(SOMEONE, entry.gist),
                text=body,
                gm_text=entry.gm_text and traces.sub(SOMEONE, entry.gm_text),
            )
        if str(user) in entry.concerns:
            clean = clean._replace(concerns=json.dumps([each for each in json.loads(entry.concerns) if each != user]))
        if entry.viewer == user:
            clean = clean._replace(viewer=None)
        if clean != entry:
            table.journal.rewrite(clean)
