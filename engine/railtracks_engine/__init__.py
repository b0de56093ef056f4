"""Rail Tracks as pure functions on frozen values: no I/O, no clock, standard library only.

The public names load on first use, so that importing one module does not import them all.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .errors import MoveError, PuzzleError, RailTracksError
    from .formats import puzzle_to_json, read_puzzle
    from .game import Game
    from .generator import generate
    from .hints import next_hint, walkthrough
    from .notation import read_path, read_steps
    from .puzzle import Level, Puzzle
    from .solver import only_solution, solve

__all__ = [
    "Game",
    "Level",
    "MoveError",
    "Puzzle",
    "PuzzleError",
    "RailTracksError",
    "generate",
    "next_hint",
    "only_solution",
    "puzzle_to_json",
    "read_path",
    "read_puzzle",
    "read_steps",
    "solve",
    "walkthrough",
]

_MODULES = {
    "errors": ("MoveError", "PuzzleError", "RailTracksError"),
    "formats": ("puzzle_to_json", "read_puzzle"),
    "game": ("Game",),
    "generator": ("generate",),
    "hints": ("next_hint", "walkthrough"),
    "notation": ("read_path", "read_steps"),
    "puzzle": ("Level", "Puzzle"),
    "solver": ("only_solution", "solve"),
}


def __getattr__(name: str) -> object:
    for module, names in _MODULES.items():
        if name in names:
            return getattr(import_module(f".{module}", __name__), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
