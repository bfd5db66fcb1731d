"""/cast: at once outside a fight, and as the round's action in one."""

import re

from bot.game import combat, library, who
from bot.game.bean import declaring, growth, stage, telling, tossing
from bot.game.bean.stage import BeanTable
from bot.game.cards import Card, Menu, Option, Question
from bot.game.system import Spellcraft
from bot.rules import limits, names
from bot.rules.bean import casting, damage, spellwork
from bot.rules.bean.casting import Casting
from bot.rules.bean.creatures import Creature
from bot.rules.bean.events import Cast
from bot.rules.bean.fighters import Fighter, Monster, Order
from bot.rules.bean.spells import Heal, Spell
from bot.rules.errors import Refusal
from bot.rules.model import checked_name

_SELF = ("me", "self", "myself")
_THING = re.compile(r"(?is)[\"“”](.+)[\"“”]|((?:an?|the|my|this|that)\s+.+)")


def cast(table: BeanTable, caster: Fighter, name: str, target: str, craft: Spellcraft) -> Card:
    spell = declaring.known_spell(table, caster, name)
    fighting = table.in_fight(caster)
    if fighting:
        declaring.require_ready(table, caster)
    elif held := caster.helpless:
        raise Refusal(f"{caster.name} is held by {held.name}.")
    if spell.can("invent"):
        return _invent(table, caster, spell, target, craft)
    subject = _target(table, caster, spell, target) if target else _ask(table, caster, spell, craft)
    order = Order(
        action="cast",
        spell=spell.name,
        target=subject.id if isinstance(subject, Fighter) else None,
        text=subject if isinstance(subject, str) else "",
        detail=craft.detail,
        stone=limits.at_most(craft.stone, limits.FIGURE, "beans from a stone"),
        lessen=limits.at_most(craft.lessen, limits.FIGURE, "for a score"),
    )
    if isinstance(subject, Fighter) and table.fight and table.in_fight(subject) != fighting:
        raise Refusal(f"{caster.name} and {subject.name} are not both in the fight.")
    if not fighting:
        return _at_leisure(table, Casting(caster, spell, order, subject if isinstance(subject, Fighter) else None))
    if isinstance(subject, Fighter) and spell.target == "foe":
        declaring.opponent(table, caster, who.ref(subject))
    casting.plan(spellwork.intend(stage.battle(table), caster, spell, order), table.now)
    return declaring.declare(table, caster, order)


def _target(table: BeanTable, caster: Fighter, spell: Spell, name: str) -> Fighter | str:
    """Someone, or else a thing for the GM to judge, such as "the chandelier"."""
    if spell.target == "self" and name.lower() not in _SELF and who.exact(table, name) is not caster:
        raise Refusal(f"{spell.name} is cast on oneself, and takes no target.")
    if name.lower() in _SELF:
        return caster
    thing = None if who.exact(table, name) else _THING.fullmatch(name)
    bare = re.sub(r"(?i)^(?:an?|the)\s+", "", name)
    if thing and not (thing[2] and (who.index(table).fitting(bare) or library.exact(table, Creature, bare))):
        described = thing[1] or thing[2]
    elif spell.target == "thing" and not (name.startswith("#") or _someone_like(table, bare)):
        described = name
    else:
        return tossing.someone(table, name if who.exact(table, name) else bare)
    if spell.target == "ally":
        raise Refusal(f"{spell.name} is cast on a character or a creature, and there is none called “{described}”.")
    return checked_name(described, limits.ITEM_NAME)


def _someone_like(table: BeanTable, name: str) -> bool:
    everyone = who.index(table)
    return bool(everyone.fitting(name) or everyone.near(name, 1, cutoff=80) or library.exact(table, Creature, name))


def _ask(table: BeanTable, caster: Fighter, spell: Spell, craft: Spellcraft) -> Fighter:
    """The only possible target, or else a question with a list to pick from."""
    if spell.target in ("self", "thing"):
        return caster
    candidates = _candidates(table, caster, spell)
    if len(candidates) == 1:
        return candidates[0]
    if not candidates:
        raise Refusal(
            f"There is nobody to cast {spell.name} on.", "Name a `target`: someone, a creature, or `the door`."
        )
    args = (who.ref(caster), names.key(spell.name), craft.stone, craft.lessen)
    if craft.detail or len(args[1]) > 40:
        raise Refusal(f"{spell.name} needs a target.", "Name one in `target`.")
    options = [Option(each.name, who.ref(each), each.health) for each in candidates[:25]]
    menu = Menu("Pick a target", "bean.aim", options, args, "tracker" if table.in_fight(caster) else "any")
    raise Question(f"{caster.name} casts {spell.name} on whom?", menu)


