"""Rail Tracks as a kind of game: its table of actions, its points, and its hints."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import lru_cache

from railtracks_bot.play.dailies import DAILIES
from railtracks_bot.play.errors import RefusedError
from railtracks_bot.play.puzzles import short_jobs
from railtracks_bot.play.puzzles.maker import PuzzleMaker
from railtracks_bot.play.puzzles.pool import CACHED, Made
from railtracks_bot.store.games import Outcome
from railtracks_bot.store.players import Settings
from railtracks_bot.store.puzzles import PuzzleRow, Series
from railtracks_engine.board import Board
from railtracks_engine.formats import fingerprint, puzzle_from_json, puzzle_to_json
from railtracks_engine.grid import Cell, Side
from railtracks_engine.hints import Press, Stage
from railtracks_engine.messages import Text, all_of, duration, joined, tr
from railtracks_engine.moves import Action, Edit
from railtracks_engine.puzzle import Level, Puzzle
from railtracks_engine.solver import Solution

from .hinting import press_in_turn, walkthrough_in_turn
from .interface import GameAction, GameKind, Json, LoadedGame, Progress
from .titles import hints_used
from .tracks_state import TracksState

HINT_PERCENT = 5
FLOOR_PERCENT = 10
LONG_TEXT = 200
"""Characters. A longer move could hold up the event loop, so it is read elsewhere."""
_FAULTS_NAMED = 4
_FROM_THE_SOLUTION = ("solution", "coaching", "asked")

TracksGame = LoadedGame[TracksState]


def _cells_of(action: GameAction) -> tuple[Cell, ...]:
    if not action.cells:
        raise RefusedError(tr("That move names no cell."))
    return action.cells


def _edit(state: TracksState, action: GameAction) -> TracksState:
    cells = _cells_of(action)
    return state.play((Edit(Action(action.name), cells),), cursor=cells[-1])


def _mark(state: TracksState, action: GameAction) -> TracksState:
    """In the cells named, or else at the cursor."""
    return _edit(state, action) if action.cells else state.mark(Action(action.name))


_ACTIONS: dict[str, Callable[[TracksState, GameAction], TracksState]] = {
    **dict.fromkeys(Side, lambda state, action: state.arrow(Side(action.name))),
    "lay": _edit,
    "lift": _edit,
    "wall": _edit,
    "cross": _mark,
    "dot": _mark,
    "clear": _mark,
    "steps": lambda state, action: state.type_steps(action.text, action.language),
    "path": lambda state, action: state.type_path(action.text, action.language),
    "go": lambda state, action: state.go_to(_cells_of(action)[0]),
    "pen": lambda state, _: state.flip_pen(),
    "aim-wall": lambda state, _: state.aim_wall(),
    "loose-end": lambda state, _: state.next_loose_end(),
    "pencil": lambda state, _: state.start_pencil(),
    "keep-pencil": lambda state, _: state.keep_pencil(),
    "drop-pencil": lambda state, _: state.drop_pencil(),
    "undo": lambda state, _: state.undo(),
    "redo": lambda state, _: state.redo(),
    "hint": lambda state, _: state.hint(),
    "cross-finished": lambda state, _: state.cross_finished(),
    "restart": lambda state, _: state.restart(),
    "give-up": lambda state, _: state.give_up(),
}


class Tracks(GameKind[TracksState]):
    name = "tracks"
    command = "/railtracks today"
    actions = _ACTIONS
    owners_actions = ("restart", "give-up")

    async def make(self, level: str, maker: PuzzleMaker) -> Made:
        return made_of(*await maker.make(Level(level)))

    def load(self, puzzle: PuzzleRow, stored: Json, player: int, settings: Settings) -> TracksState:
        state = TracksState.from_state(*puzzle_of(puzzle), stored, player)
        if settings.wasd or settings.auto_cross:
            return replace(state, wasd=settings.wasd, auto_cross=settings.auto_cross)
        return state

    def progress(self, puzzle: PuzzleRow, state: TracksState) -> Progress:
        hints = sum(state.hints.values())
        if state.gave_up or not state.over:
            return Progress(state.to_state(), Outcome.GAVE_UP if state.gave_up else None, 0, hints)
        return Progress(state.to_state(), Outcome.FINISHED, points_for(puzzle, hints), hints)

    def exported(self, puzzle: PuzzleRow, state: TracksState, *, reveal: bool) -> tuple[Json, Json]:
        played = {
            k: v for k, v in state.exported().items() if reveal or k not in _FROM_THE_SOLUTION
        }
        return played, {
            k: v for k, v in puzzle.body.items() if reveal or k not in _FROM_THE_SOLUTION
        }

    def figures(self, game: TracksGame) -> list[Text]:
        return [duration(game.row.seconds), hints_used(game.row.hints)]

    async def apply(self, state: TracksState, action: GameAction) -> TracksState:
        # The hint is worked out first, so that the action finds it ready. A player's actions
        # already come one at a time; taking turns by puzzle holds guests to that as well.
        puzzle = state.game.puzzle
        if action.name == "hint":
            state.check_can_hint()
            await press_in_turn(puzzle, state.coaching, state.board, state.solution)
        elif action.name == "loose-end" and state.asked is not None:
            await press_in_turn(puzzle, state.asked, state.board, state.solution)
        elif len(action.text) > LONG_TEXT:
            read = state.type_path if action.name == "path" else state.type_steps
            return await short_jobs.run(read, action.text, action.language)
        return await super().apply(state, action)


TRACKS = Tracks()


def made_of(puzzle: Puzzle, solution: Solution) -> Made:
    return Made(
        puzzle_to_json(puzzle) | {"solution": list(map(str, solution))}, fingerprint(puzzle)
    )


@lru_cache(maxsize=CACHED)
def puzzle_of(puzzle: PuzzleRow) -> tuple[Puzzle, Solution]:
    return puzzle_from_json(puzzle.body), tuple(map(Cell.named, puzzle.body["solution"]))


def points_for(puzzle: PuzzleRow, hints: int) -> int:
    """What solving it is worth, should the game be ranked."""
    full = DAILIES[puzzle.name].points if puzzle.series is Series.DAILY else None
    return (full or 0) * max(100 - HINT_PERCENT * hints, FLOOR_PERCENT) // 100


async def hint_on_show(game: TracksGame) -> Press | None:
    state = game.state
    if state.asked is None:
        return None
    return await press_in_turn(_asker(game), state.asked, state.board, state.solution)


async def walkthrough_of(game: TracksGame) -> tuple[Stage, ...]:
    """How hints alone would have solved it. Only once the game can no longer gain by that."""
    if not game.over:
        raise RefusedError(tr("Finish the puzzle first, or give up, to see how it is solved."))
    if game.sealed:
        raise RefusedError(tr("How it is solved stays a secret until the race has closed."))
    return await walkthrough_in_turn(_asker(game), *puzzle_of(game.puzzle))


def _asker(game: TracksGame) -> Hashable:
    return game.row.owner_id or game.state.game.puzzle


def why_not_won(board: Board) -> Text | None:
    """For a line that reaches B and still does not win."""
    if not board.linked or board.solved:
        return None
    count_of = board.puzzle.count_of
    counts = [
        tr("{line} has {laid} of {count}", line=line, laid=laid, count=count_of(line))
        for line, laid in board.unmet.items()
    ]
    unmet, stray = all_of(counts, _FAULTS_NAMED), all_of(sorted(board.stray), _FAULTS_NAMED)
    if not counts:
        return tr("A and B are linked, but there is stray track at {joins}.", joins=stray)
    return joined(
        " ",
        tr("A and B are linked, but {counts}.", counts=unmet),
        board.stray and tr("There is stray track at {joins}.", joins=stray),
    )
