"""What keeps partners from undoing each other's work by accident. Pure: nothing is stored.

Each spot on a shared board remembers who changed it last, and in which version. An action says
which version its player had seen, and is refused if it would reverse anything newer. A mark that a
partner does take away is remembered until its owner puts it back or lets it go.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from railtracks_bot.play.errors import StaleError
from railtracks_engine.grid import Cell
from railtracks_engine.history import JOINS, Mark, Marks, Sign, read_marks, write_marks
from railtracks_engine.messages import Text, all_of, tr

MOST_LOST = 1000
"""Marks that can wait to be put back, on one board. The oldest give way."""
_CELLS_NAMED = 4

Spot = tuple[Sign, Cell]
"""Where one mark can stand, whoever's it is."""


class Touch(NamedTuple):
    player: int
    version: int


@dataclass(frozen=True)
class Sharing:
    touched: Mapping[Spot, Touch] = field(default_factory=dict)
    lost: Mapping[Mark, int] = field(default_factory=dict)
    """Marks that a partner took away, each with that partner's number. The latest is last."""

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Sharing:
        touched = {
            mark[:2]: Touch(mark.player, int(version))
            for version, marks in data.get("touched", {}).items()
            for mark in read_marks(marks)
        }
        pairs = (entry.split(">") for entry in data.get("lost", "").split())
        return cls(touched, {mark: int(by) for text, by in pairs for mark in read_marks(text)})

    def to_json(self) -> dict[str, Any]:
        """For example, `{"touched": {"7": "-A1@2"}, "lost": "-A1@1>2"}`."""
        by_version: dict[str, list[Mark]] = {}
        for spot, (player, version) in self.touched.items():
            by_version.setdefault(str(version), []).append(Mark(*spot, player))
        return {
            "touched": {version: write_marks(marks) for version, marks in by_version.items()},
            "lost": " ".join(f"{write_marks([mark])}>{by}" for mark, by in self.lost.items()),
        }

    def last_by_partners(self, player: int) -> int:
        """The version in which anyone else last changed the board."""
        return max((t.version for t in self.touched.values() if t.player != player), default=0)

    def check_seen(self, before: Marks, after: Marks, player: int, seen: int) -> None:
        """New track is always let through: it erases nothing, and no key toggles it."""
        marked = (mark for mark in after - before if mark.sign not in JOINS)
        unseen = [
            mark
            for mark in (*_erased(before, after), *marked)
            if (touch := self.touched.get(mark[:2]))
            and touch.player != player
            and touch.version > seen
        ]
        if unseen:
            raise StaleError(
                tr(
                    "Another player has just changed {cells}, so that was not done.",
                    cells=cells_of(unseen),
                )
            )

    def after(self, before: Marks, after: Marks, touch: Touch) -> Sharing:
        touched = {**self.touched, **{mark[:2]: touch for mark in before ^ after}}
        lost = {mark: by for mark, by in self.lost.items() if mark not in after}
        lost |= dict.fromkeys(sorted(taken(before, after, touch.player)), touch.player)
        return Sharing(touched, dict([*lost.items()][-MOST_LOST:]))

    def lost_by(self, player: int, marks: Marks) -> dict[Mark, int]:
        """Leaves out what someone has since laid again."""
        there = {mark[:2] for mark in marks} if self.lost else set()
        return {m: by for m, by in self.lost.items() if m.player == player and m[:2] not in there}

    def taken_by(self, player: int) -> list[Mark]:
        """Lists what that player erased, the latest first."""
        return [mark for mark, by in reversed([*self.lost.items()]) if by == player]

    def let_go(self, player: int) -> Sharing:
        return replace(self, lost={m: by for m, by in self.lost.items() if m.player != player})


def taken(before: Marks, after: Marks, player: int) -> list[Mark]:
    """The marks of other players that this player's change erased."""
    return [mark for mark in _erased(before, after) if mark.player != player]


def cells_of(marks: Iterable[Mark]) -> Text:
    return all_of(sorted({cell for mark in marks for cell in mark.cells}), _CELLS_NAMED)


def name_of(number: int, names: Mapping[int, str]) -> Text:
    """Players who may not be named go by their number."""
    return names.get(number) or tr("Player {number}", number=number + 1)


def lost_notice(lost: Mapping[Mark, int], names: Mapping[int, str]) -> Text | None:
    if not lost:
        return None
    takers = all_of([name_of(number, names) for number in sorted(set(lost.values()))], _CELLS_NAMED)
    return tr("What you had at {cells} was erased by {names}.", cells=cells_of(lost), names=takers)


def _erased(before: Marks, after: Marks) -> list[Mark]:
    """A ● that gives way to track has come true, so it does not count as erased."""
    laid = {cell for mark in after if mark.sign in JOINS for cell in mark.cells}
    return [mark for mark in before - after if not (mark.sign is Sign.DOT and mark.cell in laid)]
