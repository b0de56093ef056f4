"""Users, servers and channels. A change to one is announced to the bot as Discord would."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from discord import ChannelType, PermissionOverwrite, Permissions

from .wire import Json, Refusal, snowflake, timestamp

if TYPE_CHECKING:
    from .messages import Message

REQUIRE_TAG, OBFUSCATED = 1 << 4, 1 << 17
LONG_AGO = "2020-01-01T00:00:00+00:00"
USUAL_PERMISSIONS = Permissions(
    view_channel=True,
    send_messages=True,
    attach_files=True,
    embed_links=True,
    read_message_history=True,
    create_public_threads=True,
    send_messages_in_threads=True,
)


@dataclass(frozen=True)
class User:
    name: str
    id: int = field(default_factory=snowflake)
    bot: bool = False

    def payload(self) -> Json:
        return {
            "id": str(self.id),
            "username": self.name,
            "global_name": self.name,
            "discriminator": "0",
            "avatar": None,
            "bot": self.bot,
        }

    def member(self, *roles: Role) -> Json:
        ids = [str(role.id) for role in roles]
        return {"user": self.payload(), "roles": ids, "joined_at": LONG_AGO, "flags": 0}


# As on Discord, the application and its bot user share an id.
BOT = User("Rail Tracks", id=1_300_000_000_000_000_000, bot=True)
OWNER = User("Owner", id=1_200_000_000_000_000_000)


@dataclass(eq=False)
class Role:
    name: str
    permissions: Permissions = field(default_factory=Permissions.none)
    mentionable: bool = False
    position: int = 1
    id: int = field(default_factory=snowflake)

    def payload(self) -> Json:
        return {
            "id": str(self.id),
            "name": self.name,
            "permissions": str(self.permissions.value),
            "mentionable": self.mentionable,
            "position": self.position,
        }


@dataclass(frozen=True)
class Tag:
    """Of a forum. Only those who may manage threads can apply one that is `moderated`."""

    name: str
    moderated: bool = False
    id: int = field(default_factory=snowflake)

    def payload(self) -> Json:
        no_emoji = dict.fromkeys(("emoji_id", "emoji_name"))
        return {"id": str(self.id), "name": self.name, "moderated": self.moderated} | no_emoji


@dataclass(eq=False)
class Channel:
    """A text channel, a forum, a thread or a DM."""

    name: str
    guild: Guild | None = field(default=None, repr=False)
    type: ChannelType = ChannelType.text
    parent: Channel | None = field(default=None, repr=False)
    recipient: User | None = None
    id: int = field(default_factory=snowflake)
    archived: bool = False
    locked: bool = False
    closed: bool = False  # a DM whose user takes no messages from the bot
    requires_tag: bool = False  # a forum
    tags: list[Tag] = field(default_factory=list)  # those that a forum offers, or its post has
    overwrite: PermissionOverwrite = field(default_factory=PermissionOverwrite, repr=False)
    by_id: dict[int, Message] = field(default_factory=dict, repr=False)

    @property
    def messages(self) -> list[Message]:
        """The public messages as they now stand, oldest first."""
        return [message.latest for message in self.by_id.values() if not message.latest.deleted]

    @property
    def threads(self) -> list[Channel]:
        return [channel for channel in self.guild.channels.values() if channel.parent is self]

    @property
    def has_bot(self) -> bool:
        return self.guild.has_bot if self.guild else self.type is ChannelType.private

    @property
    def bot_permissions(self) -> Permissions:
        if self.parent:
            return self.parent.bot_permissions
        if not (self.guild and self.guild.has_bot):
            return USUAL_PERMISSIONS
        granted = self.guild.bot_role.permissions
        if granted.administrator:
            return Permissions.all()
        allow, deny = self.overwrite.pair()
        granted = granted & ~deny | allow
        return granted if granted.view_channel else Permissions.none()

    @property
    def is_visible(self) -> bool:
        """Nobody has added the bot to a private thread."""
        return self.bot_permissions.view_channel and self.type is not ChannelType.private_thread

    @property
    def is_visible_thread(self) -> bool:
        return bool(self.parent) and self.is_visible and not self.archived

    def allow(self, **permissions: bool | None) -> None:
        """Overwrite the bot's permissions here: True allows, False denies, None inherits."""
        self.overwrite.update(**permissions)
        self.announce("CHANNEL_UPDATE")

    def add_thread(
        self, name: str = "thread", id: int | None = None, *, private: bool = False
    ) -> Channel:
        kind = ChannelType.private_thread if private else ChannelType.public_thread
        thread = Channel(name, self.guild, kind, self, id=id or snowflake())
        return self.guild.adopt(thread, "THREAD_CREATE")

    def archive(self, *, locked: bool = False) -> None:
        self.archived, self.locked = True, locked
        self.announce("THREAD_UPDATE")

    def delete(self) -> None:
        for thread in self.threads:
            thread.delete()
        del self.guild.channels[self.id], self.guild.directory[self.id]
        self.announce("THREAD_DELETE" if self.parent else "CHANNEL_DELETE")

    def announce(self, event: str) -> None:
        if not self.parent or (self.is_visible and self.guild.announces_threads):
            self.guild.announce(event, self.gateway_payload())

    def gateway_payload(self) -> Json:
        """The gateway masks a channel that the bot cannot view. An interaction does not."""
        if self.is_visible:
            return self.payload()
        deny = str(Permissions(view_channel=True).value)
        overwrite = {"id": str(self.guild.id), "type": 0, "allow": "0", "deny": deny}
        masked = {"name": "___hidden___", "flags": OBFUSCATED, "available_tags": []}
        return self.payload() | masked | {"permission_overwrites": [overwrite]}

    def payload(self) -> Json:
        data: Json = {"id": str(self.id), "type": self.type.value, "name": self.name}
        if not self.guild:
            return data | {"recipients": [self.recipient.payload()] if self.recipient else []}
        data["guild_id"] = str(self.guild.id)
        if self.parent:
            return data | self._thread_fields()
        allow, deny = (str(bits.value) for bits in self.overwrite.pair())
        overwrite = {"id": str(BOT.id), "type": 1, "allow": allow, "deny": deny}
        data["flags"] = REQUIRE_TAG if self.requires_tag else 0
        data["available_tags"] = [tag.payload() for tag in self.tags]
        return data | {"position": 0, "permission_overwrites": [overwrite]}

    def _thread_fields(self) -> Json:
        return {
            "parent_id": str(self.parent.id),
            "owner_id": str(BOT.id),
            "message_count": len(self.by_id),
            "member_count": 1,
            "thread_metadata": {
                "archived": self.archived,
                "locked": self.locked,
                "auto_archive_duration": 1440,
                "archive_timestamp": timestamp(),
            },
        }


