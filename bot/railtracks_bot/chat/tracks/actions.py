"""Turns a tap or a typed command into an action, and charges for a costly one."""

from railtracks_bot.chat.core.context import Context
from railtracks_bot.play.costs import extra_cost
from railtracks_bot.play.games.interface import GameAction, Seen


def action_for(
    ctx: Context, name: str, text: str = "", game_id: str = "", seen: str = ""
) -> GameAction:
    """`seen` is from the control's id. Without it, the player saw the last board sent to them."""
    ctx.spend(extra_cost(name, characters=len(text)))
    shown = ctx.session.board
    last_sent = Seen(shown.game_id, shown.version) if shown else None
    return GameAction(
        name,
        text=text,
        seen=Seen(int(game_id), int(seen)) if seen else last_sent,
        by_admin=ctx.is_admin,
        language=ctx.language,
    )
