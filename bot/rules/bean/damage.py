"""How a blow becomes lost HP: Def first, then the kind of harm, a stunned attacker, and shields. And healing."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.rules.bean.creatures import Nature
from bot.rules.bean.effects import Effect, Harm
from bot.rules.bean.events import Healed, Hurt
from bot.rules.bean.fighters import DEATH, Fighter
from bot.rules.bean.formula import ROUND
from bot.rules.bean.gear import Item
from bot.rules.bean.scene import Scene

_FACTORS = {"none": 0.0, "half": 0.5, "double": 2.0, "death": float("inf")}


class Strike(NamedTuple):
    """One attacker's part in a blow."""

    points: int
    harm: tuple[Harm, ...] = ()
    by: Fighter | None = None
    stun: bool = False
    halved: bool = False  # its attacker was stunned when the round began


@dataclass(slots=True)
class Blow:
    target: Fighter
    strikes: list[Strike]  # Def comes off the last ones first
    source: str = ""
    mount: Item | None = None  # takes the blow instead of its rider
    ignores_def: bool = False
    evasion: int = 0

    @property
    def points(self) -> int:
        return sum(strike.points for strike in self.strikes)


def factor(nature: Nature, harm: tuple[Harm, ...]) -> float:
    """What a creature's damage is multiplied by. A weakness beats a resistance: a burning missile still burns."""
    if nature.hurt_only_by and not any(each in nature.hurt_only_by for each in harm):
        return 0.0
    if not nature.takes:
        return 1.0
    factors = [_FACTORS[nature.takes[each]] for each in harm if each in nature.takes] or [1.0]
    return max(factors) if max(factors) > 1 else min(factors)


def land(scene: Scene, blow: Blow, recovers: int | None = None) -> Hurt:
    """Apply a blow. Someone knocked out stays so for a round a point, counted from `recovers`."""
    target, mount = blow.target, blow.mount
    nature = Nature() if mount else target.traits
    own = mount.mount.defence if mount and mount.mount else target.defence
    defence = 0 if blow.ignores_def else own + blow.evasion
    damage, stun, draining, reasons = _weigh(blow, nature, defence)
    shields = {effect.flags.shield: effect.name for effect in target.effects if effect.flags.shield and not mount}
    if shields and (damage or stun):
        reasons.append(shields.get("all") or shields["half"])
        damage, stun, draining = (0, 0, 0) if "all" in shields else (damage // 2, stun // 2, draining // 2)
    if mount:
        before = mount.mount_hp
        mount.hurt += min(damage, before)
        health = "down" if mount.mount_hp <= 0 else "hurt" if mount.hurt else "unhurt"
        hurt = Hurt(
            target, mount.name, blow.source, blow.points, defence, reasons, damage, 0, before, mount.mount_hp, health
        )
    else:
        before = target.hp
        after = _after(target, blow, damage, reasons, shielded="all" in shields)
        target.set_hp(after, scene.now)
        drains = {each for strike in blow.strikes if strike.by for each in strike.by.traits.drains} if draining else ()
        for attribute in drains:
            target.drain(attribute, draining)
        target.stun += stun
        if (damage or stun) and target.standing and target.stun >= target.hp:
            until = (scene.now if recovers is None else recovers) + target.stun * ROUND
            target.gain_effect(Effect(name="Knocked out", until=until, unconscious=True))
        lost = max(damage, before - target.hp)
        hurt = Hurt(
            target, "", blow.source, blow.points, defence, reasons, lost, stun, before, target.hp, target.health
        )
        hurt.drained = tuple(f"{attribute.title()} −{draining}" for attribute in sorted(drains))
    scene.events.append(hurt)
    return hurt


def _weigh(blow: Blow, nature: Nature, defence: int) -> tuple[int, int, int, list[str]]:
    """The damage, the stun and the drain that get past Def, and the reasons why they are not what was dealt."""
    left = blow.points - defence
    damage = stun = draining = 0.0
    reasons: dict[str, None] = {}
    for strike in blow.strikes:
        points = max(0, min(left, strike.points))
        left -= points
        scale = factor(nature, strike.harm)
        if not points or scale == _FACTORS["death"]:
            continue
        if scale != 1:
            reasons["immune" if not scale else "resists" if scale < 1 else "vulnerable"] = None
        if strike.halved:
            scale /= 2
            reasons["stunned attacker"] = None
        if strike.stun:
            stun += points * scale
        else:
            damage += points * scale
            draining += points * scale if strike.by and strike.by.traits.drains else 0
    return int(damage), int(stun), int(draining), list(reasons)


def _after(target: Fighter, blow: Blow, damage: int, reasons: list[str], *, shielded: bool) -> int:
    """The target's HP after the damage, for creatures that one kind of harm destroys or alone can finish."""
    nature, after = target.traits, target.hp - damage
    if shielded or not (nature.takes or nature.slain_only_by):
        return after
    harms = {harm for strike in blow.strikes for harm in strike.harm}
    if any(nature.takes.get(harm) == "death" for harm in harms):
        reasons.append("destroyed")
        return min(after, DEATH)
    if nature.slain_only_by and target.hp > 0:
        if harms.intersection(nature.slain_only_by):
            return min(after, 0) if target.hp == 1 else after
        if after <= 0:
            reasons.append("pulls itself together")
            return 1
    return after


def heal(scene: Scene, who: Fighter, points: int) -> int:
    """Restore HP and then drained beans, and return the points used."""
    before = who.hp
    who.set_hp(before + points, scene.now)
    left = points - (who.hp - before)
    restored = {}
    for attribute, lost in list(who.drained.items()):
        if back := min(left, lost):
            who.drain(attribute, -back)
            restored[attribute.title()] = back
            left -= back
    scene.events.append(Healed(who, before, who.hp, who.health, restored))
    return points - left


def wounds(who: Fighter) -> int:
    return who.max_hp - who.hp + sum(who.drained.values())


def finishes(who: Fighter, harm: tuple[Harm, ...]) -> bool:
    """Whether a mere touch of this harm matters to it."""
    return any(each in who.traits.slain_only_by or who.traits.takes.get(each) == "death" for each in harm)


def foresee(blow: Blow) -> int:
    """The HP that a blow will take from a target with no shield."""
    if any(effect.flags.shield for effect in blow.target.effects):
        return 0
    return _weigh(blow, blow.target.traits, 0 if blow.ignores_def else blow.target.defence + blow.evasion)[0]
