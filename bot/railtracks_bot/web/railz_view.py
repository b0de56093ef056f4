"""A game of Railz! as the page gets it. Tiles to come are given one at a time."""

from railtracks_bot.play.games.interface import Json
from railtracks_bot.play.games.railz import RailzGame
from railtracks_engine.grid import piece_name
from railtracks_engine.messages import Language
from railtracks_engine.railz import TILES, Tile


async def written(loaded: RailzGame, _language: Language) -> Json:
    game, loop = loaded.state, loaded.state.last_loop
    return {
        "board": {str(cell): _tile(tile) for cell, tile in game.board.items()},
        "next": _tile(game.next_tile) if game.next_tile else None,
        "deck": [[*_tile(tile), tile in game.to_come] for tile in TILES],
        "turn": len(game.moves),
        "turns": len(game.deal.tiles),
        "cycle": [game.cycle, game.cycles],
        "score": game.score,
        "loop": loop
        and {"points": loop.points, "tiles": {str(c): _tile(t) for c, t in loop.tiles.items()}},
    }


def _tile(tile: Tile) -> list[str]:
    return [piece_name(tile.piece), tile.kind]
