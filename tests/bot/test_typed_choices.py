"""Posting times and lists of levels."""

from datetime import time

import pytest

from railtracks_bot.play.errors import RefusedError
from railtracks_bot.play.parsing.levels import read_levels
from railtracks_bot.play.parsing.times import read_time


@pytest.mark.parametrize(
    ("expected", "spellings"),
    [
        (time(9), ["9", "9am", "09:00", " 9 AM ", "9 a.m.", "0900", "9h", "９：００", "09:00:00"]),
        (time(9), ["at 9", "9 o’clock", "9 in the morning", "٩", "9:00\u202fAM", "0900 hrs"]),
        (time(21, 30), ["21.30", "9:30pm", "9.30 PM", "2130", "21h30", "930pm", "21:30 pm"]),
        (time(0), ["0", "12am", "midnight", "24:00", "00:00", "12 midnight"]),
        (time(12), ["12", "12pm", "Noon", "12 noon"]),
    ],
)
def test_times_as_people_type_them(expected, spellings):
    assert {read_time(text) for text in spellings} == {expected}


@pytest.mark.parametrize(
    "text", ["", "25", "9:60", "24:30", "13am", "0pm", "soon", "9 10 11", "-1", "9am EST"]
)
def test_what_is_no_time_is_refused(text):
    with pytest.raises(RefusedError, match="9am"):
        read_time(text)


@pytest.mark.parametrize(
    ("expected", "spellings"),
    [
        ("easy hard", ["HARD & easy,", "easy/hard", "easy+hard", "all but medium and expert"]),
        ("easy medium hard", ["easy-hard", "easy – hard", "Easy to Hard", "hard..easy"]),
        ("easy medium hard", ["all but expert", "no expert", "hard and below", "up to hard"]),
        ("medium hard expert", ["medium and up", "all except easy", "from medium to expert"]),
        ("medium hard expert", ["medium+"]),
        ("easy medium expert", ["easy-medium-expert", "easy-medium, expert"]),
        ("easy medium hard expert", ["all", "all levels", "all but railz", "easy-expert"]),
        ("easy medium hard expert railz", ["all and railz!", "easy-expert, Railz"]),
    ],
)
def test_levels_as_people_type_them(expected, spellings):
    for text in spellings:
        assert (text, read_levels(text)) == (text, expected.split())


@pytest.mark.parametrize("text", ["", "easy, impossible", "easy to", "all but", "all -expert"])
def test_what_names_no_levels_is_refused(text):
    with pytest.raises(RefusedError, match="expert"):
        read_levels(text)


def test_leaving_out_every_level_is_refused():
    with pytest.raises(RefusedError, match="no level"):
        read_levels("all but easy-expert")
