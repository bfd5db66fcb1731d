"""Sharing a side's margin among the losers, before each one's Def comes off."""

from dataclasses import dataclass, field

from bot.rules.bean import damage
from bot.rules.bean.arms import Arms
from bot.rules.bean.damage import Blow, Strike
from bot.rules.bean.fighters import Fighter, Order
from bot.rules.bean.toss import Toss


@dataclass(slots=True)
class Attacker:
    who: Fighter
    order: Order
    arms: Arms
    toss: Toss
    left: int  # the part of its score that has not yet been dealt


@dataclass(frozen=True, slots=True)
class Share:
    target: int
    points: int | None = None  # None for all that it can absorb
    at_mount: bool = False


@dataclass
class Deal:
    """A choice of the winners that replaces their standing one. With no shares, it is an even spread."""

    shares: list[Share] = field(default_factory=list)
    dealers: set[int] | None = None  # it holds only where one of these won; None is anywhere
    used: bool = False


Dealt = dict[tuple[int, bool], int]  # (target, whether its mount takes it): points


def evenly(margin: int, losers: list[Fighter]) -> Dealt:
    """An even spread, with the odd points to those with the most HP."""
    each, odd = divmod(margin, len(losers))
    ranked = sorted(losers, key=lambda who: -who.hp)
    return {(who.id, False): each + (rank < odd) for rank, who in enumerate(ranked)}


def focused(margin: int, queue: list[Share], losers: dict[int, Fighter], taken: dict[int, int]) -> Dealt:
    """Each target in turn absorbs its HP and Def, and the rest moves on. `taken` is what shots and spells will do."""
    dealt: Dealt = {}
    for share in queue:
        who = losers[share.target]
        steed = who.steed if share.at_mount else None
        spot = who.id, bool(steed)
        if spot in dealt:
            continue
        if share.points is not None:
            absorbs = share.points
        elif steed and steed.mount:
            absorbs = steed.mount_hp + steed.mount.defence
        else:
            left = who.hp - taken.get(who.id, 0)
            absorbs = left + who.defence if left > 0 else 0
        dealt[spot] = min(margin, absorbs)
        margin -= dealt[spot]
    return dealt


def blow(target: Fighter, at_mount: bool, points: int, attackers: list[Attacker]) -> Blow:
    """Credit a share to the winners whose weapons suit the target best, each up to its own score."""
    nature = target.traits

    def suits(attacker: Attacker) -> tuple[bool, bool, bool, float, bool, bool]:
        harm, traits = attacker.arms.harm, attacker.who.traits
        worth = 1.0 if at_mount else damage.factor(nature, harm)
        wounds = not (traits.harmless or traits.latches)
        aimed = attacker.order.target == target.id
        return wounds, worth > 0, damage.finishes(target, harm), worth, aimed, not attacker.who.stun

    strikes = []
    for attacker in sorted([each for each in attackers if each.left], key=suits, reverse=True):
        part = min(points, attacker.left)
        who = attacker.who
        if part and not (who.traits.harmless or who.traits.latches):
            strikes.append(Strike(part, attacker.arms.harm, who, attacker.order.action == "stun", who.stun > 0))
        attacker.left -= part
        points -= part
        if not points:
            break
    return Blow(target, strikes, mount=target.steed if at_mount else None)
