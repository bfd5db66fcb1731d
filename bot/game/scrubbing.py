"""Taking one person's id, and the names of their characters, out of text that belongs to others.

Text does not say what a word stands for. So a name goes only if it can mean nothing else in the campaign.
"""

import json
import re
from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import takewhile
from typing import NamedTuple

from bot.game import text
from bot.game.table import Table
from bot.rules.beings import Character
from bot.store.journal import Entry

Scrub = Callable[[str], str]

SOMEONE = "Someone"
# Only the journal knows of a character or a name that was undone or turned down.
_JOINS = re.compile("👤 (.+) (?:joins the party|asks to join)")
_RENAMED = re.compile("Name: .+ → (.+)")


class Naming(NamedTuple):
    entry: int
    name: str
    owners: list[int]


def scrubber(table: Table, characters: Collection[Character]) -> Scrub:
    """`characters` are all of the campaign's. "Al" goes, but not from "Big Al", and "Troll" stays."""
    user, content = table.caller.user, table.system.content
    book = [entry for model in content.kinds.values() for entry in content.every(model)]
    homebrew = {row.name for kind in content.kinds for row in table.records.listed(kind)}
    staying = homebrew | _names(each for each in characters if each.owner != user)

    namings = [*_namings(table, homebrew | {entry.name for entry in book})]
    own = [each for each in namings if user in each.owners]
    going = (_names(each for each in characters if each.owner == user) | {each.name for each in own}) - staying
    books_words = "\n".join(entry.model_dump_json(exclude_defaults=True) for entry in book)
    going = {name for name in going if not re.search(_whole(name), books_words)}

    longer = [name for name in staying if any(each in name for each in going)]
    words = map(_whole, sorted([*going, *longer], key=len, reverse=True))
    # Mentions are matched whole, so that a name such as "R" is not found inside one.
    pattern = re.compile("|".join([f"{text.MENTION}[^{text.MENTION}]*{text.MENTION}", *words]))
    taken_at = {each.name: each.entry for each in reversed([*own, *namings]) if each.name in going}
    going -= _in_use_before(table, pattern, taken_at)
    going.add(text.user(user))
    return lambda words: pattern.sub(lambda found: SOMEONE if found[0] in going else found[0], words)


def _names(characters: Iterable[Character]) -> set[str]:
    return {name for each in characters for name in (each.name, *each.former_names)}


def _whole(name: str) -> str:
    return rf"(?<!\w){re.escape(name)}(?!\w)"


def _namings(table: Table, callings: set[str]) -> Iterator[Naming]:
    for entry in table.journal.every():
        if entry.headline.startswith("👤") and (name := _name_given(entry, callings)):
            yield Naming(entry.number, name, json.loads(entry.concerns) or text.users(entry.text) or [entry.actor])


def _name_given(entry: Entry, callings: set[str]) -> str:
    if renamed := _RENAMED.match(entry.text):
        return renamed[1]
    joins = _JOINS.fullmatch(entry.headline)
    if not joins or entry.text.startswith("Approved by"):
        return ""
    if not entry.text or text.users(entry.text):  # from a file, and so announced by its name alone
        return joins[1]
    # Either part of "Bob the Builder the Rogue" may have a "the" of its own.
    readings = [(joins[1][: the.start()], joins[1][the.end() :]) for the in re.finditer(" the ", joins[1])]
    return next((name for name, calling in readings if calling in callings), readings[-1][0] if readings else joins[1])


def _in_use_before(table: Table, pattern: re.Pattern[str], taken_at: dict[str, int]) -> set[str]:
    """The names that others had used before a character took them."""
    last, used = max(taken_at.values(), default=0), set[str]()
    for entry in takewhile(lambda entry: entry.number < last, table.journal.every()):
        if entry.actor != table.caller.user:
            found = pattern.findall(f"{entry.headline}\n{entry.gm_text or entry.text}")
            used.update(name for name in found if entry.number < taken_at.get(name, 0))
    return used
