"""Plain dice as people write them: 2d4+3, d100, 4d6kh3, 7x 12d6."""

import re
from dataclasses import dataclass
from functools import lru_cache

from bot.rules import limits
from bot.rules.dice import Dice
from bot.rules.errors import Refusal

_REPEATS = re.compile(r"(\d+)\s*[x×]\s*")
_TERM = re.compile(r"\s*([+-]?)\s*(?:(\d*)\s*d\s*(\d+|%)(?:\s*k([hl]?)(\d*))?|(\d+))\s*")
_HINT = "Try `2d4+3`, `d100`, `4d6kh3`, `7x 12d6` or `1d6-1d4 # label`."


@dataclass(frozen=True, slots=True)
class Term:
    sign: int
    number: int  # of dice, or the constant itself when there are no sides
    sides: int = 0
    keep: int = 0  # the highest so many, or if negative the lowest; 0 keeps all

    def __str__(self) -> str:
        if not self.sides:
            return str(self.number)
        keep = f"k{'h' if self.keep > 0 else 'l'}{abs(self.keep)}" if self.keep else ""
        return f"{self.number}d{self.sides}{keep}"


@dataclass(frozen=True, slots=True)
class Notation:
    terms: tuple[Term, ...]
    repeats: int
    text: str  # as it was read
    dice: tuple[Term, ...]  # the terms that are rolled
    constant: int  # what the others come to


@dataclass(slots=True)  # made in half the time of a named tuple
class Rolled:
    term: Term
    kept: list[int]
    dropped: list[int]


@dataclass(slots=True)
class Roll:
    parts: list[Rolled]  # one for each term of dice
    total: int


def split_label(text: str) -> tuple[str, str]:
    """Part "body 3 # leap the pit" into the roll and what it is for."""
    phrase, _, label = text.partition("#")
    return phrase.strip(), label.strip()


@lru_cache(maxsize=1024)
def parse(phrase: str) -> Notation:
    text = phrase.strip().lower().replace("−", "-")
    repeats, at = 1, 0
    if found := _REPEATS.match(text):
        repeats, at = limits.at_most(int(found[1]), limits.REPEATS, "repeats"), found.end()
    terms: list[Term] = []
    while at < len(text):
        found = _TERM.match(text, at)
        if not found or (terms and not found[1]):
            raise Refusal(f"I can't read “{text[at:].strip()}” in that roll.", _HINT)
        terms.append(_term(found))
        at = found.end()
    dice = tuple(term for term in terms if term.sides)
    count = repeats * sum(term.number for term in dice)
    if not count:
        raise Refusal("There are no dice in that roll.", _HINT)
    limits.at_most(count, limits.DICE, "dice in one roll")
    read = "".join(f"{'-' if term.sign < 0 else '+'}{term}" for term in terms).removeprefix("+")
    constant = sum(term.sign * term.number for term in terms if not term.sides)
    return Notation(tuple(terms), repeats, read, dice, constant)


def _term(found: re.Match[str]) -> Term:
    minus, count, sides, end, keep, constant = found.groups()
    sign = -1 if minus == "-" else 1
    if constant:
        return Term(sign, limits.at_most(int(constant), limits.AMOUNT, "for a number"))
    number = limits.at_most(int(count or 1), limits.DICE, "dice in one roll")
    faces = 100 if sides == "%" else limits.at_most(int(sides), limits.SIDES, "sides on a die")
    if not faces:
        raise Refusal("A die needs at least one side.", _HINT)
    if keep is None:
        return Term(sign, number, faces)
    kept = int(keep or 1)
    if not 1 <= kept <= number:
        raise Refusal(f"You can't keep {kept} of {number} dice.", _HINT)
    return Term(sign, number, faces, -kept if end == "l" else kept)


def roll(notation: Notation, dice: Dice) -> Roll:
    """Roll it once; repeats are the caller's to make."""
    parts, total = [], notation.constant
    for term in notation.dice:
        kept = dice.roll(term.number, term.sides)
        dropped: list[int] = []
        if term.keep:
            kept.sort(reverse=term.keep > 0)
            kept, dropped = kept[: abs(term.keep)], kept[abs(term.keep) :]
        parts.append(Rolled(term, kept, dropped))
        total += term.sign * sum(kept)
    return Roll(parts, total)


def labelled(headline: str, label: str) -> str:
    return f"{headline} · {label}" if label else headline
