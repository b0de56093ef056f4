"""One interaction, from arrival to answer. Every one is answered, also when our code fails."""

from __future__ import annotations

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any, cast

import aiohttp
import discord

from railtracks_bot.play.errors import BusyError
from railtracks_bot.play.players import Visitor
from railtracks_bot.play.schedule.days import OUTSIDE
from railtracks_bot.store.errors import StoreError
from railtracks_engine.errors import RailTracksError

from .phrases import unmarked
from .screens import Item, Screen, link

if TYPE_CHECKING:
    from railtracks_bot.chat.client import Bot

DEFER_AFTER = 1.5
"""Seconds. Discord allows three, counted from before the interaction reaches us."""
UNDELIVERED = (discord.HTTPException, aiohttp.ClientError, TimeoutError)

_STORE_DOWN = (
    "I cannot reach my database just now, so that may not have been saved. "
    "Everything before it is safe. Please try again in a moment."
)
_UNDELIVERED = "Discord did not take my answer. Your game is saved; please try again."
_BUG = "Something went wrong on my side, and has been logged. Please try again."

log = logging.getLogger(__name__)


class Context:
    """What a player asked for, and the means to answer."""

    def __init__(self, interaction: discord.Interaction, *, again: bool = False) -> None:
        """`again` takes up one that has been answered, to edit that answer."""
        self.interaction = interaction
        self.bot = cast("Bot", interaction.client)
        self.play = self.bot.play
        self.visitor = visitor_of(interaction)
        if again:  # the player did nothing here, so it is no visit
            self.visitor = replace(self.visitor, name=None)
        message = interaction.message
        self.in_place = again or (message is not None and message.flags.ephemeral)
        """Whether it came from a private message of ours, which `show` then edits."""
        self.afterwards: list[Callable[[], Awaitable[object]]] = []
        """Tidying up, which the player's next tap should not have to wait for."""
        self._responding = asyncio.Lock()
        self._deferring: asyncio.Task[None] | None = None
        self._thinking = False

    @property
    def choice(self) -> str:
        """The option picked in a menu."""
        return str(self._data["values"][0])

    @property
    def typed(self) -> dict[str, str]:
        """A form's fields, by id."""
        fields = (label["component"] for label in self._data["components"])
        return {field["custom_id"]: field.get("value") or "" for field in fields}

    @property
    def _data(self) -> dict[str, Any]:
        return cast("dict[str, Any]", self.interaction.data)

    def browser_button(self, puzzle_id: int) -> Item | None:
        """None unless the host has given the browser board a public address."""
        address = self.bot.board_link
        return link("Open board", address(self.visitor, puzzle_id)) if address else None

    async def show(self, screen: Screen) -> None:
        """Privately: in place of the private message that was tapped, or else as a new one."""
        if not self.in_place:
            await self.send(screen)
            return
        async with self._responding:
            if self.interaction.response.is_done():
                await self._edit(screen)
            else:
                response = self.interaction.response
                await response.edit_message(view=screen.view(), attachments=screen.files())

    async def show_board(self, screen: Screen, puzzle_id: int) -> None:
        """Like `show`, and retires the player's last board, so that boards do not pile up."""
        await self.show(screen)
        session = self.bot.sessions.of(self.visitor.user_id)
        if not self.in_place and (last := session.live_board):
            self.afterwards.append(last.delete_original_response)
        session.board, session.puzzle_id = self.interaction, puzzle_id

    async def send(self, screen: Screen, *, public: bool = False) -> None:
        """As a new message. Only an ask that is `in_place` can be sure of a `public` one."""
        interaction = self.interaction
        async with self._responding:
            if self._thinking:
                self._thinking = False
                await self._edit(screen)
                return
            done = interaction.response.is_done()
            send = interaction.followup.send if done else interaction.response.send_message
            await send(view=screen.view(), files=screen.files(), ephemeral=not public)

    async def say(self, text: str) -> None:
        await self.send(Screen().text(text))

    async def open_form(self, form: discord.ui.Modal) -> None:
        form.stop()  # its submission is routed by id, like any control
        async with self._responding:
            if self.interaction.response.is_done():
                raise BusyError("I was too slow to open the form. Please tap again.")
            await self.interaction.response.send_modal(form)

    def defer_soon(self) -> asyncio.TimerHandle:
        def begin() -> None:
            self._deferring = asyncio.create_task(self._defer())

        return asyncio.get_running_loop().call_later(DEFER_AFTER, begin)

    async def _defer(self) -> None:
        async with self._responding:
            if not self.interaction.response.is_done():
                with suppress(*UNDELIVERED):  # the answer itself will fail too, and be logged
                    await self.interaction.response.defer(
                        ephemeral=True, thinking=not self.in_place
                    )
                    self._thinking = not self.in_place

    async def _edit(self, screen: Screen) -> None:
        edit = self.interaction.edit_original_response
        await edit(view=screen.view(), attachments=screen.files())


Route = Callable[..., Awaitable[None]]
"""Gets the `Context`, then a command's options, or the arguments in a control's id as text."""


def visitor_of(interaction: discord.Interaction) -> Visitor:
    server_id = interaction.guild_id
    if server_id is None or not (
        interaction.is_guild_integration() or interaction.client.get_guild(server_id)
    ):
        return Visitor(interaction.user.id, OUTSIDE, "")
    return Visitor(interaction.user.id, server_id, interaction.user.display_name)


async def answer(interaction: discord.Interaction, route: Route, *arguments: object) -> None:
    """The one place where a player's mistake becomes a reply, and a bug a log entry.

    The player's turn is held until the answer has gone, so that fast taps are drawn in order.
    """
    ctx, began, outcome = Context(interaction), time.perf_counter(), "answered"
    timer = ctx.defer_soon()
    try:
        with ctx.bot.admission.admitted(ctx.visitor.user_id):
            async with ctx.play.locks.of(ctx.visitor.user_id):
                await route(ctx, *arguments)
    except Exception as fault:
        outcome, text = _explain(fault)
        with suppress(*UNDELIVERED):
            await ctx.say(text)
    finally:
        timer.cancel()
        interaction.message = interaction.data = None  # most of its weight, should it be kept
    ctx.bot.note_answer(outcome, time.perf_counter() - began)
    for chore in ctx.afterwards:
        with suppress(*UNDELIVERED):
            await chore()


def _explain(fault: Exception) -> tuple[str, str]:
    """The outcome's name, and what to tell the player."""
    if isinstance(fault, RailTracksError):
        return "busy" if isinstance(fault, BusyError) else "refused", f"⚠️ {unmarked(str(fault))}"
    if isinstance(fault, StoreError):
        log.error("The database failed: %s", fault)
        return "store-failed", _STORE_DOWN
    if isinstance(fault, UNDELIVERED):
        log.warning("An answer did not reach Discord: %s", fault)
        return "undelivered", _UNDELIVERED
    log.error("An interaction failed", exc_info=fault)
    return "failed", _BUG
