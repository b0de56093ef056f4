"""One interaction, from arrival to answer. All but a flood are answered, even if our code fails."""

import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from functools import partial
from itertools import count
from typing import Any, cast

import discord

from railtracks_bot.locales import language_for
from railtracks_bot.play.costs import TooFastError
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
from .replies import UNDELIVERED, Replies, delete_answer
from .screens import Form, Part, Screen, button, link
from .sessions import ShownBoard, usable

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
_numbers = count(1)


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

    def __init__(
        self, interaction: discord.Interaction, *, redraws: ShownBoard | None = None
    ) -> None:
        """With `redraws`, the interaction has been answered, and that answer is to be edited."""
        self.interaction = interaction
        self.bot = cast(BaseBot, interaction.client)
        self.play = self.bot.play
        self.visitor = _visitor_of(interaction)
        self.session = self.bot.sessions.of(self.visitor.user_id)
        self.language = language_for(self.session.language or interaction.locale.value)
        if redraws:  # The player did nothing here, so it is no visit.
            self.visitor = replace(self.visitor, name=None)
        message = interaction.message
        self._tapped = message.id if message and message.flags.ephemeral else None
        self._number, self._redraws = next(_numbers), redraws
        self.in_place = bool(redraws or self._tapped)
        """Whether it came from a private message of ours, which `show` then edits."""
        self.afterwards: list[Callable[[], Awaitable[object]]] = []
        """Tidying up, which the player's next tap does not wait for. Overload skips it."""
        self.pressed_play = False
        """Then `show_board` launches the Activity instead, for a player who has chosen that."""
        self.work_is_done: Callable[[], None] = lambda: None
        """Called when nothing is left but to wait for Discord."""
        self.replies = Replies(
            interaction, self.bot.admission, in_place=self.in_place, again=bool(redraws)
        )

    def spend(self, cost: float) -> None:
        """Charges the player for a costly request, or refuses it. See `play.costs`."""
        self.play.costs.charge(self.visitor.user_id, cost)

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

    def lacking_to_post(self) -> list[str]:
        """The interaction says what the bot may do, even in a thread that it has not heard of."""
        granted = self.interaction.app_permissions
        in_thread = isinstance(self.interaction.channel, discord.Thread)
        return permissions.lacking_in(granted, permissions.TO_POST, in_thread=in_thread)

    def browser_button(self, game: AnyGame) -> list[Part]:
        """The ways to the browser board that the host has set up: the Activity, and a link."""
        if self.bot.board_link is None:
            return []
        channel_id = 0 if self.lacking_to_post() else self.interaction.channel_id or 0
        address = self.bot.board_link(self.visitor, game.id, self.language.code, channel_id)
        outside = link(tr("Open board"), address)
        if not self.bot.has_activity:
            return [outside]
        return [button(tr("Open Activity"), "activity", game.id), outside]

    async def launch(self, game: AnyGame | None) -> None:
        """Answers by opening the Activity on that game, or else on today's puzzles."""
        await self.play.launches.ask(self.visitor.user_id, game.id if game else None)
        try:
            if not await self.replies.only_first(self.interaction.response.launch_activity):
                raise BusyError(tr("I was too slow to open the Activity. Please tap again."))
        except discord.HTTPException as refusal:
            log.warning("Discord would not launch the Activity: %s", refusal)
            raise RefusedError(
                tr("Discord would not open the Activity here. You can still play in chat.")
            ) from None

    async def show(self, screen: Screen) -> None:
        """Shows it privately: in place of the private message that was tapped, or as a new one."""
        async with self._turn() as is_newest:
            if is_newest:
                await self._put(screen)
                if (
                    (board := self.session.board)
                    and self.in_place
                    and board.message_id == self._tapped
                ):
                    self.session.board = None  # A partner's move must not close this screen.

    async def show_board(self, game: AnyGame, draw: Callable[[], Awaitable[Screen]]) -> None:
        """Shows what `draw` gives, unless a later tap has outdated it.

        The last board and warning are then deleted, so that they do not pile up.
        """
        if self.pressed_play and self.bot.has_activity and game.settings.play_in_activity:
            with suppress(RefusedError):  # The board in chat is better than an apology.
                await self.launch(game)
                return
        session = self.session
        async with self._turn() as is_newest:
            if not is_newest or (self._redraws and session.board is not self._redraws):
                return
            await self._put(await draw())
            self._retire(session.warning)
            if session.board and not self.in_place:
                self._retire(session.board.interaction)
            message_id = self._tapped or self.replies.message_id
            session.board = ShownBoard(self.interaction, message_id, game.id, game.row.version)
            session.warning = None

    async def send(self, screen: Screen, *, public: bool = False) -> None:
        """Sends a new message. Only a context that is `in_place` can be sure of a `public` one."""
        self.work_is_done()
        await self.replies.send(screen, self.language, public=public)

    async def tell(self, text: Text, control: Part | None = None) -> None:
        """Sends a short private message, which the player's next board or message takes away."""
        self.work_is_done()
        if await self.replies.send(Screen().text(text).row(control), self.language, public=False):
            self._retire(self.session.warning)
            self.session.warning = self.interaction

    @asynccontextmanager
    async def _turn(self) -> AsyncIterator[bool]:
        self.work_is_done()
        # A redraw is no tap, so it outdates none.
        edited = None if self._redraws else self._tapped
        async with self.session.display.turn(edited, self._number) as is_newest:
            if not is_newest:
                await self.replies.skip()
            yield is_newest

    async def _put(self, screen: Screen) -> None:
        if self.in_place:
            await self.replies.edit(screen, self.language)
        else:
            await self.send(screen)

    async def open_form(self, form: Form) -> None:
        form_id, draft = self.session.draft or ("", {})
        modal = form.modal(self.language, draft if form_id == form.custom_id else {})
        if not await self.replies.only_first(lambda: self.interaction.response.send_modal(modal)):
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
    """Runs a route. Here alone a mistake becomes a reply, and a bug a log entry."""
    ctx, began, outcome = Context(interaction), time.perf_counter(), "answered"
    admission, user_id = ctx.bot.admission, interaction.user.id
    if admission.is_repeat(interaction.id):
        log.warning("An interaction arrived twice, and was applied once")
        return
    timer = ctx.replies.defer_soon()
    try:
        ctx.spend(1)
        with admission.admitted(user_id) as ctx.work_is_done:
            await _get_ready(ctx)
            await route(ctx, *arguments)
    except Exception as fault:
        outcome, text = _explain(ctx, fault)
        uninvited = isinstance(fault, NotInvitedError)
        invite = link(tr("Add to server"), invite_link(ctx.bot)) if uninvited else None
        if not isinstance(fault, TooFastError) or admission.may_refuse(user_id):
            with suppress(*UNDELIVERED):
                await ctx.tell(text, invite)
    finally:
        timer.cancel()
    ctx.bot.note_answer(outcome, time.perf_counter() - began)
    if admission.is_overloaded:  # An old board left on show is better than another player refused.
        return
    for tidy in ctx.afterwards:
        with suppress(*UNDELIVERED):
            await tidy()


async def _get_ready(ctx: Context) -> None:
    """Raises if the player would not see the answer, so that nothing is applied or charged."""
    shard = ((ctx.interaction.guild_id or 0) >> 22) % (ctx.bot.shard_count or 1)
    if shard in ctx.bot.admission.catching_up:
        ctx.replies.start_deferring()  # Only Discord knows whether it is still in time.
    async with ctx.session.arriving:
        with suppress(StoreError):  # The route may need no database.
            await ctx.read_language()
        await ctx.replies.check_deliverable()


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
