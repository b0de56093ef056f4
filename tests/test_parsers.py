"""Whatever is typed, each parser gives a value or one of our own refusals.

Runs are short and seeded. With RAILTRACKS_FUZZ_SECONDS set, each test runs unseeded for that much
processor time, and also fails on any text that is slow to read.
"""

import gc
import json
import os
import time
from contextlib import suppress
from datetime import UTC, date, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from railtracks_bot.cli.files import read_puzzles
from railtracks_bot.play.errors import RefusedError
from railtracks_bot.play.parsing.dates import read_dates, split_level, suggest_dates
from railtracks_bot.play.parsing.levels import read_levels
from railtracks_bot.play.parsing.times import read_time
from railtracks_bot.play.parsing.zones import describe_zone, read_zone, suggest_zones
from railtracks_bot.play.schedule.days import FIRST_DAY
from railtracks_engine.board import Board
from railtracks_engine.errors import MoveError, PuzzleError, RailTracksError
from railtracks_engine.formats import EXAMPLE, puzzle_to_json, read_parts, read_puzzle
from railtracks_engine.moves import apply, read_move
from railtracks_engine.notation import read_path, read_steps
from tests.samples import BLANK, BLANK_SOLUTION

SECONDS = float(os.environ.get("RAILTRACKS_FUZZ_SECONDS", 0))
SLOW = 0.5
NOW = datetime(2026, 12, 25, 12, tzinfo=UTC)

SEPARATORS = st.sampled_from([" ", " ", " ", "", ", ", "-", ":", "/", ".", "\n", ";", " · "])
ODD = st.one_of(
    st.sampled_from([*"²½٣９İß\u202e\u200b\0\ud800\ufdfa(){}[]%\\#+-", "9" * 25, "9" * 5000]),
    st.text(max_size=3),
)
NUMBERS = st.one_of(st.integers(0, 32), st.integers(0, 10**8)).map(str)


def phrases(words, most=7):
    """Strung together from a parser's own vocabulary, so that they get past its first check."""
    word = st.sampled_from(words.split())
    parts = st.tuples(st.one_of(word, word.map(str.upper), word, NUMBERS), SEPARATORS)
    return st.lists(parts.map("".join), max_size=most).map("".join)


@st.composite
def damaged(draw, texts):
    """With up to three stretches dropped, repeated or replaced."""
    text = draw(texts)
    for _ in range(draw(st.integers(0, 3))):
        start = draw(st.integers(0, len(text)))
        end = start + draw(st.integers(0, 6))
        repeated = st.sampled_from([0, 2, 30, 900]).map(text[start:end].__mul__)
        text = text[:start] + draw(st.one_of(repeated, ODD, NUMBERS)) + text[end:]
    return text


def like(*good, words, most=7):
    return damaged(st.one_of(st.sampled_from(good), phrases(words, most)))


MOVES = like(
    *("B3 right 2 down", "x row 3", "erase A6 to A4; dot C3", "wall B3 C3", "u5 r2 d r d l d"),
    " ".join(map(str, BLANK_SOLUTION)),
    words="A6 A5 B3 C3 E7 Z9 a b up down left r d x dot erase wall join row col to all → ↓ ┐ ne",
    most=12,
)
PUZZLES = like(
    EXAMPLE,
    EXAMPLE.replace("  ", "\n"),
    json.dumps(puzzle_to_json(read_puzzle(EXAMPLE))),
    "https://example.org/#4x4%3ACnC,2,1,3,S1,S1,3,1,2",
    "SAVEFILE:41:\nGAME    :12:Train Tracks\nCPARAMS :3:4x4\nDESC    :21:CnC,2,1,3,S1,S1,3,1,2",
    words='cols rows 2131 1312 a b A1 D4 C2 left down DL SW ┐ ╳ fixed 4x4 S1 {"cols": [ ] }',
    most=16,
)
DATES = like(
    *("Thu 24 Dec 2026 · #358 · ✓ Easy", "2026-12-24", "24/12/26", "3 days ago", "the 24th", "-1"),
    words="today yesterday last thu feb dec the th of # no ago days week a easy railz! ✓ 2026 29",
    most=4,
)
TIMES = like("9:30 pm", "21h30", "noon", words="am p.m. h o'clock at midnight 12 24 00", most=3)
ZONES = like(
    *("UTC-3:30", "Etc/GMT+5", "Berlin, Germany (13:00 now)", "Portland, OR", "Europe/Berlin"),
    words="utc gmt + - 30 45 etc europe us usa ist st. new york paris texas in ca time the ( )",
    most=4,
)
LEVELS = like("easy-hard", words="easy medium hard expert railz all but to and up below - + ..")


