"""A game of Railz! as the page gets it. Tiles to come are given one at a time."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from railtracks_bot.play.games.interface import Json
from railtracks_bot.play.games.railz import RailzGame, as_shown, par_of, ran_out_of_time
from railtracks_bot.play.jobs import Jobs
from railtracks_engine.grid import Cell, piece_name
from railtracks_engine.messages import Language
from railtracks_engine.railz import (
    CURRENT_RULES,
    LESSON_TURNS,
    TILES,
    Lesson,
    Loop,
    Tile,
    goal,
    house_rules,
    score_lines,
)
from railtracks_renderer.railz.words import replayed


async def written(loaded: RailzGame, language: Language, _jobs: Jobs) -> Json:
    game, loop = as_shown(loaded), loaded.state.last_loop
    return {
        "board": _tiles(game.board),
        "stations": _names(game.stations),
        "next": _tile(game.next_tile) if game.next_tile else None,
        "deck": [[*_tile(tile), tile in game.to_come] for tile in TILES],
        "turn": len(game.moves),
        "turns": len(game.deal.tiles),
        "cycle": [game.cycle, game.cycles],
        "score": game.score,
        "par": par_of(loaded),
        "loop": loop and _loop(loop, loop.stations, language),
        "countsUnfinished": loaded.row.closes_at is not None,
        "ranOutOfTime": ran_out_of_time(loaded),
        "replay": [
            _loop(closed, stations, language) | {"turn": turn}
            for turn, closed, stations in (replayed(game) if loaded.over else ())
        ],
        **_teaching(game.rules, language),
    }


@lru_cache(maxsize=32)
def _teaching(rules: int, language: Language) -> Json:
    return {
        "goal": language.say(goal(rules)),
        "rules": list(map(language.say, house_rules(rules))),
        "tutorial": _lesson(language) if rules == CURRENT_RULES else None,
    }


def _lesson(language: Language) -> Json:
    *steps, end = map(Lesson, range(LESSON_TURNS + 1))
    start, (loop,) = steps[0].game, end.game.loops
    return {
        "board": _tiles(start.board),
        "steps": [
            {"cell": str(step.cell), "tile": _tile(tile), "text": language.say(step.text)}
            for step, tile in zip(steps, start.deal.tiles, strict=False)
        ],
        "loop": _loop(loop, start.stations, language),
        "ending": language.say(end.text),
        "stationsAfter": _names(end.game.stations),
    }


def _loop(loop: Loop, stations: Iterable[Cell], language: Language) -> Json:
    return {
        "points": loop.points,
        "tiles": _tiles(loop.tiles),
        "stations": _names(stations),
        "sum": [[language.say(reason), points] for reason, points in score_lines(loop)],
    }


def _names(cells: Iterable[Cell]) -> list[str]:
    return list(map(str, cells))


def _tiles(tiles: Mapping[Cell, Tile]) -> Json:
    return {str(cell): _tile(tile) for cell, tile in tiles.items()}


def _tile(tile: Tile) -> list[str]:
    return [piece_name(tile.piece), tile.kind]
