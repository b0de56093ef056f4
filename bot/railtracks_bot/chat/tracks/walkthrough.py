"""Inside a review: how the puzzle could be solved, a sentence to a page.

It opens on the key moments alone, and can show every step instead.
"""

from bisect import bisect_left
from collections import Counter

from discord import ButtonStyle

from railtracks_bot.chat.core.context import Context, Route
from railtracks_bot.chat.core.markdown import dotted, small
from railtracks_bot.chat.core.screens import Part, button
from railtracks_bot.play.costs import LISTING_COST
from railtracks_engine.hints import Pattern, Stage, Technique
from railtracks_engine.messages import Text, all_of, joined, tr
from railtracks_engine.reviews import CardKind
from railtracks_renderer import Scene

from .hints import instruction
from .scene import scene_screen

_KEY, _ALL = "key", "all"


def _topic(stage: Stage) -> Technique | Pattern:
    return stage.hint.pattern or stage.hint.technique or Technique.REVEAL


def _techniques(stages: tuple[Stage, ...]) -> Text:
    used = Counter(map(_topic, stages))
    return all_of(joined(" ×", topic.label, count) for topic, count in used.most_common())


async def _walk(
    ctx: Context, game_id: str, index: str = "0", scope: str = _KEY, part: str = "0"
) -> None:
    """Shows the first page in `scope` from that part of that stage on. Both count from 0."""
    ctx.spend(LISTING_COST)
    game = await ctx.play.games.load(ctx.visitor, int(game_id))
    stages, keys = await ctx.play.reviews.walkthrough(game, ctx.visitor.user_id)
    scope = _KEY if keys and scope != _ALL else _ALL
    shown = keys if scope == _KEY else range(len(stages))
    pages = [(at, n) for at in shown for n in range(len(stages[at].hint.steps))]
    page = min(bisect_left(pages, (int(index), int(part))), len(pages) - 1)
    at, sentence = pages[page]
    stage = stages[at]
    remark, parts = stage.hint.steps[sentence], len(stage.hint.steps)
    where = dotted(
        tr("Step {number} of {steps}", number=at + 1, steps=len(stages)) if scope == _ALL else None,
        tr("Key moment {number} of {keys}", number=keys.index(at) + 1, keys=len(keys))
        if at in keys
        else None,
        _topic(stage).label,
        tr("Part {number} of {parts}", number=sentence + 1, parts=parts) if parts > 1 else None,
    )
    scene = Scene(stage.board, highlight=remark.highlight, known=stage.known)
    screen = scene_screen(ctx, scene, game.settings)
    screen.text(remark.message, instruction(remark), small(where))

    def turn(label: Text, by: int, style: ButtonStyle) -> Part:
        # Past either end, the id needs only to differ from the others.
        exists = 0 <= page + by < len(pages)
        to, part = pages[page + by] if exists else (by, -1)
        return button(label, "walk", game_id, to, scope, part, style=style, disabled=not exists)

    screen.row(
        turn(tr("Back"), -1, ButtonStyle.secondary), turn(tr("Next"), 1, ButtonStyle.primary)
    )
    if scope == _ALL:
        screen.text(small(tr("In all: {techniques}", techniques=_techniques(stages))))
        other = button(CardKind.KEY_MOMENTS.label, "walk", game_id, at, _KEY) if keys else None
    else:
        other = button(tr("Every step"), "walk", game_id, 0, _ALL)
    back = button(tr("Back to the review"), "review", game_id, CardKind.KEY_MOMENTS)
    await ctx.show(screen.row(other, back))


ROUTES: dict[str, Route] = {"walk": _walk}
