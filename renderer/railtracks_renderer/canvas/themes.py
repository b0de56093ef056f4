"""Every colour of every picture. Colour never speaks alone: each meaning also has a shape."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum


class Theme(StrEnum):
    LIGHT = "light"
    DARK = "dark"
    CONTRAST = "contrast"


@dataclass(frozen=True, eq=False)  # hashed by identity: it is part of every tile's cache key
class Colours:
    page: str
    cell: str
    grid: str
    frame: str
    ink: str
    """Counts and headings."""
    quiet: str
    """Coordinates, captions and × marks."""
    faint: str
    """What hints have proved."""
    ballast: str
    sleeper: str
    rail: str
    fixed_cell: str
    fixed_sleeper: str
    fixed_rail: str
    station: str
    cursor: str
    recent_cell: str
    good: str
    good_cell: str
    bad: str
    bad_cell: str
    hint: str
    hint_cell: str
    ghost: str
    tree: str
    gold: str
    livery: str
    """The engine of the train."""


COLOURS = {
    Theme.LIGHT: Colours(
        page="#f4eee0",
        cell="#fffdf7",
        grid="#d5cbb5",
        frame="#6b6252",
        ink="#1f2933",
        quiet="#6b6252",
        faint="#aaa08b",
        ballast="#efe1c3",
        sleeper="#c08a4e",
        rail="#35424f",
        fixed_cell="#b9c2cb",
        fixed_sleeper="#727e8b",
        fixed_rail="#0c1116",
        station="#17406d",
        cursor="#1565d8",
        recent_cell="#c9e2fb",
        good="#15753a",
        good_cell="#d9edc6",
        bad="#c5221f",
        bad_cell="#fbd3cd",
        hint="#985400",
        hint_cell="#ffe58a",
        ghost="#7b36c9",
        tree="#6cae5c",
        gold="#f5b81c",
        livery="#c5221f",
    ),
    Theme.DARK: Colours(
        page="#171b21",
        cell="#242a33",
        grid="#414a57",
        frame="#8792a2",
        ink="#f1f4f8",
        quiet="#a3adbb",
        faint="#697585",
        ballast="#3a3835",
        sleeper="#a3713d",
        rail="#dde5ee",
        fixed_cell="#55616f",
        fixed_sleeper="#171b21",
        fixed_rail="#ffffff",
        station="#a9d1ff",
        cursor="#5cb0ff",
        recent_cell="#24486f",
        good="#5fd687",
        good_cell="#22402f",
        bad="#ff8278",
        bad_cell="#58262a",
        hint="#ffcb47",
        hint_cell="#54461b",
        ghost="#cda4ff",
        tree="#37834f",
        gold="#ffcb47",
        livery="#e5413a",
    ),
    Theme.CONTRAST: Colours(
        page="#000000",
        cell="#000000",
        grid="#8c8c8c",
        frame="#ffffff",
        ink="#ffffff",
        quiet="#dcdcdc",
        faint="#a0a0a0",
        ballast="#000000",
        sleeper="#c77a14",
        rail="#ffffff",
        fixed_cell="#dcdcdc",
        fixed_sleeper="#6e6e6e",
        fixed_rail="#000000",
        station="#ffffff",
        cursor="#00d5ff",
        recent_cell="#003f85",
        good="#3dff7a",
        good_cell="#00391a",
        bad="#ff7a7a",
        bad_cell="#5c0000",
        hint="#ffe600",
        hint_cell="#453c00",
        ghost="#eaa6ff",
        tree="#149647",
        gold="#ffe600",
        livery="#ff2d2d",
    ),
}
