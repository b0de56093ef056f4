"""What both front ends call a puzzle, and how they say why a finished line does not win."""

from railtracks_bot.play.puzzles.pool import RAILZ
from railtracks_bot.play.schedule.days import number_of
from railtracks_bot.store.puzzles import PuzzleRow, Series
from railtracks_engine.board import Board
from railtracks_engine.lessons import LESSONS

_NAMED = 4


def level_name(level: str) -> str:
    return "Railz!" if level == RAILZ else level.title()


def title_of(entry: PuzzleRow) -> str:
    if entry.day is not None:
        return f"{level_name(entry.level)} #{number_of(entry.day)}"
    if entry.series is Series.LESSON:
        titles = {lesson.key: lesson.title for lesson in LESSONS}
        return f"Lesson: {titles.get(entry.level, level_name(entry.level))}"
    if entry.series is Series.CUSTOM:
        return "Your own puzzle"
    return f"{level_name(entry.level)} practice"


def why_not_won(board: Board) -> str:
    if not board.linked or board.solved:
        return ""
    count_of = board.puzzle.count_of
    unmet = [f"{line} has {laid} of {count_of(line)}" for line, laid in board.unmet.items()]
    stray = [str(join) for join in sorted(board.stray)]
    faults = [_some(unmet), _some(stray) and f"there is stray track at {_some(stray)}"]
    return f"A and B are linked, but {'; and '.join(filter(None, faults))}."


def _some(names: list[str]) -> str:
    rest = f" and {len(names) - _NAMED} more" if len(names) > _NAMED else ""
    return ", ".join(names[:_NAMED]) + rest
