"""Spells in a round of a fight: long castings, boosting, healing over time, and extending."""

from bot.rules.bean import casting, damage, formula
from bot.rules.bean.battle import Battle
from bot.rules.bean.casting import Casting
from bot.rules.bean.fight import Laid
from bot.rules.bean.fighters import Fighter, Order
from bot.rules.bean.formula import ROUND
from bot.rules.bean.spells import Heal, Spell
from bot.rules.errors import Refusal


def intend(battle: Battle, caster: Fighter, spell: Spell, order: Order) -> Casting:
    """The casting that an order describes, as the fight now stands."""
    target = battle.fighters.get(order.target or 0)
    if spell.target == "foe" and not order.text:
        target = battle.target_of(caster, order)
    elif not order.text and order.target is None:
        target = caster
    elif not order.text and (not target or battle.place(target).fled):
        raise Refusal("The target is no longer in the fight.")
    hostile = target is not None and battle.place(target).side != battle.place(caster).side
    intention = Casting(caster, spell, order, target, fighting=True)
    intention.unwilling = hostile or (spell.target == "foe" and target is not caster)
    intention.exposure = battle.exposure(target) if target else ()
    for helper_id, theirs in battle.orders.items():
        if theirs.action == "cast" and theirs.target == caster.id and _boosts(battle, theirs):
            helper = battle.fighters[helper_id]
            if casting.can_boost(helper, intention, theirs.spell):
                intention.helpers.append(helper)
    if spell.can("extend") and not battle.place(caster).laid:
        raise Refusal(f"{caster.name} cast no lasting spell in the last round, so there is nothing to extend.")
    return intention


def _boosts(battle: Battle, order: Order) -> bool:
    spell = battle.spell(order.spell)
    return bool(spell and spell.can("boost"))


def work_spells(battle: Battle, casters: list[Fighter]) -> None:
    """Spells for friends take hold first. Spells against foes are tossed next, and land with everything else."""
    ready: list[Casting] = []
    for caster in casters:
        order = battle.orders[caster.id]
        spell = battle.spell(order.spell)
        if spell and spell.can("boost"):
            continue
        try:
            if not spell:
                raise Refusal("That spell is no longer in the campaign.")
            ready.append(intend(battle, caster, spell, order))
        except Refusal as refusal:
            _abandon(battle, caster, order, refusal)
    for intention in sorted(ready, key=lambda each: each.unwilling):
        try:
            _work(battle, intention)
        except Refusal as refusal:
            _abandon(battle, intention.caster, intention.order, refusal)
    helped = {helper.id: each.caster for each in ready for helper in each.helpers}
    for caster in casters:
        if _boosts(battle, order := battle.orders[caster.id]):
            lead = helped.get(caster.id)
            battle.place(caster).busy = order if lead and battle.place(lead).busy else None
            if not lead:
                battle.scene.note(caster, "finds no casting to join: both casters must know both spells")


def _abandon(battle: Battle, caster: Fighter, order: Order, refusal: Refusal) -> None:
    place = battle.place(caster)
    place.busy, place.casting, place.healing, place.laid = None, 0, 0, None
    battle.scene.note(caster, f"gives up on {order.spell}. {refusal.cause.rstrip('.')}")


def _work(battle: Battle, intention: Casting) -> None:
    scene, caster, spell = battle.scene, intention.caster, intention.spell
    place = battle.place(caster)
    planned = casting.plan(intention, scene.now)
    previous, place.laid = place.laid, None
    if not place.healing:
        place.casting += 1
        if place.casting < (rounds := -(-planned.seconds // ROUND)):
            place.busy = intention.order
            joined = f" with {', '.join(helper.name for helper in intention.helpers)}" if intention.helpers else ""
            scene.note(caster, f"works on {spell.name}{joined} ({place.casting} of {rounds} rounds)")
            return
        place.busy, place.casting = None, 0
        outcome = casting.cast(scene, intention, planned)
        if not outcome:
            return
        battle.blows += outcome.blows
        for bearer, effect in outcome.effects:
            place.laid = Laid(on=bearer.id, effect=effect)
            if intention.unwilling:
                battle.afflictions.append((bearer, effect))
            else:
                scene.affect(bearer, effect)
        if spell.can("extend") and previous and (extended := battle.fighters.get(previous.on)):
            _extend(battle, extended, previous)
        place.healing = outcome.healing
    if (heals := spell.deed(Heal)) and intention.target and place.healing:
        points = min(place.healing, max(1, ROUND // max(1, formula.work(heals.each).seconds)))
        damage.heal(scene, intention.target, points)
        place.healing = place.healing - points if damage.wounds(intention.target) else 0
        place.busy = intention.order if place.healing else None


def _extend(battle: Battle, bearer: Fighter, laid: Laid) -> None:
    effect = next((each for each in bearer.effects if each.name == laid.effect.name), None)
    if not effect and (laid.effect.until is None or laid.effect.until > battle.scene.now):
        battle.scene.note(None, f"{laid.effect.name} is already spent")  # used up or broken, not run out
        return
    effect = effect or laid.effect
    if effect.until is not None:
        flags = effect.flags.model_copy(update={"fleeting": True})
        effect = effect.model_copy(update={"until": None, "due": effect.until, "flags": flags})
    battle.scene.affect(bearer, effect)
