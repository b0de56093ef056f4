"""A user at a keyboard. What Discord's own client would not let them send raises `ValueError`."""

from __future__ import annotations

import time
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from discord import AppCommandOptionType as Option
from discord import ChannelType, InteractionType, Permissions

from .answers import Answer
from .application import GUILD_INSTALL, USER_INSTALL
from .limits import BUTTON, GROUP, LABEL, ROW, SELECT, SUBCOMMAND, TEXT_INPUT, UPLOAD_BYTES
from .messages import Message
from .wire import Json
from .world import BOT, Channel, Role, User

if TYPE_CHECKING:
    from .server import StandIn

IN_GUILD, IN_BOT_DM, IN_OTHER_DM = 0, 1, 2


@dataclass(frozen=True)
class Player:
    discord: StandIn
    user: User
    channel: Channel
    permissions: Permissions
    locale: str = "en-US"

    @property
    def id(self) -> int:
        return self.user.id

    def at(self, channel: Channel) -> Player:
        """The same user somewhere else."""
        return replace(self, channel=channel)

    def speaking(self, locale: str) -> Player:
        return replace(self, locale=locale)

    def command(self, name: str, /, **options: object) -> Answer:
        """Run `name`, such as "railtracks today". A choice is given by its name or its value."""
        return self._send(InteractionType.application_command, self._invocation(name, options))

    def autocomplete(self, name: str, /, **options: object) -> Answer:
        """Type into the last of `options`. The suggestions are the answer's `choices`."""
        data = self._invocation(name, options, focused=list(options)[-1])
        return self._send(InteractionType.autocomplete, data)

    def press(self, on: Message | Answer, button: str) -> Answer:
        """Press the button with this custom_id, label or emoji, on this version of a message."""
        message, part = _component(on, button)
        data = {"component_type": BUTTON, "custom_id": part["custom_id"], "id": part["id"]}
        return self._send(InteractionType.component, data, message)

    def select(self, on: Message | Answer, menu: str, *values: object) -> Answer:
        """Choose, by label or value, from the menu with this custom_id or placeholder."""
        message, part = _component(on, menu)
        resolved: Json = {}
        data = {"component_type": part["type"], "custom_id": part["custom_id"], "id": part["id"]}
        data |= {"values": self._chosen(part, values, resolved), "resolved": resolved}
        return self._send(InteractionType.component, data, message)

    def submit(self, opened: Answer, *values: object) -> Answer:
        """Fill the fields of the modal that `opened` brought, in order, and send it."""
        fields = [part for part in opened.modal["components"] if part["type"] in (ROW, LABEL)]
        resolved: Json = {}
        filled = [self._filled(*pair, resolved) for pair in zip(fields, values, strict=True)]
        data = {"custom_id": opened.modal["custom_id"], "components": filled, "resolved": resolved}
        return self._send(InteractionType.modal_submit, data, opened.source)

    def _filled(self, holder: Json, value: object, resolved: Json) -> Json:
        field = holder.get("component") or holder["components"][0]
        entry = {"type": field["type"], "custom_id": field["custom_id"]}
        if field["type"] == TEXT_INPUT:
            entry["value"] = value
        else:
            entry["values"] = self._chosen(field, (value,), resolved)
        if holder["type"] == LABEL:
            return {"type": LABEL, "component": entry}
        return {"type": ROW, "components": [entry]}

    def _chosen(self, menu: Json, values: tuple[object, ...], resolved: Json) -> list[object]:
        if menu["type"] == SELECT:
            return [_choose(menu["options"], "label", value) for value in values]
        kinds = menu.get("channel_types")
        if kinds and any(value.type.value not in kinds for value in values):
            raise ValueError(f"The menu offers only channels of the types {kinds}")
        return [self._resolve(value, resolved) for value in values]

    def _invocation(self, name: str, given: Json, focused: str | None = None) -> Json:
        top, *below = name.removeprefix("/").split()
        spec = _named(self.discord.commands, top)
        self._check_offered(spec)
        data = inner = {"id": spec["id"], "name": top, "type": spec["type"], "resolved": {}}
        for word in below:
            spec = _named(spec.get("options", []), word)
            inner["options"] = [{"name": word, "type": spec["type"]}]
            inner = inner["options"][0]
        specs = spec.get("options", [])
        for each in specs:
            needed = each.get("required") and not focused and each["name"] not in given
            if needed or each["type"] in (SUBCOMMAND, GROUP):
                raise ValueError(f"/{name} needs more, such as {each['name']}")
        inner["options"] = [
            self._option(_named(specs, key), value, data["resolved"], key == focused)
            for key, value in given.items()
        ]
        return data

    def _option(self, spec: Json, value: object, resolved: Json, focused: bool) -> Json:
        if spec.get("choices"):
            value = _choose(spec["choices"], "name", value)
        elif Option.user.value <= spec["type"] <= Option.mentionable.value:
            value = self._resolve(value, resolved)
        option = {"name": spec["name"], "type": spec["type"], "value": value}
        return option | ({"focused": True} if focused else {})

    def _resolve(self, thing: object, resolved: Json) -> str:
        permissions = {"permissions": str(self.permissions.value)}
        match thing.user if isinstance(thing, Player) else thing:
            case Channel() as channel:
                entries = {"channels": channel.payload() | permissions}
            case Role() as role:
                entries = {"roles": role.payload()}
            case User() as user:
                entries = {"users": user.payload()}
                if self.channel.guild:
                    entries["members"] = user.member()
            case _:
                raise ValueError(f"{thing!r} is not a channel, role or user")
        for kind, entry in entries.items():
            resolved.setdefault(kind, {})[str(thing.id)] = entry
        return str(thing.id)

    @property
    def _context(self) -> int:
        if self.channel.guild:
            return IN_GUILD
        return IN_BOT_DM if self.channel.type is ChannelType.private else IN_OTHER_DM

    @property
    def _server_has_app(self) -> bool:
        guild = self.channel.guild
        return guild is not None and (guild.has_bot or guild.has_commands)

    def _check_offered(self, command: Json) -> None:
        contexts = command.get("contexts") or [IN_GUILD, IN_BOT_DM]
        installs = command.get("integration_types") or [GUILD_INSTALL]
        installed = self.channel.has_bot or self._server_has_app or USER_INSTALL in installs
        if self._context not in contexts or not installed:
            raise ValueError(f"/{command['name']} is not offered in {self.channel}")

    def _send(self, kind: InteractionType, data: Json, source: Message | None = None) -> Answer:
        channel = source.channel if source else self.channel
        event = self.at(channel)._whereabouts() | {"type": kind.value, "data": data}
        if source:
            event["message"] = source.payload()
        answer = self.discord.answers.expect(kind, channel, source)
        event |= {"id": str(answer.id), "token": answer.token}
        guild_id = channel.guild.id if channel.guild and channel.has_bot else 0
        self.discord.gateway.dispatch(guild_id, "INTERACTION_CREATE", event)
        answer.sent_at = time.perf_counter()  # Encoding the event is not the bot's time.
        return answer

    def _whereabouts(self) -> Json:
        channel, guild = self.channel, self.channel.guild
        install, owner = (GUILD_INSTALL, guild) if self._server_has_app else (USER_INSTALL, self)
        event = {
            "version": 1,
            "application_id": str(BOT.id),
            "channel_id": str(channel.id),
            "channel": channel.payload(),
            "context": self._context,
            "authorizing_integration_owners": {str(install): str(owner.id)},
            "app_permissions": str(channel.bot_permissions.value),
            "attachment_size_limit": UPLOAD_BYTES,
            "locale": self.locale,
        }
        if guild is None:
            return event | {"user": self.user.payload()}
        return event | {
            "guild_id": str(guild.id),
            "guild": {"id": str(guild.id), "locale": guild.locale, "features": []},
            "guild_locale": guild.locale,
            "member": self.user.member(*guild.member_roles[self.id])
            | {"permissions": str(self.permissions.value)},
        }


def _named(specs: list[Json], name: str) -> Json:
    for spec in specs:
        if spec["name"] == name:
            return spec
    raise ValueError(f"No {name!r} among {[spec['name'] for spec in specs]}")


def _choose(choices: list[Json], shown: str, wanted: object) -> object:
    for choice in choices:
        if wanted == choice["value"] or str(wanted).lower() == choice[shown].lower():
            return choice["value"]
    raise ValueError(f"No {wanted!r} among {[choice[shown] for choice in choices]}")


def _component(on: Message | Answer, name: str) -> tuple[Message, Json]:
    message = on.message if isinstance(on, Answer) else on
    for part in message.parts:
        names = [part.get(key) for key in ("custom_id", "label", "placeholder")]
        if "custom_id" in part and name in (*names, (part.get("emoji") or {}).get("name")):
            if part.get("disabled"):
                raise ValueError(f"{name!r} is disabled")
            return message, part
    raise ValueError(f"No {name!r} among {message.labels + message.custom_ids}")
