"""Saying what someone will do in the round, now or as a standing order."""

import re
from collections.abc import Callable
from dataclasses import replace

from bot.game import combat, goods, items, library, text, who
from bot.game.bean import stage
from bot.game.bean.stage import BeanTable
from bot.game.cards import MENU, Card, Form, Line, Menu, Option, Question
from bot.rules import names
from bot.rules.bean import actions, ships
from bot.rules.bean.actions import SEA_VERBS, Said
from bot.rules.bean.battle import SHOOT, Battle
from bot.rules.bean.fighters import Character, Fighter, Monster, Order
from bot.rules.bean.spells import Spell
from bot.rules.errors import Refusal
from bot.rules.model import checked_name

_LIES = {"apart": "apart", "alongside": "alongside", "grappled": "lashed together"}


def act(table: BeanTable, fighter: Fighter, what: str, target: str) -> Card:
    said = actions.parse(what)
    require_ready(table, fighter)
    named, at_mount = actions.split_mount(target) if target and not who.exact(table, target) else (target, False)
    if named and said.target:
        raise Refusal(f"That names two targets, “{said.target}” and “{named}”.")
    if named and said.action not in ("attack", "stun", "shoot"):
        raise Refusal(f"“{said.verb or said.action}” takes no target.")
    if said.verb in SEA_VERBS:
        _check_sea(stage.battle(table), fighter, said.verb)
    foe = opponent(table, fighter, named or said.target) if named or said.target else None
    if said.surprise and said.action == "shoot":
        battle = stage.battle(table)
        if (mark := foe or battle.target_of(fighter, SHOOT)) and battle.place(mark).surprised:
            said = replace(said, beans=said.beans - said.surprise)  # the round counts it by itself
    at_mount = at_mount or said.at_mount
    if at_mount and not (foe and foe.ride):
        raise Refusal(f"{foe.name} has no mount." if foe else "Whose mount?", "Name its rider as the `target`.")
    if at_mount and foe and foe.ship and said.action != "shoot":
        raise Refusal("A ship is beyond a hand weapon.", "Shoot at it, or try `/act ram`.")
    order = _order(fighter, said).model_copy(update={"target": foe and foe.id, "at_mount": at_mount})
    return declare(table, fighter, order)


def _order(fighter: Fighter, said: Said) -> Order:
    if said.verb == "throw" and not _carries(fighter, said.weapon):
        return Order(action="shoot", beans=said.beans, text=checked_name(said.weapon))
    weapon = goods.pick(fighter, items.pack(fighter), said.weapon)[0].name if said.weapon else ""
    if said.action == "shoot" and not fighter.weapon(ranged=True, named=weapon):
        raise Refusal(f"{fighter.name} has nothing to shoot with.", "To throw something, try `/act throw dagger`.")
    return Order(action=said.action, weapon=weapon, beans=said.beans, text=said.text)


def _carries(fighter: Fighter, name: str) -> bool:
    """A near miss counts, so that a misspelt dagger gets a question and is not thrown as a harmless thing."""
    carried = goods.carried(fighter)
    return bool(carried.fitting(name) or carried.near(name, 1, cutoff=80))


def _check_sea(battle: Battle, fighter: Fighter, verb: str) -> None:
    lie = battle.fight.ships
    if not lie:
        raise Refusal(f"“{verb}” is for a fight between two ships.", "Anything else can be tried with `/act other: …`.")
    if lie not in SEA_VERBS[verb][1]:
        raise Refusal(f"Nobody can {verb} while the ships are {_LIES[lie]}.")
    if verb in ("chase", "evade", "ram") and fighter is not ships.helm(battle, battle.place(fighter).side):
        raise Refusal(f"Only whoever has the ship equipped can {verb}.")


def opponent(table: BeanTable, fighter: Fighter, name: str) -> Fighter:
    foe: Fighter = who.anyone(table, name)
    places = table.require_fight().places
    if not table.in_fight(foe) or foe.concealed:
        raise Refusal(f"{foe.name} is not there to be struck.")
    if not foe.standing:
        raise Refusal(f"{foe.name} is {foe.health}.", "Only a GM harms the fallen, with `/gm damage`.")
    if places[foe.id].side == places[fighter.id].side:
        raise Refusal(f"{foe.name} is on {fighter.name}'s own side.", "A GM changes sides with `/combat add`.")
    return foe


