"""After a game: how it could have been solved, a step to a page."""

from collections import Counter

from railtracks_bot.chat.core.context import Context, Route
from railtracks_bot.chat.core.phrases import steps_text
from railtracks_bot.chat.core.screens import Item, Screen, button
from railtracks_engine.hints import Stage, Technique
from railtracks_renderer import Scene

from .pictures import add_scene

_DEEPER = (Technique.NO_LOOPS, Technique.TRY_IT, Technique.REVEAL)


def _techniques(stages: tuple[Stage, ...]) -> str:
    used = Counter(stage.hint.technique for stage in stages)
    return ", ".join(f"{name.label} ×{used[name]}" for name in Technique if used[name])


async def _steps(ctx: Context, puzzle: str, step: str, _pressed: str = "") -> None:
    seat, stages = await ctx.play.tracks.walkthrough(ctx.visitor, int(puzzle))
    back = button("Back to the result", "board", puzzle)
    number = min(max(int(step), 1), len(stages))
    stage = stages[number - 1]
    tier, technique = stage.hint.tiers[-1], stage.hint.technique or Technique.REVEAL
    scene = Scene(stage.board, highlight=tier.highlight, known=stage.known)
    screen = add_scene(Screen(), scene, seat.settings).text(
        f"**Step {number} of {len(stages)} · {technique.label}**",
        steps_text(tier.text),
        f"-# In all: {_techniques(stages)}",
    )

    def turn(label: str, name: str, to: int) -> Item:
        # The name keeps ids apart when two buttons lead to the same step.
        return button(label, "steps", puzzle, to, name, disabled=not 1 <= to <= len(stages))

    later = enumerate(stages[number:], number + 1)
    key_step = next((n for n, ahead in later if ahead.hint.technique in _DEEPER), 0)
    screen.row(
        turn("Back", "back", number - 1),
        turn("Next", "next", number + 1),
        turn("Next hard step", "hard", key_step),
    )
    await ctx.show(screen.row(back))


ROUTES: dict[str, Route] = {"steps": _steps}
