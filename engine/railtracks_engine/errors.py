"""What the engine refuses. Each message names the cause and is fit to show a player."""

from .messages import Text


class RailTracksError(ValueError):
    """Input that the engine cannot accept. `str()` gives the message in English."""

    def __init__(self, message: Text) -> None:
        super().__init__(message)
        self.message = message


class PuzzleError(RailTracksError):
    """A puzzle that is malformed, oversized, contradictory or ambiguous."""


class MoveError(RailTracksError):
    """A move that was refused whole."""


class UnreadableMoveError(MoveError):
    """Text that names no move."""


class IllegalMoveError(MoveError):
    """A move that the rules do not allow on this board."""
