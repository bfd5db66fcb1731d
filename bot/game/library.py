"""Finding content by name: the book's, and a campaign's own, which wins where both have a name."""

from typing import TypeVar, cast

from bot.game.table import Table
from bot.rules import limits, names
from bot.rules.model import Entry
from bot.rules.names import Index

E = TypeVar("E", bound=Entry)


def exact(table: Table, model: type[E], name: str, *, for_gm: bool = False) -> E | None:
    """The entry of this very name. `for_gm` lets a use case read a secret one that it will not show."""
    if for_gm or not model.secret or table.is_gm:
        own = table.records.listed(model.kind, key=names.stem(name))
        if row := Index((row.name, row) for row in own).exact(name):
            return cast(E, table.records.get(model.kind, row.id, table.system.content.kinds[model.kind]))
    return table.system.content.index(model).exact(name)


def own_names(table: Table, model: type[Entry]) -> list[str]:
    """The campaign's own entries that the caller may know of."""
    return [row.name for row in table.records.listed(model.kind)] if not model.secret or table.is_gm else []


def named(table: Table, model: type[Entry]) -> list[tuple[str, str]]:
    """Every name that the caller may know of, each with its entry's proper name."""
    built_in = [
        (name, entry.name) for entry in table.system.content.every(model) for name in (entry.name, *entry.aliases)
    ]
    return [*((name, name) for name in own_names(table, model)), *built_in]


def index(table: Table, model: type[Entry]) -> Index[str]:
    return Index(named(table, model))


def find(table: Table, model: type[E], text: str, hint: str = "See `/lookup`.") -> E:
    found = exact(table, model, text) or exact(table, model, index(table, model).find(text, model.kind, hint))
    assert found
    return found


def keep(table: Table, entry: Entry) -> bool:
    """Add one of the campaign's own entries. Returns whether it replaced another."""
    same = table.records.listed(entry.kind, key=names.stem(entry.name))
    if not same:
        limits.at_most(len(table.records.listed(entry.kind)) + 1, limits.HOMEBREW, f"{entry.kind}s in a campaign")
    table.records.put(entry.kind, same[0].id if same else table.new_id(), entry)
    return bool(same)
