"""/privacy, which spans every server that the caller has played in."""

import json
import sqlite3
from dataclasses import replace
from typing import Any

import discord

from bot.game import files, privacy, text
from bot.game.cards import Button, Card, Line
from bot.rules.errors import Refusal
from bot.ui import delivery, messages, respond
from bot.ui.answers import Answer
from bot.ui.messages import Origin

ACTION = "privacy"


async def show(interaction: discord.Interaction, step: str = "") -> None:
    """`step` is empty, or the button pressed: export, delete (which asks first) or erase."""
    host, caller = respond.host_of(interaction), respond.caller_of(interaction)
    await respond.slowly(interaction)
    if step == "erase":
        try:
            await host.forget(caller, privacy.erase)
        except (sqlite3.DatabaseError, OSError) as error:
            cause = respond.explained(interaction, error).cause
            raise Refusal(cause, "Only part of your data may be erased. Try `/privacy` again later.") from None
        kept = "Messages that are already in Discord stay there, as do others' exports."
        card = Card("🔒 Your data is erased", [kept, "The bot's backups hold it until they expire."])
    else:
        held: list[dict[str, Any]] = []
        for guild in await host.guilds(caller.user):
            held += await host.run(replace(caller, guild=guild, practice=True), privacy.held)
        held += await host.run_solo(caller, privacy.held)
        card = _summary(held) if not step or not held else _warning(held)
        if held and step == "export":
            document = json.dumps({"user": str(caller.user), "campaigns": held}, indent=1, ensure_ascii=False)
            card = Card("🔒 Your data", file=files.attachment(caller, "my-data", "json", document))
    await delivery.send(interaction, Answer(Origin(), messages.render(card, Origin()), private=True))


def _summary(held: list[dict[str, Any]]) -> Card:
    if not held:
        return Card("🔒 I keep nothing about you")
    lines: list[Line] = ["I keep your Discord id, your characters, and the journal entries that you made or figure in."]
    for each in held[:25]:
        parts = [text.count(len(each["characters"]), "character"), text.count(len(each["journal"]), "entry", "entries")]
        if each["gm"]:
            parts.append("you are a GM")
        lines.append(f"{text.bold(each['campaign'])}: {', '.join(parts)}")
    buttons = [
        Button("Download it all", ACTION, ("export",), style="main"),
        Button("Delete it all", ACTION, ("delete",)),
    ]
    return Card("🔒 What I keep about you", lines, [*buttons])


def _warning(held: list[dict[str, Any]]) -> Card:
    characters = text.count(sum(len(each["characters"]) for each in held), "character")
    lines: list[Line] = [
        f"This deletes your {characters} and your journal entries in {text.count(len(held), 'campaign')}, "
        "and takes your characters' names out of everyone else's entries. It can't be undone."
    ]
    if any(each["gm"] for each in held):
        lines.append("You stop being a GM. Those campaigns go on, and whoever manages the server can name another.")
    return Card(
        "🔒 Delete your data?", lines, [Button("Delete for good", ACTION, ("erase",), style="danger")], tone="bad"
    )
