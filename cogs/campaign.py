"""/campaign."""

import discord
from discord import Interaction, app_commands
from discord.ext import commands

from bot.game import campaigns
from bot.rules.errors import Refusal
from bot.ui import respond, suggest, systems
from bot.ui.respond import play, show
from bot.ui.suggest import suggests
from cogs import options

GAMES = [app_commands.Choice(name=title, value=key) for key, title in systems.TITLES.items()]


class Campaign(commands.Cog):
    campaign = options.group("campaign", "Start, share and end campaigns")

    @campaign.command()
    @app_commands.choices(system=GAMES)
    async def start(self, interaction: Interaction, name: str, system: str = "") -> None:
        """Start a campaign in this channel, with you as its GM.

        Args:
            name: What it is called
            system: The game that it plays. BEAN! unless you say otherwise
        """
        await respond.run(interaction, campaigns.start, (name, system), create=True)

    @campaign.command()
    @suggests(name=suggest.linkable)
    async def link(self, interaction: Interaction, name: str) -> None:
        """Play one of your campaigns in this channel too, or bring back one that has ended.

        Args:
            name: The campaign
        """
        await play(interaction, campaigns.link, name)

    @campaign.command()
    async def unlink(self, interaction: Interaction) -> None:
        """Stop playing the campaign in this channel. It goes on in its others."""
        await play(interaction, campaigns.unlink)

    @campaign.command()
    async def gm(self, interaction: Interaction, user: discord.User, remove: bool = False) -> None:
        """Add a GM, or remove one.

        Args:
            user: The person
            remove: Take the role away from them
        """
        if user.bot:
            raise Refusal("A bot can't be a GM.")
        await play(interaction, campaigns.set_gm, user.id, remove)

    @campaign.command()
    async def settings(self, interaction: Interaction) -> None:
        """See the house rules. A GM can change them here."""
        await show(interaction, campaigns.settings)

    @campaign.command()
    async def end(self, interaction: Interaction) -> None:
        """End the campaign and free its channels. Nothing is deleted."""
        await play(interaction, campaigns.end)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Campaign())
