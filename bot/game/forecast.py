"""How a fight is likely to go, by playing it many times with the real rules. It changes nothing."""

import os
from dataclasses import dataclass
from time import monotonic

from bot.game import combat, text
from bot.game.cards import Card, Line, Tone
from bot.game.table import FIGHT, Table
from bot.rules import names, trials
from bot.rules.beings import Character
from bot.rules.errors import Refusal
from bot.rules.trials import Forecast, Trial

PATIENCE = 20  # seconds; a fight too big for that gets a wider margin


@dataclass(frozen=True)
class Snapshot:
    trial: Trial
    foes: str
    party: dict[int, str]
    assumptions: list[str]


def snapshot(table: Table, foes: str, whom: str = "") -> Snapshot:
    """The party against these foes, or with none the fight that is going on."""
    table.require_gm()
    if foes:
        table.records.put(FIGHT, 0, None)
        combat.start(table, foes, whom=whom)
    elif not table.fight or whom:
        raise Refusal("Name the foes to forecast a fight with.", "Try `troll, 4 gobleans`.")
    fight, fighters = table.require_fight(), table.fighters().values()
    for monster in [each for each in fight.monsters.values() if each.hidden]:
        fight.reveal(monster)
    enemies = [each for each in fighters if fight.places[each.id].side == "foes" and each.standing]
    party = {each.id: each.name for each in fighters if isinstance(each, Character) and each not in enemies}
    trial, assumptions = table.system.rolls.trial(table)
    table.db.rollback()
    return Snapshot(trial, combat.tally(enemies) or "nobody", party, assumptions)


def work_quietly() -> None:
    """The forecasting process gives way to the one that answers the tables."""
    if hasattr(os, "nice"):
        os.nice(10)


def play(trial: Trial, seed: int) -> Forecast:
    stop = monotonic() + PATIENCE
    return trials.run(trial, seed, hurry=lambda: monotonic() > stop)


def card(taken: Snapshot, forecast: Forecast) -> Card:
    def share(count: int) -> str:
        return (
            text.percent(count / forecast.fights)
            if 0 < count < forecast.fights
            else "under 1%"
            if not count
            else "over 99%"
        )

    low, usual, high = (forecast.rounds_at(each) for each in (0.1, 0.5, 0.9))
    lines: list[Line] = [
        f"Against {taken.foes}. It takes about {text.bold(text.count(usual, 'round'))}, and mostly {low} to {high}."
    ]
    for character, name in taken.party.items():
        lines.append(
            f"{text.bold(name)} falls {share(forecast.fell[character])} · dies {share(forecast.died[character])}"
        )
    if forecast.stalemates:
        lines.append(f"Neither side has won after {trials.ROUNDS} rounds: {share(forecast.stalemates)}")
    margin = f"±{100 * forecast.margin:.1f} points, 19 times in 20, from {forecast.fights:,} fights."
    lines.append(text.small(f"The chance of winning is good to {margin}"))
    lines.append(text.small(f"It assumes that {names.listed(taken.assumptions)}."))
    tone: Tone = "good" if 2 * forecast.wins >= forecast.fights else "bad"
    return Card(f"🔮 The party wins {share(forecast.wins)} of the time", lines, tone=tone, private=True)
