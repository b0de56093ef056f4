"""One interaction, from arrival to answer. Every one is answered, also when our code fails."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any, cast

import aiohttp
import discord

from railtracks_bot.locales import language_for
from railtracks_bot.play.errors import BusyError, RefusedError
from railtracks_bot.play.games.interface import AnyGame
from railtracks_bot.play.players import Visitor
from railtracks_bot.play.schedule.days import OUTSIDE
from railtracks_bot.store.errors import DamagedError, StoreError
from railtracks_engine.errors import RailTracksError
from railtracks_engine.messages import Text, tr

from .bot import BaseBot
from .markdown import unmarked
from .screens import Form, Part, Screen, link
from .sessions import usable

DEFER_AFTER = 1.5
"""Seconds. Discord allows three, counted from before the interaction reaches us."""
UNDELIVERED = (discord.HTTPException, aiohttp.ClientError, TimeoutError)

_STORE_DOWN = tr(
    "I cannot reach my database just now, so that may not have been saved. "
    "Everything before it is safe. Please try again in a moment."
)
_STORE_DAMAGED = tr(
    "My database is damaged, so that was not saved and earlier games may be affected. "
    "Please tell whoever hosts this bot."
)
_UNDELIVERED = tr("Discord did not take my answer. Your game is saved; please try again.")
_BUG = tr("Something went wrong on my side, and has been logged. Please try again.")

log = logging.getLogger(__name__)


class Context:
    """What a player asked for, and the means to answer."""

    def __init__(self, interaction: discord.Interaction, *, again: bool = False) -> None:
        """`again` takes up one that has been answered, to edit that answer."""
        self.interaction = interaction
        self.bot = cast(BaseBot, interaction.client)
        self.play = self.bot.play
        self.visitor = _visitor_of(interaction)
        self.session = self.bot.sessions.of(self.visitor.user_id)
        self.language = language_for(self.session.language or interaction.locale.value)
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

    def use_language(self, tag: str | None) -> None:
        """Call it when the player's setting changes. None follows their Discord."""
        self.session.language = tag or ""
        self.language = language_for(tag or self.interaction.locale.value)

    async def read_language(self) -> None:
        """One query for a whole session."""
        tag = self.session.language
        if tag is None:
            settings = await self.play.players.settings(self.visitor.user_id)
            tag = getattr(settings, "language", None)
        self.use_language(tag)

    @property
    def choice(self) -> str:
        """The option picked in a menu."""
        return str(self._data["values"][0])

    def read_form(self) -> dict[str, str]:
        """The boxes that were filled in. They are offered again until `form_taken`."""
        boxes = (label["component"] for label in self._data["components"])
        typed = {
            box["custom_id"]: box["value"] for box in boxes if (box.get("value") or "").strip()
        }
        self.session.draft = self._data["custom_id"], typed
        return typed

    def form_taken(self) -> None:
        self.session.draft = None

    @property
    def _data(self) -> dict[str, Any]:
        return cast("dict[str, Any]", self.interaction.data)

    def server_id(self) -> int:
        """For what works only in a server."""
        if self.visitor.server_id == OUTSIDE:
            raise RefusedError(tr("That works only in a server that has added the bot."))
        return self.visitor.server_id

    @property
    def is_admin(self) -> bool:
        granted = self.interaction.permissions
        return granted.manage_guild or granted.administrator

    def admin_server_id(self) -> int:
        """A server can let anyone see a command, so the permission is checked here too."""
        server_id = self.server_id()
        if not self.is_admin:
            raise RefusedError(tr("That needs the Manage Server permission."))
        return server_id

    def escaped(self, text: Text) -> str:
        """For plain text that may quote the player."""
        return unmarked(self.language.say(text))

    def warning(self, refusal: RailTracksError) -> str:
        return f"⚠️ {self.escaped(refusal.message)}"

    def browser_button(self, game: AnyGame) -> Part | None:
        """None unless the host has given the browser board a public address."""
        address = self.bot.board_link
        return link(tr("Open board"), address(self.visitor, game.id)) if address else None

    async def show(self, screen: Screen) -> None:
        """Privately: in place of the private message that was tapped, or else as a new one."""
        if not self.in_place:
            await self.send(screen)
            return
        async with self._responding:
            if self.interaction.response.is_done():
                await self._edit(screen)
            else:
                view = screen.view(self.language)
                await self.interaction.response.edit_message(view=view, attachments=screen.files())

    async def show_board(self, screen: Screen, game: AnyGame) -> None:
        """Like `show`, and retires the last board and warning, so that they do not pile up."""
        await self.show(screen)
        session = self.session
        self._retire(session.warning)
        self._retire(None if self.in_place else session.board)
        session.board, session.warning = self.interaction, None
        session.game_id, session.version = game.id, game.row.version

    async def send(self, screen: Screen, *, public: bool = False) -> None:
        """As a new message. Only a context that is `in_place` can be sure of a `public` one."""
        interaction = self.interaction
        async with self._responding:
            if self._thinking:
                self._thinking = False
                await self._edit(screen)
                return
            done = interaction.response.is_done()
            send = interaction.followup.send if done else interaction.response.send_message
            await send(view=screen.view(self.language), files=screen.files(), ephemeral=not public)

    async def warn(self, text: Text) -> None:
        """As a new message, which the player's next board or warning takes away."""
        is_the_answer = self._thinking or not self.interaction.response.is_done()
        await self.send(Screen().text(text))
        if is_the_answer:
            self._retire(self.session.warning)
            self.session.warning = self.interaction

    async def open_form(self, form: Form) -> None:
        form_id, draft = self.session.draft or ("", {})
        modal = form.modal(self.language, draft if form_id == form.custom_id else {})
        async with self._responding:
            if self.interaction.response.is_done():
                raise BusyError(tr("I was too slow to open the form. Please tap again."))
            await self.interaction.response.send_modal(modal)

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
        await edit(view=screen.view(self.language), attachments=screen.files())

    def _retire(self, answered: discord.Interaction | None) -> None:
        if answered := usable(answered):
            self.afterwards.append(answered.delete_original_response)


