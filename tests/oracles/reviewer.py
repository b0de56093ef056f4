"""Reads a review's English sentences, and checks each against a plain log of the game.

A log has an entry for each move: its time, what was then marked on the board (as the pencil writes
it), whether it was in pencil, and whether it was a hint. It never sees the engine's record.
"""

import re
from itertools import pairwise
from typing import NamedTuple

from .pencil import Broken, Pencil
from .plan import along, join

_WORDS = {"TIME": r"(\d+(?::\d\d)+)", "CELL": r"([A-Z]\d+)", "TOPIC": r"([A-Z][a-z]+(?: [a-z]+)?)"}
_DEPTH = {"Only way": 0, "Counting": 0, "No loops": 1}
FORMS = []


class Entry(NamedTuple):
    seconds: int
    marks: frozenset
    in_pencil: bool = False
    hinted: bool = False


def reads(pattern):
    def register(method):
        FORMS.append((re.sub("|".join(_WORDS), lambda word: _WORDS[word[0]], pattern), method))
        return method

    return register


def seconds_in(time):
    return sum(int(part) * 60**place for place, part in enumerate(reversed(time.split(":"))))


class Reviewer(Pencil):
    def __init__(self, puzzle, path, log, hints, whole=True):
        """`log` begins with the board as timing began. `hints` is each join and its topic."""
        super().__init__(puzzle)
        self.truth, self.line = {*map(str, path), *along(path)}, along(path)
        self.log, self.hints, self.whole = log, hints, whole
        self.said = set()

    def read(self, text, shown=None, marked=frozenset(), argued_on=None):
        """The picture has the marks `shown`, of which it calls `marked` wrong."""
        self.shown, self.marked, self.argued_on = shown, marked, argued_on
        self.at = self.easiest = self.mark = None
        for sentence in re.findall(r"[A-Z][^.]*\.", text):
            found = [(f, m, got) for f, m in FORMS if (got := re.fullmatch(f + r"\.", sentence))]
            assert found, f"Cannot read: {sentence}"
            form, method, got = found[0]
            method(self, *got.groups())
            self.said.add(form)

    def wrong(self, entry):
        return {(thing, value) for thing, value in entry.marks if (thing in self.truth) != value}

    # The longest pause.

    @reads("Your longest pause was TIME, from TIME on the clock")
    def pause(self, length, start):
        gaps = [after.seconds - before.seconds for before, after in pairwise(self.log)]
        self.at = gaps.index(max(gaps))
        assert (max(gaps), self.log[self.at].seconds) == (seconds_in(length), seconds_in(start))
        assert self.shown == self.log[self.at].marks and self.argued_on in (None, self.shown)

    @reads("(Your board held a mistake by then, which the picture marks)")
    @reads("(You were in pencil), and what the picture marks could not work")
    def was_wrong(self, words):
        entry = self.log[self.at]
        assert self.marked and self.marked == {thing for thing, _ in self.wrong(entry)}
        assert entry.in_pencil == ("pencil" in words)

    @reads("The easiest join to find was CELL to CELL, by TOPIC")
    def easiest_join(self, one, other, topic):
        self.easiest, depth = join(one, other), _DEPTH.get(topic, 2)
        known = self.noted(self.start(), self.argued_on)
        assert self.easiest in self.line and self.easiest not in known
        assert depth == 2 or self.settled(known, loops=bool(depth)).get(self.easiest)
        assert depth == 0 or not self.gives_a_join(known, loops=depth == 2)

    @reads("No short argument gave a join there")
    def nothing_short(self):
        assert not self.gives_a_join(self.noted(self.start(), self.shown), loops=True)

    def gives_a_join(self, known, loops):
        return self.line & (self.settled(known, loops).keys() - known.keys())

    @reads("Your next move made it")
    def made_it(self):
        assert (self.easiest, True) in self.log[self.at + 1].marks

    @reads("Then you took a hint")
    def took_a_hint(self):
        assert self.log[self.at + 1].hinted

    # The first wrong move.

    def wrong_moves(self):
        """Each move in ink that brought wrong marks, with those marks."""
        inked = [(at, e) for at, e in enumerate(self.log) if not (at and e.in_pencil)]
        moves = ((at, self.wrong(e) - self.wrong(old)) for (_, old), (at, e) in pairwise(inked))
        return [(at, marks) for at, marks in moves if marks]

    def stood(self, at, mark):
        """In seconds, or None if it never went."""
        gone = (entry for entry in self.log[at:] if mark not in entry.marks)
        return next((entry.seconds - self.log[at].seconds for entry in gone), None)

    @reads("(Your|Quick slips aside, your) first wrong move came at TIME")
    def first_wrong(self, opening, time):
        moves = self.wrong_moves()
        if "slips" in opening:
            slips = [any(self.stood(at, mark) in range(4) for mark in marks) for at, marks in moves]
            assert slips[0]
            moves = moves[slips.index(False) :]
        self.at, self.fresh = moves[0]
        assert self.log[self.at][:2] == (seconds_in(time), self.shown)

    @reads("The line (does not run|crosses your wall) from CELL to CELL")
    def wrong_side(self, verb, one, other):
        self.named_wrong(join(one, other), "not" in verb)

    @reads("You marked CELL (●, but it is empty|×, but it holds track)")
    def wrong_cell(self, cell, how):
        self.named_wrong(cell, how[0] == "●")

    def named_wrong(self, thing, value):
        self.mark = thing, value
        assert self.mark in self.fresh and self.marked == {thing}
        assert (self.argued_on or set()) <= self.shown - self.wrong(self.log[self.at])

    @reads("It stood for TIME")
    def stood_for(self, length):
        assert self.stood(self.at, self.mark) == seconds_in(length)

    @reads("It stood to the end")
    def stood_on(self):
        assert self.whole and self.stood(self.at, self.mark) is None

    @reads("It stood for at least TIME")
    def stood_at_least(self, length):
        assert self.stood(self.at, self.mark) is None
        assert seconds_in(length) == self.log[-1].seconds - self.log[self.at].seconds

    @reads("(The rest of your board already) ruled it out")
    @reads("(No simple check) ruled it out yet")
    def ruled_out(self, what):
        try:
            self.settled(self.noted(self.start(), [*self.argued_on, self.mark]))
        except Broken:
            assert what.startswith("The rest")
        else:
            assert what.startswith("No")

    @reads("You made no wrong move")
    def never_wrong(self):
        assert self.whole and not self.wrong_moves()

    # Key moments.

    @reads(r"TOPIC at CELL–CELL leads to (\d+) joins?")
    def key_moment(self, topic, one, other, count):
        def depth(name):
            return {"Only way": -1}.get(name, _DEPTH.get(name, 2))

        (key, _), *later = self.hints[self.hints.index((join(one, other), topic)) :]
        assert depth(topic) == max(depth(name) for _, name in self.hints)
        hard = [at for at, (_, name) in enumerate(later) if depth(name) == depth(topic)]
        self.opened = {key, *(each for each, _ in later[: min(hard, default=len(later))])}
        assert len(self.opened) == int(count)

    def laid_by(self, at):
        return {
            thing for entry in self.log[: at + 1] for thing, yes in entry.marks if yes
        } & self.line

    @reads("You took TIME(, with a hint|)")
    def took(self, length, hint):
        reached = next(at for at in range(len(self.log)) if self.laid_by(at) & self.opened)
        since = next(at for at in range(reached) if self.laid_by(at) == self.laid_by(reached - 1))
        assert self.log[reached].seconds - self.log[since].seconds == seconds_in(length)
        assert any(entry.hinted for entry in self.log[since + 1 : reached + 1]) == bool(hint)

    @reads("You did not get there")
    def never_reached(self):
        assert self.whole and not self.laid_by(len(self.log)) & self.opened

    @reads("Each time runs from your previous new join to the first of those")
    def how_timed(self):
        assert any(form.startswith("You took") for form in self.said)

    # What was timed.

    @reads("This game has no timed moves to review")
    def untimed(self):
        assert len(self.log) == 1

    @reads("You laid the whole line in one move, so there are no times to review")
    def one_move(self):
        assert len(self.log) == 2 and self.laid_by(1) | self.fixed == self.line

    @reads("Only the moves from TIME to TIME were timed")
    def partly_timed(self, start, end):
        assert not self.whole
        assert (self.log[0].seconds, self.log[-1].seconds) == (seconds_in(start), seconds_in(end))
