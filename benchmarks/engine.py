"""Solving beside python-sat, hints, and generating beside Tatham's Tracks."""

import json
import shutil
import subprocess
from random import Random
from statistics import median
from time import perf_counter

from benchmarks.rig import percentile
from railtracks_engine.formats import puzzle_from_json, puzzle_to_json
from railtracks_engine.generator import generate
from railtracks_engine.hints import next_hint, walkthrough
from railtracks_engine.puzzle import Level
from railtracks_engine.solver import solve
from tests.oracles import sat
from tests.published import FOLDER

PUZZLES = 100
PEERS = {Level.EASY: "6x6de", Level.MEDIUM: "6x6dt", Level.HARD: "7x7dh", Level.EXPERT: "8x8dh"}


def timed(work, *arguments):
    began = perf_counter()
    made = work(*arguments)
    return 1000 * (perf_counter() - began), made


def generating(level: Level) -> list:
    rng = Random(1)
    times, made = zip(*(timed(generate, level, rng) for _ in range(PUZZLES)), strict=True)
    peer = "sgt-tracks is not installed"
    if tracks := shutil.which("sgt-tracks") or shutil.which("/usr/games/sgt-tracks"):
        took, _ = timed(
            subprocess.check_output, [tracks, "--generate", "1000", f"{PEERS[level]}#1"]
        )
        peer = f"sgt-tracks {PEERS[level]} mean {took / 1000:.2f} ms"
    print(
        f"generate {level:<7} median {median(times):6.1f} ms, slowest {max(times):5.0f} ms; {peer}"
    )
    return list(made)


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


def main() -> None:
    made = {level: generating(level) for level in Level}
    hinting(made[Level.EXPERT])
    if (file := FOLDER / "published.jsonl").exists():
        solving("published", list(map(json.loads, file.read_text("utf-8").splitlines())))
    solving("generated", [puzzle_to_json(puzzle) for each in made.values() for puzzle, _ in each])


if __name__ == "__main__":
    main()
