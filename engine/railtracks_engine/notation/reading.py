"""What a text was read as, and the words that say so."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from ..grid import Cell
from ..moves import Move

MAX_SAID = 300


@dataclass(frozen=True)
class Reading:
    move: Move
    """Known to apply to the board it was read on."""
    cursor: Cell
    """Where the last stroke ends. Marks leave it where it was."""
    said: str
    """How the text was read, from parsed values only."""


def corners(cells: Sequence[Cell]) -> str:
    """A stroke by its ends and turns, in a form that can be typed back."""
    turns = [
        cell
        for before, cell, after in zip(cells, cells[1:], cells[2:], strict=False)
        if before.side_towards(cell) is not cell.side_towards(after)
    ]
    names = [str(cell) for cell in (cells[0], *turns, cells[-1])]
    return " → ".join(names if len(names) <= 28 else [*names[:20], "…", *names[-6:]])


def listed(things: Sequence[object]) -> str:
    names = [str(thing) for thing in things]
    if len(names) > 12:
        names[10:] = [f"{len(names) - 10} more"]
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def sentence(phrases: Sequence[str]) -> str:
    """As many of the phrases as fit, and how many do not."""
    kept = list(phrases[:1])
    for phrase in phrases[1:]:
        if len("; ".join([*kept, phrase])) > MAX_SAID - len("; and 9999 more."):
            kept.append(f"and {len(phrases) - len(kept)} more")
            break
        kept.append(phrase)
    text = "; ".join(kept)
    return f"{text[0].upper()}{text[1:]}."
