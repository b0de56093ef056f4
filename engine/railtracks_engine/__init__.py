"""Rail Tracks as pure functions on frozen values: no I/O, no clock, standard library only."""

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
