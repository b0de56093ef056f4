"""Proofs: the deductions that a fact depends on, traced back through the waves that found it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

from ..logic.lattice import spots
from ..logic.techniques import Clues, Position, Wave
from .rules import deductions_of
from .rules.rule import Argued, Claim, Deduction
from .rules.try_it import ASSUMPTIONS, BREAKS, breaks

Outline = dict[Claim, int]
"""Claims with their effort. Each comes after those it rests on, and a trial's stay together."""


def effort_of(outline: Outline) -> int:
    return sum(outline.values())


class Trail:
    """A run of waves, from which any spot that they decide can be explained.

    It starts from what is given, or from its parent's last wave and `seeds`: the spots that a
    pattern or a trial has decided since, each with its outline. `trial` is as in `Claim`.
    """

    def __init__(
        self,
        clues: Clues,
        waves: Sequence[Wave],
        parent: Trail | None = None,
        seeds: Mapping[int, Outline] | None = None,
        trial: int = 0,
    ) -> None:
        self.clues, self.waves, self.parent, self.trial = clues, waves, parent, trial
        self._outlines = dict(seeds or {})
        yes, may = parent.waves[-1] if parent else waves[0]
        self._open_at_start = yes ^ may
        self._not_given: int = parent._not_given if parent else yes ^ may

    def outline(self, spot: int) -> Outline:
        """The shortest account of a spot's value, among those in the wave that found it."""
        if not self._open_at_start >> spot & 1:
            return self.parent.outline(spot) if self.parent else {}
        if spot not in self._outlines:
            accounts = self._accounts(spot)
            self._outlines[spot] = min(accounts, key=effort_of) if accounts[1:] else accounts[0]
        return self._outlines[spot]

    def refutation(self) -> Outline:
        """For a trial that broke: what it takes as true, then the trial itself."""
        assert self.parent
        fresh = self.waves[-1][0] & self._open_at_start & self.clues.lattice.inner
        claims = min(map(self.through, breaks(self.clues, self.waves[-1], fresh)), key=effort_of)
        return dict(sorted(claims.items(), key=lambda each: each[0].trial == self.trial))

    def _accounts(self, spot: int) -> list[Outline]:
        lattice, bit, before = self.clues.lattice, 1 << spot, None
        for yes, may in self.waves:
            if (is_yes := bool(yes & bit)) or not may & bit:
                break
            before = yes, may
        accounts: list[Outline] = []
        if spot in lattice.cell_at:
            accounts += map(self.outline, spots(lattice.around[spot] & yes))
        elif not is_yes:
            for cell in lattice.beside[spot]:
                joins = lattice.around[cell] & yes
                if joins.bit_count() > 1:
                    accounts.append(self.outline_all(joins))
                elif not may >> cell & 1:
                    accounts.append(self.outline(cell))
        if before:
            accounts += map(self.through, deductions_of(self.clues, spot, before, yes=is_yes))
        return accounts

    def through(self, deduction: Deduction) -> Outline:
        """An account of what a deduction rests on, and then the deduction."""
        outline = self.outline_all(deduction.rests_on)
        outline[deduction.claim(self.trial)] = deduction.effort
        self.clues.work += 1 + len(outline) // 16
        return outline

    def outline_all(self, mask: int) -> Outline:
        outline: Outline = {}
        for spot in spots(mask & self._not_given):
            outline |= self.outline(spot)
        return outline


def prove(
    clues: Clues, start: Wave, outline: Iterable[Claim], truth: int, work_limit: int, goal: int = 0
) -> list[Argued]:
    """Works through an outline, leaving out each claim that it can do without.

    It ends once it decides a spot in `goal`: by default, at its first join.
    """
    goal = goal or truth & clues.lattice.inner
    proof = _argue(clues, start, list(outline), truth, goal, replan=True)
    for spare in reversed([step.claim for step in proof[:-1]]):
        if clues.work > work_limit:
            break
        if spare.rule not in BREAKS:
            whole_trial = spare.trial if spare.rule in ASSUMPTIONS else None
            claims = (step.claim for step in proof if step.trial != whole_trial)
            rest = [claim for claim in claims if claim != spare]
            proof = _argue(clues, start, rest, truth, goal) or proof
    return proof


def _argue(
    clues: Clues, wave: Wave, claims: list[Claim], truth: int, goal: int, *, replan: bool = False
) -> list[Argued]:
    """The claims that give something, up to the goal; nothing if they do not reach it.

    An earlier claim can leave a pattern nothing to do, by finishing its line, say. With `replan`,
    the plain steps that now give the same result take its place.
    """
    proof: list[Argued] = []
    real, skipping = wave, None
    clues.work += len(claims)
    to_do = claims[::-1]
    while to_do:
        rule, place, trial, about = claim = to_do.pop()
        if trial == skipping:
            continue
        if rule in BREAKS:
            if not (found := _conclusion(clues, real, wave, claim, truth)):
                return []
        elif about:
            found = _closest(clues, claim, wave)
            if replan and not found:
                to_do += reversed(_plain_steps(clues, wave, about))
        else:
            found = next(rule.deduce(clues, place, wave), None)
        if rule in ASSUMPTIONS:
            real, skipping = wave, None if found else trial
        if not found:
            continue
        proof.append(Argued(found, trial, wave))
        if (rule in BREAKS or not trial) and (found.yes | found.no) & goal:
            return proof
        yes, may = real if rule in BREAKS else wave
        wave = clues.tidy(yes | found.yes, may ^ found.no)[:2]
    return []


def _closest(clues: Clues, claim: Claim, wave: Wave) -> Deduction | None:
    """Of a pattern's deductions at one place, the one that decides most of what is meant."""
    best, most = None, 0
    for found in claim.rule.deduce(clues, claim.place, wave):
        yes, may, _ = clues.tidy(wave[0] | found.yes, wave[1] ^ found.no)
        if (found.yes | found.no) == claim.about:
            return found
        if (decided := (claim.about & (yes ^ wave[0] | may ^ wave[1])).bit_count()) > most:
            best, most = found, decided
    return best


def _plain_steps(clues: Clues, wave: Wave, wanted: int) -> list[Claim]:
    """The claims by which the first three techniques decide those of `wanted` that they can."""
    waves: list[Wave] = []
    clues.settle(Position(*wave), trail=waves)
    yes, may = waves[-1]
    return list(Trail(clues, waves).outline_all(wanted & ~(yes ^ may)))


def _conclusion(clues: Clues, real: Wave, wave: Wave, end: Claim, truth: int) -> Deduction | None:
    """A break in the trial's last wave, the expected one if it is there, and what it proves."""
    chosen = None
    for found in breaks(clues, wave, (wave[0] ^ real[0]) & clues.lattice.inner):
        if found[:2] == end[:2]:
            chosen = found
            break
        chosen = chosen or found
    bit = 1 << end.trial
    return chosen and chosen._replace(yes=bit & truth, no=bit & ~truth)
