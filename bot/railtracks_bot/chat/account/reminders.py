"""A daily reminder by DM: asking for it, sending it, and stopping it."""

import logging
from datetime import date

import discord

from railtracks_bot.chat.core.bot import BaseBot
from railtracks_bot.chat.core.context import UNDELIVERED, Context, Route
from railtracks_bot.chat.core.markdown import signed
from railtracks_bot.chat.core.screens import Box, Form, Screen, button, control_id, main_button
from railtracks_bot.chat.scores.results import streak_line
from railtracks_bot.locales import language_for
from railtracks_bot.play.parsing.times import read_time
from railtracks_bot.play.parsing.zones import read_zone
from railtracks_bot.play.schedule.days import number_of
from railtracks_bot.store.reminders import Reminder
from railtracks_engine.messages import tr

from .settings import show_settings

_DMS_CLOSED = (50007, 50278)  # the second: no server in common any more
_BOXES = (
    Box(
        "time",
        tr("Time"),
        tr("I write only if you have not played by then"),
        "19:30",
        required=True,
    ),
    Box(
        "zone",
        tr("Where you are"),
        tr("A city or a country. Leave it empty for your server's time"),
        tr("Berlin"),
    ),
)

log = logging.getLogger(__name__)


async def send_reminder(bot: BaseBot, reminder: Reminder, day: date) -> None:
    play, user_id = bot.play, reminder.user_id
    news = tr("Rail Tracks #{number} is waiting for you.", number=number_of(day))
    screen = Screen().text(signed("🚂", news), streak_line(await play.streaks.of_player(user_id)))
    screen.row(main_button(tr("Play"), "today"), button(tr("Stop reminders"), "reminder-stop"))
    language = language_for((await play.players.settings(user_id)).language or reminder.language)
    try:
        channel = await bot.create_dm(discord.Object(user_id))
        await channel.send(view=screen.view(language))
    except UNDELIVERED as fault:
        if getattr(fault, "code", None) in _DMS_CLOSED:
            await play.reminders.stop(user_id)
        else:
            log.info("A reminder was not delivered: %s", fault)


async def _open_form(ctx: Context, back_to: str) -> None:
    await ctx.open_form(Form(tr("Daily reminder"), control_id("reminder-sent", back_to), _BOXES))


async def _submit_form(ctx: Context, back_to: str) -> None:
    play, typed = ctx.play, ctx.read_form()
    at = read_time(typed.get("time", ""), ctx.language)
    if "zone" in typed:
        zone = read_zone(typed["zone"], ctx.language)
    else:
        zone = (await play.days.schedule(await play.players.server_of(ctx.visitor))).zone
    await play.reminders.ask_for(ctx.visitor.user_id, at, zone, ctx.interaction.locale.value)
    ctx.form_taken()
    await show_settings(ctx, back_to)


async def _turn_off(ctx: Context, back_to: str) -> None:
    await ctx.play.reminders.stop(ctx.visitor.user_id)
    await show_settings(ctx, back_to)


async def _stop(ctx: Context) -> None:
    await ctx.play.reminders.stop(ctx.visitor.user_id)
    await ctx.show(
        Screen().text(tr("No more reminders. `/railtracks settings` starts them again."))
    )


ROUTES: dict[str, Route] = {
    "reminder": _open_form,
    "reminder-sent": _submit_form,
    "reminder-off": _turn_off,
    "reminder-stop": _stop,
}