def require_ready(table: BeanTable, fighter: Fighter) -> None:
    if not table.in_fight(fighter):
        raise Refusal(f"{fighter.name} is not in the fight.", "A GM can bring them in with `/combat add`.")
    who.require_able(fighter)
    if held := fighter.helpless:
        raise Refusal(
            f"{fighter.name} is held by {held.name}, and {'struggles' if held.bonds else 'does nothing'} this round."
        )
    if (order := table.require_fight().orders.get(fighter.id)) and order.spent:
        raise Refusal(f"{fighter.name}'s round is spent: {order.text}.")


def declare(table: BeanTable, fighter: Fighter, order: Order) -> Card:
    battle = stage.battle(table)
    _check_reach(battle, fighter, order)
    battle.fight.orders[fighter.id] = order
    # A monster's orders are the GM's business until the round is played.
    secret = fighter.owner is None
    headline = f"📣 {fighter.name} will {describe(battle, fighter, order)}"
    card = Card(headline, secret=secret, follows=battle.fight.opened_by, tracker="leave" if secret else "redraw")
    if fighter.concealed and order.action != "pass":
        card.lines.append(text.marked("It comes out of hiding when you play the round, as with `/combat resolve`."))
    return card


def waits_for(battle: Battle, fighter: Fighter) -> bool:
    """Nobody waits for a pet, since a player's turn is one tap, or for a character who is away."""
    undeclared = isinstance(fighter, Character) and not fighter.away and fighter.id not in battle.fight.orders
    return undeclared and battle.present(fighter) and not fighter.helpless


def awaited(table: BeanTable) -> list[Fighter] | None:
    battle = stage.battle(table)
    return None if battle.decided else [each for each in battle.fighters.values() if waits_for(battle, each)]


def _check_reach(battle: Battle, fighter: Fighter, order: Order) -> None:
    if order.action == "flee" and (held := fighter.pinned):
        raise Refusal(f"{fighter.name} can't flee while held: {held.name}.")
    foe = battle.fighters.get(order.target or 0)
    if foe and order.action in ("attack", "stun") and not battle.fight.ships:
        theirs = battle.place(foe).melee
        if fighter.concealed:  # it springs out wherever its victim is
            battle.place(fighter).melee = theirs
        elif theirs != battle.place(fighter).melee:
            hint = "Shots and spells reach them. A GM moves fighters with `/combat split`."
            raise Refusal(f"{foe.name} is in another melee.", hint)


def describe(battle: Battle, fighter: Fighter, order: Order) -> str:
    """An order in a fight, as the words after "will"."""
    if step := ships.step(battle, fighter, order.action):
        return step
    target = battle.fighters.get(order.target or 0)
    if not target or target is fighter or target.concealed:
        return _worded(fighter, order)
    if battle.place(target).side != battle.place(fighter).side and not battle.present(target):
        return _worded(fighter, order)  # it gives way to the next foe
    return _worded(fighter, order, f"{target.name}'s mount" if order.at_mount else target.name)


def _worded(fighter: Fighter, order: Order, at: str = "") -> str:
    if order.action == "other":
        return f"try this: {order.text}"
    if order.action == "pass" and order.text:
        return f"do no more ({order.text})"
    if order.action == "cast":
        on = at or order.text
        return f"cast {order.spell} on {on}" if on else f"cast {order.spell}"
    if fighter.throws(order):
        words = ["throw", order.weapon or order.text, at and f"at {at}"]
    else:
        words = [order.action, at, order.weapon and f"with {order.weapon}"]
    if order.beans:
        words.append(text.signed(order.beans))
    return " ".join(filter(None, words))


def tapper(table: BeanTable, suited: Callable[[Fighter], object] = lambda fighter: True) -> Fighter:
    """Whom a tracker's button acts for. A player with several characters declares for each in turn, active first."""
    active, battle = combat.fighter(table), stage.battle(table)
    own = [each for each in battle.fighters.values() if each.owner == table.caller.user and isinstance(each, Character)]
    able = [each for each in own if battle.present(each) and not each.helpless and suited(each)]
    fighter = min(able, key=lambda each: (not waits_for(battle, each), each is not active), default=active)
    require_ready(table, fighter)
    return fighter


def tap(table: BeanTable, what: str) -> Card:
    """A tracker's button, where the tracker itself shows the result. Shoot keeps a target that was just picked."""
    fighter = tapper(table, lambda each: what != "shoot" or each.weapon(ranged=True))
    battle = stage.battle(table)
    earlier = battle.fight.orders.get(fighter.id)
    picked = earlier.target if earlier and what in ("attack", "shoot") else None
    within_reach = battle.enemies(fighter) if what == "shoot" else battle.nearby(fighter)
    card = act(table, fighter, what, next((who.ref(each) for each in within_reach if each.id == picked), ""))
    card.tracker = "only"
    return card


