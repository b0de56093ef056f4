"""A hint under the board: its words, a step at a time, and what the next press costs."""

from discord import ButtonStyle

from railtracks_bot.chat.core.context import Context
from railtracks_bot.chat.core.markdown import bold, dotted, signed, small
from railtracks_bot.chat.core.screens import Part, Screen, button
from railtracks_bot.play.games.tracks import HINT_PERCENT, TracksGame
from railtracks_bot.play.scoring.ratings import HINT_SECONDS
from railtracks_bot.store.games import Mode
from railtracks_engine.grid import Cell
from railtracks_engine.hints import Press, Remark
from railtracks_engine.messages import Text, tr

from .panel import key

_PAID = tr("Your next press of Hint is free.")
_POINTS = tr("A new hint costs {percent}% of the points.", percent=HINT_PERCENT)
_TIME = tr("A new hint adds {seconds} s to your time.", seconds=HINT_SECONDS)


async def price_of_hint(ctx: Context, game: TracksGame, on_show: Press | None) -> Text | None:
    """None where hints cost nothing. It must not tell whether the board holds a mistake."""
    if game.row.mode == Mode.RACE:
        price = _TIME
    elif await ctx.play.results.hint_cost(ctx.visitor, game):
        price = _POINTS
    else:
        return None
    if on_show:
        return price if on_show.next_is_fresh else _PAID
    coaching = game.state.coaching
    return _PAID if coaching.told and coaching.is_free(game.state.board) else price


def remark_at(hint: Press, step: int) -> Remark:
    """Steps count from 1. A tier that has none is shown whole."""
    return hint.steps[step - 1] if hint.steps else Remark(hint.message, hint.highlight)


def instruction(said: Remark | Press, start: Cell | None = None) -> Text | None:
    """Names the join that the picture marks, if any, from `start` if that is one of its cells."""
    if (join := said.highlight.join) is None:
        return None
    one, other = sorted(join, key=lambda cell: cell != start)
    return bold(tr("Join {one} to {other}.", one=one, other=other))


def add_hint(screen: Screen, game: TracksGame, hint: Press, step: int) -> None:
    remark, steps = remark_at(hint, step), len(hint.steps)
    topic = hint.pattern or hint.technique
    tier = tr("Hint {tier} of {tiers}", tier=hint.tier, tiers=hint.tiers)
    about = dotted(
        tier if topic else None,
        topic.label if topic and steps else None,
        tr("Step {number} of {steps}", number=step, steps=steps) if steps > 1 else None,
        tr("Press Hint again for more.") if hint.tier < hint.tiers else None,
    )
    if answer := instruction(hint, game.state.pad.cursor):
        screen.text(signed("💡", answer), remark.message, small(about))
    else:
        screen.text(signed("💡", remark.message), small(about))


def hint_buttons(game: TracksGame, hint: Press, step: int) -> list[Part]:
    """A beginner gets one at most."""
    if hint.technique is None:
        label = tr("Take it out") if game.state.sharing else tr("Go back to before it")
        return [key(game, label, "go-back", ButtonStyle.primary)]
    if len(hint.steps) < 2:
        return []
    at_end = step == len(hint.steps)
    back = button(tr("Back"), "hint-step", game.id, step - 1, disabled=step == 1)
    on = button(
        tr("Next"), "hint-step", game.id, step + 1, style=ButtonStyle.primary, disabled=at_end
    )
    return [back, on] if game.settings.all_tools else [on]
