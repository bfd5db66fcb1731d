"""Finding content by name: the book's, and a campaign's own, which wins where both have a name."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, cast

from bot.game.content import Content
from bot.game.table import Table
from bot.rules import limits, names
from bot.rules.model import E, Entry, Finder
from bot.rules.names import Index
from bot.store.records import Roster


def exact(table: Table, model: type[E], name: str, *, for_gm: bool = False) -> E | None:
    """The entry of this very name. `for_gm` lets a use case read a secret one that it will not show."""
    if (for_gm or not model.secret or table.is_gm) and (entry_id := own_id(table, model.kind, name)):
        return cast(E, by_id(table, model.kind, entry_id))
    return table.system.content.index(model).exact(name)


def own_id(table: Table, kind: str, name: str) -> int | None:
    """The id of the campaign's own entry of this very name, found without reading every name."""
    rows = table.records.listed(kind, key=names.stem(name))
    return Index((row.name, row.id) for row in rows).exact(name) if rows else None


def by_id(table: Table, kind: str, entry_id: int) -> Entry | None:
    """One of the campaign's own entries."""
    return table.records.get(kind, entry_id, table.system.content.kinds[kind])


def for_rules(table: Table) -> Finder:
    """How the rules find an entry. They ask for the same few many times in a round, so each is looked up once."""
    found: dict[tuple[str, str], Any] = {}

    def find(model: type[E], name: str) -> E | None:
        if (model.kind, name) not in found:
            found[model.kind, name] = exact(table, model, name, for_gm=True)
        entry: E | None = found[model.kind, name]
        return entry

    return find


def index(table: Table, *models: type[Entry]) -> Index[str]:
    """Every name of these kinds that the caller may know of, each standing for its entry's proper name."""
    rosters = (table.records.roster(model.kind) if not model.secret or table.is_gm else None for model in models)
    return _index(table.system.content, models, tuple(rosters))


@lru_cache(maxsize=32)  # autocomplete asks again at every keystroke
def _index(content: Content, models: tuple[type[Entry], ...], rosters: tuple[Roster | None, ...]) -> Index[str]:
    named = []
    for model, roster in zip(models, rosters, strict=True):
        if roster:
            named += [(name, name) for name, _ in roster.named()]
        named += [(name, entry.name) for entry in content.every(model) for name in (entry.name, *entry.aliases)]
    return Index(named)


def own(table: Table, kind: str) -> Index[int]:
    """The ids of the campaign's own entries. It is for the caller to check who may know of them."""
    return _own(table.records.roster(kind))


@lru_cache(maxsize=8)
def _own(roster: Roster) -> Index[int]:
    return Index(roster.named())


def find(table: Table, model: type[E], text: str, hint: str = "See `/lookup`.") -> E:
    found = exact(table, model, text) or exact(table, model, index(table, model).find(text, model.kind, hint))
    assert found
    return found


def find_known(table: Table, model: type[E], text: str, known: Iterable[str]) -> E:
    """As `find`, where a few letters are enough for one of those that somebody knows."""
    if found := exact(table, model, text):
        return found
    own = names.index_of(known)
    return find(table, model, own.find(text, model.kind) if own.fitting(text) else text)


def keep(table: Table, entry: Entry) -> bool:
    """Add one of the campaign's own entries. Returns whether it replaced another."""
    replaces = own_id(table, entry.kind, entry.name) is not None
    keep_all(table, [entry])
    return replaces


def keep_all(table: Table, entries: list[Entry]) -> list[tuple[str, int]]:
    """Add entries, each in place of any of its kind and name. Returns their kinds and ids."""
    kept, room = [], {kind: limits.HOMEBREW - table.records.count(kind) for kind in {each.kind for each in entries}}
    for entry in entries:
        same = table.records.listed(entry.kind, key=names.stem(entry.name))
        room[entry.kind] -= not same
        limits.at_most(limits.HOMEBREW - room[entry.kind], limits.HOMEBREW, f"{entry.kind} entries in a campaign")
        kept.append((entry.kind, same[0].id if same else table.new_id()))
        table.records.put(*kept[-1], entry)
    return kept


def every_own(table: Table, model: type[E]) -> list[E]:
    stored = tuple(table.records.stored(model.kind).values())
    return cast("list[E]", [*_parsed(table.system.content.kinds[model.kind], stored)]) if stored else []


@lru_cache(maxsize=2)  # autocomplete asks again at every keystroke; few are kept, as each may be megabytes
def _parsed(model: type[Entry], stored: tuple[str, ...]) -> tuple[Entry, ...]:
    return tuple(map(model.model_validate_json, stored))


def read_own(table: Table, model: type[E], ids: list[int]) -> list[E]:
    return [cast(E, by_id(table, model.kind, each)) for each in ids]


def first_own(table: Table, model: type[E], most: int) -> list[E]:
    return read_own(table, model, [row.id for row in table.records.page(model.kind, 0, most, by="id")])
