"""Railz! in words: each picture's alt text, and the whole game for screen readers."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from railtracks_engine.grid import Cell
from railtracks_engine.messages import ENGLISH, Language, Message, Text, all_of, joined, tr, trn
from railtracks_engine.railz import LESSON_TURNS, SIZE, Kind, Lesson, Loop, Railz, Tile, score_lines
from railtracks_engine.railz.loops import STATION_POINTS
from railtracks_renderer.tracks.words import ALT_TEXT_LIMIT, piece_label, with_what_fits

(WORKED_LOOP,) = Lesson(LESSON_TURNS).game.loops
_MOST_REPLAYED = 6


class Closing(NamedTuple):
    turn: int
    loop: Loop
    stations: tuple[Cell, ...]
    """Where they stood, whether or not the loop passed them."""


def replayed(game: Railz) -> list[Closing]:
    """The best loops, in the order they were closed."""
    closings = [
        Closing(len(after.moves), after.last_loop, before.stations)
        for before, after in pairwise(game.history())
        if after.last_loop
    ]
    best = sorted(closings, key=lambda closing: -closing.loop.points)[:_MOST_REPLAYED]
    return sorted(best, key=lambda closing: closing.turn)


def prices() -> list[tuple[Message, int]]:
    return [
        (trn("{count} station", "{count} stations", count), points)
        for count, points in enumerate(STATION_POINTS)
        if count
    ]


def railz_alt_text(game: Railz, language: Language = ENGLISH) -> str:
    """The state of play, then the tiles on the board and to come, if they fit."""
    state = language.say(joined(" ", *_state(game)))
    extras = map(language.say, (joined(" ", *_rows(game)), *_to_come(game)))
    return with_what_fits(state, extras, " ", ALT_TEXT_LIMIT)


def railz_text(game: Railz, language: Language = ENGLISH) -> str:
    """All that the picture shows, in at most 1,900 characters of English."""
    return language.say(joined("\n", *_state(game), *_rows(game), *_to_come(game)))


def railz_replay_alt_text(game: Railz, language: Language = ENGLISH) -> str:
    loops = [
        tr(
            "Tile {number} closed a loop for {points}: {reasons}.",
            number=turn,
            points=loop.points,
            reasons=all_of(reason for reason, _ in score_lines(loop)),
        )
        for turn, loop, _ in replayed(game)
    ]
    score = language.say(tr("Score {points}.", points=game.score))
    said = map(language.say, loops or [tr("No loop closed.")])
    return with_what_fits(score, said, " ", ALT_TEXT_LIMIT)


def railz_scoring_alt_text(language: Language = ENGLISH) -> str:
    def listed(lines: Iterable[tuple[Message, int]]) -> Text:
        return joined("; ", *(tr("{reason}: {points}", reason=r, points=p) for r, p in lines))

    return language.say(
        tr(
            "A loop pays by its stations. {prices}. The loop shown scores {points}. {sum}.",
            prices=listed(prices()),
            points=WORKED_LOOP.points,
            sum=listed(score_lines(WORKED_LOOP)),
        )
    )


def _tile_label(tile: Tile) -> Text:
    """Names a tile. Its sides follow the noun, so that no adjective has to agree with them."""
    sides = piece_label(tile.piece)
    if tile.kind is Kind.BONUS:
        return tr("bonus tile ({sides})", sides=sides)
    return tr("broken tile ({sides})", sides=sides) if tile.kind is Kind.BROKEN else sides


def _state(game: Railz) -> Iterator[Message]:
    yield tr(
        "Railz!, {size} by {size}. Score {points}. Cycle {cycle} of {cycles}. "
        "Tiles on the board: {tiles}.",
        size=SIZE,
        points=game.score,
        cycle=game.cycle,
        cycles=game.cycles,
        tiles=len(game.board),
    )
    if loop := game.last_loop:
        yield trn(
            "{cell} closed a loop of {length} for {count} point.",
            "{cell} closed a loop of {length} for {count} points.",
            loop.points,
            cell=game.moves[-1],
            length=len(loop.tiles),
        )
    elif game.moves:
        yield tr("Last placed at {cell}.", cell=game.moves[-1])
    if game.stations:
        yield tr("Stations: {cells}.", cells=all_of(game.stations))
    if game.next_tile:
        yield tr("Next tile: {tile}.", tile=_tile_label(game.next_tile))
    else:
        yield tr("The game is over.")


def _rows(game: Railz) -> Iterator[Message]:
    for row in range(SIZE):
        cells = sorted(cell for cell in game.board if cell.row == row)
        if tiles := [joined(" ", cell, _tile_label(game.board[cell])) for cell in cells]:
            yield tr("Row {number}: {tiles}.", number=row + 1, tiles=joined("; ", *tiles))
        else:
            yield tr("Row {number}: empty.", number=row + 1)


def _to_come(game: Railz) -> Iterator[Message]:
    normal, bonus, broken = (
        joined(", ", *(piece_label(tile.piece) for tile in game.to_come if tile.kind is kind))
        for kind in Kind
    )
    groups = joined(
        "; ",
        normal and tr("normal tiles ({shapes})", shapes=normal),
        bonus and tr("bonus tiles ({shapes})", shapes=bonus),
        broken and tr("broken tiles ({shapes})", shapes=broken),
    )
    if groups:
        yield tr("Still to come this cycle: {tiles}.", tiles=groups)
    elif not game.over:
        yield tr("Still to come this cycle: nothing.")
