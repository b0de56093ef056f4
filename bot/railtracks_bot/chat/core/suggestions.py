"""The choices that Discord lists while an option is being typed."""

from collections.abc import Awaitable, Callable, Coroutine, Iterable
from contextlib import suppress
from itertools import islice
from typing import Any

import discord
from discord import app_commands

from railtracks_bot.play.costs import SUGGESTING_COST, TooFastError
from railtracks_bot.store.errors import StoreError
from railtracks_engine.messages import Text

from .context import Context
from .screens import MENU_SIZE

Choices = list[app_commands.Choice[str]]
Suggest = Callable[[Context, str], Awaitable[Iterable[tuple[Text, str]]]]
"""Given what has been typed so far, gives each choice's label and value."""


def suggesting(
    suggest: Suggest,
) -> Callable[[discord.Interaction, str], Coroutine[Any, Any, Choices]]:
    """A list cannot wait or explain itself, so after any fault it is empty."""

    async def autocomplete(interaction: discord.Interaction, text: str) -> Choices:
        ctx = Context(interaction)
        with suppress(StoreError, TooFastError):
            ctx.spend(SUGGESTING_COST)
            with suppress(StoreError):
                await ctx.read_language()
            found = islice(await suggest(ctx, text), MENU_SIZE)
            return [app_commands.Choice(name=ctx.language.say(n), value=v) for n, v in found]
        return []

    return autocomplete
