"""What a lesson adds to its board: the idea, the controls to try, and the way back."""

from railtracks_bot.chat.core.context import Context
from railtracks_bot.chat.core.markdown import signed, small
from railtracks_bot.chat.core.screens import Part, button
from railtracks_bot.play.games.interface import AnyGame
from railtracks_bot.play.games.titles import ALL_LESSONS
from railtracks_bot.store.puzzles import PuzzleRow, Series
from railtracks_engine.messages import Text, joined, tr
from railtracks_engine.notation.tokens import MOVE_WORDS

from .panel import BASIC

_TIPS = {
    "rules": (tr("The arrows draw from the cursor. The opposite arrow takes a step back."), ()),
    "counting": (
        tr(
            "**Go to** moves the cursor. There, ❌ marks a cell empty, 🔘 marks it as track, "
            "and 🧽 clears it."
        ),
        ("go-to", "cross", "dot", "clear"),
    ),
    "only-way": (
        tr("**Next end** jumps to the next place where track stops short."),
        ("loose-end",),
    ),
    "no-loops": (
        tr("Tap **Pen down** to lift the pen. The arrows then move without drawing."),
        ("pen",),
    ),
    "last-cell": (
        tr("Stuck? Press **Hint** up to three times. It is free in lessons."),
        ("loose-end",),
    ),
    "line-fit": (
        tr("**Wall**, then an arrow, marks a side that track cannot cross."),
        ("loose-end", "aim-wall"),
    ),
    "crossings": (
        tr(
            "**Type** lays a long run at once, such as `{example}`.",
            example=MOVE_WORDS.example("A3 down 2 right"),
        ),
        ("loose-end", "type"),
    ),
    "try-it": (
        tr("**Pencil** lets you try a line in another colour. Then **Keep** or **Drop** it."),
        ("loose-end", "pencil"),
    ),
}
"""By lesson: its tip, and the controls that it has beside the basic ones."""


def lesson_text(puzzle: PuzzleRow) -> Text:
    tip, _ = _TIPS[puzzle.name]
    return joined("\n", signed("🎓", ALL_LESSONS[puzzle.name].message), small(tip))


def tools_of_lesson(puzzle: PuzzleRow) -> frozenset[str]:
    _, tools = _TIPS[puzzle.name]
    return BASIC.union(tools)


async def waiting_game(ctx: Context) -> AnyGame | None:
    """The unfinished game that was played last, lessons aside."""
    listed = await ctx.play.games.unfinished(ctx.visitor.user_id, 1, len(ALL_LESSONS) + 1)
    return next((game for game in listed.games if game.puzzle.series is not Series.LESSON), None)


async def way_back(ctx: Context) -> Part | None:
    game = await waiting_game(ctx)
    return button(tr("Resume: {title}", title=game.title), "game", game.id) if game else None
