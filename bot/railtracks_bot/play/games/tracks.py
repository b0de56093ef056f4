"""Rail Tracks as a kind of game: its table of actions, its points, and its hints."""

from collections.abc import Callable
from dataclasses import replace

from railtracks_bot.play.dailies import DAILIES
from railtracks_bot.play.errors import RefusedError
from railtracks_bot.play.jobs import Jobs
from railtracks_bot.play.puzzles.bodies import puzzle_of
from railtracks_bot.store.games import Outcome
from railtracks_bot.store.puzzles import PuzzleRow, Series
from railtracks_bot.store.settings import Settings
from railtracks_engine.board import Board
from railtracks_engine.grid import Cell, Side
from railtracks_engine.hints import Press
from railtracks_engine.messages import Text, all_of, duration, joined, tr
from railtracks_engine.moves import Action, Edit

from .interface import GameAction, GameKind, Json, LoadedGame, Occasion, Progress
from .sharing import Sharing
from .titles import hints_used
from .tracks_saves import export_state, read_state, write_state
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
    """Marks the cells named, or else the cell at the cursor."""
    return _edit(state, action) if action.cells else state.mark(Action(action.name))


def _number_in(action: GameAction) -> int:
    if not action.text.isdecimal():
        raise RefusedError(tr("That is not a move in this game."))
    return int(action.text)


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
    "hint-step": lambda state, action: state.at_step(_number_in(action)),
    "go-back": lambda state, _: state.go_back(),
    "put-back": lambda state, _: state.put_back(),
    "leave-lost": lambda state, _: state.leave_lost(),
    "take-back": lambda state, action: state.take_back_moves_of(_number_in(action)),
    "cross-finished": lambda state, _: state.cross_finished(),
    "restart": lambda state, _: state.restart(),
    "give-up": lambda state, _: state.give_up(),
}


class Tracks(GameKind[TracksState]):
    name = "tracks"
    command = "/railtracks today"
    actions = _ACTIONS
    owners_actions = ("restart", "give-up", "take-back")

    def load(self, puzzle: PuzzleRow, stored: Json, player: int, settings: Settings) -> TracksState:
        state = read_state(*puzzle_of(puzzle), stored, player)
        sharing = state.sharing or (Sharing() if puzzle.series is Series.SHARED else None)
        return replace(state, sharing=sharing, wasd=settings.wasd, auto_cross=settings.auto_cross)

    def progress(self, puzzle: PuzzleRow, state: TracksState) -> Progress:
        hints = sum(state.hints.values())
        if state.gave_up or not state.over:
            return Progress(
                write_state(state), Outcome.GAVE_UP if state.gave_up else None, 0, hints
            )
        return Progress(write_state(state), Outcome.FINISHED, points_for(puzzle, hints), hints)

    def exported(self, puzzle: PuzzleRow, state: TracksState, *, reveal: bool) -> tuple[Json, Json]:
        played = {
            k: v for k, v in export_state(state).items() if reveal or k not in _FROM_THE_SOLUTION
        }
        return played, {
            k: v for k, v in puzzle.body.items() if reveal or k not in _FROM_THE_SOLUTION
        }

    def figures(self, game: TracksGame) -> list[Text]:
        return [duration(game.row.seconds), hints_used(game.row.hints)]

    def summary(self, state: TracksState) -> Text:
        puzzle = state.game.puzzle
        laid = tr("{laid} of {count} cells", laid=len(state.board.ends), count=sum(puzzle.rows))
        return joined(" · ", f"{puzzle.width}×{puzzle.height}", laid)

    async def apply(
        self, state: TracksState, action: GameAction, occasion: Occasion, jobs: Jobs
    ) -> TracksState:
        if action.name == "hint":
            after = await jobs.run(state.hint)
        elif action.name in ("loose-end", "go-back") and state.asked:
            after = await jobs.run(
                state.go_back if action.name == "go-back" else state.next_loose_end
            )
        elif len(action.text) > LONG_TEXT:
            read = state.type_path if action.name == "path" else state.type_steps
            after = await jobs.run(read, action.text, action.language)
        else:
            after = await super().apply(state, action, occasion, jobs)
        if state.sharing is None:
            return after.recorded_after(state, occasion.clock_ms // 1000)
        seen = None if action.name in self.owners_actions else occasion.seen
        return after.shared_after(state, occasion.version, seen)


TRACKS = Tracks()


def points_for(puzzle: PuzzleRow, hints: int) -> int:
    """What solving it is worth, should the game be ranked."""
    full = DAILIES[puzzle.name].points if puzzle.series is Series.DAILY else None
    return (full or 0) * max(100 - HINT_PERCENT * hints, FLOOR_PERCENT) // 100


async def hint_on_show(game: TracksGame, jobs: Jobs) -> Press | None:
    """A game that was loaded, and not just given a hint, has to work it out again."""
    state = game.state
    return await jobs.run(state.hint_on_show) if state.asked and not state.press else state.press


def why_not_won(board: Board) -> Text | None:
    """Says what is wrong with a line that reaches B and still does not win."""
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
