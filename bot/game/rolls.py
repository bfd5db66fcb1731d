"""Plain dice."""

from bot.game import text
from bot.game.cards import Card, Line
from bot.game.table import Table
from bot.rules import notation
from bot.rules.notation import Roll, Rolled

SHOWN = 240  # dice on one card; beyond that, each term shows its first few and its sum


def roll(table: Table, what: str) -> Card:
    phrase, label = notation.split_label(what)
    dice = notation.parse(phrase)
    room = max(3, SHOWN // (dice.repeats * len(dice.terms)))
    lines: list[Line] = []
    totals = []
    for _ in range(dice.repeats):
        rolled = notation.roll(dice, table.dice)
        totals.append(_number(rolled.total))
        lines.append(f"{_working(rolled, room)} = {text.bold(totals[-1])}")
    lines.append(text.small(f"{dice.repeats} × {dice.text}" if dice.repeats > 1 else dice.text))
    headline = f"🎲 {', '.join(totals)}"
    return Card(f"{headline} · {label}" if label else headline, lines, tracker="leave")


def odds(table: Table, what: str, name: str) -> Card:
    return table.system.rolls.odds(table, what, name)


def _number(number: int) -> str:
    return str(number) if number >= 0 else f"−{-number}"


def _working(roll: Roll, room: int) -> str:
    working = ""
    for part in roll.parts:
        working += f" {'−' if part.term.sign < 0 else '+'} {_faces(part, room)}"
    return working[1:].removeprefix("+ ")


def _faces(part: Rolled, room: int) -> str:
    if not part.term.sides:
        return str(part.term.number)
    shown = text.code(" ".join(map(str, part.kept[:room])))
    if len(part.kept) > room:
        shown += f" and {len(part.kept) - room} more ({sum(part.kept)} in all)"
    if part.dropped:
        dropped = " ".join(map(str, part.dropped[:room]))
        shown += f" (dropped {dropped} …)" if len(part.dropped) > room else f" (dropped {dropped})"
    return shown
