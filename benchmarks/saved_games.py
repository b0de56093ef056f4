"""Loading and drawing a 12×12 game with a long history, beside a new game."""

import json
from random import Random
from time import process_time

from railtracks_bot.play.games.tracks_state import TracksState
from railtracks_engine.grid import Cell, Side
from railtracks_engine.moves import Action, Edit
from railtracks_engine.puzzle import Puzzle, Terminal
from railtracks_renderer import Scene, alt_text, draw_board

PUZZLE = Puzzle(
    (6,) * 12, (6,) * 12, Terminal(Cell(0, 0), Side.LEFT), Terminal(Cell(11, 11), Side.DOWN)
)
LOOKS = 300


def played(moves: int, players: int, cells: int) -> str:
    rng, state = Random(1), TracksState.from_state(PUZZLE, (), {}).to_state()
    for turn in range(moves):
        action = rng.choice([Action.CROSS, Action.DOT, Action.CLEAR])
        move = (Edit(action, tuple(rng.choices(PUZZLE.cells, k=cells))),)
        state = TracksState.from_state(PUZZLE, (), state, turn % players).play(move).to_state()
    return json.dumps(state)


def milliseconds(stored: str, drawn: bool) -> float:
    start = process_time()
    for _ in range(LOOKS):
        state = TracksState.from_state(PUZZLE, (), json.loads(stored))
        scene = Scene(state.board, state.pad.cursor, recent=state.game.recent, others=state.cursors)
        if drawn:
            draw_board(scene)
            alt_text(scene)
    return 1000 * (process_time() - start) / LOOKS


def main() -> None:
    games = {
        "new": played(0, 1, 1),
        "1,000 small moves": played(1000, 1, 1),
        "1,000 huge moves": played(1000, 1, 400),
        "the same by 25 players": played(1000, 25, 400),
    }
    new = milliseconds(games["new"], drawn=True)
    for name, stored in games.items():
        load, look = milliseconds(stored, drawn=False), milliseconds(stored, drawn=True)
        print(
            f"{name:<24}{len(stored):>7,} bytes   load {load:.2f} ms   "
            f"load and draw {look:.2f} ms, {look / new:.1f} times a new game's"
        )


if __name__ == "__main__":
    main()
