"""What each kind of game provides to be played in Discord, and acting on one from a control."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, Generic

from railtracks_bot.play.errors import BusyError
from railtracks_bot.play.games.interface import GameAction, LoadedGame, State
from railtracks_engine.errors import RailTracksError
from railtracks_engine.messages import Text, joined

from .context import Context
from .markdown import small
from .screens import Screen


@dataclass(frozen=True)
class BoardView(Generic[State]):
    screen: Callable[[Context, LoadedGame[State], Text], Awaitable[Screen]]
    """The board with a notice under it, or the result once the game is over."""

    async def show(self, ctx: Context, game: LoadedGame[State], notice: Text = "") -> None:
        await ctx.show_board(game, lambda: self.screen(ctx, game, notice))

    async def show_opened(self, ctx: Context, game: LoadedGame[State]) -> None:
        """Says, before any effort is spent, if the game will not count."""
        warning = None if game.over else await ctx.play.results.warning(ctx.visitor, game)
        await self.show(ctx, game, joined("", small(warning)))

    async def act(self, ctx: Context, game_id: int, action: GameAction) -> bool:
        """False if it was refused; the board is then shown as it stands, with the reason."""
        try:
            game: LoadedGame[Any] = await ctx.play.games.act(ctx.visitor, game_id, action)
        except BusyError:
            raise
        except RailTracksError as refusal:
            await self.refuse(ctx, game_id, refusal)
            return False
        await self.show(ctx, game)
        return True

    async def refuse(self, ctx: Context, game_id: int, refusal: RailTracksError) -> None:
        await self.show(ctx, await ctx.play.games.load(ctx.visitor, game_id), ctx.warning(refusal))
