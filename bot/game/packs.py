"""Homebrew, in the same TOML as the built-in content."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import tomli_w
from pydantic import ValidationError

from bot.game import downloads, files, goods, library, monsters, text
from bot.game.adventures import props
from bot.game.cards import Card, Line
from bot.game.content import LootTable, Rule
from bot.game.kept import PACK, Pack
from bot.game.table import Table
from bot.rules import gear, limits, names
from bot.rules.adventures import Adventure
from bot.rules.errors import Refusal
from bot.rules.model import Entry, checked_name, explain

FORMAT = 1
_HINT = "`/pack export` gives a file to start from."


def _kinds(table: Table) -> dict[str, type[Entry]]:
    return {kind: model for kind, model in table.system.content.kinds.items() if model is not Rule}


def import_(table: Table, data: bytes, filename: str) -> Card:
    """Add a pack, or replace the one of the same name. An entry replaces any of its kind and name."""
    table.require_gm()
    fields = {"format": FORMAT, "system": table.system.key} | files.tidied(files.read_toml(data, _HINT))
    files.require_system(table, files.check_header(fields, "pack", FORMAT, _HINT), "pack")
    name = checked_name(str(fields.pop("name", filename.rpartition(".")[0] or filename)), limits.ITEM_NAME)
    entries = _entries(table, fields)
    earlier = _packs(table).exact(name)
    gone = _drop(table, earlier) if earlier else []
    pack = Pack(name=name, entries=library.keep_all(table, entries))
    _disown(table, pack)
    table.records.put(PACK, table.new_id(), pack)
    table.records.save()  # so that the entries can be found as each other's kit and spells
    for entry in entries:
        _check(table, entry)
    _require_unneeded(table, gone)
    lines: list[Line] = [
        _contents(pack),
        text.small(text.marked("They now work wherever the book's do. See `/lookup`.")),
    ]
    return Card(f"📦 {name} is {'replaced' if earlier else 'imported'}", lines, secret=True)


def _entries(table: Table, tables: dict[str, Any]) -> list[Entry]:
    kinds = _kinds(table)
    entries: dict[tuple[str, str], Entry] = {}
    for heading, listed in tables.items():
        kind = names.index_of(kinds).exact(heading)
        if not kind:
            known = names.listed([*kinds], most=20)
            raise Refusal(f"A pack has no “{heading[:40]}”. It can hold {known} entries.", _HINT)
        for number, fields in enumerate(listed if isinstance(listed, list) else [listed], 1):
            entry = _entry(kinds[kind], number, fields)
            if twin := entries.get((kind, names.stem(entry.name))):
                raise Refusal(f"That pack has two {kind} entries called “{twin.name}”.")
            entries[kind, names.stem(entry.name)] = entry
            limits.at_most(len(entries), limits.HOMEBREW, "entries in a pack")
    if not entries:
        raise Refusal("That pack has no entries.", _HINT)
    return [*entries.values()]


def _entry(model: type[Entry], number: int, fields: Any) -> Entry:
    called = f"“{str(fields['name'])[:60]}”" if isinstance(fields, dict) and "name" in fields else number
    refused = f"The {model.kind} {called} won't do."
    try:
        entry = model.model_validate(fields)
    except ValidationError as error:
        raise Refusal(f"{refused} {explain(error)}.", _HINT) from None
    if field := files.flag_for_number(fields, entry.model_dump()):
        raise Refusal(f"{refused} {field}: a number goes here, not true or false.", _HINT)
    return entry


def _check(table: Table, entry: Entry) -> None:
    """Refuse an entry that names something which the campaign does not have."""
    for field, kind, name in entry.refers():
        with _blaming(entry, field):
            if not library.exact(table, table.system.content.kinds[kind], name):
                raise Refusal(f"there is no {kind} called “{name}”.")
    with _blaming(entry, "kit"):
        for phrase in entry.buys():
            table.system.outfitter.purchase(table, gear.split_count(phrase)[1])
        for phrase in entry.carries():
            table.system.outfitter.goods(table, phrase)
    if entry.kind == monsters.KIND:
        with _blaming(entry, "name"):
            monsters.require_listable(entry.name)
    elif isinstance(entry, LootTable):
        with _blaming(entry, "rows"):
            for row in entry.rows:
                goods.draw(table, row)
    elif isinstance(entry, Adventure):
        with _blaming(entry):
            props.vet(table, entry)
    table.dice.tally.clear()  # those were only tried


@contextmanager
def _blaming(entry: Entry, field: str = "") -> Iterator[None]:
    """Say which entry, and which field of it, a refusal is about."""
    try:
        yield
    except Refusal as refusal:
        cause = f"{field}: {refusal.cause}" if field else refusal.cause
        raise Refusal(f"The {_noun(entry.kind)} “{entry.name}” won't do. {cause}", refusal.hint) from None


def _noun(kind: str) -> str:
    return "loot table" if kind == LootTable.kind else kind


def _packs(table: Table) -> names.Index[int]:
    return names.Index((row.name, row.id) for row in table.records.listed(PACK))


def own(table: Table) -> names.Index[int]:
    table.require_gm()
    return _packs(table)


def _pack(table: Table, pack_id: int) -> Pack:
    pack = table.records.get(PACK, pack_id, Pack)
    assert pack
    return pack


def _disown(table: Table, new: Pack) -> None:
    """An entry belongs to the last pack that brought it."""
    taken = set(new.entries)
    for pack in table.every(PACK, Pack).values():
        pack.entries = [each for each in pack.entries if each not in taken]


def _drop(table: Table, pack_id: int) -> list[Entry]:
    """Delete a pack, and return its entries."""
    gone = []
    for kind, entry_id in _pack(table, pack_id).entries:
        if entry := library.by_id(table, kind, entry_id):
            gone.append(entry)
            table.records.put(kind, entry_id, None)
    table.records.put(PACK, pack_id, None)
    table.records.save()
    return gone


def _contents(pack: Pack) -> str:
    counts = Counter(_noun(kind) for kind, _ in pack.entries)
    return names.listed([text.count(count, kind) for kind, count in counts.items()]) or "nothing"


def _require_unneeded(table: Table, gone: list[Entry]) -> None:
    """Refuse to take away what the campaign's other homebrew can't work without."""
    lost = [each for each in gone if not library.exact(table, type(each), each.name, for_gm=True)]
    stems = {names.stem(each.name) for each in lost}
    # Only loot tables and adventures name secret entries, so a pack of creatures goes without a look at the rest.
    secret = all(each.secret for each in lost)
    models: list[type[Entry]] = [LootTable, Adventure] if secret else [*_kinds(table).values()]
    for model in models if lost else ():
        for entry in library.every_own(table, model):
            if _may_name(entry, stems):
                _require_working(table, entry, lost)


def _may_name(entry: Entry, stems: set[str]) -> bool:
    """A quick look, which spares checking every entry again."""
    phrases = [*(name for _, _, name in entry.refers()), *entry.buys(), *entry.carries()]
    phrases += entry.rows if isinstance(entry, LootTable) else ()
    return isinstance(entry, Adventure) or any(stem in phrase for phrase in map(names.stem, phrases) for stem in stems)


def _require_working(table: Table, entry: Entry, lost: list[Entry]) -> None:
    try:
        _check(table, entry)
    except Refusal as refusal:
        # An entry that was broken already is no reason to keep a pack.
        if needed := next((each for each in lost if names.mentions(refusal.cause, each.name)), None):
            cause = f"The {entry.kind} “{entry.name}” still needs the {needed.kind} “{needed.name}”."
            raise Refusal(cause, "Remove or change that one first.") from None


def remove(table: Table, name: str) -> Card:
    pack_id = own(table).find(name, "pack", "See `/pack list`.")
    pack = _pack(table, pack_id)
    _require_unneeded(table, _drop(table, pack_id))
    lines: list[Line] = [f"Gone: {_contents(pack)}.", "Items that were handed out, and monsters in a fight, stay."]
    return Card(f"📦 {pack.name} is removed", lines, secret=True)


def list_(table: Table) -> Card:
    table.require_gm()
    lines: list[Line] = [f"{text.bold(pack.name)}: {_contents(pack)}" for pack in table.every(PACK, Pack).values()]
    return Card("📦 Homebrew packs", lines or [text.marked(f"None yet. {_HINT}")], private=True, again=("packs",))


def export(table: Table, name: str = "") -> Card:
    """One pack, or all of the campaign's own content. With none, a commented starter."""
    table.require_gm()
    if name:
        pack = _pack(table, own(table).find(name, "pack", "See `/pack list`."))
    else:
        everything = [(kind, row.id) for kind in _kinds(table) for row in table.records.listed(kind)]
        pack = Pack(name=table.campaign.name, entries=everything)
    tables: dict[str, list[dict[str, Any]]] = {}
    for kind, entry_id in pack.entries:
        if entry := library.by_id(table, kind, entry_id):
            tables.setdefault(kind, []).append(entry.model_dump(mode="json", exclude_defaults=True, exclude_none=True))
    if not tables:
        lines: list[Line] = [text.marked("There is no homebrew here yet. Edit this example, then `/pack import` it.")]
        return Card("📦 A starter pack", lines, file=("starter.toml", table.system.content.starter), private=True)
    document = tomli_w.dumps({"format": FORMAT, "system": table.system.key, "name": pack.name, **tables})
    file = downloads.attachment(table.caller, pack.name, "toml", document)
    return Card(f"📦 {pack.name}", [_contents(pack)], file=file, private=True)
