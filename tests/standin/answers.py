"""What the bot makes of an interaction, and the routes through which it says so."""

from __future__ import annotations

import asyncio
import time
from collections import OrderedDict
from collections.abc import Callable, Generator
from contextlib import suppress
from typing import Any

from discord import InteractionResponseType as Callback
from discord import InteractionType

from .limits import check_choices, check_message, check_modal
from .messages import EPHEMERAL, LOADING, Message
from .traffic import Request
from .wire import Json, Refusal, Violation, snowflake
from .world import Channel

# With no bodies kept, a token is forgotten once it is answered and this many newer ones exist.
REMEMBERED = 1000

_REPLIES = {Callback.channel_message, Callback.deferred_channel_message}
_UPDATES = {Callback.message_update, Callback.deferred_message_update}
_DEFERRALS = {Callback.deferred_channel_message, Callback.deferred_message_update}
_ANSWERED = "Interaction has already been acknowledged."


class NoAnswer(AssertionError):
    """The player would have seen "The application did not respond", or waited in vain."""


class Answer:
    """The fate of one interaction. Await it for the first message, modal or list of choices."""

    def __init__(
        self, routes: AnswerRoutes, kind: InteractionType, channel: Channel, source: Message | None
    ) -> None:
        self.id = snowflake()
        self.token = f"{channel.id}.{self.id}"
        self.kind = kind
        self.channel = channel
        self.source = source  # the message whose component was used
        self.sent_at = time.perf_counter()
        self.callback: Callback | None = None
        self.ack_seconds: float | None = None  # from dispatch to the acknowledgement
        self.seconds: float | None = None  # from dispatch to the answer itself
        self.messages: list[Message] = []  # each one sent or edited, as it was then
        self.modal: Json | None = None
        self.choices: list[Json] | None = None
        self.original: Message | None = None
        self._routes = routes
        self._violations_before = len(routes.violations)
        self._changed = asyncio.Event()

    def __await__(self) -> Generator[Any, None, Answer]:
        return self._finished().__await__()

    def __repr__(self) -> str:
        return f"<Answer {self.callback} {[message.text for message in self.messages]}>"

    @property
    def message(self) -> Message:
        """The message that answered. Later edits and follow-ups are in `messages`."""
        assert self.messages, f"{self} has no message"
        return self.messages[0]

    @property
    def deferred(self) -> bool:
        return self.callback in _DEFERRALS

    async def acknowledged(self) -> Answer:
        deadline = self.sent_at + self._routes.ack_seconds
        await self._until(lambda: self.callback is not None, deadline, "acknowledgement")
        return self

    async def later(self, number: int = 1) -> Message:
        """Wait for the first, second, ... edit or follow-up after the answer."""
        deadline = time.perf_counter() + self._routes.patience
        await self._until(lambda: len(self.messages) > number, deadline, "further message")
        return self.messages[number]

    def record(self, request: Request, message: Message | None, *, final: bool = True) -> None:
        elapsed = request.at - self.sent_at
        if self.ack_seconds is None:
            self.ack_seconds = elapsed
        if final and self.seconds is None:
            self.seconds = elapsed
        if message:
            self.messages.append(message)
        self._changed.set()

    async def _finished(self) -> Answer:
        await self.acknowledged()
        deadline = self.sent_at + self._routes.patience
        await self._until(lambda: self.seconds is not None, deadline, "message after deferring")
        return self

    async def _until(self, done: Callable[[], bool], deadline: float, what: str) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(deadline - time.perf_counter()):
                while not done():
                    self._changed.clear()
                    await self._changed.wait()
        if not done():
            since = self._routes.violations[self._violations_before :]
            raise NoAnswer("; ".join([f"The bot sent no {what} in time", *since]))