Route = Callable[..., Awaitable[None]]
"""Gets the `Context`, then a command's options, or the arguments in a control's id as text."""


def _visitor_of(interaction: discord.Interaction) -> Visitor:
    server_id = interaction.guild_id
    if server_id is None or not (
        interaction.is_guild_integration() or interaction.client.get_guild(server_id)
    ):
        return Visitor(interaction.user.id, OUTSIDE, "")
    return Visitor(interaction.user.id, server_id, interaction.user.display_name)


async def answer(interaction: discord.Interaction, route: Route, *arguments: object) -> None:
    """The one place where a player's mistake becomes a reply, and a bug a log entry.

    The player's lock is held until the answer has gone, so that fast taps are drawn in order.
    """
    ctx, began, outcome = Context(interaction), time.perf_counter(), "answered"
    timer = ctx.defer_soon()
    try:
        with ctx.bot.admission.admitted(ctx.visitor.user_id):
            async with ctx.play.locks.of(ctx.visitor.user_id):
                with suppress(StoreError):  # the route may need no database
                    await ctx.read_language()
                await route(ctx, *arguments)
    except Exception as fault:
        outcome, text = _explain(ctx, fault)
        with suppress(*UNDELIVERED):
            await ctx.warn(text)
    finally:
        timer.cancel()
        interaction.message = interaction.data = None  # most of its weight, should it be kept
    ctx.bot.note_answer(outcome, time.perf_counter() - began)
    for chore in ctx.afterwards:
        with suppress(*UNDELIVERED):
            await chore()


def _explain(ctx: Context, fault: Exception) -> tuple[str, Text]:
    """The outcome's name, and what to tell the player."""
    if isinstance(fault, RailTracksError):
        return "busy" if isinstance(fault, BusyError) else "refused", ctx.warning(fault)
    if isinstance(fault, StoreError):
        log.error("The database failed: %s", fault)
        return "store-failed", _STORE_DAMAGED if isinstance(fault, DamagedError) else _STORE_DOWN
    if isinstance(fault, UNDELIVERED):
        log.warning("An answer did not reach Discord: %s", fault)
        return "undelivered", _UNDELIVERED
    log.error("An interaction failed", exc_info=fault)
    return "failed", _BUG
