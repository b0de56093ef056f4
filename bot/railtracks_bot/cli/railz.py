"""Commands for Railz!"""

import json
from random import Random
from typing import Annotated

import typer

from railtracks_engine import railz
from railtracks_engine.errors import RailTracksError
from railtracks_engine.grid import Cell, piece_name

MAX_COUNT = 100_000

commands = typer.Typer()

_SHAPES = {"UD": "│", "UL": "┘", "UR": "└", "DL": "┐", "DR": "┌", "LR": "─"}
_KINDS = {railz.Kind.NORMAL: "", railz.Kind.BONUS: "+", railz.Kind.BROKEN: "!"}


@commands.command()
def deal(
    seed: Annotated[
        str | None, typer.Option(help="Any text; the same seed gives the same deals.")
    ] = None,
    count: Annotated[int, typer.Option(help=f"How many deals, up to {MAX_COUNT:,}.")] = 1,
    as_json: Annotated[bool, typer.Option("--json", help="One JSON line a deal.")] = False,
) -> None:
    """Deal games of Railz!: the opening board and the order of the tiles."""
    if not 1 <= count <= MAX_COUNT:
        raise RailTracksError(f"--count is {count}; it runs from 1 to {MAX_COUNT:,}.")
    rng = Random(None if seed is None else seed.encode(errors="surrogateescape"))
    for _ in range(count):
        dealt = railz.deal(rng)
        print(json.dumps(dealt.to_json()) if as_json else _described(dealt))
    if not as_json:
        print("+ is a bonus tile and ! a broken one.")


def _described(dealt: railz.Deal) -> str:
    lines = ["  " + " ".join(str(Cell(col, 0))[0] for col in range(railz.SIZE))]
    for row in range(railz.SIZE):
        tiles = (dealt.opening.get(Cell(col, row)) for col in range(railz.SIZE))
        lines.append(f"{row + 1} " + " ".join(_drawn(tile) if tile else "·" for tile in tiles))
    size = len(railz.TILES)
    for cycle, at in enumerate(range(0, len(dealt.tiles), size), 1):
        lines.append(f"Cycle {cycle}: " + " ".join(map(_drawn, dealt.tiles[at : at + size])))
    return "\n".join(lines) + "\n"


def _drawn(tile: railz.Tile) -> str:
    return _SHAPES[piece_name(tile.piece)] + _KINDS[tile.kind]
