from datetime import date

import pytest

from railtracks_bot.play.errors import RefusedError
from railtracks_bot.play.parsing.dates import read_dates, split_level, suggest_dates

TODAY = date(2026, 12, 25)


def december(*days):
    return [date(2026, 12, day) for day in days]


@pytest.mark.parametrize(
    "text",
    [
        *("2026-12-24", "2026/12/24", "20261224", "24.12.2026", "12/24/26", "24/12", "#358", "358"),
        *("yesterday", " YESTERDAY ", "24 Dec", "dec 24th", "Thu, 24 December 2026", "thursday"),
        *("1 day ago", "２０２６－１２－２４", "the 24th", "24th", "Thu 24", "-1", "−1 day"),
        *("a day ago", "last Thursday", "yesterday’s puzzle", "No. 358", "the 24th of December"),
        *("Rail Tracks #358", "Rail Tracks #358 · Thu 24 Dec 2026", "Hard #358", "Railz! #358"),
        *("Thu 24 Dec 2026 · #358 · ✓ Easy, Hard", "yesterday easy", "**Rail Tracks #358**"),
    ],
)
def test_dates_as_people_type_them(text):
    assert read_dates(text, TODAY) == december(24)


@pytest.mark.parametrize(
    ("text", "days"),
    [
        ("the 26th", [date(2026, 11, 26)]),
        ("the 31st", [date(2026, 10, 31)]),
        ("#24", [date(2026, 1, 24)]),
        ("24", [date(2026, 1, 24)]),
        ("3/4", [date(2026, 3, 4), date(2026, 4, 3)]),
        ("Fri 3/4", [date(2026, 4, 3)]),
        ("#357 24 Dec", december(23, 24)),
        ("the day before yesterday", december(23)),
        ("two weeks ago", december(11)),
        ("+1", december(26)),
    ],
)
def test_other_days(text, days):
    assert read_dates(text, TODAY) == days


@pytest.mark.parametrize("text", ["", "31 Feb", "someday", "9" * 30, "1/2/3/4", "1" * 9999, "easy"])
def test_what_is_no_date_is_refused(text):
    with pytest.raises(RefusedError, match="24 Dec"):
        read_dates(text, TODAY)


@pytest.mark.parametrize(
    ("text", "rest", "level"),
    [
        ("yesterday easy", "yesterday", "easy"),
        ("Hard #358", "#358", "hard"),
        ("Railz! #358", "#358", "railz"),
        ("EXPERT, 24 Dec", "24 Dec", "expert"),
        ("medium", "", "medium"),
        ("Rail Tracks #358", "Rail Tracks #358", None),
        ("Thu 24 Dec 2026 · #358 · ✓ Easy", "Thu 24 Dec 2026 · #358 · ✓ Easy", None),
    ],
)
def test_a_level_beside_a_date(text, rest, level):
    assert split_level(text) == (rest, level)


@pytest.mark.parametrize(
    ("text", "days"),
    [
        ("", december(25, 24, 23)),
        ("yest", december(24)),
        ("hard yest", december(24)),
        ("yesterday ea", december(24)),
        ("dec", december(25, 24, 23)),
        ("thu", december(24, 17, 10)),
        ("24 de", december(24)),
        ("24", [date(2026, 1, 24), date(2026, 12, 24), date(2026, 11, 24)]),
        ("-2", december(23)),
        ("#35", [date(2026, 2, 4), *december(25, 24)]),
        ("2026-12-1", december(1, 19, 18)),
        ("tomorrow", []),
        ("nonsense", []),
    ],
)
def test_a_date_is_completed(text, days):
    assert suggest_dates(text, TODAY, 3) == days
