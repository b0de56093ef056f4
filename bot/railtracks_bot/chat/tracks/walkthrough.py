"""After a game: how it could have been solved, a step to a page."""

from collections import Counter

from railtracks_bot.chat.core.context import Context, Route
from railtracks_bot.chat.core.markdown import bold, dotted, small
from railtracks_bot.chat.core.screens import Part, button
from railtracks_bot.play.games.tracks import walkthrough_of
from railtracks_engine.hints import Stage, Technique
from railtracks_engine.messages import Text, all_of, joined, tr
from railtracks_renderer import Scene

from .scene import scene_screen, steps_text

_DEEPER = (Technique.NO_LOOPS, Technique.TRY_IT, Technique.REVEAL)


def _techniques(stages: tuple[Stage, ...]) -> Text:
    used = Counter(stage.hint.technique for stage in stages)
    return all_of(joined(" ×", name.label, used[name]) for name in Technique if used[name])


async def _walk(ctx: Context, game_id: str, step: str, _pressed: str = "") -> None:
    game = await ctx.play.games.load(ctx.visitor, int(game_id))
    stages = await walkthrough_of(game)
    number = min(max(int(step), 1), len(stages))
    stage = stages[number - 1]
    tier, technique = stage.hint.tiers[-1], stage.hint.technique or Technique.REVEAL
    scene = Scene(stage.board, highlight=tier.highlight, known=stage.known)
    where = tr("Step {number} of {steps}", number=number, steps=len(stages))
    screen = scene_screen(ctx, scene, game.settings).text(
        bold(dotted(where, technique.label)),
        steps_text(tier.text),
        small(tr("In all: {techniques}", techniques=_techniques(stages))),
    )

    def turn(label: Text, name: str, to: int) -> Part:
        # The name keeps ids apart when two buttons lead to the same step.
        return button(label, "walk", game_id, to, name, disabled=not 1 <= to <= len(stages))

    later = enumerate(stages[number:], number + 1)
    key_step = next((n for n, ahead in later if ahead.hint.technique in _DEEPER), 0)
    screen.row(
        turn(tr("Back"), "back", number - 1),
        turn(tr("Next"), "next", number + 1),
        turn(tr("Next hard step"), "hard", key_step),
    )
    await ctx.show(screen.row(button(tr("Back to the result"), "game", game_id)))


ROUTES: dict[str, Route] = {"walk": _walk}
