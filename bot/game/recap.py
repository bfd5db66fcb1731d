"""What happened, from the journal, and only as much as the caller may see."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterable
from datetime import UTC, datetime
from itertools import groupby

from bot.game import files, text
from bot.game.cards import Button, Card, Line
from bot.game.pacing import REAL_TIME
from bot.game.table import CHARACTER, RETIRED, Table
from bot.rules import clock
from bot.store.journal import Entry

MOST = 300  # entries in one recap; the download has them all


def seen(table: Table, entries: Iterable[Entry]) -> Iterable[Entry]:
    gm, user = table.is_gm, table.caller.user
    return (each for each in entries if not each.undone and (gm or not each.secret or each.viewer == user))


def recap(table: Table, span: str = "") -> Card:
    """Since the caller last acted, or over a span of real time."""
    since = table.caller.at - REAL_TIME.parse(re.sub(r"(?i)^(?:the\s+)?(?:last|past)\s+", "", span)) if span else None
    entries = table.journal.latest(MOST + 1, since=since, since_actor=table.caller.user) if table.seat else []
    # What someone declared shows in the round that came of it.
    told = [each for each in seen(table, entries[:MOST][::-1]) if each.follows is None or each.rolled]
    lines: list[Line] = _totals(table, told)
    lines += [text.small(f"Only the last {MOST} entries are here. The download has them all.")] * (len(entries) > MOST)
    for _, run in groupby(told, key=lambda each: each.headline if each.follows else each.number):
        *_, entry = run  # a request's card is told once, as it ended
        lines.append(
            f"{text.when(entry.at)} {'🤫 ' * entry.secret}{entry.headline}{f': {entry.gist}' * bool(entry.gist)}"
        )
    period = f"the last {clock.span(table.caller.at - since)}" if since is not None else "since you last acted"
    card = Card(f"📜 Recap: {period}", lines, [Button("Download the whole log", "recap.log")], private=True)
    card.lines = lines or [text.marked("Nothing has happened. Give a `span`, such as `2 days`, to look further back.")]
    card.again = ("recap", span)
    return card


def _totals(table: Table, entries: list[Entry]) -> list[Line]:
    sums: dict[str, Counter[str]] = {"xp": Counter(), "coins": Counter()}
    for entry in entries:
        totals = json.loads(entry.totals)
        for kind, counter in sums.items():
            counter.update(totals.get(kind, {}))
    lines: list[Line] = []
    for character_id in dict.fromkeys([*sums["xp"], *sums["coins"]]):
        xp, coins = sums["xp"][character_id], sums["coins"][character_id]
        character = table.character(int(character_id), CHARACTER) or table.character(int(character_id), RETIRED)
        parts = [f"{text.signed(xp)} XP"] * bool(xp)
        parts += [f"{'+' if coins > 0 else '−'}{table.system.currency.show(abs(coins))}"] * bool(coins)
        if character and parts:
            lines.append(f"{text.bold(character.name)} {', '.join(parts)}")
    return [*lines, ""] if lines else []


def log(table: Table, markdown: Callable[[str], str]) -> Card:
    """The whole journal as a file. `markdown` turns card text into it."""
    gm = table.is_gm
    parts = [f"# {markdown(table.campaign.name)}"]
    for entry in seen(table, table.journal.every()):
        stamp = datetime.fromtimestamp(entry.at, UTC).strftime("%Y-%m-%d %H:%M UTC")
        body = text.unlinked((entry.gm_text if gm else None) or entry.text)
        parts.append(f"## {markdown(text.unlinked(entry.headline))}\n\n*{stamp}{', secret' * entry.secret}*")
        parts += [markdown(body).replace("\n", "  \n")] * bool(body)
    file = files.attachment(table.caller, table.campaign.name, "md", "\n\n".join(parts) + "\n")
    seen_as = "It holds the GMs' secrets too." if gm else "It holds all that you may see."
    return Card(f"📜 The log of {table.campaign.name}", [seen_as], file=file, private=True)
