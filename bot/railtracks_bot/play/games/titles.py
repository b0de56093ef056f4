"""What every front end calls a game, its hints and its points."""

from datetime import date

from railtracks_bot.play.dailies import DAILIES, EXPRESS
from railtracks_bot.play.schedule.days import FIRST_DAY, number_of
from railtracks_bot.store.games import Mode
from railtracks_bot.store.puzzles import PuzzleRow, Series
from railtracks_engine.lessons import FIRST_LESSON, LESSONS
from railtracks_engine.messages import Text, tr, trn

from .topics import TOPICS

ALL_LESSONS = {lesson.key: lesson for lesson in (FIRST_LESSON, *LESSONS)}


def title_of(puzzle: PuzzleRow, mode: str = Mode.SOLO) -> Text:
    if puzzle.series is Series.LESSON:
        return tr("Lesson: {title}", title=ALL_LESSONS[puzzle.name].label)
    if mode == Mode.REPLAY:
        return tr("{title}, again", title=title_of(puzzle))
    if puzzle.series is Series.CUSTOM:
        return tr("Your own puzzle")
    if puzzle.series is Series.SHARED:
        return tr("Shared {size}×{size}", size=puzzle.name)
    if puzzle.series is Series.SPRINT:
        return tr("Sprint")
    if puzzle.series is Series.RACE and puzzle.name == "challenge":
        return tr("Challenge")
    if puzzle.name == EXPRESS.name and puzzle.day:
        return tr("{level} #{number}", level=EXPRESS.label, number=_week_number(puzzle.day))
    if puzzle.name in TOPICS:
        return tr("Practice: {topic}", topic=TOPICS[puzzle.name].label)
    level = DAILIES[puzzle.name].label
    if puzzle.series is Series.RACE:
        return tr("{level} race", level=level)
    if puzzle.size:
        return tr("{level} practice, {size}×{size}", level=level, size=puzzle.size)
    if puzzle.day is None:
        return tr("{level} practice", level=level)
    return tr("{level} #{number}", level=level, number=number_of(puzzle.day))


def _week_number(monday: date) -> int:
    return (monday - EXPRESS.cadence.first_day(FIRST_DAY)).days // EXPRESS.cadence + 1


def hints_used(count: int) -> Text:
    return trn("{count} hint", "{count} hints", count) if count else tr("no hints")


def points(count: int) -> Text:
    return trn("{count} point", "{count} points", count)