def _candidates(table: BeanTable, caster: Fighter, spell: Spell) -> list[Fighter]:
    friends: list[Fighter]
    if table.in_fight(caster):
        battle = stage.battle(table)
        if spell.target == "foe":
            return battle.enemies(caster)
        side = battle.place(caster).side
        here = [each for each in battle.fighters.values() if table.in_fight(each) and battle.place(each).side == side]
        friends = [each for each in here if each is caster or not who.hidden(each)]
    else:
        friends = [] if spell.target == "foe" else [each for each in table.party() if not table.in_fight(each)]
    if spell.can("boost"):
        return [each for each in friends if each is not caster and spell.name in each.spells]
    friends = [each for each in friends if each.dead == spell.can("revive")]
    return [each for each in friends if damage.wounds(each)] if spell.deed(Heal) else friends


def aim(table: BeanTable, caster: str, spell: str, stone: str, lessen: str, target: str) -> Card:
    card = combat.cast(table, spell, target, caster, Spellcraft(stone=int(stone), lessen=int(lessen)))
    card.replaces = card.follows is not None  # a declaration; a spell cast at once is for all to see
    return card


def _at_leisure(table: BeanTable, intention: Casting) -> Card:
    caster, spell, target = intention.caster, intention.spell, intention.target
    intention.unwilling = target is not caster and (
        spell.target == "foe" or (spell.target == "thing" and isinstance(target, Monster))
    )
    boost = next(
        (each for name in caster.spells if (each := library.exact(table, Spell, name)) and each.can("boost")), None
    )
    if spell.can("boost") and target and spell.name not in target.spells:
        raise Refusal(f"{target.name} does not know {spell.name}, and everyone in the casting must.")
    if boost and not spell.can("boost"):
        joined = [each for each in table.party() if any(effect.helps == caster.id for effect in each.effects)]
        intention.helpers = [each for each in joined if casting.can_boost(each, intention, boost.name)]
    scene = stage.scene(table)
    worked = casting.cast_at_leisure(scene, intention)
    if spell.can("boost"):
        headline = f"🪄 {caster.name} stands ready to boost"
    else:
        missed = not worked and any(isinstance(event, Cast) and event.success for event in scene.events)
        result = "works" if worked else "misses" if missed else "fails"
        headline = f"{'✅' if worked else '❌'} {caster.name}'s {spell.name} {result}"
    return Card(headline, telling.tell(scene), tone="good" if worked else "bad", secret=who.hidden(caster, target))


def _invent(table: BeanTable, caster: Fighter, spell: Spell, name: str, craft: Spellcraft) -> Card:
    hint = "Give its name as the `target`, and in `detail` its level and what it does: `level 2: a nail of ice`."
    found = re.fullmatch(r"(?is)(?:level\s*)?(\d+)\s*[:,.-]?\s*(.*)", craft.detail)
    if not (name and found):
        raise Refusal(f"{spell.name} needs the new spell's name and level.", hint)
    if not table.is_gm:
        raise Refusal(
            "A new spell needs a GM's approval.", "A GM gives it by running this same command, with you as `who`."
        )
    if table.in_fight(caster):
        raise Refusal(f"{spell.name} takes days, and can't be cast in a fight.")
    if taken := library.exact(table, Spell, name):
        raise Refusal(f"There is already a spell called {taken.name}.")
    order = Order(action="cast", spell=spell.name, text=checked_name(name), detail=found[1], stone=craft.stone)
    card = _at_leisure(table, Casting(caster, spell, order, None))
    if card.tone == "good":
        invented = Spell(
            name=order.text, dr=str(int(found[1])), summary=found[2] or "As its inventor and the GM agreed."
        )
        library.keep(table, invented)
        growth.add_spell(caster, invented)
        card.lines.append(f"{caster.name} now knows {invented.name}, at DR {invented.dr}.")
    return card
