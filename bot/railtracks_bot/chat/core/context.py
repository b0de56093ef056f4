"""One interaction, from arrival to answer. All but a flood are answered, even if our code fails."""

import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, cast

import discord

from railtracks_bot.locales import language_for
from railtracks_bot.play.errors import BusyError, RefusedError
from railtracks_bot.play.games.interface import AnyGame
from railtracks_bot.play.players import Visitor
from railtracks_bot.play.schedule.days import OUTSIDE
from railtracks_bot.store.errors import DamagedError, StoreError
from railtracks_engine.errors import RailTracksError
from railtracks_engine.messages import Text, tr

from . import permissions
from .bot import BaseBot
from .markdown import unmarked
from .replies import UNDELIVERED as UNDELIVERED
from .replies import Replies, delete_answer
from .screens import Form, Part, Screen, button, link
from .sessions import usable

LONGEST_QUEUE = 30
"""Seconds behind the player's earlier requests, after which they no longer expect this one."""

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


class NotInvitedError(RefusedError):
    """The server has the commands, or a member has, but it lacks the bot. The answer has a link."""

    def __init__(self) -> None:
        super().__init__(
            tr("That needs me to be a member of this server. An admin can add me with this link.")
        )


def invite_link(client: discord.Client) -> str:
    return discord.utils.oauth_url(client.application_id or 0, permissions=permissions.ALL)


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
        """Tidying up, which the player's next tap does not wait for. Overload skips it."""
        self.pressed_play = False
        """Then `show_board` launches the Activity instead, for a player who has chosen that."""
        self.replies = Replies(interaction, self.bot.admission, in_place=self.in_place, again=again)

    def use_language(self, tag: str | None) -> None:
        """Call it when the player's setting changes. None follows their Discord."""
        self.session.language = tag or ""
        self.language = language_for(tag or self.interaction.locale.value)

    async def read_language(self) -> None:
        """One query for a whole session."""
        tag = self.session.language
        if tag is None:
            tag = (await self.play.players.settings(self.visitor.user_id)).language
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
            self.check_invited()
            raise RefusedError(tr("That works only in a server that has added the bot."))
        return self.visitor.server_id

    def check_invited(self) -> None:
        """Refuses in a server that the bot is not a member of."""
        server_id = self.interaction.guild_id
        if server_id is not None and self.bot.get_guild(server_id) is None:
            raise NotInvitedError

    @property
    def is_admin(self) -> bool:
        granted = self.interaction.permissions
        return granted.manage_guild or granted.administrator

    def admin_server_id(self) -> int:
        """A server can let anyone see a command, so the permission is checked here too."""
        self.check_invited()
        server_id = self.server_id()
        if not self.is_admin:
            raise RefusedError(tr("That needs the Manage Server permission."))
        return server_id

    def escaped(self, text: Text) -> str:
        """For plain text that may quote the player."""
        return unmarked(self.language.say(text))

    def warning(self, refusal: RailTracksError) -> str:
        return f"⚠️ {self.escaped(refusal.message)}"

    def browser_button(self, game: AnyGame) -> list[Part]:
        """The ways to the browser board that the host has set up: the Activity, and a link."""
        if self.bot.board_link is None:
            return []
        outside = link(
            tr("Open board"), self.bot.board_link(self.visitor, game.id, self.language.code)
        )
        if not self.bot.has_activity:
            return [outside]
        return [button(tr("Open Activity"), "activity", game.id), outside]

    async def launch(self, game: AnyGame | None) -> None:
        """Answers by opening the Activity on that game, or else on today's puzzles."""
        await self.play.launches.ask(self.visitor.user_id, game.id if game else None)
        try:
            if not await self.replies.launch_activity():
                raise BusyError(tr("I was too slow to open the Activity. Please tap again."))
        except discord.HTTPException as refusal:
            log.warning("Discord would not launch the Activity: %s", refusal)
            raise RefusedError(
                tr("Discord would not open the Activity here. You can still play in chat.")
            ) from None

    async def show(self, screen: Screen) -> None:
        """Privately: in place of the private message that was tapped, or else as a new one."""
        if self.in_place:
            await self.replies.edit(screen, self.language)
        else:
            await self.send(screen)

    async def show_board(self, screen: Screen, game: AnyGame) -> None:
        """Like `show`, and retires the last board and warning, so that they do not pile up."""
        if self.pressed_play and self.bot.has_activity and game.settings.play_in_activity:
            with suppress(RefusedError):  # the board in chat is better than an apology
                await self.launch(game)
                return
        await self.show(screen)
        session = self.session
        self._retire(session.warning)
        self._retire(None if self.in_place else session.board)
        session.board, session.warning = self.interaction, None
        session.game_id, session.version = game.id, game.row.version

    async def send(self, screen: Screen, *, public: bool = False) -> None:
        """As a new message. Only a context that is `in_place` can be sure of a `public` one."""
        await self.replies.send(screen, self.language, public=public)

    async def warn(self, text: Text, control: Part | None = None) -> None:
        """As a new message, which the player's next board or warning takes away."""
        if await self.replies.send(Screen().text(text).row(control), self.language, public=False):
            self._retire(self.session.warning)
            self.session.warning = self.interaction

    async def open_form(self, form: Form) -> None:
        form_id, draft = self.session.draft or ("", {})
        modal = form.modal(self.language, draft if form_id == form.custom_id else {})
        if not await self.replies.open_form(modal):
            raise BusyError(tr("I was too slow to open the form. Please tap again."))

    def _retire(self, answered: discord.Interaction | None) -> None:
        if answered := usable(answered):
            self.afterwards.append(partial(delete_answer, answered))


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
    fairness = cast(BaseBot, interaction.client).play.fairness
    await fairness.metered(interaction.user.id, _answer(interaction, route, arguments))


