"""Dice that fall as a test says."""

import random

from bot.rules.dice import Dice


class Scripted(random.Random):
    """A random source that gives the scripted beans and dice, in order.

    While a script is under way, asking for more than it holds fails the test. With none, it is a seeded source.
    """

    def __init__(self, seed=1):
        super().__init__(seed)
        self._free = random.Random(seed)
        self.beans = None
        self.faces = None

    def script(self, beans="", dice=()):
        """`beans` is 0s and 1s, with spaces between tosses for the reader. `dice` is the faces."""
        self.beans, self.faces = beans.replace(" ", ""), list(dice)
        return self

    def finish(self):
        """Check that the script was used up, and go back to seeded dice."""
        left, self.beans, self.faces = (self.beans, self.faces), None, None
        assert not any(left), f"scripted but never used: {left}"

    def getrandbits(self, count):
        if self.beans is None:
            return self._free.getrandbits(count)
        assert len(self.beans) >= count, f"{count} beans were tossed, and the script has only {self.beans!r}"
        beans, self.beans = self.beans[:count], self.beans[count:]
        return int(beans, 2)

    def randrange(self, stop):
        """`Dice.roll` makes one draw for several dice, so a face is scripted as (sides, face)."""
        if self.faces is None:
            return self._free.randrange(stop)
        draw, size = 0, 1
        while size < stop:
            assert self.faces, "a die was rolled, and the script has no more"
            sides, face = self.faces.pop(0)
            draw, size = draw + (face - 1) * size, size * sides
        assert size == stop, "the dice that were rolled are not those in the script"
        return draw


def scripted(beans="", dice=()):
    return Dice(Scripted().script(beans, dice))
