"""The one place that knows simcord, the simulated Discord on which the demo and the tests run the real bot."""

import random
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import simcord
from simcord.preview import Preview, _markdown

from bot.client import Beankeeper, create_bot

Member = simcord.MemberActor
SetupError = simcord.SetupError

# Discord draws small print and mentions in an embed's text. Left alone, the preview would show their markup.
_markdown._FIELD_POLICIES["embed_description"].update(subtext=True, mentions=True)


class _Env(simcord.Env):
    async def _settle_internal(self, *args: Any, idle: float = 0.002, **options: Any) -> None:
        """Look more often to see whether the bot is done: the usual 50 ms is most of what a command seems to take."""
        await super()._settle_internal(*args, idle=idle, **options)


@dataclass
class Server:
    """A server with one channel."""

    env: simcord.Env
    guild: simcord.GuildHandle
    channel: simcord.ChannelHandle
    bot: Beankeeper
    state_dir: Path

    def member(self, name: str) -> Member:
        return self.guild.add_member(self.env.create_user(name))

    def preview(self, viewers: Sequence[Member], port: int | None = None) -> Preview:
        """The channel as a web page on loopback, served while this is entered."""
        return self.env.preview(self.channel, viewers=viewers, layout="channel", port=port)

    async def restart(self) -> None:
        """Stop the bot, and start a new one that has only the files to go on."""
        await self.bot.host.close()
        self.bot = create_bot(self.state_dir, self.bot.host.rng)
        await self.env.restart_bot(self.bot)


@asynccontextmanager
async def simulate(state_dir: Path, rng: random.Random | None = None, channel: str = "tavern") -> AsyncIterator[Server]:
    bot = create_bot(state_dir, rng)
    env = _Env(bot)
    env.backend.bot_user.name = "Beankeeper"
    await env.start()
    guild = env.create_guild("Beanworld")
    server = Server(env, guild, guild.create_text_channel(channel), bot, state_dir)
    try:
        yield server
    finally:
        await env.shutdown()
        await server.bot.host.close()  # the simulator never closes the bot, and an open file would hang the process
