"""Getting an interaction's answer to Discord in time. Every wait here has a deadline.

Discord wants a first response within three seconds, upload included. The quickest is the answer
itself. When that may be late, a deferral goes first, and the answer follows as an edit.
"""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

import aiohttp
import discord

from railtracks_engine.messages import Language

from .admission import Admission
from .screens import Screen

DEFER_AFTER = 1.5
"""Seconds after which an answer that is not ready is deferred."""
CUT_OFF = 2.0
"""Seconds after which an answer that is still on its way is dropped for a deferral."""
REPLY_TIMEOUT = 8.0
"""Seconds for any other request, besides the time that its files need at `SLOWEST_UPLOAD`."""
SLOWEST_UPLOAD = 20_000
"""Bytes a second."""
SLOW = 1.0
"""Seconds. After an upload that took longer, the next is deferred."""
LARGE = 100_000
"""Bytes. No board is as large."""
UNDELIVERED = (discord.HTTPException, aiohttp.ClientError, TimeoutError)

_ALREADY_ANSWERED = 40060


class Replies:
    """`in_place` says that it came from a private message of ours, which can be edited."""

    def __init__(
        self, interaction: discord.Interaction, admission: Admission, *, in_place: bool, again: bool
    ) -> None:
        self._interaction, self._admission, self._in_place = interaction, admission, in_place
        self._now = asyncio.get_running_loop().time
        self._arrived = self._now()
        self._turn = asyncio.Lock()
        self._acknowledged = again
        self._thinking = False
        self._deferring: asyncio.Task[None] | None = None
        self._lost: Exception | None = None
        self.message_id: int | None = None
        """Of the interaction's own answer, once that is known."""

    @property
    def age(self) -> float:
        return self._now() - self._arrived

    def defer_soon(self) -> asyncio.TimerHandle:
        return asyncio.get_running_loop().call_later(DEFER_AFTER, self.start_deferring)

    def start_deferring(self) -> None:
        async def defer() -> None:
            async with self._turn:
                try:
                    await self._defer()
                except UNDELIVERED as fault:
                    self._lost = fault

        self._deferring = self._deferring or asyncio.create_task(defer())

    async def check_deliverable(self) -> None:
        """Raises if it has had to wait, and Discord will no longer take an answer."""
        if self.age >= DEFER_AFTER:
            self.start_deferring()
        if self._deferring:
            await self._deferring
        if self._lost:
            raise self._lost

    async def edit(self, screen: Screen, language: Language) -> None:
        """Puts the screen in place of the message that was tapped."""

        def respond() -> Awaitable[object]:
            edit = self._interaction.response.edit_message
            return edit(view=screen.view(language), attachments=screen.files())

        async with self._turn:
            if not await self._at_once(respond, screen):
                await self._edit_original(screen, language)

    async def send(self, screen: Screen, language: Language, *, public: bool) -> bool:
        """As a new message. True if that is the interaction's own, and not a follow-up."""
        interaction = self._interaction

        def parts() -> dict[str, Any]:
            return {"view": screen.view(language), "files": screen.files(), "ephemeral": not public}

        async def respond() -> None:
            self.message_id = (await interaction.response.send_message(**parts())).message_id

        async with self._turn:
            if await self._at_once(respond, screen, public=public):
                return True
            if self._thinking:
                await self._edit_original(screen, language)
                self._thinking = False
                return True
            await self._upload(interaction.followup.send(**parts()), screen)
            return False

    async def only_first(self, respond: Callable[[], Awaitable[object]]) -> bool:
        """Opens a form or the Activity, as only a first response can. False if it is too late."""
        async with self._turn:
            if self._is_acknowledged():
                return False
            async with asyncio.timeout(REPLY_TIMEOUT):
                await respond()
            return True

    async def skip(self) -> None:
        """Acknowledges a tap and leaves its message as it is."""
        async with self._turn:
            await self._defer()

    def _is_acknowledged(self) -> bool:
        return self._acknowledged or self._interaction.response.is_done()

    async def _at_once(
        self, respond: Callable[[], Awaitable[object]], screen: Screen, *, public: bool = False
    ) -> bool:
        """True if the screen went as the first response. If not, it can now be sent as an edit."""
        if self._is_acknowledged():
            return False
        slow = screen.uploads and (self._admission.uploads_are_slow or _is_large(screen))
        if slow or self._lost or self.age >= DEFER_AFTER:
            await self._defer(public=public)
            return False
        try:
            async with asyncio.timeout_at(self._arrived + CUT_OFF):
                await respond()
        except TimeoutError:
            self._admission.uploads_are_slow |= bool(screen.uploads)
        else:
            return True
        try:
            await self._defer(public=public)
        except discord.HTTPException as refusal:
            if refusal.code != _ALREADY_ANSWERED:
                raise
            self._acknowledged = True  # it had arrived, and only the receipt was late
            return True
        return False

    async def _defer(self, *, public: bool = False) -> None:
        if self._lost:
            raise self._lost
        if self._is_acknowledged():
            return
        thinking = not self._in_place
        try:
            async with asyncio.timeout(REPLY_TIMEOUT):
                await self._interaction.response.defer(ephemeral=not public, thinking=thinking)
        except (TimeoutError, discord.NotFound) as fault:
            self._lost = fault  # the three seconds are over
            raise
        self._thinking = thinking

    async def _edit_original(self, screen: Screen, language: Language) -> None:
        async def edit() -> None:
            edited = await self._interaction.edit_original_response(
                view=screen.view(language), attachments=screen.files()
            )
            self.message_id = edited.id

        await self._upload(edit(), screen)

    async def _upload(self, request: Awaitable[object], screen: Screen) -> None:
        began = self._now()
        async with asyncio.timeout(REPLY_TIMEOUT + _size(screen) / SLOWEST_UPLOAD):
            await request
        if screen.uploads and not _is_large(screen):
            self._admission.uploads_are_slow = self._now() - began > SLOW


async def delete_answer(interaction: discord.Interaction) -> None:
    async with asyncio.timeout(REPLY_TIMEOUT):
        await interaction.delete_original_response()


def _size(screen: Screen) -> int:
    return sum(map(len, screen.uploads.values()))


def _is_large(screen: Screen) -> bool:
    """Anything but a small still picture: an animation, an export, a gallery."""
    return _size(screen) > LARGE or not all(name.endswith(".png") for name in screen.uploads)
