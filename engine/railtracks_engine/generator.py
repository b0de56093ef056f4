"""New puzzles: lay a random line, fix pieces until it can be solved, and keep it if it is good."""

from __future__ import annotations

import random
from collections.abc import Callable
from dataclasses import dataclass, replace

from .errors import PuzzleError
from .grid import Side
from .hints.grader import TRY_IT_HINTS, is_of_level, one_pattern_finishes, two_try_its_finish
from .hints.planner import Plan, Planner
from .hints.types import Pattern, Technique
from .logic.lattice import lattice_of, mask_of, spots
from .logic.random_lines import random_line
from .logic.techniques import Clues, Position
from .messages import tr
from .puzzle import Level, Puzzle, Terminal
from .solver import Solution

SIZES = {Level.EASY: 6, Level.MEDIUM: 6, Level.HARD: 7, Level.EXPERT: 8}
"""Of the dailies, and wherever no size is asked for."""
SIZE_RANGES = {
    Level.EASY: range(6, 13),
    Level.MEDIUM: range(6, 13),
    Level.HARD: range(6, 11),
    Level.EXPERT: range(6, 11),
}
SHARED_SIZES = range(6, 11)
EXPRESS_SIZE = 10
MAX_HINT_STEPS = 10
FULL_LINE_CHANCE = 0.45
"""How often a puzzle that needs Try it may have a full row or column.

Left to chance, three in four would have one, and they all open in the same way.
"""


@dataclass(frozen=True)
class _Recipe:
    size: int
    hardest: Technique
    """The puzzle needs this technique, and none harder."""
    level: Level | None = None
    """If given, then up to its usual size no piece can go and leave a puzzle of this level."""
    hardest_between: tuple[int, int] = (15, 65)
    """When the first hint with the hardest technique comes, as a percentage of all the hints."""
    try_its: range = range(1)
    """How many Try it hints it may have."""
    allows: Callable[[Plan], bool] = lambda plan: not plan.supposes
    """Which Try it hints it may have."""
    wants: Callable[[list[Plan]], bool] = lambda _: True
    """What its Try it hints must be, taken together."""
    trial_waves: int = 3
    """Pieces are chosen by Try its this shallow, which are quick to find and mostly patterns."""
    most_fixed: int = 4
    coverage: range = range(40, 76)
    """The percentage of its cells that hold track."""


def _is_varied(plans: list[Plan]) -> bool:
    return any(plan.supposes for plan in plans) or len({plan.pattern for plan in plans}) > 1


_LEVELS = {
    Level.EASY: _Recipe(SIZES[Level.EASY], Technique.ONLY_WAY),
    Level.MEDIUM: _Recipe(SIZES[Level.MEDIUM], Technique.NO_LOOPS),
    Level.HARD: _Recipe(
        SIZES[Level.HARD], Technique.TRY_IT, Level.HARD, try_its=TRY_IT_HINTS[Level.HARD]
    ),
    Level.EXPERT: _Recipe(
        SIZES[Level.EXPERT],
        Technique.TRY_IT,
        Level.EXPERT,
        hardest_between=(10, 65),
        try_its=TRY_IT_HINTS[Level.EXPERT],
        allows=lambda plan: plan.supposes <= 1,
        wants=_is_varied,
    ),
}


def generate(level: Level, rng: random.Random, size: int | None = None) -> tuple[Puzzle, Solution]:
    """A good puzzle of that level, and its only solution. All chance comes from `rng`."""
    level = Level(level)
    recipe = _LEVELS[level]
    if size is not None:
        check_level_size(level, size)
        recipe = _resized(recipe, size)
    return _generate(recipe, rng)


def check_level_size(level: Level, size: int) -> None:
    """Raises `PuzzleError`, naming the sizes that the level comes in, if this is not one."""
    if size not in (sizes := SIZE_RANGES[level]):
        raise PuzzleError(
            tr(
                "{level} comes in sizes from {least}×{least} to {most}×{most}.",
                level=level,
                least=sizes[0],
                most=sizes[-1],
            )
        )


