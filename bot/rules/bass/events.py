"""What the rules report: every die, modifier and change. Messages are made from these and work nothing out."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from bot.rules.bass.checks import Throw
from bot.rules.bass.effects import Defence, Effect
from bot.rules.bass.fighters import Fighter, Wound


class Term(NamedTuple):
    """One part of a sum of damage."""

    source: str
    points: int
    faces: tuple[int, ...] = ()


@dataclass
class Event:
    who: Fighter


@dataclass
class Turn(Event):
    """What follows is this one's doing."""


@dataclass
class NewRound:
    number: int


@dataclass
class Did(Event):
    words: str  # that follow the name: "stands up"
    figure: str = ""  # what only those who may know its figures are told


@dataclass
class Checked(Event):
    purpose: str
    throw: Throw
    passed: bool
    difficulty: int | None = None  # None is a self check


@dataclass
class Contested(Event):
    rival: Fighter
    purpose: str
    ours: Throw
    theirs: Throw
    won: bool


@dataclass
class Changed(Event):
    pool: str
    before: int
    after: int
    why: str = ""


@dataclass
class Attacked(Event):
    target: Fighter
    name: str
    throw: Throw
    difficulty: int = 0
    missed: bool = False


@dataclass
class Defended(Event):
    how: Defence
    skill: int
    throw: Throw | None  # None if the attack was too weak to need a roll
    stopped: bool
    fc: int  # left


@dataclass
class Located(Event):
    spot: str
    by: Literal["die", "aim", "technique"]
    die: int


@dataclass
class Tested(Event):
    """The armour roll."""

    throw: Throw | None  # None if the blow was shrugged off
    stopped: bool


@dataclass
class Hurt(Event):
    cause: str
    terms: list[Term]
    points: int
    before: int
    after: int
    health: str
    by: Fighter | None = None
    soaked: list[Term] = field(default_factory=list)


@dataclass
class Wounded(Event):
    wound: Wound


@dataclass
class Doomed(Event):
    spot: str


@dataclass
class Proposed(Event):
    """A spell waits for the GM to say whom it takes."""

    spell: str
    targets: list[Fighter]


@dataclass
class Laid(Event):
    effect: Effect


@dataclass
class Lifted(Event):
    name: str


class Grown(NamedTuple):
    """A growth check."""

    skill: str
    die: int
    before: int
    after: int
