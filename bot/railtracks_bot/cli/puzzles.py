"""Commands that make, solve and explain puzzles."""

import json
from collections import Counter
from collections.abc import Callable
from random import Random
from typing import Annotated

import typer

from railtracks_engine import generator, solver
from railtracks_engine.errors import PuzzleError, RailTracksError
from railtracks_engine.formats import puzzle_to_json
from railtracks_engine.grid import Join
from railtracks_engine.hints import Hint, Pattern, Technique, key_moments, walkthrough
from railtracks_engine.puzzle import Level, Puzzle
from railtracks_engine.solver import Needs

from .files import read_numbered_puzzles
from .progress import with_progress

MAX_COUNT = 100_000

File = Annotated[
    str, typer.Argument(metavar="FILE", help="Puzzles, one a line; - is standard input.")
]
AsJson = Annotated[bool, typer.Option("--json", help="One JSON line a puzzle.")]

_NEEDS = {
    Needs.ONLY_WAY: "Counting and Only way finish it",
    Needs.NO_LOOPS: "it needs No loops",
    Needs.TRY_IT: "it needs Try it",
    Needs.SEARCH: "it needs more than the four techniques",
}

commands = typer.Typer()


@commands.command()
def generate(
    level: Annotated[str, typer.Option(help="easy, medium, hard or expert.")],
    count: Annotated[int, typer.Option(help=f"How many, up to {MAX_COUNT:,}.")] = 1,
    seed: Annotated[
        str | None, typer.Option(help="Any text; the same seed gives the same puzzles.")
    ] = None,
    size: Annotated[
        int | None,
        typer.Option(help="Cells a side: 6 to 10, or to 12 for easy and medium."),
    ] = None,
) -> None:
    """Make new puzzles, one JSON line each."""
    name = level.strip().lower()
    if name not in list(Level):
        raise RailTracksError(f"There is no level {level!r}; choose {', '.join(Level)}.")
    check_count(count)
    rng = seeded(seed)
    for _ in with_progress(range(count), "Generating"):
        puzzle, _solution = generator.generate(Level(name), rng, size)
        print(json.dumps({"level": name} | puzzle_to_json(puzzle)), flush=True)


@commands.command()
def solve(file: File, as_json: AsJson = False) -> None:
    """Count each puzzle's solutions, and say which techniques it needs."""
    _each(file, "Solving", _solved_json if as_json else _solved, numbered=not as_json)


@commands.command()
def explain(file: File, as_json: AsJson = False) -> None:
    """Give the hints that solve each puzzle, in order."""
    _each(file, "Explaining", _explained_json if as_json else _explained, numbered=not as_json)


def check_count(count: int) -> None:
    if not 1 <= count <= MAX_COUNT:
        raise RailTracksError(f"--count is {count}; it runs from 1 to {MAX_COUNT:,}.")


def seeded(seed: str | None) -> Random:
    return Random(None if seed is None else seed.encode(errors="surrogateescape"))


def written_hint(hint: Hint) -> dict[str, object]:
    return {
        "technique": hint.technique or "mistake",
        "join": list(map(str, hint.join)) if hint.join else None,
        "tiers": [tier.text for tier in hint.tiers],
        "pattern": hint.pattern,
        "supposes": hint.supposes,
        "steps": [step.text for step in hint.steps],
    }


def _each(file: str, doing: str, report: Callable[[Puzzle], str], *, numbered: bool) -> None:
    puzzles = read_numbered_puzzles(file)
    for line, puzzle in with_progress(puzzles, doing):
        try:
            text = report(puzzle)
        except PuzzleError as error:
            raise PuzzleError(f"Line {line}: {error}") from None
        print(f"Line {line}: {text}" if numbered and len(puzzles) > 1 else text, flush=True)


def _solved_json(puzzle: Puzzle) -> str:
    verdict = solver.solve(puzzle)
    path = list(map(str, verdict.path))
    return json.dumps({"solutions": verdict.solutions, "path": path, "needs": verdict.needs})


def _solved(puzzle: Puzzle) -> str:
    verdict = solver.solve(puzzle)
    path = " ".join(map(str, verdict.path))
    return (
        "No solution: no line from A to B fits its counts and fixed pieces.",
        f"One solution; {_NEEDS[verdict.needs]}.\n  {path}",
        f"More than one solution. Here is one:\n  {path}",
    )[verdict.solutions]


def _hints(puzzle: Puzzle) -> tuple[list[Hint], set[Join]]:
    """The walkthrough, and the joins of its key moments."""
    solution = solver.only_solution(puzzle)
    keys = {key.join for key in key_moments(puzzle, solution)}
    return [stage.hint for stage in walkthrough(puzzle, solution)], keys


def _explained_json(puzzle: Puzzle) -> str:
    hints, keys = _hints(puzzle)
    return json.dumps({"hints": [written_hint(h) | {"key": h.join in keys} for h in hints]})


def _explained(puzzle: Puzzle) -> str:
    hints, keys = _hints(puzzle)
    if not hints:
        return "The fixed pieces are the whole line."
    used = Counter(hint.pattern or hint.technique for hint in hints)
    kinds: list[Technique | Pattern] = [*Technique, *Pattern]
    parts = ["It takes " + ", ".join(f"{k.label} ×{used[k]}" for k in kinds if used[k]) + "."]
    for number, hint in enumerate(hints, 1):
        label = (hint.pattern or hint.technique or Technique.REVEAL).label
        key = " (a key moment)" if hint.join in keys else ""
        parts.append(f"Step {number}: {label}{key}\n{hint.tiers[-1].text}".replace("\n", "\n  "))
    return "\n\n".join(parts) + "\n"
