"""What play refuses. As with the engine's errors, each message is fit to show a player."""

from railtracks_engine.errors import RailTracksError


class RefusedError(RailTracksError):
    """A request that the rules or a limit do not allow. Nothing has changed."""


class NoGameError(RefusedError):
    """The player has no such game: none was opened, or it has been forgotten."""


class BusyError(RefusedError):
    """Too much at once. The same request may well work in a moment."""


class StaleError(RefusedError):
    """An action that was meant for another version of its game."""
