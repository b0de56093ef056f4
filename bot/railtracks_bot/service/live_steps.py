"""The steps of `doctor --live`. Each says what it found, or raises."""

import secrets
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from random import Random
from typing import NamedTuple

import discord

from railtracks_bot.chat.core.faults import (
    FAULTS,
    NO_ACCESS,
    THREAD_EXISTS,
    is_passing,
)
from railtracks_bot.chat.core.screens import Picture, Screen, button
from railtracks_bot.chat.core.sending import (
    CLOCK_ERROR,
    Notice,
    arguments_for,
    find_own,
    is_own,
    nonce_of,
    overwrite,
)
from railtracks_bot.chat.daily.forums import recent_posts, tag_for
from railtracks_engine.board import Board
from railtracks_engine.generator import generate
from railtracks_engine.grid import joins_along
from railtracks_engine.messages import ENGLISH
from railtracks_engine.puzzle import Level
from railtracks_renderer import draw_poster, draw_train

_TITLE = "Rail Tracks: a test by the bot's host"
_TEXT = f"{_TITLE}. It will be deleted in a moment."

_Channel = (
    discord.PartialMessageable
    | discord.TextChannel
    | discord.ForumChannel
    | discord.Thread
    | discord.DMChannel
)


class FailedError(Exception):
    """The step's requests were answered, but not as the bot needs."""


class SkippedError(Exception):
    """The step has no place in this kind of channel."""


class Step(NamedTuple):
    name: str
    run: Callable[[], Awaitable[str]]
    permissions: str = "View Channel"
    """What to allow if Discord says that the bot has no access."""
    needs: str | None = None
    """The name of an earlier step that must have passed."""


@cache
def _pictures() -> tuple[list[Picture], Picture]:
    """Draws a gallery as large as a daily post's, and a win, which is the largest upload."""
    puzzle, solution = generate(Level.HARD, Random(1))
    posters = [
        Picture(f"{level.value}.png", draw_poster(puzzle, level.label), "A sample puzzle.")
        for level in Level
    ]
    solved = Board(puzzle, frozenset(joins_along(solution)) - puzzle.fixed_joins)
    return posters, Picture("train.gif", draw_train(solved), "A train on the finished track.")


def _kilobytes(screen: Screen) -> str:
    return f"{sum(map(len, screen.uploads.values())) // 1000} KB"


