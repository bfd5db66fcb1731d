"""The choices on a new character's card: skills, spells and starting weapon."""

from bot.game import library, text, who
from bot.game.bean.growth import skill_names
from bot.game.bean.stage import BeanTable
from bot.game.cards import Card, Form
from bot.rules import names
from bot.rules.bean.creatures import Archetype
from bot.rules.bean.fighters import Character
from bot.rules.bean.gear import Ware
from bot.rules.bean.spells import Spell
from bot.rules.errors import Refusal

SHELVES = {"1": "Level 1 spells", "2": "Level 2 spells", "3": "Harder spells"}
ROOM = 25  # in one menu


def shelf(spell: Spell) -> str:
    return str(spell.level) if spell.level in (1, 2) else "3"


def shelves(table: BeanTable, character: Character) -> dict[str, list[Spell]]:
    """The spells on offer: the book's, and as many of the campaign's own as there is room for."""
    book = {each.name: each for each in table.system.content.every(Spell)}
    own = library.read_own(table, Spell, [row.id for row in table.records.page(Spell.kind, 0, ROOM, by="id")])
    wanted = [name for name in (*character.spells, *archetype_of(table, character).spells) if name not in book]
    first = [spell for name in wanted if (spell := library.exact(table, Spell, name))]
    offered = book | {each.name: each for each in (*first, *own)}
    return {level: [each for each in offered.values() if shelf(each) == level][:ROOM] for level in SHELVES}


def swaps(table: BeanTable, archetype: Archetype) -> list[Ware]:
    return [ware for name in archetype.swaps if (ware := library.exact(table, Ware, name))]


def archetype_of(table: BeanTable, character: Character) -> Archetype:
    """Its own, or for a custom one the book's with the same primary attribute."""
    stock = (each for each in table.system.content.every(Archetype) if each.primary == character.primary)
    return library.exact(table, Archetype, character.archetype) or next(stock)


def require_fresh(table: BeanTable, character: Character) -> Character:
    if not character.fresh:
        raise Refusal(
            f"{character.name}'s first choices are made.", "Now it is `/character learn`, or the GM's `/gm set`."
        )
    if table.in_fight(character) and table.require_fight().round > 1:
        raise Refusal(f"{character.name} can't change in the middle of a fight.")
    return character


def _chosen(character: Character, what: str, before: list[str], after: list[str]) -> Card:
    changes = [f"+ {each}" for each in after if each not in before]
    changes += [f"− {each}" for each in before if each not in after]
    lines = [text.small(", ".join(changes))] if changes else []
    return Card(f"👤 {character.name} chooses {what}", [*lines], sheet=character.id, replaces=True)


def skills(table: BeanTable, name: str, picked: str) -> Card:
    character = require_fresh(table, who.character(table, name))
    before, character.skills = character.skills, skill_names(picked)
    if len(character.skills) > character.skill_slots:
        raise Refusal(f"{character.name} has room for {character.skill_slots} skills, not {len(character.skills)}.")
    return _chosen(character, "skills", before, character.skills)


def own_skills(table: BeanTable, name: str) -> Form:
    character = require_fresh(table, who.character(table, name, looking=True))
    label = f"Up to {character.skill_slots} skills, with commas between"
    return Form("Skills of your own", label, "bean.skills", (name,), ", ".join(character.skills))


def spells(table: BeanTable, name: str, level: str, picked: str) -> Card:
    character = require_fresh(table, who.character(table, name))
    on_shelf = {spell.name for spell in shelves(table, character)[level]}
    before = character.spells
    chosen = [library.find(table, Spell, each).name for each in names.split_list(picked)]
    character.spells = [each for each in before if each not in on_shelf] + chosen
    if len(character.spells) > (most := max(2 * character.spirit, len(before))):
        cause = f"That makes {len(character.spells)} spells, and {character.name} starts with {most}."
        raise Refusal(cause, "Untick some first, in this list or another.")
    return _chosen(character, "spells", before, character.spells)


def weapon(table: BeanTable, name: str, picked: str) -> Card:
    character = require_fresh(table, who.character(table, name))
    archetype = archetype_of(table, character)
    offered = {each.name: each for each in swaps(table, archetype)}
    # Only the very weapon that was issued, or a bought club could be swapped for a sword and sold, for ever.
    kit = [ware.name for name in archetype.kit if (ware := library.exact(table, Ware, name)) and ware.slot == "weapon"]
    issued = [character.swapped] if character.swapped else [name for name in kit if name in offered] or kit
    held = next((item for item in character.items if item.equipped and item.name in issued), None)
    if not (held and offered):
        raise Refusal(f"{character.name} no longer holds a starting weapon to swap.")
    new = offered[names.choose(picked, offered, "starting weapon")].item()
    new.equipped, character.swapped = True, new.name
    character.items = [new if item is held else item for item in character.items]
    return _chosen(character, "a weapon", [held.name], [new.name])
