"""Timing forecasts in their own process, and what one does to a toss at another table."""

import asyncio
import random
from statistics import median
from time import perf_counter
from typing import NamedTuple

from benchmarks import exact
from benchmarks.campaign import Campaign, Failed, check
from benchmarks.cases import ANN, GM, slash
from benchmarks.exact import Band
from bot.game import forecast
from bot.game.table import Caller
from bot.rules.trials import Forecast

STATED = 11.8  # seconds: our baseline for icepool's exact solution of a 4 v 6, where it is not run
WARRIORS = "Bram, Adzuki, Ash, Birch"
SCENE = [
    *(slash(ANN, "character create", name=name, archetype="Warrior") for name in ("Ash", "Birch")),
    slash(GM, "monster create", name="Brute", stats="Body 5. HP 3 Def 1"),
]
# A new Warrior: Body 4 and a sword, in leather.
_PARTY = Band(number=4, beans=6, hp=4, defence=1)
# The nearer a fight is to even, the more often it must be played.
FIGHTS = {
    "4 v 6 gobleans": ("6 gobleans", Band(number=6, beans=3, hp=2, defence=0)),
    "4 v 6, evenly matched": ("6 brutes", Band(number=6, beans=5, hp=3, defence=1)),
}


class Timing(NamedTuple):
    name: str
    played: Forecast
    ours: float
    theirs: float | None  # None if icepool was not run


class Figures(NamedTuple):
    timings: list[Timing]
    toss_alone: list[float]
    toss_beside: list[float]


async def measure(table: Campaign, other: Campaign, rng: random.Random, *, solve: bool) -> Figures:
    for step in SCENE:
        await table.play(step)
    await _play(table, "goblean", 0)  # starts the process
    timings = []
    for name, (foes, band) in FIGHTS.items():
        runs = [await _play(table, foes, rng.getrandbits(64)) for _ in range(3)]
        played = runs[0][0]
        timings.append(Timing(name, played, median(each for _, each in runs), _solve(band, played) if solve else None))
    alone = [await _toss(other) for _ in range(200)]
    running, beside = asyncio.create_task(_play(table, "6 brutes", 0)), []
    while not running.done():
        beside.append(await _toss(other))
    await running
    alone += [await _toss(other) for _ in range(200)]
    return Figures(timings, alone, beside)


async def _play(table: Campaign, foes: str, seed: int) -> tuple[Forecast, float]:
    started, caller = perf_counter(), Caller(user=GM, at=0, guild=table.guild, channel=table.channel)
    taken = await table.bot.host.run(caller, lambda seated: forecast.snapshot(seated, foes, WARRIORS))
    return await table.bot.forecaster.run(table.guild, taken.trial, seed), perf_counter() - started


def _solve(foes: Band, played: Forecast) -> float:
    started = perf_counter()
    chance, found = float(exact.fight(_PARTY, foes)), played.wins / played.fights
    if abs(found - chance) > 2 * played.margin:  # one margin would be passed by chance in one run of twenty
        raise Failed(f"we forecast {found:.1%}, and icepool gives {chance:.1%}")
    return perf_counter() - started


async def _toss(table: Campaign) -> float:
    await asyncio.sleep(0.002)  # tosses with no gap would starve the forecast, which gives way to them
    reply = await table.send(table.payload(table.game.habit))
    check(table.game.habit, reply)
    return reply.seconds
