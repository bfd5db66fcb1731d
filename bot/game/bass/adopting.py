"""A BASS character from a file's fields."""

from typing import Any

from bot.game import library
from bot.game.bass import outfitter
from bot.game.bass.stage import BassTable
from bot.rules.bass import skills
from bot.rules.bass.fighters import Character
from bot.rules.bass.making import Trait
from bot.rules.bass.powers import School, Spell, Technique
from bot.rules.errors import Refusal


def adopt(table: BassTable, fields: dict[str, Any]) -> Character:
    """Whatever the file leaves out comes from the book: full pools, an item's figures, a school's powers."""
    if fields.get("xp"):
        raise Refusal("That file gives XP, and BASS has none.")
    items = fields.get("items")
    chooses = isinstance(items, list) and any(isinstance(item, dict) and "equipped" in item for item in items)
    if isinstance(items, list):
        fields["items"] = [_filled_in(table, item) for item in items]
    character = Character.model_validate({"hp": 1, "mp": 0, "fc": 0, "skills": {}, **fields})
    for pool, most in (("hp", character.max_hp), ("mp", character.max_mp), ("fc", character.max_fc)):
        if pool not in fields:
            setattr(character, pool, most)
        elif getattr(character, pool) > most:
            raise Refusal(
                f"That file gives {getattr(character, pool)} {pool.upper()}, but its figures allow {most} at most."
            )
    if not character.hp and character.state == "awake":
        character.state = "unconscious"
    if character.hp and character.state in ("dying", "dead"):
        raise Refusal(f"That file has them {character.state}, but with HP left.")
    named = {skills.proper(name): value for name, value in character.skills.items()}
    if len(named) < len(character.skills):
        raise Refusal("That file gives a skill twice.")
    character.skills = named
    character.effects = [each for each in character.effects if each.focus_of is None and not each.fleeting]
    _adopt_powers(table, character, "prepared" in fields)
    for trait in filter(None, (library.exact(table, Trait, name) for name in character.traits)):
        character.least_damage = max(character.least_damage, trait.least_damage)
        if trait.sparkless:
            character.sparkless, character.sparks = True, 0
    carried, character.items = character.items, []
    for item in carried:
        if item.fit().equipped and (
            not item.slot or any(each.equipped and item.displaces(each) for each in character.items)
        ):
            raise Refusal("That file equips something that can't be equipped, or two things in one place.")
        if chooses:
            character.items.append(item)
        else:
            character.outfit(item)
    return character


def _filled_in(table: BassTable, fields: Any) -> Any:
    """What the file says of an item wins over the book, so long as it is not a whole item already."""
    if not isinstance(fields, dict) or not isinstance(fields.get("name"), str) or "slot" in fields:
        return fields
    known = outfitter.known(table, fields["name"]) if fields.keys() <= {"name", "count", "equipped", "note"} else None
    return known.model_dump() | fields | {"name": known.name} if known else fields


def _adopt_powers(table: BassTable, character: Character, says_prepared: bool) -> None:
    """A name that this campaign lacks stays on the sheet, and works once it has it too."""
    spells, techniques = [], []
    for name in (*character.spells, *character.techniques):
        if technique := library.exact(table, Technique, name):
            techniques.append(technique.name)
        elif spell := library.exact(table, Spell, name):
            spells.append(spell.name)
        else:
            (spells if name in character.spells else techniques).append(name)
    schools = [library.find(table, School, name) for name in character.schools]
    if not schools:
        every = table.system.content.every(School)
        schools = [each for each in every if set(each.spells + each.techniques) <= {*spells, *techniques}]
    character.spells, character.techniques, character.schools = (
        list(dict.fromkeys(spells)),
        list(dict.fromkeys(techniques)),
        [],
    )
    for school in schools:
        character.join_school(school)
    character.tidy_spells(fill=not says_prepared)
