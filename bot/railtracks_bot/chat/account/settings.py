"""A player's own settings, which follow them to every server."""

import discord
from discord import ButtonStyle, SelectOption, app_commands

from railtracks_bot.chat.core.context import Context, Route, answer
from railtracks_bot.chat.core.screens import Screen, button
from railtracks_bot.store.players import Settings
from railtracks_renderer import Theme

_THEMES = {Theme.LIGHT: "Light", Theme.DARK: "Dark", Theme.CONTRAST: "High contrast"}
_SWITCHES = {
    "text_board": ("Text board", "The board in words and worded buttons, for screen readers."),
    "wasd": ("WASD", "In typed moves, w a s d mean up, left, down, right."),
    "hidden": ("Hide me", "Keeps you off every leaderboard and recap. Your points are kept."),
}


def settings_screen(chosen: Settings, back_to: str = "") -> Screen:
    """`back_to` is the puzzle whose board this screen has replaced."""
    themes = (
        SelectOption(label=f"Theme: {label}", value=theme, default=theme == chosen.theme)
        for theme, label in _THEMES.items()
    )
    screen = Screen().text("### Settings").menu("Theme", themes, "theme", back_to)
    for name, (label, meaning) in _SWITCHES.items():
        on: bool = getattr(chosen, name)
        style = ButtonStyle.success if on else ButtonStyle.secondary
        state = f"{label}: {'on' if on else 'off'}"
        screen.text(meaning).row(button(state, "switch", name, int(not on), back_to, style=style))
    return screen.row(button("Back to the board", "board", back_to) if back_to else None)


async def _choose(ctx: Context, back_to: str, **changes: object) -> None:
    chosen = await ctx.play.players.choose(ctx.visitor.user_id, **changes)
    await ctx.show(settings_screen(chosen, back_to))


async def _theme(ctx: Context, back_to: str) -> None:
    await _choose(ctx, back_to, theme=Theme(ctx.choice).value)


async def _switch(ctx: Context, name: str, on: str, back_to: str) -> None:
    await _choose(ctx, back_to, **{name: on == "1"})


async def _show(ctx: Context) -> None:
    await ctx.show(settings_screen(await ctx.play.players.settings(ctx.visitor.user_id)))


@app_commands.command(description="Theme, text board, WASD, and hiding from leaderboards")
async def settings(interaction: discord.Interaction) -> None:
    await answer(interaction, _show)


ROUTES: dict[str, Route] = {"theme": _theme, "switch": _switch}
