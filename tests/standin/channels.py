"""The routes under /channels: what a bot does on its own, within its permissions."""

from collections import defaultdict, deque
from dataclasses import replace

from discord import ChannelType
from discord.utils import snowflake_time, utcnow

from .limits import check_message, within
from .messages import Message
from .traffic import Request
from .wire import Json, RateLimited, Refusal
from .world import Channel


class ChannelRoutes:
    def __init__(self, channels: dict[int, Channel], nonce_seconds: float) -> None:
        self.nonce_seconds = nonce_seconds
        self.old_seconds = 3600.0  # Edits of a message this old have a limit of their own.
        self._old_edits: defaultdict[int, deque[float]] = defaultdict(lambda: deque(maxlen=3))
        self._channels = channels
        self._nonces: dict[str, tuple[float, Message]] = {}

    def channel(self, request: Request) -> Json:
        return self._find(request).payload()

    def send(self, request: Request) -> Json:
        channel, body = self._find(request), request.body
        if channel.closed:
            raise Refusal(403, 50007, "Cannot send messages to this user")
        if channel.type is ChannelType.forum:
            raise Refusal(400, 50008, "Cannot send messages in a non-text channel")
        _require(channel, "send_messages_in_threads" if channel.parent else "send_messages")
        _require_for_body(channel, request)
        if channel.locked:
            raise Refusal(403, 160005, "Thread is locked")
        nonce = str(body.get("nonce", ""))
        within("nonce", nonce, 25)
        if body.get("enforce_nonce") and nonce in self._nonces:
            sent_at, earlier = self._nonces[nonce]
            if request.at - sent_at < self.nonce_seconds:
                return earlier.latest.payload()
        message = Message(channel).revised(body, request.uploads)
        check_message(message)
        channel.by_id[message.id] = message.save()
        channel.archived = False  # A new message reopens a thread.
        if nonce:
            self._nonces[nonce] = request.at, message
        # History never shows the nonce: only this reply does.
        return message.payload() | ({"nonce": nonce} if nonce else {})

    def edit(self, request: Request) -> Json:
        message = self._find_message(request)
        _require_for_body(message.channel, request)
        if message.channel.archived:
            raise Refusal(400, 50083, "Thread is archived")
        if (utcnow() - snowflake_time(message.id)).total_seconds() >= self.old_seconds:
            edits = self._old_edits[message.channel.id]
            if len(edits) == edits.maxlen and (wait := edits[0] + 6 - request.at) > 0:
                raise RateLimited(wait, code=30046)
            edits.append(request.at)
        message = message.revised(request.body, request.uploads)
        check_message(message)
        return message.save().payload()

    def delete(self, request: Request) -> None:
        self._find_message(request).delete()

    def message(self, request: Request) -> Json:
        message = self._find_message(request)
        _require(message.channel, "read_message_history")
        return message.payload()

    def history(self, request: Request) -> list[Json]:
        channel, query = self._find(request), request.params
        limit = int(query.get("limit", 50))
        within("limit", limit, 100, 1)
        if not channel.bot_permissions.read_message_history:
            return []  # Discord gives no error here, so the channel looks empty.
        after, before = int(query.get("after", 0)), int(query.get("before", 1 << 64))
        found = [message for message in channel.messages if after < message.id < before]
        page = found[:limit] if "after" in query else found[-limit:]
        return [message.payload() for message in reversed(page)]

    def thread(self, request: Request) -> Json:
        channel = self._find(request)
        if channel.parent or not channel.guild:
            raise Refusal(400, 50024, "Cannot execute action on this channel type")
        within("thread name", request.body.get("name"), 100, 1)
        if channel.type is ChannelType.forum:
            return _start_post(channel, request)
        _require(channel, "create_public_threads")
        # A thread takes the id of the message it starts from.
        id = self._find_message(request).id if "message" in request.params else None
        if id in self._channels:
            raise Refusal(400, 160004, "A thread has already been created for this message")
        return channel.add_thread(request.body["name"], id).payload()

    def active_threads(self, request: Request) -> Json:
        found = (each for each in self._channels.values() if each.is_visible_thread)
        here = [each.payload() for each in found if str(each.guild.id) == request.params["guild"]]
        return {"threads": here, "members": []}

    def archived_threads(self, request: Request) -> Json:
        channel = self._find(request)
        _require(channel, "read_message_history")
        found = [each.payload() for each in reversed(channel.threads) if each.archived]
        return {"threads": found, "members": [], "has_more": False}

    def edit_thread(self, request: Request) -> Json:
        thread = self._find(request)
        if not thread.parent or thread.locked:
            raise Refusal(403, 50013, "Missing Permissions")
        thread.name = request.body.get("name", thread.name)
        thread.archived = request.body.get("archived", thread.archived)
        thread.announce("THREAD_UPDATE")
        return thread.payload()

    def delete_thread(self, request: Request) -> Json:
        thread = self._find(request)
        _require(thread, "manage_threads" if thread.parent else "manage_channels")
        thread.delete()
        return thread.payload()

    def _find(self, request: Request) -> Channel:
        channel = self._channels.get(request.channel_id)
        if channel is None:
            raise Refusal(404, 10003, "Unknown Channel")
        if channel.guild:
            channel.guild.check_available()
        if not (channel.has_bot and channel.is_visible):
            raise Refusal(403, 50001, "Missing Access")
        return channel

    def _find_message(self, request: Request) -> Message:
        message = self._find(request).by_id.get(int(request.params["message"]))
        if message is None or message.latest.deleted:
            raise Refusal(404, 10008, "Unknown Message")
        return message.latest


def _start_post(forum: Channel, request: Request) -> Json:
    """A forum's post is a thread, whose first message has the same id."""
    _require(forum, "send_messages")
    _require_for_body(forum, request)
    applied = set(map(int, request.body.get("applied_tags") or ()))
    within("applied tags", applied, 5)
    tags = [tag for tag in forum.tags if tag.id in applied]
    if forum.requires_tag and not tags:
        raise Refusal(400, 40067, "A tag is required to create a forum post in this channel")
    if any(tag.moderated for tag in tags):
        _require(forum, "manage_threads")
    first = Message(forum).revised(request.body.get("message", {}), request.uploads)
    check_message(first)
    thread = forum.add_thread(request.body["name"], first.id)
    thread.tags = tags
    thread.by_id[first.id] = first = replace(first, channel=thread).save()
    return thread.payload() | {"message": first.payload()}


def _require(channel: Channel, permission: str) -> None:
    if not getattr(channel.bot_permissions, permission):
        raise Refusal(403, 50013, "Missing Permissions")


def _require_for_body(channel: Channel, request: Request) -> None:
    if request.uploads:
        _require(channel, "attach_files")
    if request.body.get("embeds"):
        _require(channel, "embed_links")
