"""The command that plays typed moves on a puzzle file."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from railtracks_engine.board import Board
from railtracks_engine.errors import MoveError, RailTracksError
from railtracks_engine.game import Game
from railtracks_engine.hints import next_hint
from railtracks_engine.hints.types import Hint
from railtracks_engine.notation import read_path, read_steps
from railtracks_engine.solver import only_solution

from .files import read_puzzles
from .puzzles import File, written_hint

commands = typer.Typer()

_ORDER = "railtracks.play.order"


class _InOrder(TyperCommand):
    """Notes how --move and --path were interleaved, which their two lists of values lose."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        given = self.make_parser(ctx).parse_args(list(args))[2]
        ctx.meta[_ORDER] = [option.name for option in given if option.name in ("move", "path")]
        return super().parse_args(ctx, args)


@commands.command(cls=_InOrder)
def play(
    context: typer.Context,
    file: File,
    move: Annotated[
        list[str] | None,
        typer.Option(metavar="TEXT", help='A move, such as "B3 right". Repeatable.'),
    ] = None,
    path: Annotated[
        list[str] | None, typer.Option(metavar="TEXT", help="The whole line from A to B.")
    ] = None,
    hint: Annotated[bool, typer.Option("--hint", help="Add the next hint, in full.")] = False,
    png: Annotated[
        Path | None, typer.Option(metavar="OUT", help="Save a picture of the board.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="One JSON line.")] = False,
) -> None:
    """Play typed moves, in the order given, on the first puzzle in FILE."""
    texts = {"move": iter(move or ()), "path": iter(path or ())}
    typed = [(kind, next(texts[kind])) for kind in context.meta[_ORDER]]
    game, said = _played(Game(read_puzzles(file)[0]), typed)
    advice = _hint_for(game.board) if hint else None
    if png is not None:
        _save_picture(png, game, advice)
    if as_json:
        extra = {"hint": written_hint(advice) if advice else None} if hint else {}
        print(json.dumps(_written(game.board) | extra))
    else:
        _show(game.board, said, advice)


def _played(game: Game, typed: list[tuple[str, str]]) -> tuple[Game, list[str]]:
    cursor, said = None, []
    for number, (kind, text) in enumerate(typed, 1):
        try:
            board = game.board
            reading = read_path(text, board) if kind == "path" else read_steps(text, board, cursor)
        except MoveError as refusal:
            if len(typed) == 1:
                raise
            raise MoveError(f"Move {number} of {len(typed)}: {refusal}") from None
        game, cursor = game.play(reading.move), reading.cursor
        said.append(reading.said)
    return game, said


def _hint_for(board: Board) -> Hint | None:
    return None if board.solved else next_hint(board, only_solution(board.puzzle))


def _save_picture(out: Path, game: Game, hint: Hint | None) -> None:
    from railtracks_renderer import Scene, draw_board

    highlight = hint.tiers[-1].highlight if hint else None
    picture = draw_board(Scene(game.board, recent=game.recent, highlight=highlight))
    try:
        out.write_bytes(picture)
    except OSError as error:
        name = json.dumps(str(out), ensure_ascii=False)
        raise RailTracksError(f"Cannot write {name}: {error.strerror}.") from None


def _written(board: Board) -> dict[str, Any]:
    return {
        "joins": [_names(join) for join in sorted(board.joins)],
        "empty": _names(sorted(board.empty)),
        "walls": [_names(wall) for wall in sorted(board.walls)],
        "solved": board.solved,
    }


def _names(things: Iterable[object]) -> list[str]:
    return [str(thing) for thing in things]


def _show(board: Board, said: list[str], hint: Hint | None) -> None:
    from railtracks_renderer import Scene, text_board

    parts = ["\n".join(said), text_board(Scene(board)), _status(board)]
    if hint:
        parts.append("\n".join(f"Hint {n}: {tier.text}" for n, tier in enumerate(hint.tiers, 1)))
    print("\n\n".join(filter(None, parts)))


def _status(board: Board) -> str:
    if board.solved:
        return "Solved!"
    if not board.linked:
        return f"Not solved yet: from A the track reaches {board.route[-1]}."
    lines = ["The line links A to B, but does not win."]
    if board.unmet:
        counts = (
            f"{line} has {cells} and needs {board.puzzle.count_of(line)}"
            for line, cells in board.unmet.items()
        )
        lines.append(f"Counts unmet: {'; '.join(counts)}.")
    if board.stray:
        lines.append(f"Track that is not part of it: {', '.join(_names(sorted(board.stray)))}.")
    return "\n".join(lines)
