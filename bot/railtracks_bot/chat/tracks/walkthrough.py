"""After a game: how it could have been solved, a sentence to a page."""

from bisect import bisect_left
from collections import Counter

from railtracks_bot.chat.core.context import Context, Route
from railtracks_bot.chat.core.markdown import dotted, small
from railtracks_bot.chat.core.screens import Part, button
from railtracks_bot.play.games.tracks import walkthrough_of
from railtracks_engine.hints import Pattern, Stage, Technique
from railtracks_engine.messages import Text, all_of, joined, tr
from railtracks_renderer import Scene

from .hints import instruction
from .scene import scene_screen

_DEEPER = (Technique.NO_LOOPS, Technique.TRY_IT, Technique.REVEAL)


def _topic(stage: Stage) -> Technique | Pattern:
    return stage.hint.pattern or stage.hint.technique or Technique.REVEAL


def _techniques(stages: tuple[Stage, ...]) -> Text:
    used = Counter(map(_topic, stages))
    return all_of(joined(" ×", topic.label, count) for topic, count in used.most_common())


async def _walk(ctx: Context, game_id: str, join: str, _pressed: str = "", part: str = "1") -> None:
    """Each join of the solution is a step, and each sentence of its argument a part."""
    game = await ctx.play.games.load(ctx.visitor, int(game_id))
    stages = await walkthrough_of(game, ctx.play.jobs)
    pages = [
        (number, at)
        for number, stage in enumerate(stages, 1)
        for at in range(1, len(stage.hint.steps) + 1)
    ]
    page = min(bisect_left(pages, (int(join), int(part))), len(pages) - 1)
    number, at = pages[page]
    stage = stages[number - 1]
    remark, parts = stage.hint.steps[at - 1], len(stage.hint.steps)
    where = dotted(
        tr("Step {number} of {steps}", number=number, steps=len(stages)),
        _topic(stage).label,
        tr("Part {number} of {parts}", number=at, parts=parts) if parts > 1 else None,
    )
    scene = Scene(stage.board, highlight=remark.highlight, known=stage.known)
    screen = scene_screen(ctx, scene, game.settings)
    screen.text(remark.message, instruction(remark), small(where))

    def turn(label: Text, name: str, to: list[tuple[int, int]]) -> Part:
        # The name keeps ids apart when two buttons lead to the same page.
        to_number, to_part = to[0] if to else (0, 0)
        return button(label, "walk", game_id, to_number, name, to_part, disabled=not to)

    later = enumerate(stages[number:], number + 1)
    screen.row(
        turn(tr("Back"), "back", pages[:page][-1:]),
        turn(tr("Next"), "next", pages[page + 1 :]),
        turn(
            tr("Next hard step"), "hard", [(n, 1) for n, s in later if s.hint.technique in _DEEPER]
        ),
    )
    screen.text(small(tr("In all: {techniques}", techniques=_techniques(stages))))
    await ctx.show(screen.row(button(tr("Back to the result"), "game", game_id)))


ROUTES: dict[str, Route] = {"walk": _walk}
