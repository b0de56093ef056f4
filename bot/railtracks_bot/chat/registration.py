"""Telling Discord what the slash commands are."""

from typing import Any

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location

from railtracks_bot.locales import temporary_languages
from railtracks_engine.messages import Message

from .core import internals
from .core.internals import Json

MAX_DESCRIPTION = 100

_SERVER_INSTALL, _USER_INSTALL = 0, 1
_OTHER_DMS = 2
"""A context that only a user install can reach."""
_ENTRY_POINT = 4
_ASSIGNED_BY_DISCORD = ("application_id", "version")
_TRANSLATED = {
    Location.command_description,
    Location.group_description,
    Location.parameter_description,
    Location.choice_name,
}


class _Translator(app_commands.Translator):
    """Names stay English, so that help, and what players tell each other, hold everywhere."""

    def __init__(self) -> None:
        self._language_for = temporary_languages()

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        if context.location not in _TRANSLATED:
            return None
        said = self._language_for(locale.value).say(Message(string.message))
        # Discord would refuse every command for one description that is too long.
        return said if said != string.message and len(said) <= MAX_DESCRIPTION else None


async def register(tree: app_commands.CommandTree[Any]) -> None:
    """Fits the commands to the application as it is now set in the developer portal."""
    client, translator = tree.client, _Translator()
    installs = _installs_of(await client.application_info())
    ours = [await each.get_translated_payload(tree, translator) for each in tree.get_commands()]
    # Discord adds this one when Activities are turned on, and refuses a list without it.
    entry_points = [
        {key: value for key, value in command.items() if key not in _ASSIGNED_BY_DISCORD}
        for command in await internals.get_commands(client)
        if command.get("type") == _ENTRY_POINT
    ]
    fitted = (_fitted(command, installs) for command in ours)
    await internals.put_commands(client, [*filter(None, fitted), *entry_points])


def _installs_of(application: discord.AppInfo) -> set[int]:
    settings = {
        _SERVER_INSTALL: application.guild_integration_config,
        _USER_INSTALL: application.user_integration_config,
    }
    return {kind for kind, setting in settings.items() if setting is not None} or set(settings)


def _fitted(command: Json, installs: set[int]) -> Json | None:
    """None if it is for no install that the application has."""
    kept = [kind for kind in command["integration_types"] if kind in installs]
    contexts = [each for each in command["contexts"] if each != _OTHER_DMS or _USER_INSTALL in kept]
    return command | {"integration_types": kept, "contexts": contexts} if kept else None
