"""What a message is made of. Every message is Components V2, built afresh from the store.

A screen holds translatable text, and is put into a language only as it is sent. No view is ever
left listening: a control's id names its route and carries all that the route needs, so controls
outlive restarts, and none of discord.py's view time-outs applies.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from io import BytesIO
from typing import Any, NamedTuple

import discord
from discord import ButtonStyle, ui

from railtracks_engine.messages import Language, Text, joined, tr

MENU_SIZE = 25

Part = Callable[[Language], ui.Item[Any]]
"""Builds a component in the reader's language."""


def control_id(route: str, *arguments: object) -> str:
    """Public messages keep their ids for ever, so the routes that those name can never change."""
    return ":".join(map(str, (route, *arguments)))


def button(
    label: Text | None,
    route: str,
    *arguments: object,
    emoji: str | None = None,
    style: ButtonStyle = ButtonStyle.secondary,
    disabled: bool = False,
) -> Part:
    return lambda language: ui.Button(
        label=language.say(label) if label else None,
        custom_id=control_id(route, *arguments),
        emoji=discord.PartialEmoji(name=emoji) if emoji else None,
        style=style,
        disabled=disabled,
    )


def main_button(label: Text, route: str, *arguments: object) -> Part:
    return button(label, route, *arguments, style=ButtonStyle.primary)


def link(label: Text, url: str) -> Part:
    return lambda language: ui.Button(label=language.say(label), url=url)


class Option(NamedTuple):
    label: Text
    value: str
    description: Text | None = None
    emoji: str | None = None
    chosen: bool = False

    def said_in(self, language: Language) -> discord.SelectOption:
        return discord.SelectOption(
            label=language.say(self.label),
            value=self.value,
            description=language.say(self.description) if self.description else None,
            emoji=discord.PartialEmoji(name=self.emoji) if self.emoji else None,
            default=self.chosen,
        )


class Picture(NamedTuple):
    name: str
    data: bytes
    alt_text: Text


@dataclass
class Screen:
    """A message, top to bottom. Each method adds a part and returns the screen."""

    parts: list[Part] = field(default_factory=list)
    uploads: dict[str, bytes] = field(default_factory=dict)

    def text(self, *lines: Text | None) -> Screen:
        """Markdown. Empty lines are left out."""
        if content := joined("\n", *lines):
            self._add(lambda language: ui.TextDisplay(language.say(content)))
        return self

    def picture(self, name: str, data: bytes, alt_text: Text) -> Screen:
        return self.gallery([Picture(name, data, alt_text)])

    def gallery(self, pictures: list[Picture]) -> Screen:
        self.uploads.update((picture.name, picture.data) for picture in pictures)
        return self._add(
            lambda language: ui.MediaGallery(
                *(
                    discord.MediaGalleryItem(_attached(name), description=language.say(alt_text))
                    for name, _, alt_text in pictures
                )
            )
        )

    def beside(self, text: Text, button: Part) -> Screen:
        return self._add(
            lambda language: ui.Section(language.say(text), accessory=button(language))
        )

    def file(self, name: str, data: bytes) -> Screen:
        self.uploads[name] = data
        return self._add(lambda _: ui.File(_attached(name)))

    def row(self, *controls: Part | list[Part] | None) -> Screen:
        groups = (each if isinstance(each, list) else [each] for each in controls if each)
        if not (present := [control for group in groups for control in group]):
            return self
        return self._add(lambda language: ui.ActionRow(*(each(language) for each in present)))

    def menu(
        self, placeholder: Text, options: Iterable[Option], route: str, *arguments: object
    ) -> Screen:
        listed = tuple(options)
        return self.row(
            lambda language: ui.Select(
                custom_id=control_id(route, *arguments),
                placeholder=language.say(placeholder),
                options=[option.said_in(language) for option in listed],
            )
        )

    def channel_menu(
        self, placeholder: Text, kinds: Iterable[discord.ChannelType], route: str
    ) -> Screen:
        return self.row(
            lambda language: ui.ChannelSelect(
                custom_id=route, channel_types=list(kinds), placeholder=language.say(placeholder)
            )
        )

    def pages(self, page: int, pages: int, route: str, *arguments: object) -> Screen:
        """Buttons that turn the page, if there are several. Its number ends their ids."""
        if pages < 2:
            return self
        where = tr("{page} of {pages}", page=page, pages=pages)
        return self.row(
            button(None, route, *arguments, page - 1, emoji="◀️", disabled=page == 1),
            button(where, route, *arguments, page, disabled=True),
            button(None, route, *arguments, page + 1, emoji="▶️", disabled=page == pages),
        )

    def view(self, language: Language) -> ui.LayoutView:
        view = ui.LayoutView(timeout=None)
        for part in self.parts:
            view.add_item(part(language))
        view.stop()  # discord.py keeps no view that has stopped.
        return view

    def files(self) -> list[discord.File]:
        return [discord.File(BytesIO(data), name) for name, data in self.uploads.items()]

    def _add(self, part: Part) -> Screen:
        self.parts.append(part)
        return self


def _attached(name: str) -> str:
    return f"attachment://{name}"


class Box(NamedTuple):
    """A text box in a form."""

    name: str
    label: Text
    description: Text
    example: Text
    required: bool = False
    max_length: int = 200


@dataclass(frozen=True)
class Form:
    title: Text
    custom_id: str
    boxes: tuple[Box, ...]

    def modal(self, language: Language, draft: dict[str, str]) -> ui.Modal:
        say = language.say
        modal = ui.Modal(title=say(self.title), custom_id=self.custom_id)
        for box in self.boxes:
            field: ui.TextInput[ui.Modal] = ui.TextInput(
                custom_id=box.name,
                placeholder=say(box.example),
                default=draft.get(box.name) or None,
                required=box.required,
                max_length=box.max_length,
            )
            modal.add_item(
                ui.Label(text=say(box.label), description=say(box.description), component=field)
            )
        modal.stop()  # its submission is routed by id, like any control
        return modal
