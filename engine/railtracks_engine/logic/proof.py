"""Proofs: the deductions that a fact depends on, traced back through the waves that found it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from .lattice import spots
from .reasons import BREAKS, Deduction, Rule, breaks, deduce, deductions_of
from .techniques import Clues, Wave


class Claim(NamedTuple):
    """Where to apply which rule."""

    rule: Rule
    place: int
    trial: int = 0
    """The side that a Try it is assuming something of, or 0 outside one."""


Outline = dict[Claim, None]
"""An ordered set: each claim comes after those it rests on, and a trial's claims stay together."""


class Argued(NamedTuple):
    """A claim as it works out when the claims are made one by one."""

    deduction: Deduction
    trial: int
    before: Wave

    @property
    def claim(self) -> Claim:
        return Claim(self.deduction.rule, self.deduction.place, self.trial)


class Trail:
    """A run of waves. It starts from what is given, or from its parent's end and some `seeds`."""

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
            self._outlines[spot] = min(self._accounts(spot), key=len)
        return self._outlines[spot]

    def refutation(self) -> Outline:
        """For a trial that broke: what it takes as true, then the trial itself."""
        assert self.parent
        fresh = self.waves[-1][0] & self._open_at_start & self.clues.lattice.inner
        claims = min(map(self._through, breaks(self.clues, self.waves[-1], fresh)), key=len)
        return dict.fromkeys(sorted(claims, key=lambda claim: claim.trial == self.trial))

    def _accounts(self, spot: int) -> Iterable[Outline]:
        index = next(i for i, (yes, may) in enumerate(self.waves) if not (yes ^ may) >> spot & 1)
        lattice, (yes, may) = self.clues.lattice, self.waves[index]
        is_yes = bool(yes >> spot & 1)
        if spot in lattice.cell_at:
            yield from map(self.outline, spots(lattice.around[spot] & yes))
        elif not is_yes:
            for cell in lattice.beside[spot]:
                joins = lattice.around[cell] & yes
                if joins.bit_count() > 1:
                    yield self._all(joins)
                elif not may >> cell & 1:
                    yield self.outline(cell)
        if index:
            found = deductions_of(self.clues, spot, self.waves[index - 1], yes=is_yes)
            yield from map(self._through, found)

    def _through(self, deduction: Deduction) -> Outline:
        outline = self._all(deduction.rests_on)
        outline[Claim(deduction.rule, deduction.place, self.trial)] = None
        return outline

    def _all(self, mask: int) -> Outline:
        outline: Outline = {}
        for spot in spots(mask & self._not_given):
            outline |= self.outline(spot)
        return outline


def prove(clues: Clues, start: Wave, outline: Iterable[Claim], truth: int) -> list[Argued]:
    """Works through an outline that ends in a join, leaving out each claim it can do without."""
    proof = _argue(clues, start, list(outline), truth)
    assert proof
    for spare in reversed([step.claim for step in proof[:-1]]):
        if spare.rule in BREAKS:
            continue
        whole_trial = spare.trial if spare.rule is Rule.SUPPOSE else None
        rest = [step.claim for step in proof if step.claim != spare and step.trial != whole_trial]
        proof = _argue(clues, start, rest, truth) or proof
    return proof


def _argue(clues: Clues, wave: Wave, claims: list[Claim], truth: int) -> list[Argued]:
    """The claims that give something, up to the first join; nothing if they do not reach one."""
    proof: list[Argued] = []
    real, skipping = wave, None
    for rule, place, trial in claims:
        if trial == skipping:
            continue
        if rule is Rule.SUPPOSE:
            bit = (wave[0] ^ wave[1]) & 1 << trial
            found = Deduction(rule, place, 0, yes=bit & ~truth, no=bit & truth) if bit else None
            real, skipping = wave, None if bit else trial
        elif rule in BREAKS:
            if not (found := _conclusion(clues, real, wave, Claim(rule, place, trial), truth)):
                return []
        else:
            found = deduce(clues, rule, place, wave)
        if not found:
            continue
        proof.append(Argued(found, trial, wave))
        if (rule in BREAKS or not trial) and found.yes & clues.lattice.inner:
            return proof
        yes, may = real if rule in BREAKS else wave
        wave = clues.tidy(yes | found.yes, may ^ found.no)[:2]
    return []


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