async def _answer(
    interaction: discord.Interaction, route: Route, arguments: tuple[object, ...]
) -> None:
    ctx, began, outcome = Context(interaction), time.perf_counter(), "answered"
    admission = ctx.bot.admission
    if admission.is_repeat(interaction.id):
        log.warning("An interaction arrived twice, and was applied once")
        return
    if admission.is_flood(ctx.visitor.user_id):
        ctx.bot.note_answer("busy", 0)
        return
    if ((interaction.guild_id or 0) >> 22) % (ctx.bot.shard_count or 1) in admission.catching_up:
        ctx.replies.start_deferring()  # only Discord knows whether it is still in time
    timer = ctx.replies.defer_soon()
    try:
        with admission.admitted(ctx.visitor.user_id):
            async with ctx.play.locks.of(ctx.visitor.user_id):
                await _run(ctx, route, arguments)
    except Exception as fault:
        outcome, text = _explain(ctx, fault)
        uninvited = isinstance(fault, NotInvitedError)
        invite = link(tr("Add to server"), invite_link(ctx.bot)) if uninvited else None
        with suppress(*UNDELIVERED):
            await ctx.warn(text, invite)
    finally:
        timer.cancel()
        ctx.replies.finish()
    ctx.bot.note_answer(outcome, time.perf_counter() - began)
    if admission.is_overloaded:  # better an old board left on show than another player refused
        return
    for chore in ctx.afterwards:
        with suppress(*UNDELIVERED):
            await chore()


async def _run(ctx: Context, route: Route, arguments: tuple[object, ...]) -> None:
    """Nothing is applied, and so no hint is charged, whose answer the player would not see."""
    with suppress(StoreError):  # the route may need no database
        await ctx.read_language()
    await ctx.replies.check_deliverable()
    if ctx.replies.age > LONGEST_QUEUE:
        raise BusyError(tr("That waited too long, so nothing was changed. Please try again."))
    await route(ctx, *arguments)


def _explain(ctx: Context, fault: Exception) -> tuple[str, Text]:
    """The outcome's name, and what to tell the player."""
    if isinstance(fault, RailTracksError):
        return "busy" if isinstance(fault, BusyError) else "refused", ctx.warning(fault)
    if isinstance(fault, StoreError):
        log.error("The database failed: %s", fault)
        return "store-failed", _STORE_DAMAGED if isinstance(fault, DamagedError) else _STORE_DOWN
    if isinstance(fault, UNDELIVERED):
        log.warning("An answer did not reach Discord: %s", str(fault) or "no reply in time")
        return "undelivered", _UNDELIVERED
    log.error("An interaction failed", exc_info=fault)
    return "failed", _BUG
