"""Tells which form a puzzle is written in."""

from urllib.parse import unquote

from ..errors import PuzzleError
from ..messages import ENGLISH, Language, tr
from ..puzzle import Puzzle
from .json_form import read_json
from .spelling import MAX_CHARACTERS, plain
from .tatham import GAME_ID, SAVE_FILE, read_game_id, read_save_file
from .typed import EXAMPLE, PUZZLE_WORDS, Part, in_english, parts_in, read_typed

_QUOTES = frozenset("\"'“”„‘’")


def read_puzzle(text: str, language: Language = ENGLISH) -> Puzzle:
    """The puzzle in `text`: typed, JSON, a game ID, a link that holds one, or a save file."""
    if SAVE_FILE.search(text, 0, MAX_CHARACTERS):
        return read_save_file(plain(text[:MAX_CHARACTERS]))  # only moves come later
    text = plain(text)
    if not text:
        raise PuzzleError(tr("There is no puzzle here: the text is empty."))
    typed = in_english(text, language)
    parts = parts_in(typed)
    has_counts = {Part.COLUMNS, Part.ROWS} <= parts
    if "{" in text and not (has_counts and _QUOTES.isdisjoint(text)):
        return read_json(text)
    if not has_counts and GAME_ID.search(unquoted := plain(unquote(text))):
        return read_game_id(unquoted)
    if parts:
        return read_typed(typed)
    raise PuzzleError(
        tr(
            "That is not a puzzle. Type its counts, its ends and any fixed pieces like this: "
            "{example}\nJSON works too, as does a game ID or save file from Tatham's Tracks.",
            example=PUZZLE_WORDS.example(EXAMPLE),
        )
    )
