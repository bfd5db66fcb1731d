"""/odds, and what a spell or technique would cost and how likely it is to come off."""

from fractions import Fraction
from typing import NamedTuple

from bot.game import library, text, who
from bot.game.bass import checking, declaring, stage, telling
from bot.game.bass.stage import BassTable
from bot.game.cards import Card, Line
from bot.rules import names, notation
from bot.rules.bass import casting, checks, techniques
from bot.rules.bass.checks import Rating
from bot.rules.bass.fighters import Fighter, Order
from bot.rules.bass.powers import Power, Spell, Technique
from bot.rules.errors import Refusal

_EDGES = {1: ", with advantage", 0: "", -1: ", with disadvantage"}
_HINT = (
    "Odds are for a check, a spell or a technique: `stealth adv`, `swords vs 90`, `swords vs Bandit dodge`, "
    "`knots general`, `Fire Bolt`."
)


class Outlook(NamedTuple):
    rating: Rating
    rolls: bool
    cost: str

    @property
    def chance(self) -> Fraction:
        return checks.chance_under(self.rating) if self.rolls else Fraction(1)


def _outlook(table: BassTable, fighter: Fighter, power: Power, detail: str = "") -> Outlook:
    if isinstance(power, Spell):
        order = declaring.spell(table, fighter, power, detail) if detail else _plainly(fighter, power)
        due = casting.bill(fighter, power, order)
        paid = [text.count(due.charges, "charge")] if due.charges else []
        paid += [f"{points} {pool}" for points, pool in ((due.mp, "MP"), (due.hp, "HP")) if points]
        return Outlook(casting.rating(fighter, power, order), due.rolls, " + ".join(paid) or "nothing")
    assert isinstance(power, Technique)
    skill = techniques.skill(fighter, power)
    return Outlook(fighter.rating(skill), power.d >= fighter.skill(skill), f"{techniques.cost(fighter, power)} FC")


def _plainly(caster: Fighter, spell: Spell) -> Order:
    """From memory, or else from a scroll or a charged item."""
    sources = () if caster.ready(spell.name) else (item.name for item in caster.items if item.spell == spell.name)
    return Order(verb="cast", source=next(iter(sources), ""))


def label(table: BassTable, fighter: Fighter, power: Power, detail: str = "") -> str:
    """Its name, cost and chance, for a list to pick from."""
    try:
        outlook = _outlook(table, fighter, power, detail)
    except Refusal:
        return power.name if detail else f"{power.name} · not ready"
    return f"{power.name} · {outlook.cost} · {checking.percent(outlook.chance) if outlook.rolls else 'no roll'}"


def odds(table: BassTable, what: str, name: str) -> Card:
    phrase, fighter = notation.split_label(what)[0], who.actor(table, name, looking=True)
    words = phrase.lower().removeprefix("cast ").split()
    if technique := library.exact(table, Technique, phrase):
        return _power(table, fighter, technique)
    for cut in range(min(len(words), 6), 0, -1):
        if spell := library.exact(table, Spell, " ".join(words[:cut])):
            return _power(table, fighter, spell, " ".join(words[cut:]))
    try:
        setup = checking.read(table, stage.scene(table), phrase, name)
    except checking.Untrained as untrained:
        own = names.Index((each, each) for each in (*fighter.spells, *fighter.techniques))
        meant = own.find(phrase, "spell or technique") if own.fitting(phrase) else ""
        power = meant and (library.exact(table, Spell, meant) or library.exact(table, Technique, meant))
        if not power:
            raise Refusal(untrained.cause, _HINT) from None
        return _power(table, fighter, power)
    return _check(table, setup)


def _check(table: BassTable, setup: checking.Setup) -> Card:
    chance = checking.chance(table, setup)
    if chance is None:
        raise Refusal("Those odds would give away a monster's figures.", "Try a difficulty: `swords vs 90`.")
    against = "or under" if setup.difficulty is None else f"against {setup.difficulty}"
    if setup.theirs:
        against = f"against {telling.target(setup.theirs)}"
    line = f"{telling.target(setup.rating)} {against}{_EDGES[setup.rating.edge]}"
    return Card(f"🎯 {checking.percent(chance)} to succeed", [line], private=True)


def _power(table: BassTable, fighter: Fighter, power: Power, detail: str = "") -> Card:
    lines: list[Line] = []
    if isinstance(power, Spell) and not fighter.ready(power.name) and not _plainly(fighter, power).source:
        lines.append(f"If {fighter.name} had it ready:")
        fighter = fighter.model_copy(update={"spells": [power.name], "remembered": [power.name]})
    outlook = _outlook(table, fighter, power, detail)
    lines.append(f"D {power.d} and {telling.target(outlook.rating)}: {'a self check' if outlook.rolls else 'no roll'}")
    lines.append(f"It costs {outlook.cost}.")
    if power.strikes:
        lines.append(text.small("Its strikes are then rolled, and can be defended against."))
    return Card(f"🎯 {checking.percent(outlook.chance)} to bring off {power.name}", lines, private=True)
