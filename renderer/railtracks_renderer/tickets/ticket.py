"""What a ticket says. It holds nothing of a puzzle, so it can spoil none."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import date

from railtracks_engine.messages import ENGLISH, Language, Text, joined, tr, trn


@dataclass(frozen=True)
class Leg:
    """One of the day's puzzles."""

    name: Text
    figure: Text | None = None
    """The time or the score. None while it is unsolved."""
    note: Text | None = None


@dataclass(frozen=True)
class Ticket:
    holder: str
    number: str
    day: date
    legs: tuple[Leg, ...]
    points: int
    streak: int


def totals(ticket: Ticket) -> list[Text]:
    """The points and the streak, leaving out one that is zero."""
    points = trn("{count} point", "{count} points", ticket.points)
    streak = trn("{count}-day streak", "{count}-day streak", ticket.streak)
    return [text for text, count in ((points, ticket.points), (streak, ticket.streak)) if count]


def ticket_alt_text(ticket: Ticket, language: Language = ENGLISH) -> str:
    opening = tr("A train ticket for {day:long}.", day=ticket.day)
    legs = (
        tr("{name}: {figures}.", name=leg.name, figures=joined(", ", leg.figure, leg.note))
        for leg in ticket.legs
        if leg.figure
    )
    return language.say(joined(" ", opening, *legs, joined(", ", *totals(ticket))))
