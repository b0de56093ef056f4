"""Solving beside python-sat, generating beside Tatham's Tracks, and how good the hints are.

`python -m benchmarks.engine 20` makes 20 puzzles of each kind instead of 100.
"""

import json
import shutil
import subprocess
import sys
from random import Random
from statistics import median
from time import perf_counter, process_time

from benchmarks.support.rig import percentile
from railtracks_engine.errors import PuzzleError
from railtracks_engine.formats import puzzle_from_json, puzzle_to_json, read_puzzle
from railtracks_engine.generator import SHARED_SIZES, generate, generate_for, generate_sized
from railtracks_engine.grid import Cell, Side
from railtracks_engine.hints import Pattern, Technique, next_hint, walkthrough
from railtracks_engine.puzzle import Level, Puzzle, Terminal
from railtracks_engine.solver import only_solution, solve
from tests.oracles import sat
from tests.published import FOLDER

PUZZLES = 100
PEERS = {Level.EASY: "6x6de", Level.MEDIUM: "6x6dt", Level.HARD: "7x7dh", Level.EXPERT: "8x8dh"}
PATTERN_PEERS = ("8x8dt", "8x8dh", "10x10dt", "10x10dh")
TRACKS = shutil.which("sgt-tracks") or shutil.which("/usr/games/sgt-tracks")
DEFINING = {Level.MEDIUM: "no-loops", Level.HARD: "try-it", Level.EXPERT: "try-it"}
HARD_TO_HINT = (
    '{"cols":[9,6,3,2,2,3,2,1,2,6,11,8],"rows":[8,10,6,4,2,4,4,5,5,3,2,2],"a":["A8","left"],'
    '"b":["K12","down"],"fixed":{"E2":"UL","J3":"UD"}}'
)


def timed(work, *arguments):
    """In milliseconds of CPU, which a busy machine disturbs less than the clock."""
    began = process_time()
    made = work(*arguments)
    return 1000 * (process_time() - began), made


def from_tracks(kind: str, count: int) -> list[str]:
    command = [TRACKS, "--generate", str(count), f"{kind}#1"]
    return subprocess.check_output(command, text=True).split()


def generating(make, kind, count: int) -> list:
    rng = Random(1)
    times, made = zip(*(timed(make, kind, rng) for _ in range(count)), strict=True)
    peer = ""
    if TRACKS and kind in PEERS:
        began = perf_counter()
        from_tracks(PEERS[kind], 1000)
        peer = f"; sgt-tracks {PEERS[kind]} mean {perf_counter() - began:.2f} ms"
    print(
        f"{make.__name__} {kind}: median {median(times):.1f} ms, slowest {max(times):.0f} ms{peer}"
    )
    return list(made)


def hints_of(puzzle: Puzzle) -> list:
    return [stage.hint for stage in walkthrough(puzzle, only_solution(puzzle))]


def shape(level: Level, made: list) -> None:
    puzzles = [hints_of(puzzle) for puzzle, _ in made]
    used = [[hint.technique for hint in hints] for hints in puzzles]
    shares = [each.index(DEFINING[level]) / len(each) for each in used]
    print(
        f"  first {DEFINING[level]} hint after {min(shares):.0%} to {max(shares):.0%} of the "
        f"hints, median {median(shares):.0%}"
    )
    every = [hint for hints in puzzles for hint in hints]
    if words := [len(h.tiers[2].text.split()) for h in every if h.technique == "try-it"]:
        print(
            f"  a Try it has a median of {median(words):.0f} words, at most {max(words)}; "
            f"longest step {max(len(s.text.split()) for h in every for s in h.steps)} words; "
            f"most steps {max(len(h.steps) for h in every)}; "
            f"{sum(any(h.supposes for h in hints) for hints in puzzles)} puzzles suppose"
        )


def by_patterns(name: str, puzzles: list[Puzzle]) -> None:
    hard = [hints_of(puzzle) for puzzle in puzzles if solve(puzzle).needs in ("try-it", "search")]
    done = sum(not any(h.supposes or h.technique == "reveal" for h in hints) for hints in hard)
    print(f"{name}: {len(hard)} of {len(puzzles)} need Try it; {done} of those need no supposition")


def worst_cases() -> None:
    puzzle = read_puzzle(HARD_TO_HINT)
    path = only_solution(puzzle)
    times = [timed(next_hint, stage.board, path)[0] for stage in walkthrough(puzzle, path)]
    print(f"slowest hint on a deep 12x12: {max(times):.0f} ms")
    for size in (12, 20):
        counts, b = (size // 2,) * size, Terminal(Cell(size // 2, size - 1), Side.DOWN)
        began = process_time()
        try:
            solve(Puzzle(counts, counts, Terminal(Cell(0, 3), Side.LEFT), b))
        except PuzzleError:
            print(f"a wide open {size}x{size} is refused in {process_time() - began:.1f} s")


def solving(name: str, records: list[dict]) -> None:
    ours, theirs = [], []
    for record in records:
        took, verdict = timed(solve, puzzle_from_json(record))
        sat_took, found = timed(sat.solutions, record)
        assert verdict.solutions == len(found) == 1
        ours.append(took)
        theirs.append(sat_took)
    print(
        f"solve {len(records)} {name}: median {median(ours):.2f} ms; "
        f"python-sat {median(theirs):.2f} ms; ratio {median(theirs) / median(ours):.1f}"
    )


def hinting(made: list) -> None:
    """At every stage; and as if no earlier hint had been asked for, which leaves more to prove."""
    stages = [(stage, path) for puzzle, path in made for stage in walkthrough(puzzle, path)]
    times = [timed(next_hint, stage.board, path, stage.known)[0] for stage, path in stages]
    times += [timed(next_hint, stage.board, path)[0] for stage, path in stages]
    print(
        f"{len(times):,} hints on Expert: median {median(times):.1f} ms, "
        f"99th percentile {percentile(times, 99):.1f} ms, slowest {max(times):.0f} ms"
    )


def main(count: int = PUZZLES) -> None:
    made = {}
    for level in Level:
        made[level] = generating(generate, level, count)
        if level in DEFINING:
            shape(level, made[level])
    for size in SHARED_SIZES:
        generating(generate_sized, size, count // 4 + 1)
    for topic in (*Pattern, Technique.TRY_IT):
        generating(generate_for, topic, count // 4 + 1)
    hinting(made[Level.EXPERT])
    worst_cases()
    for kind in PATTERN_PEERS if TRACKS else ():
        by_patterns(f"sgt-tracks {kind}", list(map(read_puzzle, from_tracks(kind, count))))
    if (file := FOLDER / "published.jsonl").exists():
        records = list(map(json.loads, file.read_text("utf-8").splitlines()))
        try_its = [puzzle_from_json(record) for record in records if record["needs"] == "try-it"]
        by_patterns("published with needs try-it", try_its)
        solving("published", records)
    solving("generated", [puzzle_to_json(puzzle) for each in made.values() for puzzle, _ in each])


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
