"""Every use of simcord's private names, which make it behave like Discord.

simcord is built for tests: its time stands still, and its page shows only what a test publishes.
Its version is pinned, and tests/web/test_demo.py fails if an upgrade breaks any of this.
"""

import asyncio
import time
from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from contextlib import asynccontextmanager, contextmanager
from datetime import datetime
from io import BytesIO
from typing import Any
from unittest.mock import patch

import discord
import simcord
from aiohttp import web
from cachetools import LRUCache, cached
from PIL import Image
from simcord._clock import Clock as StoppedClock
from simcord.interactions import command_leaves
from simcord.preview import Preview, _markdown, _queries, _snapshot
from simcord.preview._media import MediaInfo, MediaWorker
from simcord.preview._server import PreviewServer

from railtracks_bot.play.schedule.days import Clock
from railtracks_bot.scheduler import RecurringJob, scheduled
from railtracks_bot.service.demo.typed import CommandBox, NotSentError

from .narrator import Narrator
from .page_edits import SCRIPT_EDITS, STYLES

_NEW_MESSAGES = ("response", "followup", "deferred", "message")


class _SharedClock(StoppedClock):
    def __init__(self, clock: Clock) -> None:
        super().__init__()
        self._clock = clock

    def now(self) -> datetime:
        return self._clock()


@asynccontextmanager
async def simulating(bot: discord.Client, clock: Clock) -> AsyncIterator[simcord.Env]:
    """Messages are dated by `clock`, and the bot's timers and caches run in real time."""
    loop, monotonic = asyncio.get_running_loop(), time.monotonic
    timers = {"call_at": loop.call_at, "call_later": loop.call_later}
    simulation = simcord.run(bot, settle_timeout=60)
    simulation._env.backend.clock = _SharedClock(clock)
    async with simulation as env:
        time.monotonic = monotonic
        vars(loop).update(timers)
        env.backend.bot_user.name = "Rail Tracks"
        yield env


class _MendedServer(PreviewServer):
    async def _static(self, request: web.Request) -> web.Response:
        response: web.Response = await super()._static(request)
        for old, new in SCRIPT_EDITS.get(request.path, ()):
            script = response.text or ""
            if script.count(old) != 1:
                raise simcord.SetupError(f"{request.path} is not the one that the demo mends")
            response.text = script.replace(old, new)
        if request.path == "/preview.css":
            response.text = f"{response.text}{STYLES}"
        return response


class _TrustedPictures(MediaWorker):
    """simcord starts a process to check each picture. Here the bot has drawn them all."""

    async def validate(
        self, key: str, blob: bytes, *, media_time: float | None = None
    ) -> MediaInfo:
        try:
            image = Image.open(BytesIO(blob))
        except OSError:
            return await super().validate(key, blob, media_time=media_time)
        kind = str(image.format)
        return MediaInfo(kind, *image.size, 1, 0, blob, Image.MIME[kind], capture=blob, poster=blob)


