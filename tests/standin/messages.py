"""Messages as values: an edit makes a new one, and `latest` leads from any version to the last."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

from .wire import Json, Violation, snowflake, timestamp
from .world import BOT, Channel

EPHEMERAL = 1 << 6
LOADING = 1 << 7
COMPONENTS_V2 = 1 << 15

_MENTION = re.compile(r"@everyone|@here|<@[!&]?(\d+)>")


@dataclass(frozen=True)
class Upload:
    """An attached file. `data` is empty when the stand-in keeps no bodies."""

    name: str
    size: int
    url: str
    data: bytes = field(repr=False)
    description: str | None = None
    id: int = field(default_factory=snowflake)

    def payload(self) -> Json:
        return {
            "id": str(self.id),
            "filename": self.name,
            "size": self.size,
            "url": self.url,
            "proxy_url": self.url,
            "description": self.description,
        }


@dataclass(frozen=True, eq=False)
class Message:
    channel: Channel
    id: int = field(default_factory=snowflake)
    flags: int = 0
    content: str = ""
    embeds: list[Json] = field(default_factory=list)
    components: list[Json] = field(default_factory=list, repr=False)
    uploads: list[Upload] = field(default_factory=list)
    allowed_mentions: Json | None = field(default=None, repr=False)
    created: str = field(default_factory=timestamp, repr=False)
    edits: int = 0
    deleted: bool = False
    # One slot, shared by all versions of the message.
    _latest: list[Message] = field(default_factory=list, repr=False)

    @property
    def latest(self) -> Message:
        return self._latest[0] if self._latest else self

    @property
    def ephemeral(self) -> bool:
        return bool(self.flags & EPHEMERAL)

    @cached_property
    def parts(self) -> list[Json]:
        """Every component, however deep."""
        return list(walk(self.components))

    @property
    def texts(self) -> list[str]:
        displays = [part["content"] for part in self.parts if part["type"] == 10]
        embedded = [text for embed in self.embeds for text in embed_texts(embed)]
        return [text for text in (self.content, *displays, *embedded) if text]

    @property
    def text(self) -> str:
        return "\n".join(self.texts)

    @property
    def custom_ids(self) -> list[str]:
        return [part["custom_id"] for part in self.parts if "custom_id" in part]

    @property
    def labels(self) -> list[str]:
        return [part["label"] for part in self.parts if part.get("label")]

    @property
    def alt_texts(self) -> list[str]:
        """In the new layout a picture's component carries these, and in the old one its file."""
        if self.flags & COMPONENTS_V2:
            return [item["description"] for item in pictures(self.parts) if item.get("description")]
        return [upload.description for upload in self.uploads if upload.description]

    @property
    def pings(self) -> list[str]:
        """The mentions in the text that `allowed_mentions` lets notify someone."""
        displays = (part["content"] for part in self.parts if part["type"] == 10)
        found = _MENTION.finditer("\n".join((self.content, *displays)))
        return [mention[0] for mention in found if _notifies(mention, self.allowed_mentions)]

    def revised(self, body: Json, uploads: list[Upload]) -> Message:
        """The message as `body` would leave it. Nothing changes until that is saved."""
        changes: Json = {
            "flags": self.flags & (EPHEMERAL | COMPONENTS_V2) | (body.get("flags") or 0),
            "uploads": self._attached(body.get("attachments"), uploads),
            "allowed_mentions": body.get("allowed_mentions"),
            "edits": self.edits + bool(self._latest),
        }
        for name, nothing in (("content", ""), ("embeds", []), ("components", [])):
            if name in body:
                changes[name] = body[name] or nothing
        message = replace(self, **changes)
        if "components" in body:
            _complete(message.parts, message.uploads)
        return message

    def save(self) -> Message:
        self._latest[:] = [self]
        return self

    def delete(self) -> None:
        replace(self.latest, deleted=True).save()
        if (guild := self.channel.guild) and not self.ephemeral:
            ids = {"id": self.id, "channel_id": self.channel.id, "guild_id": guild.id}
            guild.announce("MESSAGE_DELETE", {name: str(id) for name, id in ids.items()})

    def payload(self) -> Json:
        return {
            "id": str(self.id),
            "channel_id": str(self.channel.id),
            "type": 0,
            "author": BOT.payload(),
            "timestamp": self.created,
            "flags": self.flags,
            "content": self.content,
            "embeds": self.embeds,
            "components": self.components,
            "attachments": [upload.payload() for upload in self.uploads],
        }

    def _attached(self, listed: list[Json] | None, new: list[Upload]) -> list[Upload]:
        """A list names old files by id and new ones by position; the rest are dropped."""
        if listed is None:
            return self.uploads + new
        known = {upload.id: upload for upload in self.uploads} | dict(enumerate(new))
        kept = []
        for entry in listed:
            upload = known.get(int(entry["id"]))
            if upload is None:
                raise Violation(f"attachment {entry['id']} is not on the message")
            kept.append(replace(upload, description=entry.get("description", upload.description)))
        return kept


def walk(components: list[Json]) -> Iterator[Json]:
    for component in components:
        yield component
        if "components" in component:
            yield from walk(component["components"])
        if inner := component.get("accessory") or component.get("component"):
            yield inner


def pictures(parts: list[Json]) -> Iterator[Json]:
    """Thumbnails and gallery items."""
    for part in parts:
        yield from [part] if "media" in part else part.get("items", ())


def embed_texts(embed: Json) -> list[str]:
    texts = [embed.get("author", {}).get("name"), embed.get("title"), embed.get("description")]
    texts += [entry[key] for entry in embed.get("fields", ()) for key in ("name", "value")]
    return [text for text in (*texts, embed.get("footer", {}).get("text")) if text]


def _complete(parts: list[Json], uploads: list[Upload]) -> None:
    """Number the components and turn `attachment://` into addresses, as Discord does."""
    taken = {part.get("id") for part in parts}
    free = (number for number in itertools.count(1) if number not in taken)
    for part in parts:
        part["id"] = part.get("id") or next(free)
    urls = {f"attachment://{upload.name}": upload.url for upload in uploads}
    files = [part["file"] for part in parts if "file" in part]
    for media in files + [item["media"] for item in pictures(parts)]:
        if media["url"].startswith("attachment://"):
            if media["url"] not in urls:
                raise Violation(f"{media['url']} was not uploaded")
            media["url"] = urls[media["url"]]


def _notifies(mention: re.Match[str], allowed: Json | None) -> bool:
    if allowed is None:
        return True
    kind = "everyone" if not mention[1] else "roles" if "&" in mention[0] else "users"
    return kind in allowed.get("parse", ()) or mention[1] in map(str, allowed.get(kind, ()))
