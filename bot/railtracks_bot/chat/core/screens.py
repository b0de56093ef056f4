"""What a message is made of. Every message is Components V2, built afresh from the store.

A screen holds translatable text, and is put into a language only as it is sent. No view is ever
left listening: a control's id names its route and carries all that the route needs, so controls
outlive restarts, and none of discord.py's view time-outs applies.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from io import BytesIO
from typing import Any, NamedTuple

import discord
from discord import ButtonStyle, ComponentType, ui

from railtracks_engine.messages import Language, Text, joined, tr

MENU_SIZE = 25
ANY_GAME = "{}"
"""Stands for the game in a control's id, until `Screen.keys` formats that."""

Json = dict[str, Any]
Part = Callable[[Language], Json]
"""A component, as Discord takes it."""


def control_id(route: str, *arguments: object) -> str:
    """Ids sit in old messages for ever: a route's name and arguments can never change."""
    return ":".join(map(str, (route, *arguments)))


def button(
    label: Text | None,
    route: str,
    *arguments: object,
    emoji: str | None = None,
    style: ButtonStyle = ButtonStyle.secondary,
    disabled: bool = False,
) -> Part:
    fixed: Json = {"style": style.value, "custom_id": control_id(route, *arguments)}
    if emoji:
        fixed["emoji"] = {"name": emoji}
    return _button(label, fixed | {"disabled": disabled})


def main_button(label: Text, route: str, *arguments: object) -> Part:
    return button(label, route, *arguments, style=ButtonStyle.primary)


def link(label: Text, url: str) -> Part:
    return _button(label, {"style": ButtonStyle.link.value, "url": url})


def _button(label: Text | None, fixed: Json) -> Part:
    fixed["type"] = ComponentType.button.value
    return lambda language: fixed | {"label": language.say(label)} if label else fixed


class Option(NamedTuple):
    label: Text
    value: str
    description: Text | None = None
    emoji: str | None = None
    chosen: bool = False

    def payload(self, language: Language) -> Json:
        data: Json = {"label": language.say(self.label), "value": self.value}
        if self.description:
            data["description"] = language.say(self.description)
        if self.emoji:
            data["emoji"] = {"name": self.emoji}
        return data | {"default": True} if self.chosen else data


@lru_cache(maxsize=256)  # a board's menus are the same at every move
def _options(options: tuple[Option, ...], language: Language) -> list[Json]:
    return [option.payload(language) for option in options]


@lru_cache(maxsize=256)
def _keys(keys: tuple[Part, ...], language: Language) -> list[Json]:
    return [key(language) for key in keys]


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
            self.parts.append(_text(content))
        return self

    def picture(self, name: str, data: bytes, alt_text: Text) -> Screen:
        return self.gallery([Picture(name, data, alt_text)])

    def gallery(self, pictures: list[Picture]) -> Screen:
        self.uploads.update((picture.name, picture.data) for picture in pictures)

        def items(language: Language) -> Json:
            described = [(name, language.say(alt_text)) for name, _, alt_text in pictures]
            return {"items": [{"media": _upload(n), "description": alt} for n, alt in described]}

        return self._add(ComponentType.media_gallery, items)

    def beside(self, text: Text, button: Part) -> Screen:
        return self._add(
            ComponentType.section,
            lambda language: {"components": [_text(text)(language)], "accessory": button(language)},
        )

    def file(self, name: str, data: bytes) -> Screen:
        self.uploads[name] = data
        return self._add(ComponentType.file, lambda _: {"file": _upload(name)})

    def row(self, *controls: Part | list[Part] | None) -> Screen:
        groups = (each if isinstance(each, list) else [each] for each in controls if each)
        if not (present := [control for group in groups for control in group]):
            return self
        return self._add(
            ComponentType.action_row,
            lambda language: {"components": [control(language) for control in present]},
        )

    def keys(self, keys: tuple[Part, ...], game_id: int) -> Screen:
        """A row of buttons that were made once for all games, with `ANY_GAME` in their ids."""

        def row(language: Language) -> Json:
            ready = _keys(keys, language)
            filled = [key | {"custom_id": key["custom_id"].format(game_id)} for key in ready]
            return {"components": filled}

        return self._add(ComponentType.action_row, row)

    def menu(
        self, placeholder: Text, options: Iterable[Option], route: str, *arguments: object
    ) -> Screen:
        listed = tuple(options)
        return self.row(
            lambda language: {
                "type": ComponentType.select.value,
                "custom_id": control_id(route, *arguments),
                "placeholder": language.say(placeholder),
                "options": _options(listed, language),
            }
        )

    def channel_menu(
        self, placeholder: Text, kinds: Iterable[discord.ChannelType], route: str
    ) -> Screen:
        fixed: Json = {"type": ComponentType.channel_select.value, "custom_id": route}
        fixed["channel_types"] = [kind.value for kind in kinds]
        return self.row(lambda language: fixed | {"placeholder": language.say(placeholder)})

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
        return _ReadyView([part(language) for part in self.parts])

    def files(self) -> list[discord.File]:
        return [discord.File(BytesIO(data), name) for name, data in self.uploads.items()]

    def _add(self, kind: ComponentType, fields: Part) -> Screen:
        self.parts.append(lambda language: {"type": kind.value, **fields(language)})
        return self


def _text(content: Text) -> Part:
    kind = ComponentType.text_display.value
    return lambda language: {"type": kind, "content": language.say(content)}


def _upload(name: str) -> Json:
    return {"url": f"attachment://{name}"}


class _ReadyView(ui.LayoutView):
    """Hands discord.py finished components. Building its items takes as long as drawing a board.

    The two methods are not in its documentation; every test that shows a screen depends on them.
    """

    def __init__(self, components: list[Json]) -> None:
        super().__init__(timeout=None)
        self._ready = components
        self.stop()  # so that discord.py does not keep it

    def to_components(self) -> list[Json]:
        return self._ready

    def has_components_v2(self) -> bool:
        return True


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