def tap_target(table: BeanTable, target: str) -> Card:
    """Aim the present attack, shot or spell at a foe, or else attack them."""
    fighter, battle = tapper(table), stage.battle(table)
    order = battle.order_of(fighter)
    aim: dict[str, object] = {"target": opponent(table, fighter, target).id, "at_mount": False}
    spell = battle.spell(order.spell) if order.action == "cast" else None
    if spell and spell.target == "foe":
        aim["text"] = ""
    elif order.action not in ("attack", "stun", "shoot"):
        order = Order(action="attack")
    card = declare(table, fighter, order.model_copy(update=aim))
    card.tracker = "only"
    return card


def shortlist(foes: list[Fighter], most: int) -> list[Fighter]:
    """As many as a menu holds, with at least one of each creature in each state of health."""
    firsts: dict[object, int] = {}
    for foe in foes:
        firsts.setdefault((foe.creature, foe.health) if isinstance(foe, Monster) else foe.id, foe.id)
    kept = {foe.id for foe in sorted(foes, key=lambda foe: foe.id not in firsts.values())[:most]}
    return [foe for foe in foes if foe.id in kept]


def tap_other(table: BeanTable) -> Form:
    tapper(table)
    return combat.something_else("bean.try", life="tracker")


def try_other(table: BeanTable, what: str) -> Card:
    return tap(table, f"other: {what}")


def tap_cast(table: BeanTable) -> Card:
    fighter = tapper(table, lambda each: each.spells)
    spells = [spell for name in fighter.spells if (spell := library.exact(table, Spell, name))]
    if not spells:
        raise Refusal(f"{fighter.name} knows no spells.")
    options = [Option(spell.name, spell.name, f"DR {spell.dr or '*'} · {spell.summary}") for spell in spells]
    menus = [
        Menu("Pick a spell", "bean.cast", options[start : start + MENU], (who.ref(fighter), start), "tracker")
        for start in range(0, len(options), MENU)
    ]
    raise Question(f"What does {fighter.name} cast?", *menus)


def pick_spell(table: BeanTable, caster: str, _menu: str, spell: str) -> Card:
    card = combat.cast(table, spell, name=caster)
    card.replaces = True
    return card


def orders(table: BeanTable, character: Character, what: str) -> Card:
    """Show or change what a character does when its player has not declared, and how it deals damage."""
    for part in names.split_list(what):
        word = re.sub(r"^(?:deal\s+)?(?:damage\s+)?", "", part.lower())
        if word in ("even", "evenly", "spread", "focus", "focused", "target"):
            character.spreads = word in ("even", "evenly", "spread")
        elif word in ("none", "clear", "default"):
            character.orders = None
        else:
            character.orders = _standing(table, character, part)
    usual = "repeat their last attack, or use the weapon in hand"
    standing = _worded(character, character.orders) if character.orders else usual
    dealing = "evenly among the losers" if character.spreads else "at their target, then at the next foe"
    lines: list[Line] = [
        f"If undeclared, they will {text.bold(standing)}.",
        f"They deal damage {text.bold(dealing)}.",
        text.small(text.marked("Try `shoot`, `cast Fireball`, `default` or `deal evenly`.")),
    ]
    return Card(f"📣 {character.name}'s standing orders", lines, private=True)


def _standing(table: BeanTable, character: Character, phrase: str) -> Order:
    if spell := re.fullmatch(r"(?i)cast\s+(.+)", phrase):
        return Order(action="cast", spell=known_spell(table, character, spell[1]).name)
    said = actions.parse(phrase)
    if said.target or said.at_mount or said.verb in SEA_VERBS:
        raise Refusal("A standing order holds for every fight, so it names no target or ship.")
    return _order(character, said)


def known_spell(table: BeanTable, caster: Fighter, name: str) -> Spell:
    """One of the caster's spells. A few letters are enough if only one of them fits."""
    spell = library.find_known(table, Spell, name, caster.spells)
    if spell.name not in caster.spells:
        knows = f"They know {names.listed(caster.spells, most=12)}." if caster.spells else "They know no spells."
        hint = "See `/lookup learning spells`."
        if any(table.controls(each) and spell.name in each.spells for each in table.party()):
            hint = "To cast it as another of your characters, name them in `who`."
        raise Refusal(f"{caster.name} does not know {spell.name}. {knows}", hint)
    return spell
