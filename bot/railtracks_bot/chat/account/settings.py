"""A player's own settings, which follow them to every server."""

from discord import ButtonStyle

from railtracks_bot import locales
from railtracks_bot.chat.core.commands import slash_command
from railtracks_bot.chat.core.context import Context, Route
from railtracks_bot.chat.core.markdown import heading, small
from railtracks_bot.chat.core.screens import Option, Part, Screen, button
from railtracks_bot.play.parsing.zones import describe_zone
from railtracks_bot.store.reminders import Reminder
from railtracks_bot.store.settings import SWITCHES
from railtracks_engine.messages import Text, tr
from railtracks_renderer import Theme

_THEMES = {
    Theme.LIGHT: tr("Theme: Light"),
    Theme.DARK: tr("Theme: Dark"),
    Theme.CONTRAST: tr("Theme: High contrast"),
}
_AS_DISCORD = "discord"


async def show_settings(ctx: Context, back_to: str = "") -> None:
    """`back_to` is the game whose board this screen has replaced."""
    chosen = await ctx.play.players.settings(ctx.visitor.user_id)
    reminder = await ctx.play.reminders.of(ctx.visitor.user_id)
    themes = (
        Option(label, theme, chosen=theme == chosen.theme) for theme, label in _THEMES.items()
    )
    screen = Screen().text(heading(tr("Settings"))).menu(tr("Theme"), themes, "set-theme", back_to)
    screen.menu(tr("Language"), _languages(chosen.language), "set-language", back_to)
    for name, (label, meaning) in SWITCHES.items():
        if name == "play_in_activity" and not ctx.bot.has_activity:
            continue
        on: bool = getattr(chosen, name)
        screen.beside(small(meaning), _switch_button(label, on, "set", name, int(not on), back_to))
    route = "reminder-off" if reminder else "reminder"
    screen.beside(
        _about(ctx, reminder), _switch_button(tr("Reminder"), bool(reminder), route, back_to)
    )
    await ctx.show(
        screen.row(button(tr("Back to the board"), "game", back_to) if back_to else None)
    )


def _languages(chosen: str | None) -> list[Option]:
    named = (Option(locales.name_of(c), c, chosen=c == chosen) for c in locales.all_codes())
    return [Option(tr("Language: as in Discord"), _AS_DISCORD, chosen=chosen is None), *named]


def _switch_button(label: Text, on: bool, route: str, *arguments: object) -> Part:
    state = tr("{setting}: on", setting=label) if on else tr("{setting}: off", setting=label)
    return button(
        state, route, *arguments, style=ButtonStyle.success if on else ButtonStyle.secondary
    )


def _about(ctx: Context, reminder: Reminder | None) -> Text:
    if reminder is None:
        return small(tr("A DM at a time you choose, on days you have not played."))
    zone = describe_zone(reminder.zone, ctx.play.clock())
    when = tr(
        "A DM at {time} in {zone}, unless you have played.", time=f"{reminder.at:%H:%M}", zone=zone
    )
    return small(when)


async def _choose(ctx: Context, back_to: str, **changes: object) -> None:
    await ctx.play.players.choose(ctx.visitor.user_id, **changes)
    await show_settings(ctx, back_to)


async def _theme(ctx: Context, back_to: str) -> None:
    await _choose(ctx, back_to, theme=Theme(ctx.choice).value)


async def _language(ctx: Context, back_to: str) -> None:
    code = None if ctx.choice == _AS_DISCORD else ctx.choice
    ctx.use_language(code)
    await _choose(ctx, back_to, language=code)


async def _switch(ctx: Context, name: str, on: str, back_to: str) -> None:
    await _choose(ctx, back_to, **{name: on == "1"})


@slash_command("Theme, language, a daily reminder, and hiding from leaderboards")
async def settings(ctx: Context) -> None:
    await show_settings(ctx)


ROUTES: dict[str, Route] = {"set-theme": _theme, "set-language": _language, "set": _switch}
