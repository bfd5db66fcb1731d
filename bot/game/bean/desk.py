"""The GM's changes to BEAN! figures, and the passing of time."""

import re
from typing import Literal

from bot.game import library, text
from bot.game.bean import growth, stage, telling
from bot.game.bean.stage import BeanTable
from bot.game.cards import Line
from bot.rules import clock, limits, names
from bot.rules.bean import damage as damages
from bot.rules.bean import passing, statlines
from bot.rules.bean.effects import ATTRIBUTES, Effect
from bot.rules.bean.events import Hurt
from bot.rules.bean.fighters import Fighter, Monster
from bot.rules.bean.formula import PACE, ROUND
from bot.rules.bean.gear import Ware
from bot.rules.bean.spells import Spell
from bot.rules.errors import Refusal

_SET_HINT = (
    "Try `body 5`, `body 3+1` (with Adds), `hp 3`, `max hp 10`, `def 1`, `attack 2`, `stun 0`, `drained mind 2`, "
    "`mount hp 4`, `xp 250`, `2 gp`, `forget Stealth` or `wizard yes`."
)
_FIGURE = re.compile(r"([^\W\d][^\d:=+]*?)\s*[:=]?\s*(-?\d+)(?:\s*([+-]\s*\d+))?")
_ADD = re.compile(r"(?:\+?(\d+)\s*)?(body|mind|spirit)\s+adds?|adds?\s+(?:to\s+)?(body|mind|spirit)")
_PLUS = re.compile(r"(body|mind|spirit)\s*\+\s*(\d+)")  # an Add as the book prints one
_RESTS = {"short": "1 hour", "long": "8 hours", "night": "8 hours"}
_STRUGGLES = 50  # the most rounds of struggling that one move of the clock plays
_PLAIN = {"def": "hide", "defence": "hide", "defense": "hide", "attack": "attack", "stun": "stun", "xp": "worth"}


def damage(table: BeanTable, fighter: Fighter, points: int) -> list[Line]:
    """Final: no Def, shield or immunity comes off."""
    scene, before = stage.scene(table), fighter.hp
    fighter.set_hp(before - points, table.now)
    scene.events.append(Hurt(fighter, "", "", points, 0, [], points, 0, before, fighter.hp, fighter.health))
    return telling.tell(scene)


def heal(table: BeanTable, fighter: Fighter, points: int) -> list[Line]:
    scene = stage.scene(table)
    damages.heal(scene, fighter, points)
    if points == limits.HP:
        fighter.stun = fighter.fading = 0
    return telling.tell(scene) + _wake(table, fighter)


def _wake(table: BeanTable, fighter: Fighter) -> list[Line]:
    """Bring round someone whose HP are now above their stun."""
    scene = stage.scene(table)
    for effect in [effect for effect in fighter.effects if effect.unconscious and fighter.hp > fighter.stun]:
        scene.lift(fighter, effect)
    return telling.tell(scene)


def set_figure(table: BeanTable, fighter: Fighter, what: str) -> list[Line]:
    phrase, name = what.lower().replace("−", "-"), text.bold(fighter.name)
    if forgotten := re.fullmatch(r"(?:forget|remove)\s+(?:(skill|spell)\s+)?(.+)", phrase):
        return [f"{name} forgets {_forget(fighter, forgotten[1], forgotten[2])}"]
    if wizard := re.fullmatch(r"wizard\s+(yes|no)", phrase):
        fighter.wizard = wizard[1] == "yes"
        return [f"{name} {'casts as a Wizard' if fighter.wizard else 'casts at DR + 1'}"]
    found = _FIGURE.fullmatch(phrase)
    if not found or (found[3] and found[1] not in ATTRIBUTES):
        raise Refusal(f"I can't read “{what}” as a figure and its number.", _SET_HINT)
    figure, number = found[1].removesuffix("s") if found[1] in ("hps", "xps") else found[1], int(found[2])
    limits.at_most(abs(number), limits.HP if figure.endswith(("hp", "xp")) else limits.FIGURE, f"for {figure}")
    if number < 0 and figure != "hp":
        raise Refusal(f"{figure.title()} can't be below 0.")
    if figure in ATTRIBUTES:
        return [f"{name}: {_set_attribute(table, fighter, figure, number, found[3])}"]
    return [f"{name}: {_set_other(table, fighter, figure, number)}", *_wake(table, fighter)]


def _set_attribute(table: BeanTable, fighter: Fighter, figure: str, number: int, adds: str | None) -> str:
    attribute = ATTRIBUTES[ATTRIBUTES.index(figure)]
    if attribute == "body" and not number:
        raise Refusal("Body is 1 at least.", "To knock someone out, set `hp 0`.")
    before, most = getattr(fighter, attribute), fighter.max_hp
    setattr(fighter, attribute, number)
    told = text.change(attribute.title(), before, number)
    if adds:
        points = int(adds.replace(" ", ""))
        limits.at_most(abs(points), limits.FIGURE, "Adds")
        fighter.adds = {name: each for name, each in (fighter.adds | {attribute: points}).items() if each}
        told += f", Adds {text.signed(points)}"
    if attribute != "body":
        fighter.drain(attribute, 0)
    elif fighter.max_hp != most:
        gained = max(0, fighter.max_hp - most) if fighter.hp > 0 else 0
        fighter.set_hp(fighter.hp + gained, table.now)
        told += f", HP {fighter.hp}/{fighter.max_hp}"
    return told