class Trial:
    """The steps, and what they have left in Discord so far."""

    def __init__(self, client: discord.Client, channel_id: int) -> None:
        self._client, self._began = client, discord.utils.utcnow()
        self._channel: _Channel = client.get_partial_messageable(channel_id)
        self._marker = f"doctor:{secrets.token_hex(8)}"
        self._button = button("Test", self._marker, disabled=True)
        self._notice = Notice(_TEXT, [self._button])
        posters, train = _pictures()
        self._gallery = Screen().text(_TEXT).gallery(posters).row(self._button)
        self._win = Screen().text(_TEXT).gallery([train]).row(self._button)
        self._sent: list[discord.Message] = []
        """The post comes first."""
        self._in_doubt: list[_Channel] = []
        """Where a message may have arrived, although Discord did not say so."""
        self._threads: set[int] = set()

    def steps(self) -> list[Step]:
        find, post = "Find the channel", "Post"
        sending = "Send Messages (or Send Messages in Threads)"
        return [
            Step(find, self._find_channel),
            Step(post, self._post, f"{sending} and Attach Files", find),
            Step("Repeat the nonce", self._repeat, sending, post),
            Step("Edit", self._edit, "Attach Files", post),
            Step("Search the history", self._search, "Read Message History", post),
            Step("Open a thread", self._open_thread, "Create Public Threads", post),
            Step("Turn text into a post", self._turn_into_post, sending, post),
            Step("DM the owner", self._dm_owner),
        ]

    async def _find_channel(self) -> str:
        channel = await self._client.fetch_channel(self._channel.id)
        if not isinstance(channel, discord.TextChannel | discord.ForumChannel | discord.Thread):
            raise FailedError("Choose a server's text channel, forum or thread.")
        self._channel = channel
        return f"It is #{channel.name}."

    async def _post(self) -> str:
        await self._send(self._channel, self._gallery, "post")
        return f"Discord took four pictures, of {_kilobytes(self._gallery)} in all."

    async def _repeat(self) -> str:
        if isinstance(self._channel, discord.ForumChannel):
            raise SkippedError("A forum's posts have none.")
        if await self._send(self._channel, self._gallery, "post") != self._sent[0]:
            raise FailedError(
                "Discord made a second message, so a network fault could double a daily post. "
                "Please report this line to the bot's developers."
            )
        return "Discord made no second message."

    async def _edit(self) -> str:
        await overwrite(self._sent[0], self._win, ENGLISH)
        return f"An animation of {_kilobytes(self._win)} replaced the pictures."

    async def _search(self) -> str:
        if abs(self._sent[0].created_at - self._began) > CLOCK_ERROR:
            raise FailedError("This machine's clock is minutes away from Discord's. Set it right.")
        messages = recent_posts(self._client, self._channel, self._began)
        if not await find_own(self._client, messages, self._marker):
            raise FailedError(
                "The post is not there. Allow Read Message History, or a crash can cost a day's "
                "post."
            )
        return "The post is there, so the bot can find its own after a crash."

    async def _open_thread(self) -> str:
        if not isinstance(self._channel, discord.TextChannel):
            raise SkippedError("The post is in one already.")
        self._threads.add(self._sent[0].id)  # A thread has the id of the message that it is on.
        try:
            await self._sent[0].create_thread(name=_TITLE, auto_archive_duration=60)
        except discord.HTTPException as refusal:
            if refusal.code != THREAD_EXISTS:  # If it does, a repeated request had got through.
                raise
        return "It is on the post."

    async def _turn_into_post(self) -> str:
        message = await self._send(self._channel, self._notice, "ping")
        await overwrite(message, self._gallery, ENGLISH)
        return "A post that pings a role begins like this, so that phones can preview it."

    async def _dm_owner(self) -> str:
        application = await self._client.application_info()
        # A team's application is owned by a placeholder user, who cannot be written to.
        owner_id = (application.team and application.team.owner_id) or application.owner.id
        await self._send(await self._client.create_dm(discord.Object(owner_id)), self._notice, "dm")
        return "Reminders are sent like this."

    async def _send(self, to: _Channel, content: Screen | Notice, name: str) -> discord.Message:
        """Messages with the same `name` have the same nonce."""
        arguments = arguments_for(content, ENGLISH)
        try:
            if isinstance(to, discord.ForumChannel):
                tags = [tag] if (tag := tag_for(to)) else []
                _, message = await to.create_thread(name=_TITLE, applied_tags=tags, **arguments)
            else:
                message = await to.send(**arguments, nonce=nonce_of(f"{self._marker} {name}"))
        except BaseException as fault:
            if not isinstance(fault, Exception) or is_passing(fault):
                self._in_doubt.append(to)
            raise
        self._note(to, message)
        return message

    def _note(self, channel: _Channel, message: discord.Message) -> None:
        if message not in self._sent:
            self._sent.append(message)
        if isinstance(channel, discord.ForumChannel):
            self._threads.add(message.id)

    async def clean_up(self) -> str:
        """Removes as much as it can, and then raises the first fault that it met."""
        faults: list[Exception] = []

        @contextmanager
        def carrying_on() -> Iterator[None]:
            try:
                with suppress(discord.NotFound):
                    yield
            except FAULTS as fault:
                faults.append(fault)

        for channel in self._in_doubt:
            with carrying_on():
                async for message in recent_posts(self._client, channel, self._began):
                    if is_own(self._client, message, self._marker):
                        self._note(channel, message)
        for message in self._sent:
            with carrying_on():
                await message.delete()
        said = {f"Messages deleted: {len(self._sent)}."}
        for thread_id in self._threads:
            with carrying_on():
                said.add(await self._remove_thread(thread_id))
        if faults:
            raise faults[0]
        return " ".join(sorted(said))

    async def _remove_thread(self, thread_id: int) -> str:
        thread = await self._client.fetch_channel(thread_id)
        assert isinstance(thread, discord.Thread)
        try:
            await thread.delete()
        except discord.HTTPException as refusal:
            if refusal.code not in NO_ACCESS:
                raise
            await thread.edit(archived=True)
            return "The empty thread is archived, since deleting one takes Manage Threads."
        return "The thread is deleted too."