class _Page(Preview):
    narrator: Narrator
    shown_up_to: dict[str, object]
    """For each open page, the last of the bot's requests that it reflects."""

    async def keep_up(self) -> None:
        """Shows what the bot did unasked. `refresh` would break a tap that it overlapped."""
        if self._active_action is None:
            for page in list(self._pages.values()):
                if self.shown_up_to.get(page.id) is not self._last_request():
                    self._publish(page, reason="refresh")
            del self.env.backend.http_requests[:-1], self.env.backend.transcript[:]

    def _last_request(self) -> object:
        return self.env.backend.http_requests[-1]

    def _initial_target(self, viewer: Any, channel_id: int) -> int | None:
        """The page opens at the foot of the channel, whoever wrote there."""
        messages = self.env.backend.messages[channel_id].values()
        return max((each.id for each in messages if each.visible_to(viewer.id)), default=None)

    def _publish(self, page: Any, *, reason: Any = "action") -> None:
        if page is not self._python:  # the one that simcord keeps for a test to look at
            self.shown_up_to[page.id] = self._last_request()
            self._advance_presentation_time()
            super()._publish(page, reason=reason)

    async def _action(self, context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        """A tap counts even if some message has changed since the page last looked."""
        revision = self._get_page(context_id).revision
        return await super()._action(context_id, {**body, "published_revision": revision})

    def _finish_action(self, page: Any, action: Any, *args: Any, **kwargs: Any) -> dict[str, Any]:
        """Scrolls to the answer."""
        receipt = super()._finish_action(page, action, *args, **kwargs)
        for outcome in receipt["outcomes"]:
            if outcome["kind"] in _NEW_MESSAGES and outcome.get("messageId", "").isdecimal():
                page.target_id, page.window_end_id = int(outcome["messageId"]), None
        return receipt

    def _prepare_action(self, page: Any, kind: str, body: Mapping[str, Any]) -> Any:
        """simcord runs a command only if it is picked from its list. This runs a typed one."""
        plan = super()._prepare_action(page, kind, body)
        if kind != "send_message" or not body["content"].lstrip().startswith("/"):
            return plan

        async def run_typed(action: Any, cursor: int) -> dict[str, Any]:
            member = page.viewer
            self.narrator.take_back(member.id)
            try:
                name, options = self._box(page).read(body["content"])
                command = member.slash(self.channel, name, **options)
                return await self._run_interaction_action(page, action, cursor, command)
            except (NotSentError, simcord.OptionError) as reason:
                note = self.narrator.tell(member.id, str(reason))
            action.outcomes = [{"kind": "message", "messageId": str(note)}]
            receipt = self._finish_action(page, action, "settled", cursor)
            self._publish(page)
            return receipt

        return run_typed

    def _box(self, page: Any) -> CommandBox:
        member = page.viewer
        backend, kinds = self.env.backend, discord.AppCommandOptionType
        guild = backend.get_guild(member.guild.id)
        members = (self._member_handle(page, each) for each in guild.members)
        roles = (simcord.RoleHandle(self.env, member.guild, role) for role in guild.roles.values())
        return CommandBox(
            {
                " ".join(path): leaf.get("options") or []
                for command in backend.commands[None].values()
                for path, leaf in command_leaves(command)
            },
            member.available_commands(self.channel),
            {
                kinds.channel.value: {str(self.channel.name): self.channel},
                kinds.user.value: {m.name: m for m in members if m.id != backend.bot_user.id},
                kinds.role.value: {role.name: role for role in roles if role.id != guild.id},
            },
        )


@contextmanager
def _quicker() -> Iterator[None]:
    """For every tap, simcord builds a parser for each paragraph, and an index that we hide."""
    parser = cached(LRUCache(64), key=lambda *given: repr(given))(_markdown._markdown_parser)

    def no_index(preview: Preview, page: Any, _messages: object) -> object:
        return _queries._message_navigation(preview, page, [])

    with (
        patch.object(_markdown, "_markdown_parser", parser),
        patch.object(_snapshot, "_message_navigation", no_index),
    ):
        yield


@asynccontextmanager
async def showing(
    env: simcord.Env,
    channel: simcord.ChannelHandle,
    viewers: Sequence[simcord.MemberActor],
    narrator: Narrator,
    port: int | None,
) -> AsyncIterator[Preview]:
    """Serves the channel as a page that keeps itself up to date."""
    page = env.preview(channel, viewers=viewers, layout="channel", port=port)
    page.__class__, page._server.__class__ = _Page, _MendedServer  # simcord takes no subclass
    assert isinstance(page, _Page)
    page.narrator, page.shown_up_to, page._media_worker = narrator, {}, _TrustedPictures()
    with _quicker():
        async with page, scheduled(RecurringJob("Refreshing the page", page.keep_up, 0.25)):
            yield page
