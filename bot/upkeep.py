"""What a running bot does by the clock: the daily backup, and deleting the games of servers that removed it."""

import asyncio
import logging
from pathlib import Path
from threading import Event

import discord

from bot.client import Beankeeper
from bot.store import backups, removals

log = logging.getLogger(__name__)

EVERY = 60 * 60  # seconds


async def keep_up(bot: Beankeeper, state_dir: Path, backup_days: int) -> None:
    async def on_guild_join(guild: discord.Guild) -> None:
        removals.cancel(bot.host.files, guild.id)

    bot.add_listener(on_guild_join)
    # By then every shard has listed its guilds, those in an outage among them. Sooner, they would seem removed.
    await bot.wait_until_ready()
    while True:
        try:
            await _delete_removed(bot)
        except Exception:
            log.exception("Could not delete the games of removed servers")
        if backup_days:
            await _back_up(state_dir, backup_days)
        await asyncio.sleep(EVERY)


async def _delete_removed(bot: Beankeeper) -> None:
    files = bot.host.files
    for guild in removals.review(files, {each.id for each in bot.guilds}, discord.utils.utcnow()):
        await files.delete(guild)
        await asyncio.to_thread(bot.host.players.forget_guild, guild)
        removals.cancel(files, guild)
        log.info("Deleted the games of guild %s, which removed the bot %s days ago", guild, removals.KEPT.days)


async def _back_up(state_dir: Path, days: int) -> None:
    stop = Event()
    try:
        faults = await asyncio.to_thread(backups.rotate, state_dir, discord.utils.utcnow().date(), days, stop)
    except OSError as error:
        log.error("Could not make today's backup: %s", error)
        return
    finally:
        stop.set()  # a thread can't be cancelled, and the process would wait for it
    for name, fault in faults.items():
        log.error("Today's backup has no new copy of %s: %s", name, fault)