def _resized(recipe: _Recipe, size: int) -> _Recipe:
    """A larger grid needs more pieces, and a random line seldom fills as much of it."""
    if size <= recipe.size:
        return replace(recipe, size=size)
    most_fixed = size if recipe.hardest is Technique.TRY_IT else size * size // 8
    coverage = recipe.coverage if size <= 8 else range(40, 66) if size <= 10 else range(40, 56)
    return replace(recipe, size=size, most_fixed=most_fixed, coverage=coverage)


def generate_sized(size: int, rng: random.Random) -> tuple[Puzzle, Solution]:
    """A puzzle for a shared board, about as hard as a Hard: a few patterns, and no supposition."""
    if size not in SHARED_SIZES:
        raise PuzzleError(
            tr(
                "A shared board is from {least} to {most} cells wide.",
                least=SHARED_SIZES[0],
                most=SHARED_SIZES[-1],
            )
        )
    recipe = _Recipe(
        size,
        Technique.TRY_IT,
        try_its=range(1, size // 2 + 1),
        trial_waves=1,
        most_fixed=size - 2,
        coverage=range(40, 66),
    )
    return _generate(recipe, rng)


def generate_for(topic: Technique | Pattern, rng: random.Random) -> tuple[Puzzle, Solution]:
    """A small puzzle that turns on one technique or pattern. For Try it, that is a supposition."""
    if topic in (Technique.COUNTING, Technique.ONLY_WAY):
        return generate(Level.EASY, rng)
    if topic == Technique.NO_LOOPS:
        return generate(Level.MEDIUM, rng)
    recipe = _Recipe(6, Technique.TRY_IT, try_its=range(1, 4))
    if topic == Technique.TRY_IT:
        recipe = replace(
            recipe,
            hardest_between=(0, 65),
            allows=lambda plan: plan.supposes <= 1,
            wants=lambda plans: any(plan.supposes for plan in plans),
            trial_waves=5,
        )
    elif topic in list(Pattern):
        recipe = replace(recipe, allows=lambda plan: plan.pattern == topic)
    else:
        raise PuzzleError(tr("There is no practice for that."))
    return _generate(recipe, rng)


def _generate(recipe: _Recipe, rng: random.Random) -> tuple[Puzzle, Solution]:
    lattice = lattice_of(recipe.size, recipe.size)
    # Drawn once for the puzzle, since drafts with a full line pass the other tests more often.
    may_be_full = recipe.level is None or rng.random() < FULL_LINE_CHANCE
    while True:
        draft = _Draft(recipe, *random_line(lattice, recipe.coverage, rng, may_be_full))
        fixed = draft.choose_pieces(rng)
        if fixed is not None and draft.is_good(fixed):
            return draft.puzzle(fixed), draft.clues.path(draft.truth)


class _Draft:
    """A solution with its counts, while its fixed pieces are chosen. A piece is its cell's spot."""

    def __init__(self, recipe: _Recipe, clues: Clues, truth: int) -> None:
        self.recipe, self.clues, self.truth = recipe, clues, truth
        self.lattice = clues.lattice

    def choose_pieces(self, rng: random.Random) -> list[int] | None:
        """Fixes pieces for a foothold, then where the techniques stall, and drops the spare."""
        fixed = self._foothold()
        if fixed is None:
            return None
        kept = len(fixed)
        reached = [self._advance(self._start(fixed))]  # with no further piece, one, two and so on
        while reached[-1].open:
            if len(fixed) > self.recipe.most_fixed:
                return None
            fixed.append(rng.choice(self._unsure(reached[-1])))
            reached.append(self._advance(reached[-1].assuming(self._joins(fixed[-1:]))))
        # Going backwards, all that the earlier pieces give has been worked out already.
        for at in reversed(range(kept, len(fixed) - 1)):
            if not self._advance(reached[at - kept].assuming(self._joins(fixed[at + 1 :]))).open:
                del fixed[at]
        return fixed if len(fixed) <= self.recipe.most_fixed else None

    def _foothold(self) -> list[int] | None:
        """The piece, if one is needed, from which the easy techniques get just far enough.

        Most drafts would otherwise be stuck from the start, which is slow to find out later.
        """
        clues, truth = self.clues, self.truth
        if self.recipe.hardest is not Technique.TRY_IT:
            return []
        stuck = clues.learn(self._start([]), 0, truth)
        if (placing := self._placing(self._start([]), stuck)) >= 0:
            return None if placing else []
        after = {c: clues.learn(stuck, self._joins([c]), truth) for c in self._unsure(stuck)}
        best = max(after, key=lambda cell: after[cell].yes.bit_count())
        return None if self._placing(self._start([best]), after[best]) else [best]

    def _unsure(self, position: Position) -> list[int]:
        """The track cells whose piece is not yet known."""
        lattice = self.lattice
        return list(
            spots(lattice.spread(position.open & lattice.inner & self.truth) & lattice.cells)
        )

    def is_good(self, fixed: list[int]) -> bool:
        """The cheapest tests come first, since most drafts fail one."""
        recipe, clues, truth, start = self.recipe, self.clues, self.truth, self._start(fixed)
        if recipe.hardest is Technique.ONLY_WAY:
            return True
        stuck = clues.learn(start, 0, truth, loops=recipe.hardest is Technique.TRY_IT)
        if self._placing(start, stuck):
            return False
        is_expert = recipe.level is Level.EXPERT
        if is_expert and any(one_pattern_finishes(clues, stuck, truth, each) for each in Pattern):
            return False
        if is_expert and two_try_its_finish(clues, stuck, truth):
            return False
        return self._has_good_hints(start) and not self._has_spare(fixed)

    def puzzle(self, fixed: list[int]) -> Puzzle:
        lattice, counts = self.lattice, tuple(count for _, count in self.clues.lines)
        pieces = frozenset(
            (lattice.cell_at[spot], frozenset(self._sides(spot, self.truth))) for spot in fixed
        )
        a, b = (self._terminal(side) for side in (self.clues.a, self.clues.b))
        return Puzzle(counts[: lattice.width], counts[lattice.width :], a, b, pieces)

    def _placing(self, start: Position, stuck: Position) -> int:
        """Whether the hardest technique is needed too early (-1), in good time (0) or too late (1).

        Each join takes one hint, and those that easier techniques give come first.
        """
        joins = self.truth & self.lattice.inner & ~start.yes
        before, hints = (joins & stuck.yes).bit_count(), joins.bit_count()
        earliest, latest = self.recipe.hardest_between
        return 1 if 100 * (before + 1) > latest * hints else -(100 * before < earliest * hints)

    def _has_good_hints(self, start: Position) -> bool:
        recipe, try_its = self.recipe, []
        for plan in Planner(self.clues, self.truth).plans(start):
            if not 0 < len(plan.sentences(self.clues)) <= MAX_HINT_STEPS:
                return False
            if plan.technique is Technique.TRY_IT:
                try_its.append(plan)
                if len(try_its) > recipe.try_its[-1] or not recipe.allows(plan):
                    return False
        return len(try_its) in recipe.try_its and recipe.wants(try_its)

    def _has_spare(self, fixed: list[int]) -> bool:
        if (level := self.recipe.level) is None or self.recipe.size > SIZES[level]:
            return False
        starts = (self._start(_without(fixed, piece)) for piece in fixed)
        return any(is_of_level(self.clues, start, self.truth, level) for start in starts)

    def _advance(self, position: Position) -> Position:
        hardest = self.recipe.hardest
        position = self.clues.learn(
            position, 0, self.truth, loops=hardest is not Technique.ONLY_WAY
        )
        if hardest is Technique.TRY_IT:
            return self.clues.try_it(position, self.truth, self.recipe.trial_waves)
        return position

    def _start(self, fixed: list[int]) -> Position:
        return self.clues.start(self._joins(fixed))

    def _joins(self, fixed: list[int]) -> int:
        return self.lattice.spread(mask_of(fixed)) & self.truth

    def _sides(self, cell: int, mask: int) -> list[Side]:
        return [side for side, step in self.lattice.steps.items() if mask >> cell + step & 1]

    def _terminal(self, side: int) -> Terminal:
        cell = self.lattice.beside[side][0]
        return Terminal(self.lattice.cell_at[cell], *self._sides(cell, 1 << side))


def _without(fixed: list[int], piece: int) -> list[int]:
    return [other for other in fixed if other != piece]
