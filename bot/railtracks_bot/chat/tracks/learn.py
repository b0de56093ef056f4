"""Help, the playable lessons, and practice on one technique or pattern."""

from railtracks_bot.chat.core.commands import slash_command
from railtracks_bot.chat.core.context import Context, Route
from railtracks_bot.chat.core.markdown import heading
from railtracks_bot.chat.core.screens import Screen, button, main_button
from railtracks_bot.play.costs import SOLVING_COST
from railtracks_bot.play.games.tracks import HINT_PERCENT
from railtracks_bot.play.scoring.ratings import HINT_SECONDS
from railtracks_engine.lessons import LESSONS
from railtracks_engine.messages import joined, tr
from railtracks_engine.notation.tokens import MOVE_WORDS

from .board import TRACKS_BOARD
from .lessons import way_back

_LESSONS_IN_ROW = 2
_MOVES = ("B3 right 2 down", "B3 to E3", "x D4", "erase B3")
_HELP = (
    heading(tr("How to play")),
    tr(
        "Lay **one line from station A to station B**, with no branch, loop or stray piece. Each "
        "number counts the track cells in its row or column. You never need to guess."
    ),
    heading(tr("Where to start")),
    tr("1. Full and empty lines first: a count that needs every cell, or none."),
    tr("2. Then the cells at the stations: track that comes in must go on."),
    tr("3. A line that has its count is finished, and turns green. Cross out the rest of it."),
    heading(tr("The buttons")),
    tr(
        "⬆️ ⬇️ ⬅️ ➡️ draw from the cursor, or just move it when the pen is up. Go back to take "
        "back; start along your own track to erase it."
    ),
    tr("**Next end** jumps to where track stops short. ↩️ undoes. **Tools** opens the rest:"),
    tr("**Go to** jumps to any cell. ❌ marks it empty, 🔘 marks it as track, 🧽 clears it."),
    tr("**Wall**, then an arrow, marks a side that track cannot cross."),
    tr("**Pencil** lets you try a line in another colour. Then **Keep** or **Drop** it."),
    tr(
        "**Hint** says where to look, then which technique, then why, a step at a time. A press "
        "that says something new costs {percent}% on a daily that counts, and {seconds} s in a "
        "race. Elsewhere it is free.",
        percent=HINT_PERCENT,
        seconds=HINT_SECONDS,
    ),
    heading(tr("Typing")),
    joined(" · ", *(joined("", "`/move ", MOVE_WORDS.example(move), "`") for move in _MOVES)),
    tr("`/path` lays the whole line. There are also `/hint`, `/undo` and `/redo`."),
    heading(tr("More")),
    tr("With friends: `/railtracks race`, or `/railtracks together` to share one board."),
    tr(
        "`/leaderboard`, `/railz today`, and under `/railtracks`: games, express, archive, "
        "practice, custom, stats, settings, export and forget."
    ),
)


def help_screen() -> Screen:
    today = main_button(tr("Today's puzzles"), "today")
    return Screen().text(*_HELP).row(today, button(tr("Lessons"), "lessons"))


async def _lessons(ctx: Context) -> None:
    about = tr("Tiny puzzles, a minute each. Hints are free here.")
    screen = Screen().text(heading(tr("Lessons")), about)
    done = await ctx.play.players.lessons_done(ctx.visitor.user_id)
    buttons = [
        button(
            joined(" ", f"{number}.", lesson.label),
            "lesson",
            lesson.key,
            emoji="✅" if lesson.key in done else None,
        )
        for number, lesson in enumerate(LESSONS, 1)
    ]
    for first in range(0, len(buttons), _LESSONS_IN_ROW):
        screen.row(*buttons[first : first + _LESSONS_IN_ROW])
    await ctx.show(screen.row(await way_back(ctx)))


async def _practise(ctx: Context, topic: str = "") -> None:
    """From a button, which names the topic, or from a menu of them."""
    ctx.spend(SOLVING_COST)
    game = await ctx.play.opener.practice_on(ctx.visitor, topic or ctx.choice)
    await TRACKS_BOARD.show(ctx, game)


async def _lesson(ctx: Context, key: str) -> None:
    await TRACKS_BOARD.show(ctx, await ctx.play.opener.lesson(ctx.visitor, key))


@slash_command("The rules, the buttons, and where to start")
async def help_(ctx: Context) -> None:
    await ctx.show(help_screen())


@slash_command("Tiny playable lessons: the rules, then each technique")
async def learn(ctx: Context) -> None:
    await _lessons(ctx)


ROUTES: dict[str, Route] = {"lessons": _lessons, "lesson": _lesson, "topic": _practise}
