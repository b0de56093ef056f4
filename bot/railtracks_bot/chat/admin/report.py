"""`report`: how the bot is used in a server, as a picture, with the standings as a CSV file."""

import csv
import re
from datetime import date
from io import StringIO
from statistics import fmean

from discord import app_commands

from railtracks_bot.chat.core.commands import described, slash_command
from railtracks_bot.chat.core.context import Context
from railtracks_bot.chat.core.markdown import dotted, heading, number, small
from railtracks_bot.chat.core.screens import Screen
from railtracks_bot.play.costs import SOLVING_COST
from railtracks_bot.play.dailies import DAILIES, LEVELS
from railtracks_bot.play.errors import RefusedError
from railtracks_bot.play.parsing.dates import read_dates
from railtracks_bot.play.schedule.days import DAY, FIRST_DAY
from railtracks_bot.play.scoring.reports import report_of
from railtracks_bot.store.scores import Standing
from railtracks_engine.messages import Language, Text, joined, one_of, tr, trc
from railtracks_renderer import Theme
from railtracks_renderer.reports.picture import Usage, draw_report

USUAL_DAYS = 30

_COLUMNS = (
    trc("column of a spreadsheet", "Rank"),
    trc("column of a spreadsheet", "Name"),
    trc("column of a spreadsheet", "Points"),
    trc("column of a spreadsheet", "Solved"),
    trc("column of a spreadsheet", "Hints"),
    trc("column of a spreadsheet", "Mention"),
)
# A spreadsheet reads a cell that does not begin with a letter as a formula, number or date. In many
# countries it also begins a new cell at each semicolon.
_BEFORE_RISKY_CELL = re.compile(r"(?:^|(?<=[;\t\r\n]))(?=[\s\"]*[-=+@\d.,($€£%#])")


def standings_csv(standings: list[Standing], language: Language) -> bytes:
    """A member's id is given as a mention, since a spreadsheet would round so long a number."""
    file = StringIO()
    writer = csv.writer(file)
    writer.writerow(map(language.say, _COLUMNS))
    for row in standings:
        name = _BEFORE_RISKY_CELL.sub("'", row.name)
        writer.writerow((row.rank, name, row.points, row.solved, row.hints, f"<@{row.user_id}>"))
    return file.getvalue().encode("utf-8-sig")  # Without this mark Excel misreads accents.


def _read_date(ctx: Context, text: str, today: date) -> date:
    days = read_dates(text, today, ctx.language)
    if len(days) > 1:
        meanings = one_of(day.isoformat() for day in days)
        raise RefusedError(tr("That date could mean {dates}. Type one of those.", dates=meanings))
    return days[0]


def _in_words(usage: Usage) -> Text:
    daily = [new + returning for new, returning in zip(usage.new, usage.returning, strict=True)]
    players = tr(
        "Players: {players} · new: {new} · on an average day: {mean} · on the busiest: {most}",
        players=usage.players,
        new=sum(usage.new),
        mean=round(fmean(daily)),
        most=max(daily),
    )
    solves = dotted(*(joined(" ", label, number(count)) for label, count in usage.solves))
    return joined("\n", players, joined(": ", tr("Solves by level"), solves))


@slash_command("How much is played here, and the standings as a file")
@app_commands.rename(first_text="from", last_text="to")
@app_commands.describe(
    first_text=described("The first date, such as 1 Dec. Otherwise it covers 30 days"),
    last_text=described("The last date. Today, unless you choose"),
)
async def report(ctx: Context, first_text: str | None = None, last_text: str | None = None) -> None:
    play, server_id = ctx.play, ctx.admin_server_id()
    today = await play.days.today(server_id)
    last = min(_read_date(ctx, last_text, today), today) if last_text else today
    first = _read_date(ctx, first_text, today) if first_text else last - (USUAL_DAYS - 1) * DAY
    if (first := max(first, FIRST_DAY)) > last:
        raise RefusedError(
            tr(
                "The report would begin on {first:long}, after its end on {last:long}.",
                first=first,
                last=last,
            )
        )
    ctx.spend(SOLVING_COST)
    report = await report_of(play.database, server_id, first, last)
    screen = Screen().text(heading("📈", tr("{first:long} to {last:long}", first=first, last=last)))
    if not report.players:
        await ctx.show(screen.text(tr("Nobody finished a daily here on those days.")))
        return
    names = [name for name in DAILIES if name in LEVELS or report.solves[name]]
    solves = [(DAILIES[name].label, report.solves[name]) for name in names]
    usage = Usage(first, report.new, report.returning, report.players, solves)
    settings = await play.players.settings(ctx.visitor.user_id)
    if settings.text_board:
        screen.text(_in_words(usage))
    else:
        picture = await play.jobs.run(draw_report, usage, Theme(settings.theme), ctx.language)
        screen.picture("report.png", picture, _in_words(usage))
    screen.file(f"standings-{first}-{last}.csv", standings_csv(report.standings, ctx.language))
    await ctx.show(screen.text(small(tr("The standings leave out hidden and removed members."))))
