"""The source of every bean and die."""

import random


class Dice:
    """Draws from a random source, and keeps a tally for the journal."""

    def __init__(self, rng: random.Random) -> None:
        self._rng = rng
        self.tally: dict[int, list[int]] = {}  # sides: [dice rolled, their sum], a bean counting as a d2
        self.tossed = ""  # every bean so far, in order
        self._again = ""

    def beans(self, count: int) -> str:
        """Toss beans, as a string of 0s and 1s."""
        beans = ""
        if self._again:
            beans, self._again = self._again[:count], self._again[count:]
            count -= len(beans)
        if count:
            bits = self._rng.getrandbits(count)
            self._count(2, count, count + bits.bit_count())
            beans += bin(bits)[2:].zfill(count)
        self.tossed += beans
        return beans

    def repeat(self, beans: str) -> None:
        """Have the next beans fall as these did, so that a round can be played again with another choice."""
        self._again = beans

    def roll(self, count: int, sides: int) -> list[int]:
        # One draw read as `count` digits is as fair as a draw for each die, and asks the system for entropy once.
        draw = self._rng.randrange(sides**count)
        faces: list[int] = []
        while len(faces) < count:
            faces.append(draw % sides + 1)
            draw //= sides
        self._count(sides, count, sum(faces))
        return faces

    def die(self, sides: int) -> int:
        return self.roll(1, sides)[0]

    def _count(self, sides: int, count: int, total: int) -> None:
        if seen := self.tally.get(sides):
            seen[0] += count
            seen[1] += total
        else:
            self.tally[sides] = [count, total]
