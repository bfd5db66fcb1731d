"""The exact chance that a blow gets through, by the steps that `strikes` rolls."""

from fractions import Fraction
from typing import NamedTuple

from bot.rules.bass import checks, reactions, strikes
from bot.rules.bass.checks import Rating, Throw
from bot.rules.bass.damage import SPOTS
from bot.rules.bass.effects import DEFENCES
from bot.rules.bass.fight import Blow
from bot.rules.bass.fighters import Fighter
from bot.rules.bass.scene import Scene


class Chances(NamedTuple):
    """The first four add up to 1."""

    missed: Fraction
    defended: Fraction
    deflected: Fraction
    through: Fraction
    attack: Rating
    difficulty: int
    defence: Rating | None
    aim: Fraction | None  # that a called shot finds its part


def _gets_past(attack: Throw, skill: Rating, worn: int = 0) -> Fraction:
    if strikes.too_weak(attack, skill):
        return Fraction(0)
    return checks.chance_of_beating(attack, skill.plus("worn", worn))


def _past_armour(scene: Scene, target: Fighter, blow: Blow, attack: Throw, aim: Fraction | None) -> Fraction:
    if not strikes.meets_armour(scene, blow):
        return Fraction(1)
    by_die = [blow.strike.spot] if blow.strike.spot else strikes.spots(attack.die)
    shares = [(spot, (1 - (aim or Fraction(0))) / len(by_die)) for spot in by_die] + ([(blow.spot, aim)] if aim else [])
    skill = target.rating("Armour")
    return sum((share * _gets_past(attack, skill, target.armour(SPOTS[at].part)) for at, share in shares), Fraction(0))


def of_blow(scene: Scene, attacker: Fighter, target: Fighter, blow: Blow) -> Chances:
    """A defender who would be asked is taken to use the better defence."""
    rating, difficulty = strikes.attack_rating(scene, attacker, blow), strikes.difficulty_of(target, blow)
    answer = reactions.standing(scene, target, blow) or reactions.best(scene, target, blow)
    defence = next((reactions.rating(scene, target, blow, how) for how in DEFENCES if how == answer), None)
    called = blow.spot and not blow.strike.spot
    aim = checks.chance_under(strikes.aim_rating(attacker, target, blow)) if called else None
    aimed = undefended = through = Fraction(0)
    for attack, chance in () if target.under("untouchable") else checks.throws(rating):
        if not strikes.misses(attack, difficulty):
            passed = chance * (_gets_past(attack, defence) if defence else 1)
            aimed, undefended = aimed + chance, undefended + passed
            through += passed * _past_armour(scene, target, blow, attack, aim)
    return Chances(1 - aimed, aimed - undefended, undefended - through, through, rating, difficulty, defence, aim)
