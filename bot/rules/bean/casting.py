"""Casting a spell: its DR, resistance, the toss, and what comes of it."""

import re
from dataclasses import dataclass, field

from bot.rules import clock, limits, names
from bot.rules.bean import damage, formula, shooting
from bot.rules.bean.damage import Blow, Strike
from bot.rules.bean.effects import Effect
from bot.rules.bean.events import Cast, Challenged, Healed, Measured, Scored
from bot.rules.bean.fighters import Fighter, Order
from bot.rules.bean.formula import ROUND
from bot.rules.bean.gear import Item
from bot.rules.bean.scene import Scene
from bot.rules.bean.spells import Damage, Heal, Lay, Lift, Spell
from bot.rules.bean.toss import Pool
from bot.rules.errors import Refusal

BOOST_TIME = 3 * ROUND


@dataclass
class Casting:
    """A spell about to be cast."""

    caster: Fighter
    spell: Spell
    order: Order
    target: Fighter | None  # None when it is cast on a thing
    unwilling: bool = False
    fighting: bool = False
    helpers: list[Fighter] = field(default_factory=list)
    exposure: tuple[tuple[str, int], ...] = ()  # what the fight adds to a throw at the target

    @property
    def resistance(self) -> int:
        if not (self.unwilling and self.target):
            return 0
        return max(0, self.target.pool("spirit").size - self.caster.pool("spirit").size)

    def pool(self, caster: Fighter) -> Pool:
        pool = caster.pool("spirit")
        if skill := caster.skill_in(self.spell.name, *self.spell.skills):
            pool = pool.plus(skill, 1)
        return pool if self.spell.indirect or caster is not self.caster else pool.plus("resistance", -self.resistance)


@dataclass
class Outcome:
    """What a spell that worked has yet to do. In a fight, harm waits for the end of the round."""

    blows: list[Blow] = field(default_factory=list)
    effects: list[tuple[Fighter, Effect]] = field(default_factory=list)
    healing: int = 0


@dataclass(frozen=True)
class Plan:
    """What is known before the toss."""

    dr: int
    seconds: int
    figures: dict[str, int]
    lifts: Effect | None
    stone: Item | None


def plan(casting: Casting, now: int) -> Plan:
    """Work out a casting's DR and time, or refuse one that can't be done."""
    spell, target, order = casting.spell, casting.target, casting.order
    _check_target(casting)
    lifts = _to_lift(casting)
    figures = {"spirit": max(0, casting.caster.pool("spirit").size - casting.resistance * spell.indirect)}
    if target:
        weeks_dead = 0 if target.died is None else (now - target.died) // clock.WEEK
        figures |= {"body": target.body, "weeks": max(0, weeks_dead - 1)}
    if lifts:
        figures["level"] = lifts.level
    told = sorted(spell.needs - figures.keys())
    for figure in told:
        found = re.search(rf"(?i)(?:\b{figure}\s*|^\s*)(\d+)\s*$", order.detail)
        if not found or not int(found[1]):
            raise Refusal(f"{spell.name} needs to know the {figure.title()}.", f"Add `detail: {figure} 2`.")
        figures[figure] = limits.at_most(int(found[1]), limits.FIGURE, f"for a {figure}")
    if order.detail and not (told or spell.deed(Lift) or spell.can("invent")):
        raise Refusal(f"{spell.name} has no use for the detail “{order.detail}”.")
    dr = formula.work(spell.dr, **figures).total + (not casting.caster.wizard) if spell.dr else 0
    seconds = formula.work(spell.casting, **figures).seconds if spell.casting else 0
    return Plan(dr, seconds + BOOST_TIME * bool(casting.helpers), figures, lifts, _stone(casting))


def _check_target(casting: Casting) -> None:
    spell, target = casting.spell, casting.target
    if spell.can("revive"):
        if not (target and target.dead):
            raise Refusal(f"{spell.name} needs someone who is dead.")
    elif target and target.dead and spell.target != "thing":
        raise Refusal(f"{target.name} is dead, and beyond {spell.name}.")
    if spell.deed(Heal) and target and not casting.unwilling and not damage.wounds(target):
        raise Refusal(f"{target.name} is unhurt.")
    if spell.can("boost") and (not target or target is casting.caster):
        raise Refusal(f"{spell.name} needs the caster whom you are joining as its target.")
    if spell.can("extend") and not casting.fighting:
        raise Refusal(f"{spell.name} makes a spell last for a fight, so it can only be cast in one.")


def _to_lift(casting: Casting) -> Effect | None:
    deed, target, detail = casting.spell.deed(Lift), casting.target, casting.order.detail
    if not deed or not target:
        return None
    effects = [effect for effect in target.effects if effect.sort == deed.sort]
    if detail:
        return names.Index((effect.name, effect) for effect in effects).find(detail, f"{deed.sort} effect there")
    if len(effects) > 1:
        choices = names.listed([effect.name for effect in effects], "or")
        raise Refusal(f"Which should {casting.spell.name} lift: {choices}?", "Name it in `detail`.")
    if not effects and deed.needed:
        raise Refusal(f"{target.name} bears no {deed.sort} for {casting.spell.name} to lift.")
    return effects[0] if effects else None


def _stone(casting: Casting) -> Item | None:
    if not casting.order.stone:
        return None
    stones = [item for item in casting.caster.items if item.capacity]
    if not stones:
        raise Refusal(f"{casting.caster.name} carries no Power Stone.")
    stone = max(stones, key=lambda item: item.capacity - item.spent)
    if casting.order.stone > stone.capacity - stone.spent:
        raise Refusal(f"The {stone.name} holds {stone.capacity - stone.spent} beans, not {casting.order.stone}.")
    return stone


