"""Teaching Railz!: the rules under a worked picture, and a lesson that is played."""

from railtracks_bot.chat.core.context import Context
from railtracks_bot.chat.core.markdown import bold, dotted, heading, signed, small
from railtracks_bot.chat.core.screens import Part, Screen, button, main_button
from railtracks_engine.messages import tr
from railtracks_engine.railz import (
    CURRENT_RULES,
    LESSON_TURNS,
    Lesson,
    goal,
    house_rules,
    likely_cells,
)
from railtracks_renderer import Theme
from railtracks_renderer.railz import (
    draw_railz_lesson,
    draw_railz_scoring,
    railz_alt_text,
    railz_scoring_alt_text,
    railz_text,
)

_LESSON_CHOICES = 4


def _way_out(game_id: str) -> Part:
    if game_id:
        return button(tr("Back to the board"), "game", game_id)
    return button(tr("Today's deal"), "railz-play")


async def show_rules(ctx: Context, game_id: str = "") -> None:
    """Those of that game, or else of a new one."""
    rules, language = CURRENT_RULES, ctx.language
    if game_id:
        rules = (await ctx.play.games.load(ctx.visitor, int(game_id))).state.rules
    screen, lesson = Screen().text(heading("Railz!"), bold(goal(rules))), None
    if rules == CURRENT_RULES:
        lesson = main_button(tr("Play the lesson"), "railz-lesson", game_id, 0)
        settings = await ctx.play.players.settings(ctx.visitor.user_id)
        if not settings.text_board:
            picture = await ctx.play.jobs.run(draw_railz_scoring, Theme(settings.theme), language)
            screen.picture("scoring.png", picture, railz_scoring_alt_text(language))
    screen.text(
        *(signed("-", rule) for rule in house_rules(rules)),
        small(tr("Par is what a program scores on the deal, seeing only what you see."))
        if lesson
        else small(tr("This game began under the first rules. New games have stations.")),
        small(
            tr("The deal is the original game's. Placing, scoring and the end are our house rules.")
        ),
    )
    await ctx.show(screen.row(lesson, _way_out(game_id)))


async def show_lesson(ctx: Context, game_id: str, turn: str, tapped: str = "") -> None:
    """Nothing is stored: each button carries the turn that it was shown at."""
    lesson, screen, language = Lesson(int(turn)), Screen(), ctx.language
    wrong = None
    await ctx.play.games.enter_railz_lesson(ctx.visitor.user_id)
    if lesson.cell and tapped == str(lesson.cell):
        lesson = lesson.place(lesson.cell)
    elif lesson.cell and tapped:
        wrong = tr("In this lesson, that tile goes at {cell}.", cell=lesson.cell)
    settings = await ctx.play.players.settings(ctx.visitor.user_id)
    if settings.text_board:
        screen.text(railz_text(lesson.game, language))
    else:
        picture = draw_railz_lesson(lesson, Theme(settings.theme), language)
        screen.picture("lesson.png", picture, railz_alt_text(lesson.game, language))
    at = tr("tile {turn} of {turns}", turn=lesson.turn + 1, turns=LESSON_TURNS)
    title = dotted(bold(tr("Railz! lesson")), at if lesson.cell else None)
    screen.text(title, lesson.text, signed("⚠️", wrong))
    if lesson.cell:
        cells = sorted({lesson.cell, *likely_cells(lesson.game, _LESSON_CHOICES)})
        screen.row(*(button(str(c), "railz-lesson", game_id, lesson.turn, c) for c in cells))
    await ctx.show(screen.row(_way_out(game_id)))
