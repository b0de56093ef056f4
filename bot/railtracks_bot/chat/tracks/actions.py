"""Turns a tap or a typed command into an action, and charges for a costly one."""

from railtracks_bot.chat.core.context import Context
from railtracks_bot.play.costs import HINT_COST
from railtracks_bot.play.games.interface import GameAction, Seen
from railtracks_bot.play.games.tracks import LONG_TEXT


def action_for(
    ctx: Context, name: str, text: str = "", game_id: str = "", seen: str = ""
) -> GameAction:
    """`seen` is from the control's id. Without it, the player saw the last board sent to them."""
    if name in ("hint", "hint-step", "go-back") or len(text) > LONG_TEXT:
        ctx.spend(HINT_COST - 1)
    shown = ctx.session.board
    last_sent = Seen(shown.game_id, shown.version) if shown else None
    return GameAction(
        name,
        text=text,
        seen=Seen(int(game_id), int(seen)) if seen else last_sent,
        by_admin=ctx.is_admin,
        language=ctx.language,
    )
