"""Chooses the easiest next join. Hints put its plans into words; the grader counts them.

It looks first with Counting and Only way, then with No loops too, then with the patterns, and
supposes something only once no pattern gives any more.
"""

from __future__ import annotations

from collections.abc import Iterator
from operator import attrgetter
from typing import NamedTuple

from ..grid import joins_along
from ..logic.lattice import spots
from ..logic.techniques import Clues, Position, Wave, decide
from .proof import Outline, Trail, effort_of, prove
from .rules import FINDERS
from .rules.only_way import ONLY_WAY
from .rules.rule import Argued, Claim, Sentence
from .rules.try_it import ASSUMPTIONS, BREAKS, SUPPOSE_CLOSED, SUPPOSE_JOINED
from .types import Pattern, Technique

BUDGET = 12_000
"""The work that finding one plan may take. Shortening its proof may take half as much again."""
EASY_EFFORT = 6
"""An argument this easy ends the search. After a harder one it goes on for one more round."""
LEAST_ROUND = 3
"""The least effort that another round adds: a pattern, and the step to the join."""
MOST_TRIALS = 12
"""How many of the quickest assumptions to break are followed up in a round."""
SHORTLIST = 3
"""How many arguments with a pattern or a trial are shortened before the easiest is chosen."""

_Trials = dict[int, list[Wave]]
"""For each side where the wrong assumption breaks, the waves that follow from it."""

_BY_EFFORT = attrgetter("effort")
_NAMING_ORDER = (Technique.ONLY_WAY, Technique.COUNTING, Technique.NO_LOOPS, Technique.TRY_IT)


class Plan(NamedTuple):
    join: int
    proof: tuple[Argued, ...]
    """Empty when the join is simply given."""

    @property
    def key(self) -> Argued:
        """The step that the hint is named after: the first of the hardest kind."""
        return max(self.proof, key=_hardness)

    @property
    def technique(self) -> Technique:
        return self.key.deduction.rule.technique if self.proof else Technique.REVEAL

    @property
    def pattern(self) -> Pattern | None:
        return self.key.deduction.rule.pattern if self.proof else None

    @property
    def supposes(self) -> int:
        return sum(step.deduction.rule in ASSUMPTIONS for step in self.proof)

    @property
    def proved(self) -> tuple[int, int]:
        """What it shows to be yes and no."""
        yes, no = 1 << self.join, 0
        for found, trial, _ in self.proof:
            if not trial or found.rule in BREAKS:
                yes, no = yes | found.yes, no | found.no
        return yes, no

    def sentences(self, clues: Clues) -> list[Sentence]:
        return [
            sentence for step in self.proof for sentence in step.deduction.rule.tell(clues, step)
        ]


def _hardness(step: Argued) -> tuple[bool, int, int]:
    rule = step.deduction.rule
    pattern = list(Pattern).index(rule.pattern) if rule.pattern else -1
    return rule in ASSUMPTIONS, _NAMING_ORDER.index(rule.technique), pattern


class _Lead(NamedTuple):
    """Spots that a pattern or a trial decides, which may or may not lead on to a join."""

    effort: int
    decides: int
    outline: Outline


class _Option(NamedTuple):
    """A way to a join. The easiest sorts first; ties go to the join nearest A."""

    effort: int
    counts: bool
    from_a: int
    outline: Outline