def _set_other(table: BeanTable, fighter: Fighter, figure: str, number: int) -> str:
    if figure in ("hp", "max hp"):
        before = f"{fighter.hp}/{fighter.max_hp}"
        if figure == "max hp" or number > fighter.max_hp:
            fighter.bonus_hp = max(1, number) - fighter.body
        fighter.set_hp(number if figure == "hp" else fighter.hp, table.now)
        return text.change("HP", before, f"{fighter.hp}/{fighter.max_hp}")
    if figure == "mount hp":
        ride = next((item for item in fighter.items if item.equipped and item.mount), None)
        if not (ride and ride.mount):
            raise Refusal(f"{fighter.name} has no mount equipped.")
        was, ride.hurt = ride.mount_hp, max(0, ride.mount.hp - number)
        return text.change(f"{ride.name} HP", was, ride.mount_hp)
    if figure in ("drained mind", "drained spirit"):
        drained: Literal["mind", "spirit"] = "mind" if figure.endswith("mind") else "spirit"
        fighter.drain(drained, number - fighter.drained.get(drained, 0))
        return f"{drained.title()} is drained by {min(number, getattr(fighter, drained))} until it heals"
    if figure in _PLAIN and (figure != "xp" or isinstance(fighter, Monster)):
        was = getattr(fighter, _PLAIN[figure])
        setattr(fighter, _PLAIN[figure], number)
        if _PLAIN[figure] == "hide":
            return f"{text.change('Def without armour', was, number)}, so Def {fighter.defence} in all"
        return text.change("XP" if figure == "xp" else figure.title(), was, number)
    extra = names.index_of(fighter.extra).exact(figure)
    if not extra:
        raise Refusal(f"{fighter.name} has no figure called “{figure}”.", _SET_HINT)
    was, fighter.extra[extra] = fighter.extra[extra], number
    return text.change(extra, was, number)


def _forget(fighter: Fighter, kind: str | None, name: str) -> str:
    lists = {"skill": fighter.skills, "spell": fighter.spells}
    found = [
        (known, each)
        for word, known in lists.items()
        if kind in (None, word)
        for each in known
        if names.stem(each) == names.stem(name)
    ]
    if not found:
        raise Refusal(f"{fighter.name} has no {kind or 'skill or spell'} called “{name}”.")
    if len(found) > 1:
        raise Refusal(
            f"{fighter.name} has both a skill and a spell called “{name}”.", "Put `skill` or `spell` before it."
        )
    known, forgotten = found[0]
    known.remove(forgotten)
    return forgotten


def award(table: BeanTable, fighter: Fighter, what: str) -> list[Line] | None:
    name = text.bold(fighter.name)
    if add := _ADD.fullmatch(_PLUS.sub(r"\2 \1 add", what.lower())):
        attribute = ATTRIBUTES[ATTRIBUTES.index(add[2] or add[3])]
        fighter.adds[attribute] = limits.at_most(
            fighter.adds.get(attribute, 0) + int(add[1] or 1), limits.FIGURE, "Adds"
        )
        return [f"{name} has {attribute.title()} {getattr(fighter, attribute)}{text.signed(fighter.adds[attribute])}"]
    found = re.fullmatch(r"(?is)(skill|spell|item)\b\s*:?\s*(.+)", what)
    if found and found[1].lower() == "skill":
        return [f"{name} gains the skill {growth.add_skill(fighter, found[2])}"]
    ware = library.exact(table, Ware, what)
    named = found and found[1].lower() == "spell" and not ware and not library.exact(table, Spell, what)
    spell = library.find(table, Spell, found[2]) if found and named else library.exact(table, Spell, what)
    if not spell:
        return None
    if ware:
        raise Refusal(f"{spell.name} is both an item and a spell.", "Put `item` or `spell` before it.")
    growth.add_spell(fighter, spell)
    return [f"{name} learns {spell.name}"]


def effect(table: BeanTable, what: str) -> Effect:
    return statlines.effect(what, table.now)


def pass_time(table: BeanTable, fighters: list[Fighter], seconds: int, rest: int = 0) -> list[Line]:
    scene = stage.scene(table)
    for fighter in fighters:
        passing.pass_time(scene, fighter, seconds, rest)
        if fighter.standing and not table.in_fight(fighter):  # in a fight, the rounds see to it
            for _ in range(min(seconds // ROUND, _STRUGGLES)):
                if (held := fighter.helpless) and held.bonds:
                    passing.struggle(scene, fighter, held)
    return telling.tell(scene)


def rest(table: BeanTable, fighters: list[Fighter], what: str) -> tuple[int, list[Line]]:
    """A slow walk counts as half a rest."""
    span, walking = re.subn(r"\b(?:of\s+)?(?:slow(?:ly)?\s+)?walk(?:ing)?(?:\s+slowly)?(?:\s+for)?\b", "", what.lower())
    span = span.strip().removesuffix(" rest")
    seconds = PACE.parse(_RESTS.get(span, span))
    table.campaign.clock += seconds
    if not walking:
        return seconds, pass_time(table, fighters, seconds, seconds)
    walked = f"At a slow walk, that is worth {clock.span(seconds // 2)} of rest."
    return seconds, [walked, *pass_time(table, fighters, seconds, seconds // 2)]
