"""Telling Discord what the slash commands are."""

import asyncio
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location

from railtracks_bot.locales import language_for
from railtracks_engine.messages import Message

from .core import internals
from .core.internals import Json

MAX_DESCRIPTION = 100
LOOK_AFTER = 2
"""Seconds after which a sync that has not returned is checked."""

_SERVER_INSTALL, _USER_INSTALL = 0, 1
_OTHER_DMS = 2
"""A context that only a user install can reach."""
_ENTRY_POINT = 4
_ASSIGNED_BY_DISCORD = ("application_id", "version")
_COMPARED = (
    *("type", "name", "name_localizations", "description", "description_localizations"),
    *("default_member_permissions", "nsfw", "contexts", "integration_types"),
    *("options", "required", "autocomplete", "channel_types", "choices", "value"),
    *("min_value", "max_value", "min_length", "max_length"),
)
_TRANSLATED = {
    Location.command_description,
    Location.group_description,
    Location.parameter_description,
    Location.choice_name,
}


class _Translator(app_commands.Translator):
    """Names stay English, so that help, and what players tell each other, hold everywhere."""

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        if context.location not in _TRANSLATED:
            return None
        said = language_for(locale.value).say(Message(string.message))
        # Discord would refuse every command for one description that is too long.
        return said if said != string.message and len(said) <= MAX_DESCRIPTION else None


async def register(tree: app_commands.CommandTree[Any]) -> None:
    """Fits the commands to the application's settings, and sends them if they differ.

    Discord allows only a few syncs a minute, which a few restarts would use up.
    """
    client = tree.client
    installs = _installs_of(await client.application_info())
    payloads = await internals.command_payloads(tree, _Translator())
    ours = [fitted for command in payloads if (fitted := _fitted(command, installs))]
    registered = await internals.get_commands(client)
    if _are_same(ours, registered):
        return
    # Discord adds this one when Activities are turned on, and refuses a list without it.
    entry_points = [
        {key: value for key, value in command.items() if key not in _ASSIGNED_BY_DISCORD}
        for command in registered
        if command.get("type") == _ENTRY_POINT
    ]
    sync = asyncio.create_task(internals.put_commands(client, ours + entry_points))
    try:
        # After a request that empties its bucket, discord.py sleeps until that fills again.
        while not (await asyncio.wait([sync], timeout=LOOK_AFTER))[0]:
            if _are_same(ours, await internals.get_commands(client)):
                return
        sync.result()
    finally:
        sync.cancel()


def _are_same(ours: list[Json], registered: list[Json]) -> bool:
    theirs = {each["name"]: _essence(each) for each in registered if each["type"] != _ENTRY_POINT}
    return theirs == {each["name"]: _essence(each) for each in ours}


def _essence(part: Json) -> Json:
    """Discord leaves out what is empty, adds fields of its own, and may reorder a set."""
    kept: Json = {}
    for key in _COMPARED:
        value = part.get(key)
        if value is None or value is False or value in ([], {}):
            continue
        if key in ("options", "choices"):
            kept[key] = [_essence(each) for each in value]
        elif key == "default_member_permissions":
            kept[key] = int(value)
        else:
            kept[key] = sorted(value) if isinstance(value, list) else value
    return kept


def _installs_of(application: discord.AppInfo) -> set[int]:
    settings = {
        _SERVER_INSTALL: application.guild_integration_config,
        _USER_INSTALL: application.user_integration_config,
    }
    return {kind for kind, setting in settings.items() if setting is not None} or set(settings)


def _fitted(command: Json, installs: set[int]) -> Json | None:
    """Keeps only the kinds of install that are turned on, since Discord refuses any other."""
    kept = [kind for kind in command["integration_types"] if kind in installs]
    contexts = [each for each in command["contexts"] if each != _OTHER_DMS or _USER_INSTALL in kept]
    return command | {"integration_types": kept, "contexts": contexts} if kept else None
