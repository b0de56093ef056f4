"""A daily reminder by DM: asking for it, sending it, and stopping it."""

import asyncio
from datetime import time

import discord

from railtracks_bot.chat.core.bot import BaseBot
from railtracks_bot.chat.core.context import Context, Route
from railtracks_bot.chat.core.faults import DMS_CLOSED, FAULTS, code_of
from railtracks_bot.chat.core.markdown import moment, signed
from railtracks_bot.chat.core.replies import REPLY_TIMEOUT
from railtracks_bot.chat.core.screens import Box, Form, Screen, button, control_id, main_button
from railtracks_bot.chat.core.sending import Notice, arguments_for, send_once
from railtracks_bot.chat.scores.results import streak_line
from railtracks_bot.locales import language_for
from railtracks_bot.play.errors import BusyError, RefusedError
from railtracks_bot.play.parsing.times import read_time
from railtracks_bot.play.parsing.zones import read_zone
from railtracks_bot.play.reminders import next_after
from railtracks_bot.play.schedule.days import number_of, tzinfo_of
from railtracks_bot.store.outbox import Attempt
from railtracks_engine.messages import Text, joined, tr

from .settings import show_settings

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
_STOP = button(tr("Stop reminders"), "reminder-stop")
_CHANGE = button(tr("Change time"), "reminder", "")


async def send_reminder(bot: BaseBot, attempt: Attempt) -> None:
    play, user_id = bot.play, attempt.item.user_id
    reminder = await play.reminders.of(user_id)
    if reminder is None or (day := await play.reminders.unplayed_day(user_id)) is None:
        return
    news = tr("Rail Tracks #{number} is waiting for you.", number=number_of(day))
    text = joined("\n", signed("🚂", news), streak_line(await play.streaks.of_player(user_id)))
    notice = Notice(text, [main_button(tr("Play"), "today"), _STOP])
    language = language_for((await play.players.settings(user_id)).language or reminder.language)
    try:
        if (channel_id := reminder.channel_id) is None:
            channel_id = (await bot.create_dm(discord.Object(user_id))).id
            await play.reminders.keep_channel(user_id, channel_id)
        await send_once(bot, attempt, channel_id, notice, language)
    except discord.HTTPException as refusal:
        if refusal.code not in DMS_CLOSED:
            raise
        await play.reminders.stop(user_id)


async def _promise(ctx: Context, at: time, zone: str) -> Text:
    """Sets the reminder, and gives the promise. Only a DM can show that DMs get through."""
    play, user_id = ctx.play, ctx.visitor.user_id
    ctx.spend(5)
    promise = tr(
        "I will send you a DM at {time} each day, unless you have played by then.",
        time=moment(next_after(play.clock(), at, zone), "t"),
    )
    notice = Notice(signed("⏰", promise), [_CHANGE, _STOP])
    try:
        async with asyncio.timeout(REPLY_TIMEOUT):
            channel = await ctx.bot.create_dm(discord.Object(user_id))
            await channel.send(**arguments_for(notice, ctx.language))
    except FAULTS as fault:
        if code_of(fault) not in DMS_CLOSED:
            raise BusyError(
                tr("Discord did not take my DM, so the reminder was not set. Please try again.")
            ) from None
        raise RefusedError(
            tr(
                "I cannot send you DMs, so the reminder was not set. Allow Direct Messages in the "
                "Privacy Settings of a server that we are both in, then try again."
            )
        ) from None
    # The reminder's Play button is pressed outside any server, and must lead to this one's day.
    await play.players.visit(ctx.visitor)
    await play.reminders.ask_for(user_id, at, zone, ctx.interaction.locale.value, channel.id)
    return notice.text


async def _remind_me(ctx: Context) -> None:
    """It takes the time of day at which they are playing now, when they are surely awake."""
    if await ctx.play.reminders.of(ctx.visitor.user_id):
        await ctx.tell(tr("Your daily reminder is on already."), _CHANGE)
        return
    zone = (await ctx.play.players.schedule(ctx.visitor)).zone
    now = ctx.play.clock().astimezone(tzinfo_of(zone))
    await ctx.tell(await _promise(ctx, time(now.hour, now.minute), zone), _CHANGE)


async def _open_form(ctx: Context, back_to: str) -> None:
    await ctx.open_form(Form(tr("Daily reminder"), control_id("reminder-sent", back_to), _BOXES))


async def _submit_form(ctx: Context, back_to: str) -> None:
    typed = ctx.read_form()
    at = read_time(typed.get("time", ""), ctx.language)
    usual = (await ctx.play.players.schedule(ctx.visitor)).zone
    zone = read_zone(typed["zone"], ctx.language) if "zone" in typed else usual
    await _promise(ctx, at, zone)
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
    "remind-me": _remind_me,
    "reminder": _open_form,
    "reminder-sent": _submit_form,
    "reminder-off": _turn_off,
    "reminder-stop": _stop,
}
