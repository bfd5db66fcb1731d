"""Making a BASS character or adopting one from a file, and preparing spells."""

from typing import Any

from bot.game import library, text
from bot.game.bass import building, choices, magic, outfitter
from bot.game.bass.menus import orders
from bot.game.bass.stage import BassTable
from bot.game.cards import Card, Line
from bot.game.system import Concept
from bot.rules import names
from bot.rules.bass import making as rules
from bot.rules.bass import skills
from bot.rules.bass.fighters import Character
from bot.rules.bass.making import Taken, Trait
from bot.rules.bass.powers import School, Spell, Technique
from bot.rules.errors import Refusal

__all__ = ["adopt", "advance", "create", "learn", "orders"]

GROWTH = "Skills grow when the GM ends an adventure with `/bass growth`."


def create(table: BassTable, name: str, concept: Concept) -> tuple[Character, list[Line]]:
    if concept.primary:
        raise Refusal("BASS has no primary attribute: its stats are rolled.", "`archetype` takes a school.")
    every = table.system.content.every(School)
    hint = f"Choose {names.listed([each.name for each in every], 'or', most=20)}."
    school = library.find(table, School, concept.archetype or every[0].name, hint)
    making = rules.begin(table.dice, choices.skill_names(concept.skills, rules.SKILLS))
    making.schools, making.kit, making.own_skills = [school.name], list(school.kit), bool(concept.skills)
    building.fill_skills(table, making)
    bonus = next(each for each in table.system.content.every(Trait) if each.reversible and each.about == "skill")
    making.traits = [Taken(trait=bonus, subject=making.skills[0])]
    character = Character(name=name, bea=1, abl=1, str_=1, spi=1, hp=2, mp=2, fc=2, skills={}, making=making)
    lines = building.build(table, character, None, making)
    if not concept.archetype:
        lines.append(f"No school was chosen, so it is {school.name}. The School menu has the other {len(every) - 1}.")
    return character, [
        *lines,
        text.small("Ready to play. Until the first fight ends, everything below can be changed."),
    ]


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
        join_school(character, school)
    character.tidy_spells(fill=not says_prepared)


def join_school(character: Character, school: School) -> None:
    if not character.schools:
        character.title = school.title or school.name
    for held, more in (
        (character.schools, [school.name]),
        (character.spells, school.spells),
        (character.remembered, school.spells),
        (character.techniques, school.techniques),
    ):
        held.extend(each for each in more if each not in held)
    character.tidy_spells()


def learn(table: BassTable, character: Character, what: str) -> Card:
    """Choose the spells that the next rest of four hours prepares."""
    wanted = list(dict.fromkeys(magic.named(table, character, each).name for each in names.split_list(what)))
    for name in wanted:
        if name not in character.spells:
            raise Refusal(
                f"{character.name} does not know {name}.", "A GM teaches spells and techniques with `/gm award`."
            )
        if name in character.remembered:
            raise Refusal(f"{character.name} has {name} by heart, so it needs no preparing.")
    if len(wanted) > character.most_prepared:
        raise Refusal(
            f"With SPI {character.spi}, {character.name} can prepare {text.count(character.most_prepared, 'spell')}."
        )
    character.preparing = list(dict.fromkeys([*wanted, *character.prepared]))[: character.most_prepared]
    lines: list[Line] = [text.marked("It takes a rest of 4 hours or more: the GM's `/gm rest`.")]
    return Card(
        f"✨ {character.name} will prepare {names.listed(character.preparing) or 'nothing'}", lines, tracker="leave"
    )


def advance(table: BassTable, character: Character, what: str) -> Card:
    raise Refusal("BASS has no XP to spend.", GROWTH)
