"""Help, and the playable lessons."""

import discord
from discord import app_commands

from railtracks_bot.chat.core.commands import described
from railtracks_bot.chat.core.context import Context, Route, answer
from railtracks_bot.chat.core.markdown import heading
from railtracks_bot.chat.core.screens import Screen, button, main_button
from railtracks_engine.lessons import LESSONS
from railtracks_engine.messages import joined, tr

from .board import TRACKS_BOARD

_HELP = (
    heading(tr("How to play")),
    tr(
        "Lay **one line from A to B**, with no branch, loop or stray piece. The number above each "
        "column and beside each row says how many of its cells hold track. You never need to guess."
    ),
    heading(tr("Where to start")),
    tr("1. Full and empty lines first: a count that needs every cell, or none."),
    tr("2. Then the cells at A and B: track that comes in must go on."),
    tr("3. Cross out as you go: once a count turns green, the rest of its line is empty."),
    heading(tr("The buttons")),
    tr(
        "⬆️ ⬇️ ⬅️ ➡️ draw from the cursor, or just move it when the pen is up. Go back to take "
        "back; start along your own track to erase it. **Go to** jumps."
    ),
    tr("❌ marks a cell empty, 🔘 marks it as track, 🧽 clears it. ↩️ ↪️ undo and redo."),
    tr(
        "**Hint** says where to look, then which technique, then the step. Each new hint costs 5% "
        "of the puzzle's points."
    ),
    heading(tr("Typing")),
    tr(
        "`/move B3 right 2 down` · `/move B3 to E3` · `/move x D4` · `/move erase B3` · `/path` "
        "for the whole line · `/hint` · `/undo` · `/redo`"
    ),
    heading(tr("More")),
    tr(
        "`/leaderboard`, `/railz today`, and under `/railtracks`: games, archive, practice, "
        "custom, stats, settings, export and forget."
    ),
)


def help_screen() -> Screen:
    today = main_button(tr("Today's puzzles"), "today")
    return Screen().text(*_HELP).row(today, button(tr("Lessons"), "lessons"))


async def _help(ctx: Context) -> None:
    await ctx.show(help_screen())


async def _lessons(ctx: Context) -> None:
    about = tr("Tiny puzzles, a minute each. Hints are free here.")
    screen = Screen().text(heading(tr("Lessons")), about)
    for number, lesson in enumerate(LESSONS, 1):
        screen.row(button(joined(" ", f"{number}.", lesson.title), "lesson", lesson.key))
    await ctx.show(screen)


async def _lesson(ctx: Context, key: str) -> None:
    await TRACKS_BOARD.show(ctx, await ctx.play.opener.lesson(ctx.visitor, key))


@app_commands.command(
    name="help", description=described("The rules, the buttons, and where to start")
)
async def help_(interaction: discord.Interaction) -> None:
    await answer(interaction, _help)


@app_commands.command(
    description=described("Tiny playable lessons: the rules, then each technique")
)
async def learn(interaction: discord.Interaction) -> None:
    await answer(interaction, _lessons)


ROUTES: dict[str, Route] = {"lessons": _lessons, "lesson": _lesson}
