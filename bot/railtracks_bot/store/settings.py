"""A player's settings, each declared once.

A field here is a column of `players`, so a new one needs a migration. A `_switch` also gets its row
on the settings screen.
"""

from dataclasses import dataclass, field, fields
from typing import NamedTuple

from railtracks_engine.messages import Text, tr


class Switch(NamedTuple):
    label: Text
    meaning: Text


def _switch(label: Text, meaning: Text) -> bool:
    return field(default=False, metadata={"switch": Switch(label, meaning)})


@dataclass(frozen=True)
class Settings:
    theme: str = "light"
    language: str | None = None
    """None follows the player's Discord."""
    all_tools: bool = _switch(
        tr("All tools"), tr("Marks, walls, pencil, typing and Go to, under every board.")
    )
    auto_cross: bool = _switch(
        tr("Auto cross"), tr("Crosses out the rest of a line once it has its count.")
    )
    text_board: bool = _switch(
        tr("Text board"), tr("The board in words and worded buttons, for screen readers.")
    )
    wasd: bool = _switch("WASD", tr("In typed moves, w a s d mean up, left, down, right."))
    play_in_activity: bool = _switch(
        tr("Activity"), tr("Play, Start and Join open the Activity, and not a board in chat.")
    )
    hidden: bool = _switch(
        tr("Hide me"), tr("Keeps you off every leaderboard, race and recap. Your points are kept.")
    )


SWITCHES: dict[str, Switch] = {f.name: f.metadata["switch"] for f in fields(Settings) if f.metadata}
