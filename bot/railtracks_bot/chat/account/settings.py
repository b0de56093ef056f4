"""A player's own settings, which follow them to every server."""

import discord
from discord import ButtonStyle, app_commands

from railtracks_bot.chat.core.commands import described
from railtracks_bot.chat.core.context import Context, Route, answer
from railtracks_bot.chat.core.markdown import heading
from railtracks_bot.chat.core.screens import Option, Screen, button
from railtracks_bot.store.players import Settings
from railtracks_engine.messages import tr
from railtracks_renderer import Theme

_THEMES = {
    Theme.LIGHT: tr("Theme: Light"),
    Theme.DARK: tr("Theme: Dark"),
    Theme.CONTRAST: tr("Theme: High contrast"),
}
# The keys are in control ids, and are also the fields of `Settings`.
_SWITCHES = {
    "auto_cross": (tr("Auto cross"), tr("Crosses out the rest of a line once it has its count.")),
    "text_board": (
        tr("Text board"),
        tr("The board in words and worded buttons, for screen readers."),
    ),
    "wasd": ("WASD", tr("In typed moves, w a s d mean up, left, down, right.")),
    "hidden": (
        tr("Hide me"),
        tr("Keeps you off every leaderboard and recap. Your points are kept."),
    ),
}


def settings_screen(chosen: Settings, back_to: str = "") -> Screen:
    """`back_to` is the game whose board this screen has replaced."""
    themes = (
        Option(label, theme, chosen=theme == chosen.theme) for theme, label in _THEMES.items()
    )
    screen = Screen().text(heading(tr("Settings"))).menu(tr("Theme"), themes, "set-theme", back_to)
    for name, (label, meaning) in _SWITCHES.items():
        on: bool = getattr(chosen, name)
        state = tr("{setting}: on", setting=label) if on else tr("{setting}: off", setting=label)
        style = ButtonStyle.success if on else ButtonStyle.secondary
        screen.text(meaning).row(button(state, "set", name, int(not on), back_to, style=style))
    return screen.row(button(tr("Back to the board"), "game", back_to) if back_to else None)


async def _choose(ctx: Context, back_to: str, **changes: object) -> None:
    chosen = await ctx.play.players.choose(ctx.visitor.user_id, **changes)
    await ctx.show(settings_screen(chosen, back_to))


async def _theme(ctx: Context, back_to: str) -> None:
    await _choose(ctx, back_to, theme=Theme(ctx.choice).value)


async def _switch(ctx: Context, name: str, on: str, back_to: str) -> None:
    await _choose(ctx, back_to, **{name: on == "1"})


async def _show(ctx: Context) -> None:
    await ctx.show(settings_screen(await ctx.play.players.settings(ctx.visitor.user_id)))


@app_commands.command(
    description=described("Theme, text board, WASD, and hiding from leaderboards")
)
async def settings(interaction: discord.Interaction) -> None:
    await answer(interaction, _show)


ROUTES: dict[str, Route] = {"set-theme": _theme, "set": _switch}
