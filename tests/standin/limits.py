"""Discord's limits on what a bot may send. Each check raises `Violation`, naming the limit."""

import re
from collections import Counter
from collections.abc import Sized

import regex

from .messages import COMPONENTS_V2, Message, embed_texts, pictures, walk
from .wire import Json, Violation

UPLOAD_BYTES = 10 * 1024 * 1024

ROW, BUTTON, SELECT, TEXT_INPUT, SECTION, TEXT, GALLERY, LABEL = 1, 2, 3, 4, 9, 10, 12, 18
SUBCOMMAND, GROUP = 1, 2

_PICTOGRAPH = r"\p{Extended_Pictographic}[\ufe0f\p{Emoji_Modifier}]?"
_EMOJI = regex.compile(
    r"\p{Regional_Indicator}{1,2}|[#*0-9]\ufe0f?\u20e3|"
    rf"(?=\p{{Emoji}}){_PICTOGRAPH}(\u200d{_PICTOGRAPH})*"
)


def within(what: str, value: Sized | int | None, most: int, least: int = 0) -> None:
    size = value if isinstance(value, int) else len(value or ())
    if not least <= size <= most:
        raise Violation(f"{what}: {size}, outside {least} to {most}")


def check_message(message: Message) -> None:
    if not (message.content or message.embeds or message.components or message.uploads):
        raise Violation("Cannot send an empty message", code=50006)
    if message.flags & COMPONENTS_V2:
        _check_new_layout(message)
    else:
        _check_old_layout(message)
    _check_components(message.parts)
    within("attachments", message.uploads, 10)
    for upload in message.uploads:
        within("upload bytes", upload.size, UPLOAD_BYTES)
        within("alt text", upload.description, 1024)


def check_modal(modal: Json) -> None:
    within("modal title", modal.get("title"), 45, 1)
    within("custom_id", modal.get("custom_id"), 100, 1)
    within("modal components", modal.get("components"), 5, 1)
    _check_components(list(walk(modal["components"])))


def check_choices(choices: list[Json]) -> None:
    within("choices", choices, 25)
    for choice in choices:
        within("choice name", choice["name"], 100, 1)
        within("choice value", str(choice["value"]), 100)


def check_command(command: Json) -> None:
    """A slash command, or one of its subcommands or options."""
    name, options = command["name"], command.get("options", [])
    if not re.fullmatch(r"[-\w]{1,32}", name) or name != name.lower():
        raise Violation(f"{name!r} is not a command or option name")
    within(f"description of {name}", command.get("description"), 100, 1)
    for locale, description in (command.get("description_localizations") or {}).items():
        within(f"description of {name} in {locale}", description, 100, 1)
    within(f"options of {name}", options, 25)
    _unique(f"option of {name}", [option["name"] for option in options])
    if len({option["type"] in (SUBCOMMAND, GROUP) for option in options}) > 1:
        raise Violation(f"{name} mixes subcommands with options")
    required = [bool(option.get("required")) for option in options]
    if required != sorted(required, reverse=True):
        raise Violation(f"{name} has a required option after an optional one")
    if command.get("choices") and command.get("autocomplete"):
        raise Violation(f"{name} has both choices and autocomplete")
    check_choices(command.get("choices", []))
    for option in options:
        check_command(option)


def _check_new_layout(message: Message) -> None:
    if message.content or message.embeds:
        raise Violation("content and embeds cannot be used with Components V2")
    within("components", message.parts, 40)
    within("text", sum(map(len, message.texts)), 4000)
    for item in pictures(message.parts):
        within("alt text", item.get("description"), 1024)


def _check_old_layout(message: Message) -> None:
    if any(component["type"] != ROW for component in message.components):
        raise Violation("only rows can be used without the Components V2 flag")
    within("rows", message.components, 5)
    within("content", message.content, 2000)
    within("embeds", message.embeds, 10)
    texts = [text for embed in message.embeds for text in embed_texts(embed)]
    within("embed text", sum(map(len, texts)), 6000)


def _check_components(parts: list[Json]) -> None:
    _unique("custom_id", [part["custom_id"] for part in parts if "custom_id" in part])
    for part in parts:
        if "custom_id" in part:
            within("custom_id", part["custom_id"], 100, 1)
        for holder in (part, *part.get("options", ())):
            if (emoji := holder.get("emoji")) and not _EMOJI.fullmatch(emoji["name"]):
                raise Violation(f"{emoji['name']!r} is not an emoji")
        if check := _CHECKS.get(part["type"]):
            check(part)


def _check_row(row: Json) -> None:
    if all(item["type"] == BUTTON for item in row["components"]):
        within("buttons in a row", row["components"], 5, 1)
    else:
        within("items in a row with a select", row["components"], 1)


def _check_button(button: Json) -> None:
    within("button label", button.get("label"), 80, 0 if button.get("emoji") else 1)
    within("button url", button.get("url"), 512)


def _check_select(select: Json) -> None:
    within("select options", select.get("options"), 25, 1)
    within("placeholder", select.get("placeholder"), 150)
    _unique("option value", [option["value"] for option in select["options"]])
    for option in select["options"]:
        within("option label", option["label"], 100, 1)
        within("option value", option["value"], 100, 1)
        within("option description", option.get("description"), 100)


def _check_field(part: Json) -> None:
    within("field label", part.get("label"), 45)
    within("field description", part.get("description"), 100)
    within("placeholder", part.get("placeholder"), 100)
    within("field value", part.get("value"), 4000)


def _unique(what: str, values: list[str]) -> None:
    if len(set(values)) < len(values):
        raise Violation(f"{what} {Counter(values).most_common(1)[0][0]!r} is repeated")


_CHECKS = {
    ROW: _check_row,
    BUTTON: _check_button,
    SELECT: _check_select,
    TEXT_INPUT: _check_field,
    LABEL: _check_field,
    SECTION: lambda section: within("texts in a section", section["components"], 3, 1),
    TEXT: lambda text: within("text", text["content"], 4000, 1),
    GALLERY: lambda gallery: within("gallery items", gallery["items"], 10, 1),
}
