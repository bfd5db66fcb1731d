"""BEAN! as icepool solves it: exactly, and with none of our code."""

from fractions import Fraction
from functools import cache
from typing import Any, NamedTuple

import icepool

_BEAN = icepool.Die([0, 1])


@cache
def _added(depth: int) -> Any:
    return _BEAN.explode([1], depth=depth)


def score(beans: int, *, fumble: int = 0, depth: int = 40) -> Any:
    """icepool must stop adding beans somewhere, so it is exact only to `depth` of them."""
    return (beans @ _BEAN).map({0: fumble, beans: beans + _added(depth)})


class Band(NamedTuple):
    """Fighters who are all alike."""

    number: int
    beans: int
    hp: int
    defence: int


def fight(party: Band, foes: Band) -> Fraction:
    """The party's chance in a plain melee. It fells its foes one by one, and they spread their damage evenly."""
    ours, theirs = score(party.beans, depth=3), score(foes.beans, depth=3)
    leads = {(a, b): a @ ours - b @ theirs for a in range(1, party.number + 1) for b in range(1, foes.number + 1)}

    def land(heroes: tuple[int, ...], monsters: tuple[int, ...], lead: int) -> Any:
        if lead > 0:
            while monsters and lead >= monsters[0] + foes.defence:
                lead, monsters = lead - monsters[0] - foes.defence, monsters[1:]
            return (heroes, (monsters[0] - max(0, lead - foes.defence), *monsters[1:])) if monsters else ((1,), ())
        each, odd = divmod(-lead, len(heroes))
        left = [hp - max(0, each + (rank < odd) - party.defence) for rank, hp in enumerate(heroes)]
        heroes = tuple(sorted((hp for hp in left if hp > 0), reverse=True))
        return (heroes, monsters) if heroes else ((), (1,))

    def play(heroes: tuple[int, ...], monsters: tuple[int, ...]) -> Any:
        if not (heroes and monsters):
            return heroes, monsters
        return leads[len(heroes), len(monsters)].map(lambda lead: land(heroes, monsters, lead))

    start = icepool.Die([((party.hp,) * party.number, (foes.hp,) * foes.number)])
    chance: Fraction = start.map(play, repeat="inf", star=True).probability(((1,), ()))
    return chance
