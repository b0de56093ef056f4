"""Drawing and encoding an Expert board, beside Pillow's encoding of the finished picture."""

from collections.abc import Callable, Iterable
from io import BytesIO
from random import Random
from statistics import median
from time import process_time

import psutil
from PIL import Image

from railtracks_engine.board import Board
from railtracks_engine.generator import generate
from railtracks_engine.grid import joins_along
from railtracks_engine.moves import apply, cross_finished_lines
from railtracks_engine.puzzle import Level, Puzzle
from railtracks_renderer import Scene, Theme, draw_board, draw_train

PUZZLES = 5


def encode(picture: Image.Image) -> bytes:
    picture.save(file := BytesIO(), "PNG")
    return file.getvalue()


def game(puzzle: Puzzle, path) -> Iterable[Scene]:
    """A scene for each move of a player who follows the line and crosses out finished counts."""
    for length in range(2, len(path) + 1):
        board = Board(puzzle, frozenset(joins_along(path[:length])) - puzzle.fixed_joins)
        board = apply(board, cross_finished_lines(board))
        yield Scene(board, path[length - 1], recent=frozenset(path[length - 2 : length]))


def measure(name: str, draw: Callable, jobs: Iterable) -> float:
    times, sizes = [], []
    for job in jobs:
        start = process_time()
        sizes.append(len(draw(job)))
        times.append(1000 * (process_time() - start))
    slow = sorted(times)[len(times) * 95 // 100]
    print(
        f"{name:<26} median {median(times):6.2f} ms   95th percentile {slow:6.2f} ms   "
        f"largest {max(sizes) / 1000:4.0f} KB"
    )
    return median(times)


def main() -> None:
    rng = Random(1)
    puzzles = [generate(Level.EXPERT, rng) for _ in range(PUZZLES)]

    def scenes() -> list[Scene]:  # new each time, as a board remembers what it has worked out
        return [scene for puzzle, path in puzzles for scene in game(puzzle, path)]

    before = psutil.Process().memory_info().rss
    print(f"{len(scenes())} positions from {PUZZLES} Expert games; processor time")
    measure("board, from a cold start", draw_board, scenes())
    measure("board", draw_board, scenes())
    files = [Image.open(BytesIO(draw_board(scene))).copy() for scene in scenes()]
    measure("Pillow's encoding alone", encode, files)
    measure("train", draw_train, [scene.board for scene in scenes() if scene.board.solved])
    for theme in Theme:
        for scene in scenes():
            draw_board(scene, theme)
    grown = psutil.Process().memory_info().rss - before
    print(f"Memory grew by {grown / 1e6:.0f} MB, with all three themes drawn.")


if __name__ == "__main__":
    main()
