"""What a message is made of. Every message is Components V2, built afresh from the store.

No view is ever left listening. A control's id names its route and carries all that the route
needs, so controls outlive restarts, and none of discord.py's view time-outs applies.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from io import BytesIO
from typing import Any

import discord
from discord import ButtonStyle, ui

Item = ui.Item[Any]


def control_id(route: str, *arguments: object) -> str:
    """Ids sit in old messages for ever: a route's name and arguments can never change."""
    return ":".join(map(str, (route, *arguments)))


def button(
    label: str | None,
    route: str,
    *arguments: object,
    emoji: str | None = None,
    style: ButtonStyle = ButtonStyle.secondary,
    disabled: bool = False,
) -> Item:
    custom_id = control_id(route, *arguments)
    return ui.Button(label=label, emoji=emoji, style=style, disabled=disabled, custom_id=custom_id)


def link(label: str, url: str) -> Item:
    return ui.Button(label=label, url=url)


@dataclass
class Screen:
    """A message, top to bottom. Each method adds a part and returns the screen."""

    items: list[Item] = field(default_factory=list)
    uploads: dict[str, bytes] = field(default_factory=dict)

    def text(self, *lines: str | None) -> Screen:
        """Markdown. Empty lines are left out."""
        if content := "\n".join(filter(None, lines)):
            self.items.append(ui.TextDisplay(content))
        return self

    def picture(self, name: str, data: bytes, alt_text: str) -> Screen:
        return self.gallery([(name, data, alt_text)])

    def gallery(self, pictures: Iterable[tuple[str, bytes, str]]) -> Screen:
        gallery: ui.MediaGallery[Any] = ui.MediaGallery()
        for name, data, alt_text in pictures:
            self.uploads[name] = data
            gallery.add_item(media=f"attachment://{name}", description=alt_text)
        self.items.append(gallery)
        return self

    def beside(self, text: str, button: Item) -> Screen:
        self.items.append(ui.Section(text, accessory=button))
        return self

    def file(self, name: str, data: bytes) -> Screen:
        self.uploads[name] = data
        self.items.append(ui.File(f"attachment://{name}"))
        return self

    def row(self, *buttons: Item | None) -> Screen:
        if present := [item for item in buttons if item is not None]:
            self.items.append(ui.ActionRow(*present))
        return self

    def menu(
        self,
        placeholder: str,
        options: Iterable[discord.SelectOption],
        route: str,
        *arguments: object,
    ) -> Screen:
        custom_id = control_id(route, *arguments)
        return self.row(ui.Select(custom_id=custom_id, placeholder=placeholder, options=[*options]))

    def view(self) -> ui.LayoutView:
        view = ui.LayoutView(timeout=None)
        for item in self.items:
            view.add_item(item)
        view.stop()  # so that discord.py does not keep it
        return view

    def files(self) -> list[discord.File]:
        return [discord.File(BytesIO(data), name) for name, data in self.uploads.items()]
