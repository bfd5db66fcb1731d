import logging

import pytest
from hypothesis import HealthCheck, settings

from bot.simulator import simulate
from tests.scripted import Scripted
from tests.table import Errors, SimulatedTable

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture
async def empty(tmp_path):
    """A server with a GM-to-be and three others. Anything that the bot logs as a fault fails the test."""
    errors, rng = Errors(), Scripted()
    logging.getLogger().addHandler(errors)
    try:
        async with simulate(tmp_path / "state", rng) as server:
            yield SimulatedTable(server, rng, errors.records)
    finally:
        logging.getLogger().removeHandler(errors)
    assert not errors.records


@pytest.fixture
async def table(empty):
    """A BEAN! campaign in which nobody has a coin: Ann's Bram (Warrior), Bob's Nilla (Rogue), Cat's Mung (Wizard)."""
    await empty.gm("campaign start", name="Bean Tales")
    for player, name, archetype in (
        (empty.ann, "Bram", "Warrior"),
        (empty.bob, "Nilla", "Rogue"),
        (empty.cat, "Mung", "Wizard"),
    ):
        await player("character create", name=name, archetype=archetype, beans="0" * 10)
    return empty
