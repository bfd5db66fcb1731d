"""Saying what someone will do in the round, now or as a standing order."""

import re

from bot.game import combat, goods, items, library, text, who
from bot.game.bean import stage
from bot.game.bean.stage import BeanTable
from bot.game.cards import Card, Form, Line, Menu, Option, Question
from bot.rules import names
from bot.rules.bean import actions, ships
from bot.rules.bean.actions import SEA_VERBS, Said
from bot.rules.bean.battle import Battle
from bot.rules.bean.fighters import Character, Fighter, Order
from bot.rules.bean.spells import Spell
from bot.rules.errors import Refusal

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
    if (at_mount or said.at_mount) and not (foe and foe.ride):
        raise Refusal(f"{foe.name} has no mount." if foe else "Whose mount?", "Name its rider as the `target`.")
    order = _order(fighter, said).model_copy(update={"target": foe and foe.id, "at_mount": at_mount or said.at_mount})
    return declare(table, fighter, order)


def _order(fighter: Fighter, said: Said) -> Order:
    weapon = goods.pick(fighter, items.pack(fighter), said.weapon)[0].name if said.weapon else ""
    if said.action == "shoot" and not fighter.weapon(ranged=True, named=weapon):
        raise Refusal(f"{fighter.name} has nothing to shoot with.", "To throw something, try `/act throw dagger`.")
    return Order(action=said.action, weapon=weapon, beans=said.beans, text=said.text)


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
    if not table.in_fight(foe) or who.hidden(foe):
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
    fight = table.require_fight()
    fight.orders[fighter.id] = order
    # A monster's orders are the GM's business until the round is played.
    secret = fighter.owner is None
    headline = f"{fighter.name} will {describe(table, fighter, order)}"
    return Card(headline, secret=secret, follows=fight.opened_by, tracker="leave" if secret else "redraw")


def describe(table: BeanTable, fighter: Fighter, order: Order) -> str:
    """An order as the words after "will"."""
    fight = table.fight
    if (
        fight
        and fight.ships
        and fighter.id in fight.places
        and (step := ships.step(stage.battle(table), fighter, order.action))
    ):
        return step
    if order.action in ("other", "pass") and order.text:
        return f"try this: {order.text}" if order.action == "other" else f"do no more ({order.text})"
    target: Fighter | None = who.by_id(table, order.target) if order.target and order.target != fighter.id else None
    at = target.name + "'s mount" * order.at_mount if target and not who.hidden(target) else order.text
    if order.action == "cast":
        return f"cast {order.spell}{f' on {at}' * bool(at)}"
    words = [
        order.action,
        at,
        f"with {order.weapon}" * bool(order.weapon),
        text.signed(order.beans) * bool(order.beans),
    ]
    return " ".join(filter(None, words))


def tap(table: BeanTable, what: str, target: str = "") -> Card:
    """A tracker's button, where the tracker itself shows the result."""
    card = combat.act(table, what, target)
    card.tracker = "only"
    return card


def tap_target(table: BeanTable, target: str) -> Card:
    """Aim the present attack, shot or spell at a foe, or else attack them."""
    fighter: Fighter = combat.fighter(table)  # type: ignore[assignment]
    require_ready(table, fighter)
    battle = stage.battle(table)
    order = battle.order_of(fighter)
    spell = battle.spell(order.spell) if order.action == "cast" else None
    if order.action not in ("attack", "stun", "shoot") and not (spell and spell.target == "foe"):
        order = Order(action="attack")
    card = declare(
        table, fighter, order.model_copy(update={"target": opponent(table, fighter, target).id, "at_mount": False})
    )
    card.tracker = "only"
    return card


def tap_other(table: BeanTable) -> Form:
    require_ready(table, combat.fighter(table))  # type: ignore[arg-type]
    return Form("Something else", "What do you try?", "bean.try", example="Swing from the lamp", life="tracker")


def try_other(table: BeanTable, what: str) -> Card:
    return tap(table, f"other: {what}")


def tap_cast(table: BeanTable) -> Card:
    fighter: Fighter = combat.fighter(table)  # type: ignore[assignment]
    require_ready(table, fighter)
    spells = [spell for name in fighter.spells if (spell := library.exact(table, Spell, name))]
    if not spells:
        raise Refusal(f"{fighter.name} knows no spells.")
    options = [Option(spell.name, spell.name, f"DR {spell.dr or '*'} · {spell.summary}") for spell in spells]
    menus = [
        Menu("Pick a spell", "bean.cast", options[start : start + 25], (start,), "tracker")
        for start in range(0, len(options), 25)
    ]
    raise Question(f"What does {fighter.name} cast?", *menus)


def pick_spell(table: BeanTable, _menu: str, spell: str) -> Card:
    card = combat.cast(table, spell)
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
    standing = describe(table, character, character.orders) if character.orders else usual
    dealing = "evenly among the losers" if character.spreads else "at their target, then at the next foe"
    lines: list[Line] = [
        f"If undeclared, they will {text.bold(standing)}.",
        f"They deal damage {text.bold(dealing)}.",
        text.small(text.marked("Try `shoot`, `cast Fireball`, `default` or `deal evenly`.")),
    ]
    return Card(f"{character.name}'s standing orders", lines, private=True)


def _standing(table: BeanTable, character: Character, phrase: str) -> Order:
    if spell := re.fullmatch(r"(?i)cast\s+(.+)", phrase):
        return Order(action="cast", spell=known_spell(table, character, spell[1]).name)
    said = actions.parse(phrase)
    if said.target or said.at_mount or said.verb in SEA_VERBS:
        raise Refusal("A standing order holds for every fight, so it names no target or ship.")
    return _order(character, said)


def known_spell(table: BeanTable, caster: Fighter, name: str) -> Spell:
    """One of the caster's spells. A few letters are enough if only one of them fits."""
    spell = library.exact(table, Spell, name)
    if not spell:
        known = names.Index((each, each) for each in caster.spells)
        spell = library.find(table, Spell, known.find(name, "spell") if known.fitting(name) else name)
    if spell.name not in caster.spells:
        knows = f"They know {names.listed(caster.spells, most=12)}." if caster.spells else "They know no spells."
        raise Refusal(f"{caster.name} does not know {spell.name}. {knows}", "See `/lookup learning spells`.")
    return spell
