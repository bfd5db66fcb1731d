"""Playing one fight many times over, to see how it tends to go."""

import random
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from math import sqrt
from typing import NamedTuple

from bot.rules.dice import Dice

ROUNDS = 50  # a fight still going after so many is a stalemate
MARGIN = 0.02
FEWEST = 300  # fights that it takes to say "under 1%" of what never happened
_Z = 1.96  # for 95% confidence


class Outcome(NamedTuple):
    won: bool
    rounds: int
    fell: list[int]  # the ids of the characters who went down
    died: list[int]
    stalled: bool = False


Trial = Callable[[Dice], Outcome]  # must survive pickling, as it is run in another process


@dataclass
class Forecast:
    fights: int = 0
    wins: int = 0
    stalemates: int = 0
    rounds: Counter[int] = field(default_factory=Counter)
    fell: Counter[int] = field(default_factory=Counter)
    died: Counter[int] = field(default_factory=Counter)

    @property
    def margin(self) -> float:
        """How far the chance of winning may be off."""
        return self._margin(self.wins)

    @property
    def own_margin(self) -> float:
        """How far the least certain chance of falling or dying may be off."""
        return max(map(self._margin, (0, *self.fell.values(), *self.died.values())))

    def _margin(self, count: int) -> float:
        """For 19 times in 20. Agresti and Coull's interval holds near 0 and 1."""
        fights = self.fights + _Z**2
        chance = (count + _Z**2 / 2) / fights
        return _Z * sqrt(chance * (1 - chance) / fights)

    def rounds_at(self, share: float) -> int:
        """The length that this share of the fights did not exceed."""
        return sorted(self.rounds.elements())[int(share * (self.fights - 1))]


def run(trial: Trial, seed: int, hurry: Callable[[], bool] = lambda: False) -> Forecast:
    """Play until the margin is small enough, or until told to hurry."""
    rng, forecast = random.Random(seed), Forecast()
    while forecast.fights < FEWEST or forecast.margin > MARGIN:
        outcome = trial(Dice(rng))
        forecast.fights += 1
        forecast.wins += outcome.won
        forecast.stalemates += outcome.stalled
        forecast.rounds[outcome.rounds] += 1
        forecast.fell.update(outcome.fell)
        forecast.died.update(outcome.died)
        if hurry():
            break
    return forecast
