"""A review of an Expert beside its walkthrough, the size of a record, and the Line fit hints.

`python -m benchmarks.reviews 20` makes 20 Experts instead of 200.
"""

import sys
from random import Random
from statistics import median

from benchmarks.engine import timed
from benchmarks.support.rig import percentile
from railtracks_engine.generator import generate
from railtracks_engine.hints import Pattern, walkthrough
from railtracks_engine.puzzle import Level
from railtracks_engine.reviews import review
from tests.engine.players import imperfect_game
from tests.engine.reading import read_back

PUZZLES = 200


def has_a_full_line(puzzle) -> bool:
    return puzzle.height in puzzle.cols or puzzle.width in puzzle.rows


def main(count: int = PUZZLES) -> None:
    rng = Random(1)
    made = {level: [generate(level, rng) for _ in range(count)] for level in list(Level)[2:]}
    for level, puzzles in made.items():
        full = sum(has_a_full_line(puzzle) for puzzle, _ in puzzles)
        print(f"{level}: {full} of {count} have a full row or column")
    reviews, walks, sizes, hints = [], [], [], []
    for puzzle, line in made[Level.EXPERT]:
        player = imperfect_game(puzzle, line, rng)
        reviews.append(timed(review, player.game.board, line, player.record, player.seconds)[0])
        took, stages = timed(walkthrough, puzzle, line)
        walks.append(took)
        sizes.append(len(player.record.text.encode()))
        hints += stages
    print(
        f"A review: median {median(reviews):.0f} ms, 95th percentile {percentile(reviews, 95):.0f} "
        f"ms, slowest {max(reviews):.0f} ms; {median(reviews) / median(walks):.1f} walkthroughs"
    )
    print(f"A record: median {median(sizes):.0f} bytes, at most {max(sizes)}")
    fits = [stage for stage in hints if stage.hint.pattern is Pattern.LINE_FIT]
    longest = max(len(step.text.split()) for stage in hints for step in stage.hint.steps)
    for stage in fits:
        read_back(*stage)  # This raises if a way is neither shown to fail nor named.
    print(f"{len(fits)} Line fit hints pass the checker; no hint's step has over {longest} words")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
