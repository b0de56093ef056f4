"""Scheduling events, listing them, and cancelling one."""

from discord import ButtonStyle, app_commands

from railtracks_bot.chat.core.channels import why_cannot_post
from railtracks_bot.chat.core.commands import LEVEL_CHOICES, described, slash_command
from railtracks_bot.chat.core.context import Context, Route
from railtracks_bot.chat.core.markdown import bold, dotted, heading, moment, plain, signed, small
from railtracks_bot.chat.core.public import check_can_publish
from railtracks_bot.chat.core.screens import Screen, button
from railtracks_bot.play.dailies import DAILIES
from railtracks_bot.play.parsing.starts import read_start
from railtracks_bot.play.together.race_events import LONGEST_NAME, MOST_ROUNDS
from railtracks_bot.store.race_events import RaceEvent
from railtracks_engine.messages import Text, joined, tr, trn


async def _list(ctx: Context, news: Text | None = None) -> None:
    listed = await ctx.play.race_events.unfinished_in(ctx.admin_server_id())
    screen = Screen().text(heading(tr("Events")), news)
    for each in listed:
        screen.beside(await _described(ctx, each), button(tr("Cancel"), "event-ask", each.id))
    if not listed:
        screen.text(tr("No event is on. Schedule one with `/railtracks-admin event`."))
    await ctx.show(screen)


async def _described(ctx: Context, each: RaceEvent) -> Text:
    rounds = trn("{count} round", "{count} rounds", each.rounds)
    when = moment(each.next_at or ctx.play.clock(), "f")
    if each.opened:
        state = tr("Round {round} is open until {when}.", round=each.opened, when=when)
    else:
        state = tr("It starts on {when}.", when=when)
    return joined(
        "\n",
        bold(plain(each.name)),
        dotted(DAILIES[each.level].label, rounds, f"<#{each.channel_id}>"),
        small(state),
        signed("⚠️", await why_cannot_post(ctx.bot, each.server_id, each.channel_id)),
    )


async def _ask(ctx: Context, event_id: str) -> None:
    listed = await ctx.play.race_events.unfinished_in(ctx.admin_server_id())
    if not (chosen := next((each for each in listed if each.id == int(event_id)), None)):
        await _list(ctx)
        return
    question = tr(
        "Cancel {event}? No more rounds open, and nobody is crowned. An open round runs on.",
        event=bold(plain(chosen.name)),
    )
    agree = button(tr("Cancel the event"), "event-cancel", event_id, style=ButtonStyle.danger)
    await ctx.show(Screen().text(question).row(button(tr("Keep it"), "events"), agree))


async def _cancel(ctx: Context, event_id: str) -> None:
    cancelled = await ctx.play.race_events.cancel(ctx.admin_server_id(), int(event_id))
    await _list(ctx, tr("{event} is cancelled.", event=plain(cancelled.name)))


@slash_command("Schedule a race a day in this channel, with one table")
@app_commands.describe(
    name=described("Such as Winter Cup"),
    level=described("How hard"),
    rounds=described("How many days, up to 14"),
    start=described("Such as 8pm, Friday 18:00 or 24 Dec 9am. Now, unless you choose"),
)
@app_commands.choices(level=LEVEL_CHOICES)
async def event(
    ctx: Context,
    name: app_commands.Range[str, 1, LONGEST_NAME],
    level: str,
    rounds: app_commands.Range[int, 1, MOST_ROUNDS],
    start: str | None = None,
) -> None:
    play, server_id = ctx.play, ctx.admin_server_id()
    check_can_publish(ctx)
    schedule = await play.days.schedule(server_id)
    when = read_start(start, play.clock(), schedule, ctx.language) if start else None
    channel_id = ctx.interaction.channel_id or 0
    made = await play.race_events.schedule(server_id, channel_id, name, level, rounds, when)
    await play.race_events.open_due()
    await _list(ctx, tr("{event} is scheduled.", event=plain(made.name)))


@slash_command("List this server's events, or cancel one")
async def events(ctx: Context) -> None:
    await _list(ctx)


ROUTES: dict[str, Route] = {"events": _list, "event-ask": _ask, "event-cancel": _cancel}