class AnswerRoutes:
    def __init__(self, violations: list[str], keep_bodies: bool) -> None:
        self.ack_seconds = 3.0
        self.doubt_seconds = 1.5
        self.token_seconds = 15 * 60.0
        self.patience = 60.0  # how long to wait for a deferred answer
        self.violations = violations
        self._keep_bodies = keep_bodies
        self._open: OrderedDict[str, Answer] = OrderedDict()

    def expect(self, kind: InteractionType, channel: Channel, source: Message | None) -> Answer:
        answer = Answer(self, kind, channel, source)
        self._open[answer.token] = answer
        while not self._keep_bodies and len(self._open) > REMEMBERED:
            oldest = next(iter(self._open.values()))
            if oldest.seconds is None and answer.sent_at - oldest.sent_at < self.patience:
                break
            del self._open[oldest.token]
        return answer

    def callback(self, request: Request) -> Json | None:
        answer = self._open.get(request.params["token"])
        if answer and answer.callback:
            # A bot that has had no receipt by now may rightly fall back on a deferral.
            in_doubt = request.at - answer.sent_at > self.doubt_seconds and not answer.deferred
            if in_doubt and Callback(request.body["type"]) in _DEFERRALS:
                raise Refusal(400, 40060, _ANSWERED)
            raise Violation(_ANSWERED, code=40060)
        if answer is None or request.at - answer.sent_at > self.ack_seconds:
            raise Refusal(404, 10062, "Unknown interaction")
        callback = Callback(request.body["type"])
        if callback not in _allowed_callbacks(answer):
            raise Violation(f"{callback.name} cannot answer this {answer.kind.name}")
        shown = _carry_out(answer, callback, request)
        answer.callback = callback
        answer.record(request, shown, final=not answer.deferred)
        return _receipt(answer, shown) if "with_response" in request.params else None

    def follow_up(self, request: Request) -> Json:
        answer = self._find(request)
        # The first follow-up to a deferral takes the place of "thinking", and keeps its privacy.
        if answer.original and answer.original.latest.flags & LOADING:
            body = request.body | {"flags": request.body.get("flags", 0) & ~EPHEMERAL}
            message = _write(answer.original.latest, body, request)
        else:
            message = _write(Message(answer.channel), request.body, request)
        answer.record(request, message)
        return message.payload()

    def get_reply(self, request: Request) -> Json:
        return self._find_message(request).payload()

    def edit_reply(self, request: Request) -> Json:
        message = _write(self._find_message(request), request.body, request)
        self._find(request).record(request, message)
        return message.payload()

    def delete_reply(self, request: Request) -> None:
        self._find_message(request).delete()
        self._find(request).record(request, None)

    def _find(self, request: Request) -> Answer:
        answer = self._open.get(request.params["token"])
        if answer is None or answer.callback is None:
            raise Refusal(404, 10015, "Unknown Webhook")
        if request.at - answer.sent_at > self.token_seconds:
            raise Refusal(401, 50027, "Invalid Webhook Token")
        return answer

    def _find_message(self, request: Request) -> Message:
        answer, wanted = self._find(request), request.params["message"]
        own = {str(each.id): each for each in (answer.original, *answer.messages) if each}
        message = answer.original if wanted == "@original" else own.get(wanted)
        if message is None or message.latest.deleted:
            raise Refusal(404, 10008, "Unknown Message")
        return message.latest


def _allowed_callbacks(answer: Answer) -> set[Callback]:
    if answer.kind is InteractionType.autocomplete:
        return {Callback.autocomplete_result}
    modal = set() if answer.kind is InteractionType.modal_submit else {Callback.modal}
    return _REPLIES | {Callback.launch_activity} | modal | (_UPDATES if answer.source else set())


def _carry_out(answer: Answer, callback: Callback, request: Request) -> Message | None:
    """Apply a callback, and return the message it shows, if any."""
    data = request.body.get("data") or {}
    match callback:
        case Callback.channel_message:
            answer.original = _write(Message(answer.channel), data, request)
            return answer.original
        case Callback.message_update:
            answer.original = _write(answer.source.latest, data, request)
            return answer.original
        case Callback.deferred_channel_message:
            flags = LOADING | data.get("flags", 0) & EPHEMERAL
            answer.original = _show(Message(answer.channel, flags=flags))
        case Callback.deferred_message_update:
            answer.original = answer.source
        case Callback.modal:
            check_modal(data)
            answer.modal = data
        case Callback.autocomplete_result:
            check_choices(data["choices"])
            answer.choices = data["choices"]
    return None


def _write(message: Message, body: Json, request: Request) -> Message:
    revised = message.revised(body, request.uploads)
    check_message(revised)
    return _show(revised)


def _show(message: Message) -> Message:
    if not message.ephemeral:
        message.channel.by_id[message.id] = message
    return message.save()


def _receipt(answer: Answer, shown: Message | None) -> Json:
    interaction: Json = {"id": str(answer.id), "type": answer.kind.value}
    resource: Json = {"type": answer.callback.value}
    if answer.callback is Callback.launch_activity:
        resource["activity_instance"] = {"id": str(answer.id)}
    if original := answer.original:
        interaction["response_message_id"] = str(original.id)
        interaction["response_message_loading"] = bool(original.flags & LOADING)
        interaction["response_message_ephemeral"] = original.ephemeral
    if shown:
        resource["message"] = shown.payload()
    return {"interaction": interaction, "resource": resource}
