"""Reads a slash command that was typed straight through, as Discord's own message box does.

What Discord would not let a member send is explained instead, in the demo's own voice.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

from discord import AppCommandOptionType as Type

from railtracks_bot.chat.core.markdown import unmarked
from railtracks_engine.messages import one_of

Option = Mapping[str, Any]
"""As Discord's API describes it."""

_BOOLEANS = dict.fromkeys(("true", "yes", "on"), True) | dict.fromkeys(
    ("false", "no", "off"), False
)
_SIGNS = {Type.channel.value: "#", Type.user.value: "@", Type.role.value: "@"}
_QUOTED = 40


class NotSentError(Exception):
    """The command cannot be sent. The message says why, in Markdown."""


@dataclass(frozen=True)
class CommandBox:
    commands: Mapping[str, list[Option]]
    """Each command's options, by its whole name."""
    allowed: Iterable[str]
    """The commands that Discord shows to this member."""
    mentions: Mapping[int, Mapping[str, object]]
    """The server's channels, members and roles, by option type and then by name."""

    def read(self, text: str) -> tuple[str, dict[str, Any]]:
        """A command's name, and the values of its options."""
        name, rest = self._command(text.strip().removeprefix("/").strip())
        if name not in self.allowed:
            raise NotSentError(
                f"Discord offers `/{name}` only to members with Manage Server. "
                "Switch **Viewing as** to You."
            )
        options, values = self.commands[name], {}
        given = self._given(name, rest)
        for option in options:
            if typed := given.get(option["name"]):
                values[option["name"]] = self._value(option, typed)
            elif option.get("required"):
                takes = f": {one_of(known)}" if (known := self._choices(option)) else ""
                about = "" if takes else f" {option['description'].rstrip('.')}."
                raise NotSentError(f"`/{name}` needs `{option['name']}`{takes}.{about}")
        return name, values

    def _command(self, text: str) -> tuple[str, str]:
        for name in self.commands:
            if found := re.match(name.replace(" ", r"\s+") + r"(\s+|$)", text, re.IGNORECASE):
                return name, text[found.end() :]
        words = text.lower().split()
        if len(words) == 1 and (inside := [n for n in self.commands if n.split()[0] == words[0]]):
            parts = one_of(f"`{name.split()[-1]}`" for name in inside)
            raise NotSentError(f"Follow `/{words[0]}` with {parts}.")
        near = [name for name in self.commands if name.split()[-1:] == words[:1]]
        for count in (2, 1):
            near += get_close_matches(" ".join(words[:count]), self.commands, 1, 0.75)
        advice = f"Did you mean `/{near[0]}`?" if near else "Type `/` for the list."
        raise NotSentError(f"There is no such command. {advice}")

    def _given(self, name: str, text: str) -> dict[str, str]:
        """Options are named, as in `level:hard`, or else known by their values or their order."""
        options = self.commands[name]
        names = "|".join(option["name"] for option in options) or "(?!)"
        bare, *named = re.split(rf"(?:^|\s)({names}):", text, flags=re.IGNORECASE)
        given = {key.lower(): v.strip() for key, v in zip(named[::2], named[1::2], strict=True)}
        left = [option for option in options if option["name"] not in given]
        for option in left:
            for choice in sorted(self._choices(option), key=len, reverse=True):
                if found := re.search(rf"(?<!\S){re.escape(choice)}(?!\S)", bare, re.IGNORECASE):
                    given[option["name"]] = choice
                    bare = bare[: found.start()] + bare[found.end() :]
                    break
        left = [option for option in left if option["name"] not in given]
        if bare.strip() and not left:
            takes = one_of(f"`{option['name']}`" for option in options) if options else "nothing"
            raise NotSentError(f"`/{name}` has no place for {_quoted(bare)}. It takes {takes}.")
        # Text may have spaces in it, unless other text could follow it.
        texts = [o for o in left if o["type"] == Type.string.value and not o.get("choices")]
        words = bare.split(maxsplit=len(left) - 1) if len(texts) > 1 else [bare]
        given.update((o["name"], word.strip()) for o, word in zip(left, words, strict=False))
        return given

    def _choices(self, option: Option) -> dict[str, object]:
        """An option's choices. There are none where it takes whatever is typed."""
        if sign := _SIGNS.get(option["type"]):
            return {sign + name: each for name, each in self.mentions[option["type"]].items()}
        return {choice["name"]: choice["value"] for choice in option.get("choices") or ()}

    def _value(self, option: Option, typed: str) -> object:
        takes = ""
        if choices := self._choices(option):
            for name, value in choices.items():
                spellings = (name, name.removesuffix(" (sample)"), str(value))
                if typed.lower().lstrip("#@") in (each.lower().lstrip("#@") for each in spellings):
                    return value
            takes = str(one_of(choices))
        elif option["type"] == Type.boolean.value:
            if typed.lower() in _BOOLEANS:
                return _BOOLEANS[typed.lower()]
            takes = "True or False"
        elif option["type"] == Type.integer.value:
            if re.fullmatch(r"-?\d{1,15}", typed):
                return int(typed)
            takes = "a whole number"
        if takes:
            raise NotSentError(f"`{option['name']}` takes {takes}, not {_quoted(typed)}.")
        return typed


def _quoted(text: str) -> str:
    text = " ".join(text.split())
    return f"“{unmarked(text[:_QUOTED])}{'…' * (len(text) > _QUOTED)}”"
