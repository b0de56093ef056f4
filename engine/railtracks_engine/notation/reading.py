"""What a text was read as, and the words that say so."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from ..grid import Cell
from ..messages import Text, all_of, joined, tr, trn
from ..moves import Move

MAX_SAID = 300


@dataclass(frozen=True)
class Reading:
    move: Move
    """Known to apply to the board it was read on."""
    cursor: Cell
    """Where the last stroke ends. Marks leave it where it was."""
    message: Text
    """How the text was read, from parsed values only."""

    @property
    def said(self) -> str:
        """`message` in English."""
        return str(self.message)


def corners(cells: Sequence[Cell]) -> str:
    """A stroke by its ends and turns, in a form that can be typed back."""
    turns = [
        cell
        for before, cell, after in zip(cells, cells[1:], cells[2:], strict=False)
        if before.side_towards(cell) is not cell.side_towards(after)
    ]
    names = [str(cell) for cell in (cells[0], *turns, cells[-1])]
    return " → ".join(names if len(names) <= 28 else [*names[:20], "…", *names[-6:]])


def listed(things: Sequence[object]) -> Text:
    return all_of(things, most=10 if len(things) > 12 else None)


def sentence(clauses: Sequence[Text]) -> Text:
    """As many of the clauses as fit, and how many do not."""
    kept, length = list(clauses[:1]), len(str(clauses[0]))
    for clause in clauses[1:]:
        length += len(f"; {clause}")
        if length > MAX_SAID - len("; and 9999 more."):
            kept.append(trn("and {count} more", "and {count} more", len(clauses) - len(kept)))
            break
        kept.append(clause)
    # Translators: what a move did, as clauses such as "laid B3 → C3; cleared D4".
    return tr("{clauses:capital}.", clauses=joined("; ", *kept))
