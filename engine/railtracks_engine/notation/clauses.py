"""Splits words into clauses, each one stroke or one kind of mark."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from itertools import takewhile

from ..grid import Cell
from ..moves import Action
from ..puzzle import Puzzle
from .tokens import Gap
from .words import Word, numbered_cells

_RIGHT_ARROWS = ("→", ">", "->")


@dataclass
class Clause:
    verb: Action | None = None
    words: list[Word] = field(default_factory=list)

    @property
    def has_runs(self) -> bool:
        return any(word.is_run for word in self.words)


def clauses_in(words: list[Word], puzzle: Puzzle) -> list[Clause]:
    clauses: list[Clause] = []
    for sentence in _sentences(fit_to_grid(words, puzzle)):
        for clause in _by_verb(sentence):
            clause.words = link_arrows(clause.words)
            clauses += [clause] if clause.verb is Action.WALL else _by_stroke(clause)
    return clauses


def fit_to_grid(words: list[Word], puzzle: Puzzle) -> list[Word]:
    """`R2` is only a run where the grid has no such cell, but `D9 up` starts at a missing cell."""
    longest = max(puzzle.width, puzzle.height)
    settled = []
    for at, word in enumerate(words):
        if word.side and word.cell and word.cell not in puzzle:
            opens = at == 0 or words[at - 1].verb is not None
            if not (opens and word.cell.col < puzzle.width and word.cell.row >= longest):
                word = replace(word, cell=None)
        settled.append(word)
    return settled if Cell.named("R1") in puzzle else numbered_cells(settled)


def link_arrows(words: list[Word]) -> list[Word]:
    """Turns arrows that mean "then", as in `B3 → C3 → C5`, from steps into links."""
    arrows = {
        at
        for at, word in enumerate(words[1:-1], 1)
        if word.text in _RIGHT_ARROWS and word.count is None
    }
    links = {at for at in arrows if words[at - 1].cell and words[at + 1].cell}
    if any(word.is_run for at, word in enumerate(words) if at not in links):
        links = {at for at in links if not words[at + 1].side}
    chained = arrows == set(range(1, len(words), 2)) and all(w.text.isalpha() for w in words[::2])
    if chained and arrows and (len(arrows) > 1 or words[1].text == "->"):
        links = arrows
    return [
        replace(word, gap=Gap.DASH) if at - 1 in links else word
        for at, word in enumerate(words)
        if at not in links
    ]


def _sentences(words: list[Word]) -> list[list[Word]]:
    """The parts between semicolons and line breaks. A cell is no move alone, so it joins on."""
    parts: list[list[Word]] = []
    for word in words:
        if not parts or word.gap is Gap.BREAK:
            parts.append([])
        parts[-1].append(word)
    sentences = parts[:1]
    for part in parts[1:]:
        if not part[0].verb and (_is_lone(part) or _is_lone(sentences[-1])):
            sentences[-1] += part
        else:
            sentences.append(part)
    return sentences


def _is_lone(words: list[Word]) -> bool:
    return len(words) == 1 and not words[0].is_run


def _by_verb(words: list[Word]) -> list[Clause]:
    if words[-1].verb and not words[0].verb:
        words = _verbs_first(words)
    clauses = [Clause()]
    for word in words:
        if not word.verb:
            clauses[-1].words.append(word)
        elif word.verb is Action.WALL and not clauses[-1].verb and _is_lone(clauses[-1].words):
            clauses[-1].verb = word.verb  # as in "B3 wall right"
        elif clauses[-1].words or clauses[-1].verb in (None, Action.LAY):
            if not clauses[-1].words:
                clauses.pop()
            clauses.append(Clause(word.verb))
        # Otherwise the first verb stands, as in "erase x at D4".
    return clauses


def _verbs_first(words: list[Word]) -> list[Word]:
    """`B3 right, D4 D5 x` as `B3 right, x D4 D5`."""
    ordered: list[Word] = []
    start = 0
    for word in words:
        if word.verb is Action.WALL and start == len(ordered):  # as in "B3 right wall"
            start = max((at for at, earlier in enumerate(ordered) if earlier.cell), default=0)
        if word.verb:
            ordered.insert(start, word)
        else:
            ordered.append(word)
        if word.verb or word.is_run:
            start = len(ordered)
    return ordered


def _by_stroke(clause: Clause) -> list[Clause]:
    """`B3 right, C5 up` and `B3-C3 E5-E6` are two strokes each; `B3, C3, C5` is one."""
    words = clause.words
    strokes = [Clause(clause.verb, words[:1])]
    spelt_out = all(len(word.text) > 1 for word in words if word.is_run)
    for at in range(1, len(words)):
        last, word = strokes[-1], words[at]
        rest = list(
            takewhile(
                lambda later: later.gap < Gap.COMMA or later.gap.links, words[at + 1 : at + 3]
            )
        )
        could_run = word.side is not None and (last.has_runs or any(w.is_run for w in rest))
        sure_cell = not could_run or (spelt_out and word.gap is Gap.COMMA)
        if word.cell and sure_cell and rest and _starts_anew(last, word, rest[0], words[-1]):
            # In `x D4, B3 right` the mark ends where the directions begin.
            keeps_verb = last.has_runs or not rest[0].is_run
            strokes.append(Clause(last.verb if keeps_verb else None))
        strokes[-1].words.append(word)
    return strokes


def _starts_anew(stroke: Clause, word: Word, following: Word, final: Word) -> bool:
    before = stroke.words[-1]
    if word.gap.links or (len(stroke.words) < 2 and stroke.verb in (None, Action.LAY)):
        return False
    if word.gap is Gap.COMMA:
        return before.gap is not Gap.COMMA or before.is_run or len(stroke.words) == 1
    if before.is_run:
        return following.is_run and final.is_run
    return before.gap.links and following.gap.links and not following.is_run