def cast(scene: Scene, casting: Casting, planned: Plan) -> Outcome | None:
    """Toss for a spell and work out its effect. None if it fails or misses."""
    caster, spell, target, order = casting.caster, casting.spell, casting.target, casting.order
    if planned.stone:
        caster.single_out(planned.stone).spent += order.stone
    tosses = [(caster, scene.toss(caster, casting.pool(caster), order.stone))]
    tosses += [(helper, scene.toss(helper, casting.pool(helper))) for helper in casting.helpers]
    at = order.text if not target else "" if target is caster else target.name
    event = Cast(caster, spell, at, planned.dr, tosses, takes=0 if casting.fighting else planned.seconds)
    scene.events.append(event)
    if not event.success:
        return None
    event.lessened = order.lessen if order.lessen < event.score else 0
    figures = planned.figures | {"score": event.lessened or event.score}
    event.measures = [formula.work(measure, scene.dice, **figures) for measure in spell.measures]
    event.lasts = _lasts(casting, spell.lasts, figures)
    if spell.thrown and target and not _throw(scene, casting, target):
        return None
    if planned.lifts and target:
        _lift(scene, target, planned.lifts)
    if spell.can("revive") and target:
        before = target.hp
        target.set_hp(1, scene.now)
        scene.events.append(Healed(target, before, target.hp, target.health))
    return _outcome(scene, casting, event, figures)


def _lasts(casting: Casting, span: str, figures: dict[str, int]) -> int:
    seconds = formula.work(span, **figures).seconds if span else 0
    return -(-seconds // ROUND) * ROUND if casting.fighting else seconds


def _throw(scene: Scene, casting: Casting, target: Fighter) -> bool:
    toss = scene.toss(casting.caster, shooting.aimed(casting.caster.pool("body"), target, casting.exposure))
    hit = toss.meets(shooting.DR)
    scene.events.append(Challenged(casting.caster, "throws it", toss, shooting.DR, "hit" if hit else "miss"))
    return hit


def _lift(scene: Scene, target: Fighter, effect: Effect) -> None:
    scene.lift(target, effect)
    if effect.sort == "injury":  # what was lost is back in place, but has yet to heal
        for attribute, beans in effect.beans.items():
            if beans < 0 and attribute != "body":
                target.drain(attribute, -beans)


def _outcome(scene: Scene, casting: Casting, event: Cast, figures: dict[str, int]) -> Outcome:
    spell, target, outcome = casting.spell, casting.target, Outcome()
    # Harm lands as the round ends, so that is when its time starts to run.
    start = scene.now + ROUND * (casting.fighting and casting.unwilling)
    level = event.dr - (not casting.caster.wizard)
    for deed in spell.does:
        if isinstance(deed, Damage):
            outcome.blows += _damage(scene, casting, deed, figures)
        elif isinstance(deed, Heal):
            outcome.healing += formula.work(deed.amount, scene.dice, **figures).total
        elif isinstance(deed, Lay) and target:
            seconds = _lasts(casting, deed.lasts, figures) or event.lasts
            outcome.effects.append(
                (target, deed.effect(spell.name, start + seconds if seconds else None, level, **figures))
            )
    if event.lasts and not outcome.effects:
        name = spell.name if target or not event.at else f"{spell.name} on {event.at}"[: limits.ITEM_NAME]
        effect = Effect(name=name, until=start + event.lasts, sort="magic", level=level)
        outcome.effects.append((target or casting.caster, effect))
    return outcome


def _damage(scene: Scene, casting: Casting, deed: Damage, figures: dict[str, int]) -> list[Blow]:
    target = casting.target
    if deed.grounded and target:
        toss = scene.toss(target, target.pool("spirit"))
        scene.events.append(Scored(target, "is grounded and unharmed" if toss.super_duper else "is not grounded", toss))
        if toss.super_duper:
            return []
    amount = formula.work(deed.amount, scene.dice, **figures)
    if amount.total and (len(amount.steps) > 1 or not target):
        resisted = casting.resistance if casting.spell.indirect else 0
        scene.events.append(Measured(f"Damage, with resistance −{resisted}" if resisted else "Damage", amount))
    if not target or not (amount.total or damage.finishes(target, deed.harm)):
        return []
    strike = Strike(amount.total, deed.harm)
    return [Blow(target, [strike], casting.spell.name, ignores_def=deed.ignores_def)]


def cast_at_leisure(scene: Scene, casting: Casting) -> bool:
    """Cast outside a fight, where everything lands at once. Returns whether it worked."""
    planned = plan(casting, scene.now)
    target = casting.target
    if casting.spell.can("boost") and target:
        name = f"Boosting {target.name}"[: limits.ITEM_NAME]
        casting.caster.effects = [effect for effect in casting.caster.effects if effect.helps is None]
        scene.affect(casting.caster, Effect(name=name, helps=target.id, until=scene.now + clock.HOUR))
        return True
    for helper in casting.helpers:
        helper.effects = [effect for effect in helper.effects if effect.helps is None]
    outcome = cast(scene, casting, planned)
    if not outcome:
        return False
    for blow in outcome.blows:
        damage.land(scene, blow)
    for bearer, effect in outcome.effects:
        scene.affect(bearer, effect)
    if (heals := casting.spell.deed(Heal)) and target:
        points = damage.heal(scene, target, outcome.healing)
        scene.note(None, f"The healing takes {clock.span(points * formula.work(heals.each).seconds)}")
    return True


def can_boost(helper: Fighter, casting: Casting, boost: str) -> bool:
    """Everyone in a boosted casting must know both spells."""
    knows = all(boost in each.spells and casting.spell.name in each.spells for each in (helper, casting.caster))
    return knows and helper.standing and not helper.helpless