class Guild:
    """A server. `channel` is the text channel it starts with, and its system channel."""

    def __init__(
        self,
        id: int,
        name: str,
        directory: dict[int, Channel],
        dispatch: Callable[[int, str, Json], None],
    ) -> None:
        self.id = id
        self.name = name
        self.has_bot = False
        self.has_commands = False  # the application was added without its bot user
        self.available = True
        self.announces_threads = True
        self.member_roles: defaultdict[int, set[Role]] = defaultdict(set)  # by user id
        self.departed: set[int] = set()  # the ids of users who have left
        self.directory = directory
        self._dispatch = dispatch
        # The bot's rights all come from its own role, so that taking one away there has effect.
        self.everyone = Role("@everyone", position=0, id=id)
        self.bot_role = Role(BOT.name, Permissions(USUAL_PERMISSIONS.value), position=5)
        self.roles = [self.everyone, self.bot_role]
        self.channels: dict[int, Channel] = {}
        self.channel = self.add_channel("general")
        self.system_channel: Channel | None = self.channel
        self.locale = "en-US"

    def add_channel(self, name: str = "puzzles") -> Channel:
        return self.adopt(Channel(name, self), "CHANNEL_CREATE")

    def add_forum(self, *tags: Tag, requires_tag: bool = False) -> Channel:
        forum = Channel("forum", self, ChannelType.forum, requires_tag=requires_tag, tags=[*tags])
        return self.adopt(forum, "CHANNEL_CREATE")

    def set_system_channel(self, channel: Channel | None) -> None:
        self.system_channel = channel
        self.announce("GUILD_UPDATE", self.payload())

    def delete_role(self, role: Role) -> None:
        self.roles.remove(role)
        self.announce("GUILD_ROLE_DELETE", {"guild_id": str(self.id), "role_id": str(role.id)})

    def add_role(self, name: str = "puzzlers", *, mentionable: bool = True, **more: Any) -> Role:
        """The bot can give a role only if its `position` is below 5."""
        role = Role(name, mentionable=mentionable, **more)
        self.roles.append(role)
        self.announce("GUILD_ROLE_CREATE", {"guild_id": str(self.id), "role": role.payload()})
        return role

    def allow(self, **permissions: bool) -> None:
        """Grant or take away the bot's permissions in the whole server."""
        self.bot_role.permissions.update(**permissions)
        change = {"guild_id": str(self.id), "role": self.bot_role.payload()}
        self.announce("GUILD_ROLE_UPDATE", change)
        if "view_channel" in permissions:
            for channel in self.channels.values():
                if not channel.parent:
                    channel.announce("CHANNEL_UPDATE")

    def go_down(self) -> None:
        """An outage: the gateway says only that the server exists, and requests about it fail."""
        self.announce("GUILD_DELETE", {"id": str(self.id), "unavailable": True})
        self.available = False

    def come_back(self) -> None:
        self.available = True
        self.announce("GUILD_CREATE", self.payload() | {"unavailable": False})

    def check_available(self) -> None:
        if not self.available:
            raise Refusal(503, 0, "Service Unavailable")

    def adopt(self, channel: Channel, event: str) -> Channel:
        self.channels[channel.id] = self.directory[channel.id] = channel
        channel.announce(event)
        return channel

    def announce(self, event: str, data: Json) -> None:
        if self.has_bot and self.available:
            self._dispatch(self.id, event, data)

    def payload(self) -> Json:
        channels = self.channels.values()
        return {
            "id": str(self.id),
            "name": self.name,
            "owner_id": str(OWNER.id),
            "member_count": 2,
            "preferred_locale": self.locale,
            "system_channel_id": self.system_channel and str(self.system_channel.id),
            "roles": [role.payload() for role in self.roles],
            "members": [BOT.member(self.bot_role)],
            "channels": [each.gateway_payload() for each in channels if not each.parent],
            "threads": [each.payload() for each in channels if each.is_visible_thread],
        }
