"""/item use, for each thing that an item can do."""

import re

from bot.game import goods, items, text, who
from bot.game.bean import stage, telling
from bot.game.bean.stage import BeanTable
from bot.game.cards import Card, Line
from bot.game.system import Goods
from bot.rules import clock, gear, names
from bot.rules.bean import damage, formula
from bot.rules.bean.events import Challenged
from bot.rules.bean.fighters import Fighter, Order
from bot.rules.bean.gear import COINS, Item, Light, Seek, Shift, Stash, Tend, Vault
from bot.rules.errors import Refusal


def use(table: BeanTable, user: Fighter, item: Item, how: str) -> Card:
    if item.teaches:
        raise Refusal(f"{item.name} is for study.", "Use `/character learn`.")
    if item.capacity:
        raise Refusal(f"A {item.name} is drawn on as a spell is cast.", "Give `/cast` a number of beans in `stone`.")
    if item.slot and not item.use:
        raise Refusal(f"{item.name} does its work when it is equipped.", "Use `/item equip`.")
    match item.use:
        case Tend() as kit:
            return _tend(table, user, user.single_out(item), kit, how)
        case Light() as light:
            return _light(user, user.single_out(item), light, how)
        case Shift() as shift:
            return _shift(user, user.single_out(item), shift, how)
        case Vault() as vault:
            return _vault(table, user, user.single_out(item), vault, how)
        case Seek():
            return _seek(table, user, item, how)
    lines: list[Line] = [how] * bool(how)
    lines.append(text.small(text.marked("What comes of it is the GM's call. If it is used up, `/item drop` it.")))
    return Card(f"{user.name} uses {item.name}", lines)


def _tend(table: BeanTable, user: Fighter, item: Item, kit: Tend, whom: str) -> Card:
    patient: Fighter = who.anyone(table, re.sub(r"(?i)^on\s+", "", whom)) if whom else user
    thorns = [effect for effect in patient.effects if effect.flags.thorn]
    if patient.dead or (patient.hp >= patient.max_hp and not thorns):
        raise Refusal(f"{patient.name} is {patient.health}.", "" if whom else "Name someone else in `how`.")
    _spend_round(table, user, f"tends {patient.name}")
    scene, skill = stage.scene(table), user.skill_in(*item.skills)
    for thorn in thorns:
        scene.lift(patient, thorn)
        if not skill:
            damage.land(
                scene, damage.Blow(patient, [damage.Strike(thorn.flags.thorn)], "pulling them out", ignores_def=True)
            )
    if not patient.dead:
        damage.heal(
            scene, patient, min(kit.skilled if skill and kit.skilled else kit.points, patient.max_hp - patient.hp)
        )
    item.uses = max(0, item.uses - 1)
    if not item.uses:
        user.lose(item)
    left = f"{text.count(item.uses, 'use')} left" if item.uses else "That was the last of it"
    lines = [*telling.tell(scene), text.small(left)]
    return Card(
        f"{user.name} uses the {item.name}{f' on {patient.name}' * (patient is not user)}",
        lines,
        tone="good",
        secret=who.hidden(patient),
    )


def _spend_round(table: BeanTable, user: Fighter, doing: str) -> None:
    if table.in_fight(user):
        orders = table.require_fight().orders
        if user.helpless or (user.id in orders and orders[user.id].spent):
            raise Refusal(f"{user.name} can do no more this round.")
        orders[user.id] = Order(action="pass", text=doing, spent=True)


def _light(user: Fighter, item: Item, light: Light, how: str) -> Card:
    if how.lower() not in ("", "light", "on", "out", "off", "put out", "douse"):
        raise Refusal(f"A {item.name} can only be lit or put out.")
    if how and item.lit != (how.lower() not in ("light", "on")):
        raise Refusal(f"The {item.name} is {'lit' if item.lit else 'out'} already.")
    lines: list[Line] = []
    if not item.lit and not item.burns:
        if light.fuel:
            fuel = next((each for each in user.items if each.name == light.fuel), None)
            if not fuel:
                raise Refusal(
                    f"{user.name} has no {light.fuel} for the {item.name}.", "The shop sells it: `/shop buy`."
                )
            user.lose(fuel)
            lines.append(f"Used: {light.fuel}")
        item.burns = formula.work(light.lasts).seconds
    item.lit = not item.lit
    lines.append(f"{clock.span(item.burns)} of light left")
    return Card(f"🔥 {user.name} {'lights' if item.lit else 'puts out'} a {item.name}", lines)


def _shift(user: Fighter, item: Item, shift: Shift, form: str) -> Card:
    """Take the form named, or else the next one."""
    forms = list(shift.forms)
    following = forms[(forms.index(item.form) + 1) % len(forms)] if item.form in forms else forms[0]
    item.form = names.choose(form, forms, "form") if form else following
    item.beans = shift.forms[item.form]
    return Card(f"{user.name}'s {item.name} becomes a {item.form} (+{item.beans})")


def _vault(table: BeanTable, user: Fighter, item: Item, vault: Vault, how: str) -> Card:
    found = re.fullmatch(r"(?is)(store|deposit|withdraw|take)\b\s*(.*)", how)
    storing = found is not None and found[1].lower() in ("store", "deposit")
    if not found or (storing and not found[2]):
        raise Refusal(
            f"Say what to do with the {item.name}.", "In `how`, try `store 20 gp`, `store Sword` or `withdraw`."
        )
    inside, purse = Stash(coins=item.stored_coins, items=item.stored), user.coins
    if storing:
        moved = goods.take(table, user, items.pack(user), found[2])
        if any(isinstance(each, Item) and isinstance(each.use, Vault) for each in moved.items):
            raise Refusal(f"A {item.name} can't hold itself or its like.")
        goods.put(inside, moved)
        card = Card(f"{user.name} stores {goods.describe(table, moved)}")
    else:
        if found[2].lower() not in ("", "all", "everything"):
            moved = goods.take(table, inside, f"the {item.name}", found[2])
        elif inside.coins or inside.items:
            moved, inside = Goods(inside.coins, list[gear.Item](inside.items)), Stash()
        else:
            raise Refusal(f"The {item.name} is empty.")
        fee = -(-moved.coins * vault.fee // 100)
        lost = [
            f"{each.name} ×{each.count * vault.fee // 100}" for each in moved.items if each.count * vault.fee >= 100
        ]
        moved.coins -= fee
        for each in moved.items:
            each.count -= each.count * vault.fee // 100
        goods.put(user, moved)
        kept = names.listed([COINS.show(fee)] * bool(fee) + lost) or "nothing, as a single item can't be divided"
        card = Card(f"{user.name} calls back {goods.describe(table, moved)}", [f"Its fee of {vault.fee}% is {kept}."])
    item.stored_coins, item.stored = inside.coins, inside.items
    card.lines += [*goods.purse(table, "Purse", purse, user.coins), text.small(item.label)]
    return card


def _seek(table: BeanTable, user: Fighter, item: Item, sought: str) -> Card:
    scene = stage.scene(table)
    toss = scene.toss(user, user.pool("spirit"))
    outcome = "it points anywhere but" if toss.fumble else "it points true"
    scene.events.append(Challenged(user, f"seeks {sought or 'the way'}", toss, 0, outcome))
    return Card(f"🧭 {user.name} spins the {item.name}", telling.tell(scene), tone="bad" if toss.fumble else "good")
