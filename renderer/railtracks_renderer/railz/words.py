"""Railz! in words: a picture's alt text, and the whole game for screen readers."""

from __future__ import annotations

from collections.abc import Iterator

from railtracks_engine.railz import SIZE, Kind, Railz, Tile
from railtracks_renderer.tracks.words import ALT_TEXT_LIMIT, piece_words, with_what_fits


def railz_alt_text(game: Railz) -> str:
    """The state of play, then the tiles on the board and to come, if they fit."""
    rows = " ".join(_rows(game))
    return with_what_fits(" ".join(_state(game)), [rows, *_to_come(game)], " ", ALT_TEXT_LIMIT)


def railz_text(game: Railz) -> str:
    """All that the picture shows, in at most 1,900 characters."""
    return "\n".join([*_state(game), *_rows(game), *_to_come(game)])


def _tile_words(tile: Tile) -> str:
    shape = piece_words(tile.piece)
    return shape if tile.kind is Kind.NORMAL else f"{tile.kind} {shape}"


def _state(game: Railz) -> Iterator[str]:
    yield (
        f"Railz!, {SIZE} by {SIZE}. Score {game.score:,}. Cycle {game.cycle} of {game.cycles}. "
        f"Tiles on the board: {len(game.board)}."
    )
    if loop := game.last_loop:
        yield f"{game.moves[-1]} closed a loop of {len(loop.tiles)} for {loop.points:,} points."
    elif game.moves:
        yield f"Last placed at {game.moves[-1]}."
    yield f"Next tile: {_tile_words(game.next_tile)}." if game.next_tile else "The game is over."


def _rows(game: Railz) -> Iterator[str]:
    for row in range(SIZE):
        cells = sorted(cell for cell in game.board if cell.row == row)
        tiles = "; ".join(f"{cell} {_tile_words(game.board[cell])}" for cell in cells)
        yield f"Row {row + 1}: {tiles or 'empty'}."


def _to_come(game: Railz) -> Iterator[str]:
    groups = []
    for kind in Kind:
        if shapes := [piece_words(tile.piece) for tile in game.to_come if tile.kind is kind]:
            groups.append(f"{kind} {', '.join(shapes)}")
    if not game.over:
        yield f"Still to come this cycle: {'; '.join(groups) or 'nothing'}."