class Planner:
    def __init__(self, clues: Clues, truth: int) -> None:
        self.clues, self.truth = clues, truth
        joins = joins_along(clues.path(truth))
        self._from_a = {clues.lattice.side_of[join]: index for index, join in enumerate(joins)}
        self._work_limit = 0

    def plans(self, position: Position) -> Iterator[Plan]:
        """The plans that finish the puzzle, each building on all that those before it proved."""
        while self._unjoined(position):
            yield (plan := self.plan(position))
            position = position.assuming(*plan.proved)

    def reminder(self, position: Position, proved: int) -> Plan:
        """The plan for one of the joins that are `proved` but not made. It tells nothing new."""
        join, wave = self._nearest_a(proved), self.clues.tidy(position.yes, position.may)[:2]
        for cell in self.clues.lattice.beside[join]:
            for found in ONLY_WAY.deduce(self.clues, cell, wave):
                if not found.yes & ~proved:
                    return Plan(join, (Argued(found, 0, wave),))
        return Plan(join, ())

    def plan(self, position: Position) -> Plan:
        """The next step from a position that is true and unfinished."""
        clues, unjoined = self.clues, self._unjoined(position)
        self._work_limit = clues.work + BUDGET
        for loops in (False, True):
            waves: list[Wave] = []
            stuck = clues.settle(position, loops=loops, trail=waves, until=unjoined)
            trail = Trail(clues, waves)
            if options := self._options(trail, unjoined):
                shortlist = 1
                break
        else:
            assert stuck
            options, shortlist = self._when_stuck(trail, stuck, unjoined), SHORTLIST
        proofs: list[list[Argued]] = []
        for option in sorted(options, key=lambda option: option[:3]):
            limit = self._work_limit + BUDGET // 2
            if len(proofs) == shortlist or (proofs and clues.work > limit):
                break
            if proof := prove(clues, waves[0], option.outline, self.truth, limit):
                proofs.append(proof)
        if not proofs:
            return Plan(self._nearest_a(unjoined), ())
        best = min(proofs, key=lambda proof: sum(step.deduction.effort for step in proof))
        return Plan(self._nearest_a(best[-1].deduction.yes), tuple(best))

    @property
    def _in_budget(self) -> bool:
        return self.clues.work < self._work_limit

    def _nearest_a(self, joins: int) -> int:
        return min(spots(joins), key=self._from_a.__getitem__)

    def _unjoined(self, position: Position) -> int:
        return self.truth & self.clues.lattice.inner & ~position.yes

    def _options(self, trail: Trail, unjoined: int) -> list[_Option]:
        options = []
        for join in spots(trail.waves[-1][0] & unjoined):
            outline = trail.outline(join)
            counts = any(claim.rule.technique is Technique.COUNTING for claim in outline)
            options.append(_Option(effort_of(outline), counts, self._from_a[join], outline))
        return options

    def _when_stuck(self, trail: Trail, position: Position, unjoined: int) -> list[_Option]:
        """Each round looks for one lead that reaches a join, then takes all its leads as known."""
        options: list[_Option] = []
        at_first: tuple[Trail, Position] | None = trail, position
        while self._in_budget:
            had_options = bool(options)
            leads = self._by_patterns(trail, position)
            if not leads and not had_options:
                trials, harmless = self._breaking(position)
                if at_first and at_first[0] is not trail:
                    # The patterns gave no join, and a trial is often shorter without them.
                    self._follow_trials(*at_first, harmless, unjoined, options)
                at_first, leads = None, self._by_trials(trail, trials)
            self._follow(leads, trail, position, unjoined, options)
            if options:
                easiest = min(option.effort for option in options)
                if had_options or easiest <= EASY_EFFORT:
                    break
                leads = [lead for lead in leads if lead.effort + LEAST_ROUND < easiest]
            if not leads:
                break
            trail, position = self._after(trail, position, leads, unjoined)
            if position.yes & unjoined:
                return options + self._options(trail, unjoined)
        return options

    def _follow(
        self,
        leads: list[_Lead],
        trail: Trail,
        position: Position,
        unjoined: int,
        options: list[_Option],
    ) -> None:
        """Adds to `options` the joins that each lead reaches by itself, while it could be best."""
        for lead in leads:
            if not self._in_budget or any(option.effort < lead.effort for option in options):
                return
            options += self._options(self._after(trail, position, [lead], unjoined)[0], unjoined)

    def _by_patterns(self, trail: Trail, position: Position) -> list[_Lead]:
        leads = []
        self.clues.work += self.clues.lattice.cells.bit_count()
        for find in FINDERS.values():
            for found in find(self.clues, (position.yes, position.may)):
                outline = trail.through(found)
                leads.append(_Lead(effort_of(outline), found.yes | found.no, outline))
        return sorted(leads, key=_BY_EFFORT)

    def _breaking(self, position: Position, harmless: int = 0) -> tuple[_Trials, int]:
        """The wrong assumptions that break soonest, and the sides where one is `harmless`.

        What is harmless in one position is so in any that knows less.
        """
        broken, untried = _Trials(), position.open & self.clues.lattice.inner & ~harmless
        while untried and self._in_budget:
            bit = untried & -untried
            waves: list[Wave] = []
            if held := self.clues.settle(decide(position, bit, ~self.truth), trail=waves):
                # Whatever else it got wrong would not break when assumed alone, either.
                harmless |= held.yes & ~self.truth | self.truth & ~held.may
            else:
                broken[bit.bit_length() - 1] = waves
            untried &= ~(bit | harmless)
        soonest = sorted(broken.items(), key=lambda trial: len(trial[1]))
        return dict(soonest[:MOST_TRIALS]), harmless

    def _follow_trials(
        self, trail: Trail, position: Position, harmless: int, unjoined: int, options: list[_Option]
    ) -> None:
        """Only those that reach a join by themselves are worth explaining."""
        trials = {
            side: waves
            for side, waves in self._breaking(position, harmless)[0].items()
            if self.clues.learn(position, 1 << side, self.truth, until=unjoined).yes & unjoined
        }
        self._follow(self._by_trials(trail, trials), trail, position, unjoined, options)

    def _by_trials(self, trail: Trail, trials: _Trials) -> list[_Lead]:
        leads = (self._trial(trail, *trial) for trial in trials.items() if self._in_budget)
        return sorted(leads, key=_BY_EFFORT)

    def _trial(self, trail: Trail, side: int, waves: list[Wave]) -> _Lead:
        rule = SUPPOSE_CLOSED if self.truth >> side & 1 else SUPPOSE_JOINED
        seed = {Claim(rule, side, side): rule.effort}
        outline = Trail(self.clues, waves, trail, {side: seed}, side).refutation()
        return _Lead(effort_of(outline), 1 << side, outline)

    def _after(
        self, trail: Trail, position: Position, leads: list[_Lead], unjoined: int
    ) -> tuple[Trail, Position]:
        """What follows from the leads, easiest first, up to the first join."""
        seeds: dict[int, Outline] = {}
        for lead in reversed(leads):
            seeds |= dict.fromkeys(spots(lead.decides), lead.outline)
            position = decide(position, lead.decides, self.truth)
        waves: list[Wave] = []
        after = self.clues.settle(position, trail=waves, until=unjoined)
        assert after
        return Trail(self.clues, waves, trail, seeds), after
