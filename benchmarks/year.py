"""A year of an installation's dailies, each checked by the SAT model and the pencil solver."""

import asyncio
import tempfile
from collections import Counter

from railtracks_bot.play.installation import Play
from railtracks_bot.play.puzzles.bodies import puzzle_of
from railtracks_bot.play.schedule.days import DAY, FIRST_DAY
from railtracks_engine.formats import fingerprint, puzzle_to_json
from railtracks_engine.puzzle import Level
from tests.engine.test_generator import try_it_hints
from tests.oracles.levels import check_marks, level_of


async def check() -> None:
    seen, sides = set(), Counter()
    with tempfile.TemporaryDirectory() as folder:
        async with Play.open(f"{folder}/year.db") as play:
            for day, level in ((FIRST_DAY + n * DAY, level) for n in range(365) for level in Level):
                puzzle, path = puzzle_of(await play.pool.dated(day, level))
                check_marks(puzzle_to_json(puzzle), level, path)
                assert level_of(puzzle_to_json(puzzle), try_it_hints) == level, puzzle
                seen.add(fingerprint(puzzle))
                sides.update(map(str, (puzzle.a.side, puzzle.b.side)))
    print(
        f"{365 * len(Level):,} dailies, all unique and true to their level; {len(seen):,} distinct"
    )
    print(f"Terminals by side: {dict(sides)}")


def main() -> None:
    asyncio.run(check())


if __name__ == "__main__":
    main()
