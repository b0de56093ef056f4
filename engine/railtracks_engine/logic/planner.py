"""Chooses the easiest next join. Hints put its plans into words; the grader counts them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator
from typing import NamedTuple

from ..grid import joins_along
from .lattice import mask_of, spots
from .proof import Argued, Claim, Outline, Trail, prove
from .reasons import BREAKS, COUNTING, Rule
from .techniques import Clues, Position, Wave, decide

MAX_TRIAL_STEPS = 8
"""After the assumption, up to and including what breaks: about what fits in a person's head."""
MAX_TRIALS = 2


class Plan(NamedTuple):
    join: int
    proof: tuple[Argued, ...]
    """Empty when the four techniques cannot go on, and the join is simply revealed."""

    @property
    def claims(self) -> list[Claim]:
        return [step.claim for step in self.proof]

    def proved(self, inner: int) -> tuple[int, int]:
        """What it shows to be yes and no, joins aside: only the player makes those."""
        yes = no = 0
        for found, trial, _ in self.proof:
            if not trial or found.rule in BREAKS:
                yes, no = yes | found.yes, no | found.no
        return yes & ~inner, no


def trial_lengths(claims: Collection[Claim]) -> list[int]:
    steps = Counter(
        claim.trial for claim in claims if claim.trial and claim.rule is not Rule.SUPPOSE
    )
    return list(steps.values())


def is_followable(claims: Collection[Claim]) -> bool:
    lengths = trial_lengths(claims)
    return len(lengths) <= MAX_TRIALS and max(lengths, default=0) <= MAX_TRIAL_STEPS


class _Option(NamedTuple):
    """A way to a join. The easiest sorts first; ties go to the join nearest A."""

    hard_to_follow: bool
    steps: int
    counts: bool
    from_a: int
    join: int
    claims: list[Claim]

    @property
    def rank(self) -> tuple[int, ...]:
        return self[:4]


class Planner:
    def __init__(self, clues: Clues, truth: int) -> None:
        self.clues, self.truth = clues, truth
        joins = joins_along(clues.path(truth))
        self._from_a = {clues.lattice.side_of[join]: index for index, join in enumerate(joins)}

    def plans(self, position: Position) -> Iterator[Plan]:
        """The plans that finish the puzzle, each building on what the ones before it proved."""
        while self._unjoined(position):
            yield (plan := self.plan(position))
            yes, no = plan.proved(self.clues.lattice.inner)
            position = position.assuming(yes | 1 << plan.join, no)

    def plan(self, position: Position) -> Plan:
        """The next step from a position that is true and unfinished."""
        unjoined = self._unjoined(position)
        for loops in (False, True):
            waves: list[Wave] = []
            stuck = self.clues.settle(position, loops=loops, trail=waves, until=unjoined)
            trail = Trail(self.clues, waves)
            if options := self._options(trail, unjoined):
                break
        else:
            assert stuck
            options = self._by_trials(trail, stuck, unjoined)
        if not options:
            return Plan(min(spots(unjoined), key=self._from_a.__getitem__), ())
        best = min(options, key=lambda option: option.rank)
        return Plan(best.join, tuple(prove(self.clues, waves[0], best.claims, self.truth)))

    def _unjoined(self, position: Position) -> int:
        return self.truth & self.clues.lattice.inner & ~position.yes

    def _options(self, trail: Trail, unjoined: int) -> list[_Option]:
        options = []
        for join in spots(trail.waves[-1][0] & unjoined):
            claims = list(trail.outline(join))
            counts = any(claim.rule in COUNTING for claim in claims)
            hard = not is_followable(claims)
            options.append(_Option(hard, len(claims), counts, self._from_a[join], join, claims))
        return options

    def _by_trials(self, trail: Trail, position: Position, unjoined: int) -> list[_Option]:
        """Looks for one Try it that leads to a join; failing that, for several together."""
        options: list[_Option] = []
        while trials := self._broken_trials(trail, position):
            had_options = bool(options)
            options += self._after_one(trail, position, trials, unjoined)
            if had_options or any(not option.hard_to_follow for option in options):
                break
            closing = {t.trial: t.refutation() for t in trials if not unjoined >> t.trial & 1}
            short = {side: claims for side, claims in closing.items() if is_followable(claims)}
            if not short and options:
                break
            position, waves = self._after(position, mask_of(short or closing), unjoined)
            trail = Trail(self.clues, waves, trail, short or closing)
            if position.yes & unjoined:
                return options + self._options(trail, unjoined)
        return options

    def _broken_trials(self, trail: Trail, position: Position) -> list[Trail]:
        """Every assumption that breaks, soonest first. A true one never does, so none is tried."""
        trials = []
        for side in spots(position.open & self.clues.lattice.inner):
            waves: list[Wave] = []
            if not self.clues.settle(decide(position, 1 << side, ~self.truth), trail=waves):
                seed: Outline = {Claim(Rule.SUPPOSE, side, side): None}
                trials.append(Trail(self.clues, waves, trail, {side: seed}, side))
        return sorted(trials, key=lambda trial: len(trial.waves))

    def _after_one(
        self, trail: Trail, position: Position, trials: list[Trail], unjoined: int
    ) -> list[_Option]:
        options: list[_Option] = []
        for trial in trials:
            easy = [option.steps for option in options if not option.hard_to_follow]
            if easy and len(trial.waves) >= min(easy):  # a proof has a step for every wave
                break
            after, waves = self._after(position, 1 << trial.trial, unjoined)
            if after.yes & unjoined:
                seeds = {trial.trial: trial.refutation()}
                options += self._options(Trail(self.clues, waves, trail, seeds), unjoined)
        return options

    def _after(self, position: Position, sides: int, unjoined: int) -> tuple[Position, list[Wave]]:
        waves: list[Wave] = []
        after = self.clues.settle(decide(position, sides, self.truth), trail=waves, until=unjoined)
        assert after
        return after, waves
