"""Commands for Railz!"""

import json
import sys
from typing import Annotated

import typer

from railtracks_engine import railz
from railtracks_engine.grid import Cell, piece_name

from .puzzles import MAX_COUNT, check_count, seeded

MOST_WITH_PAR = 1_000
"""Par takes a whole game to work out, so more deals than this get it only on request."""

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
    with_par: Annotated[
        bool | None,
        typer.Option(
            "--par/--no-par",
            help="Work out each deal's par, at about 0.1 s a deal. "
            f"On for up to {MOST_WITH_PAR:,} deals.",
        ),
    ] = None,
) -> None:
    """Deal games of Railz!: the opening board, the order of the tiles and par."""
    check_count(count)
    if with_par is None:
        with_par = count <= MOST_WITH_PAR
        if not with_par:
            print(
                f"Par is left out past {MOST_WITH_PAR:,} deals. Add --par, at about 0.1 s a deal.",
                file=sys.stderr,
            )
    rng = seeded(seed)
    for _ in range(count):
        dealt = railz.deal(rng)
        par = railz.par(dealt) if with_par else None
        print(json.dumps(dealt.to_json() | {"par": par}) if as_json else _described(dealt, par))
    if not as_json:
        print("+ is a bonus tile and ! a broken one.")


def _described(dealt: railz.Deal, par: int | None) -> str:
    lines = ["  " + " ".join(str(Cell(col, 0))[0] for col in range(railz.SIZE))]
    for row in range(railz.SIZE):
        tiles = (dealt.opening.get(Cell(col, row)) for col in range(railz.SIZE))
        lines.append(f"{row + 1} " + " ".join(_drawn(tile) if tile else "·" for tile in tiles))
    size = len(railz.TILES)
    for cycle, at in enumerate(range(0, len(dealt.tiles), size), 1):
        lines.append(f"Cycle {cycle}: " + " ".join(map(_drawn, dealt.tiles[at : at + size])))
    stations = railz.Railz(dealt, rules=railz.CURRENT_RULES).stations
    lines.append("First stations: " + " ".join(map(str, stations)))
    if par is not None:
        lines.append(f"Par: {par:,}")
    return "\n".join(lines) + "\n"


def _drawn(tile: railz.Tile) -> str:
    return _SHAPES[piece_name(tile.piece)] + _KINDS[tile.kind]
