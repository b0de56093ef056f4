"""What a lesson adds to its board: the idea, one control to try, and the way back."""

from railtracks_bot.chat.core.context import Context
from railtracks_bot.chat.core.markdown import signed, small
from railtracks_bot.chat.core.screens import Part, button
from railtracks_bot.play.games.titles import title_of
from railtracks_bot.store.puzzles import PuzzleRow, Series
from railtracks_engine.lessons import LESSONS
from railtracks_engine.messages import Text, joined, tr
from railtracks_engine.notation.tokens import MOVE_WORDS

_TIPS = {
    "rules": tr("The arrows draw from the cursor. The opposite arrow takes a step back."),
    "counting": tr(
        "**Go to** moves the cursor. There, ❌ marks a cell empty, 🔘 marks it as track, "
        "and 🧽 clears it."
    ),
    "only-way": tr("**Next end** jumps to the next place where track stops short."),
    "no-loops": tr("Tap **Pen down** to lift the pen. The arrows then move without drawing."),
    "last-cell": tr("Stuck? Press **Hint** up to three times. It is free in lessons."),
    "line-fit": tr("**Wall**, then an arrow, marks a side that track cannot cross."),
    "crossings": tr(
        "**Type** lays a long run at once, such as `{example}`.",
        example=MOVE_WORDS.example("A3 down 2 right"),
    ),
    "try-it": tr("**Pencil** lets you try a line in another colour. Then **Keep** or **Drop** it."),
}
_TEXTS = {
    lesson.key: joined("\n", signed("🎓", lesson.message), small(_TIPS[lesson.key]))
    for lesson in LESSONS
}


def lesson_text(puzzle: PuzzleRow) -> Text | None:
    return _TEXTS[puzzle.name] if puzzle.series is Series.LESSON else None


async def way_back(ctx: Context) -> Part | None:
    """To the unfinished game that was played last, lessons aside."""
    listed = await ctx.play.games.unfinished(ctx.visitor.user_id, 1, len(LESSONS) + 1)
    for puzzle, row in listed.games:
        if puzzle.series is not Series.LESSON:
            return button(tr("Resume: {title}", title=title_of(puzzle, row.mode)), "game", row.id)
    return None
