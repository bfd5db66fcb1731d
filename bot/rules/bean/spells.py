"""Spells as content: the vocabulary from which every one is put together."""

from typing import Annotated, Literal, TypeVar

from pydantic import Field

from bot.rules.bean import formula
from bot.rules.bean.effects import Change, Harm, Sort
from bot.rules.bean.formula import Span, Sum
from bot.rules.model import Entry, Name, Value


class Damage(Value):
    do: Literal["damage"]
    amount: Sum
    harm: tuple[Harm, ...] = ("magic",)
    ignores_def: bool = False
    grounded: bool = False  # the target escapes if its Spirit toss is all 1s


class Heal(Value):
    do: Literal["heal"]
    amount: Sum
    each: Span = "1 minute"  # for every point


class Lay(Change):
    """Lay an effect on the target."""

    do: Literal["effect"]


class Lift(Value):
    """End one of the target's effects."""

    do: Literal["lift"]
    sort: Sort
    needed: bool = True  # whether the spell is pointless with nothing to lift


class Special(Value):
    """extend: last round's spell lasts the fight. boost: join another's casting. revive: raise the dead.
    invent: make a new spell."""

    do: Literal["extend", "boost", "revive", "invent"]


Deed = Annotated[Damage | Heal | Lay | Lift | Special, Field(discriminator="do")]
DeedT = TypeVar("DeedT", Damage, Heal, Lay, Lift)


class Spell(Entry):
    kind = "spell"

    dr: Sum  # empty for one that takes its DR from another spell
    casting: Span = ""  # empty if instant
    lasts: Span = ""
    ends: str = "instant"  # how long it lasts when no formula can say: "permanent", "until unpacked"
    measures: tuple[Sum, ...] = ()  # what else grows with the score: "score x 10 feet"
    # foe: an unwilling creature. ally: a willing one, or the caster. thing: anyone, anything or nothing.
    target: Literal["self", "ally", "foe", "thing"] = "thing"
    thrown: bool = False  # needs a ranged toss to hit
    indirect: bool = False  # resistance comes off the effect, not off the casting
    skills: tuple[Name, ...] = ()  # each adds a bean to the casting
    does: tuple[Deed, ...] = ()  # with none, a spell that lasts becomes a named effect for the GM to narrate

    @property
    def level(self) -> int | None:
        """Its DR, if that is the same for every target."""
        return int(self.dr) if self.dr.isdigit() else None

    @property
    def needs(self) -> set[str]:
        """The figures that its DR depends on."""
        return formula.parse(self.dr).figures if self.dr else set()

    def figures(self) -> str:
        def spoken(phrase: str) -> str:
            return phrase.replace(" x ", " × ").replace("body", "Body")

        dr = f"DR {spoken(self.dr)}" if self.dr else "DR as the spell joined"
        lasts = f"lasts {spoken(self.lasts)}" if self.lasts else self.ends
        casting = [f"takes {spoken(self.casting)} to cast"] if self.casting else []
        return " · ".join([dr, *casting, lasts, *map(spoken, self.measures)])

    def deed(self, sort: type[DeedT]) -> DeedT | None:
        return next((deed for deed in self.does if isinstance(deed, sort)), None)

    def can(self, do: str) -> bool:
        return any(deed.do == do for deed in self.does)
