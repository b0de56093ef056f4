"""What the engine refuses. Each message names the cause and is fit to show a player."""


class RailTracksError(ValueError):
    """Input that the engine cannot accept."""


class PuzzleError(RailTracksError):
    """A puzzle that is malformed, oversized, contradictory or ambiguous."""


class MoveError(RailTracksError):
    """A move that was refused whole."""


class UnreadableMoveError(MoveError):
    """Text that names no move."""


class IllegalMoveError(MoveError):
    """A move that the rules do not allow on this board."""
