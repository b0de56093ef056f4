"""simcord, made to behave like Discord. No other module reaches into it.

simcord is built for tests: its time stands still, and its page shows only what a test publishes.
Mending that takes its private names, so its version is pinned.
"""

import asyncio
import time
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from datetime import datetime
from io import BytesIO
from typing import Any

import discord
import simcord
from aiohttp import web
from PIL import Image
from simcord._clock import Clock as StoppedClock
from simcord.interactions import command_leaves
from simcord.preview import Preview
from simcord.preview._media import MediaInfo, MediaWorker
from simcord.preview._server import PreviewServer

from railtracks_bot.play.schedule.days import Clock
from railtracks_bot.service.chores import Chore, doing

from .typed import CommandBox, NotSentError

_EPHEMERAL = discord.MessageFlags(ephemeral=True).value
_NEW_MESSAGES = ("response", "followup", "deferred", "message")

_SCRIPT_EDITS = {  # by address: simcord's text, and what is served in its place
    "/selects.js": [
        # A menu shows what its message says, and not what was last picked in it.
        (
            "if (draftValue(key) === undefined) {",
            "if (scope.startsWith('message') && dropdown?.key !== key) options.forget?.(key);"
            "if (draftValue(key) === undefined) {",
        )
    ],
    "/select-drafts.js": [
        ("draftValue: (key) =>", "forget: (key) => drafts.delete(key), draftValue: (key) =>"),
        (
            'changed) dispatch("select", { control_key: key, values });',
            'changed) { dispatch("select", { control_key: key, values }); localRender(true); }',
        ),
    ],
    "/commands.js": [
        # Enter sends a command that is already whole, and sending closes the list of commands.
        (
            'if (mode === "browsing") {\n      if ([',
            "const whole = (entry) => entry.invocation === query.trim()"
            " && !entry.options.some((option) => option.required);"
            'if (event.key === "Enter" && matches.some(whole)) closeBrowse();'
            'if (mode === "browsing") { if ([',
        ),
        (
            'form.addEventListener("submit", (event) => {',
            'form.addEventListener("submit", (event) => { closeBrowse();',
        ),
    ],
}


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


class Narrator:
    """The demo's own voice in the channel, so that nothing it says is taken for the bot's."""

    def __init__(self, env: simcord.Env, channel: simcord.ChannelHandle) -> None:
        self._backend, self._channel_id = env.backend, channel.id
        self._id = env.create_user("Demo", bot=True).id
        self._private: dict[int, int] = {}

    def say(self, text: str) -> None:
        self._backend.create_message(self._channel_id, self._id, text, broadcast=False)

    def tell(self, user_id: int, text: str) -> int:
        """Privately, until `take_back`. Gives the message's id."""
        self._private[user_id] = self._backend.create_message(
            self._channel_id,
            self._id,
            text,
            flags=_EPHEMERAL,
            interaction_metadata={"user": {"id": str(user_id)}},
            broadcast=False,
        ).id
        return self._private[user_id]

    def take_back(self, user_id: int) -> None:
        self._backend.messages[self._channel_id].pop(self._private.pop(user_id, 0), None)


class _Server(PreviewServer):
    async def _static(self, request: web.Request) -> web.Response:
        response: web.Response = await super()._static(request)
        for old, new in _SCRIPT_EDITS.get(request.path, ()):
            script = response.text or ""
            if script.count(old) != 1:
                raise simcord.SetupError(f"{request.path} is not the one that the demo mends")
            response.text = script.replace(old, new)
        return response


class _Pictures(MediaWorker):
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

    async def keep_up(self) -> None:
        """Shows what the bot did unasked. `refresh` would break a tap that it overlapped."""
        requests = self.env.backend.http_requests
        if requests and self._active_action is None:
            requests.clear()
            self.env.backend.transcript.clear()
            self._publish_message_pages(reason="refresh")

    def _initial_target(self, viewer: Any, channel_id: int) -> int | None:
        """The page opens at the foot of the channel, whoever wrote there."""
        messages = self.env.backend.messages[channel_id].values()
        return max((each.id for each in messages if each.visible_to(viewer.id)), default=None)

    def _publish(self, page: Any, *, reason: Any = "action") -> None:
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
    page.__class__, page._server.__class__ = _Page, _Server  # simcord takes no subclass
    assert isinstance(page, _Page)
    page.narrator, page._media_worker = narrator, _Pictures()
    async with page, doing(Chore("Refreshing the page", page.keep_up, 0.25)):
        yield page
