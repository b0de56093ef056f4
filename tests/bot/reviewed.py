"""A game worth reviewing: a long pause at each key moment, and one mistake."""

from railtracks_bot.play.games.interface import GameAction
from railtracks_engine.hints import key_moments, walkthrough

PAUSE, STOOD = 95, 17


async def play_with_setbacks(play, visitor, game, pause=PAUSE):
    """Gives the ended game, and the first key moment."""
    puzzle, line = game.state.game.puzzle, game.state.solution
    keys = key_moments(puzzle, line)

    async def move(wait, name, *cells):
        play.clock.advance(seconds=wait)
        return await play.games.act(visitor, game.id, GameAction(name, cells))

    for number, (board, _, hint) in enumerate(walkthrough(puzzle, line)):
        if number == 1:
            await move(4, "cross", next(cell for cell in line if cell not in board.ends))
            await move(STOOD, "undo")
        is_key = any(key.join == hint.join for key in keys)
        game = await move(pause if is_key else 4, "lay", *hint.join)
    return game, keys[0]