def fuzz(check, *strategies):
    if not SECONDS:
        settings(max_examples=60)(given(st.tuples(*strategies))(lambda drawn: check(*drawn)))()
        return

    @settings(derandomize=False, max_examples=300)
    @given(st.tuples(*strategies))
    def timed(drawn):
        gc.disable()  # collecting Hypothesis's own garbage is no fault of the parser's
        try:
            began = time.process_time()
            check(*drawn)
            assert time.process_time() - began < SLOW
        finally:
            gc.enable()

    stop = time.process_time() + SECONDS
    while time.process_time() < stop:
        timed()


def read(parser, *arguments, refusal=RefusedError):
    """None if it is refused, in words short enough to show."""
    try:
        return parser(*arguments)
    except refusal as error:
        assert 10 < len(str(error)) < 1000
        return None


@pytest.mark.parametrize("parser", [read_steps, read_path])
def test_moves(parser):
    def check(text, board):
        if reading := read(parser, text, board, refusal=MoveError):
            with suppress(MoveError):
                assert apply(board, reading.move).puzzle == BLANK

    begun = apply(Board(BLANK), read_move("lay A6 A5 A4;cross B2"))
    fuzz(check, MOVES, st.sampled_from([Board(BLANK), begun]))


def test_puzzles():
    def check(text):
        if puzzle := read(read_puzzle, text, refusal=PuzzleError):
            assert read_puzzle(json.dumps(puzzle_to_json(puzzle))) == puzzle

    fuzz(check, PUZZLES)


def test_puzzles_in_boxes():
    def check(at, text):
        boxes = EXAMPLE.split("  ")
        boxes[at] = text
        if puzzle := read(read_parts, *boxes, refusal=PuzzleError):
            assert sum(puzzle.cols) == 7

    box = like(*EXAMPLE.split("  "), words="a b A1 A2 B2 D4 Z99 left down DL ┐ cols", most=4)
    fuzz(check, st.integers(0, 4), box)


def test_files_of_puzzles(tmp_path):
    def check(entries):
        file = tmp_path / "puzzles.txt"
        file.write_text("\n".join(entries), "utf-8", errors="replace")
        assert read(read_puzzles, str(file), refusal=RailTracksError) != []

    fuzz(check, st.lists(PUZZLES, max_size=3))


def test_dates():
    def check(text, today):
        assert read(read_dates, text, today) != []
        suggested = suggest_dates(text, today, 25)
        assert len(set(suggested)) == len(suggested) <= 25
        assert all(FIRST_DAY <= day <= today for day in suggested)
        rest, level = split_level(text)
        assert level or rest == text

    fuzz(check, DATES, st.dates(FIRST_DAY, date(2030, 1, 1)))


def test_times():
    def check(text):
        if (found := read(read_time, text)) is not None:
            assert read_time(f"{found:%H:%M}") == found

    fuzz(check, TIMES)


def test_zones():
    def check(text):
        for zone in filter(None, [read(read_zone, text), *suggest_zones(text)[:3]]):
            assert read_zone(str(describe_zone(zone, NOW))) == zone

    fuzz(check, ZONES)


def test_levels():
    def check(text):
        if (levels := read(read_levels, text)) is not None:
            assert read_levels(", ".join(levels)) == levels

    fuzz(check, LEVELS)
