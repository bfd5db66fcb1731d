"""Sending an answer, and keeping the tracker in step. The game is saved by now, so a failure here loses nothing."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

import discord

from bot.game.host import Host
from bot.game.table import Caller
from bot.store import campaigns
from bot.ui import messages
from bot.ui.answers import Answer
from bot.ui.messages import Message

log = logging.getLogger(__name__)


Post = Callable[[Message], Awaitable[int | None]]  # sends a public message, and gives its id


async def deliver(interaction: discord.Interaction, host: Host, caller: Caller, answer: Answer) -> None:
    # A follow-up needs no permission in the channel, and is an ordinary message once its token has expired.
    post = _poster(lambda **fields: interaction.followup.send(**fields, wait=True))
    posted = await send(interaction, answer)
    if answer.notice:
        await post(answer.notice)
    await _track(interaction.client, host, caller, answer, post, posted)


async def announce(client: discord.Client, host: Host, caller: Caller, answer: Answer) -> None:
    """Post what no interaction asked for."""
    post = _poster(client.get_partial_messageable(caller.channel or 0).send)
    await _track(client, host, caller, answer, post, await post(answer.message) if answer.message else None)


async def _track(
    client: discord.Client, host: Host, caller: Caller, answer: Answer, post: Post, posted: int | None
) -> None:
    if answer.move == "redraw" and answer.tracker and answer.old and answer.message:
        await _edit(client, answer.old, answer.tracker)
    if answer.move != "move":
        return
    signpost = messages.signpost("This fight is over.")
    if answer.tracker:
        posted = await post(answer.tracker) if answer.message else posted
        if not (posted and caller.channel):
            return  # the old tracker's buttons now offer a fresh one
        place = answer.origin.campaign, answer.origin.generation, caller.channel, posted
        await host.run(caller, lambda table: campaigns.place_tracker(table.db, *place))
        url = f"https://discord.com/channels/{caller.guild}/{caller.channel}/{posted}"
        signpost = messages.signpost("An earlier tracker.", "The tracker has moved", url)
    if answer.old:
        await _edit(client, answer.old, signpost)


async def send(interaction: discord.Interaction, answer: Answer) -> int | None:
    """Acknowledge the interaction, and return the id of the message if a new one was made."""
    response, pressed = interaction.response, interaction.message
    message = answer.message or answer.tracker
    private = answer.private and interaction.guild_id is not None
    try:
        if answer.form:
            await response.send_modal(messages.modal(answer.form, answer.origin))
        elif message and response.is_done():
            await interaction.followup.send(**message.fields(), ephemeral=private)
        elif message and answer.replaces and pressed and (pressed.flags.ephemeral or not private):
            await response.edit_message(**message.fields())
        elif message:
            return (await response.send_message(**message.fields(), ephemeral=private)).message_id
    except discord.HTTPException as error:
        log.warning("Could not answer interaction %s: %s", interaction.id, error)
    return None


def _poster(send: Callable[..., Awaitable[Any]]) -> Post:
    async def post(message: Message) -> int | None:
        try:
            return int((await send(**message.fields())).id)
        except discord.HTTPException as error:
            log.warning("Could not post a message: %s", error)
            return None

    return post


async def _edit(client: discord.Client, where: tuple[int, int], message: Message) -> None:
    # It may have been deleted, or be out of our reach. The next round posts another.
    with suppress(discord.HTTPException):
        await client.get_partial_messageable(where[0]).get_partial_message(where[1]).edit(**message.fields())
