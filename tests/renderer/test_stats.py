import re
from dataclasses import replace
from datetime import date, timedelta

import pytest

from railtracks_engine.puzzle import Level
from railtracks_renderer import LevelStats, RaceStats, StatsCard, Theme, draw_stats, stats_alt_text
from tests.renderer.pictures import SHOUTED, changed_box, on_a_grey_phone, opened, plainly_different

TODAY = date(2026, 12, 25)
NOTHING = StatsCard(TODAY, {}, 0, 0, (), {})
CARD = StatsCard(
    today=TODAY,
    solves={TODAY: 2, date(2026, 12, 24): 5, date(2025, 1, 1): 1},
    streak=2,
    best_streak=9,
    levels=(LevelStats("Easy", 1200, 47, 95), LevelStats("Expert", 0, None, None)),
    hints={"Counting": 4, "Try it": 31, "No loops": 0},
    railz_games=3,
    railz_best=1296,
    railz_mean=402,
)


def picture(card, theme=Theme.LIGHT):
    return opened(draw_stats(card, theme))


def day_box(day):
    return changed_box(picture(NOTHING), picture(replace(NOTHING, solves={day: 1})))


def test_alt_text_gives_every_figure():
    assert stats_alt_text(CARD) == (
        "Rail Tracks statistics. Streak: 2, best 9. "
        "Days with a ranked solve in the last 15 weeks: 2. "
        "Easy: 1,200 solved, best 0:47, median 1:35. Expert: 0 solved. "
        "Hints: Try it 31, Counting 4. Railz!: 3 played, best 1,296, average 402."
    )
    assert stats_alt_text(NOTHING).endswith("15 weeks: 0. Hints: none.")
    assert len(stats_alt_text(replace(CARD, levels=CARD.levels * 40))) <= 1024


def test_weeks_run_across_and_days_down():
    monday, tuesday, next_monday = (day_box(date(2026, 12, day)) for day in (7, 8, 14))
    assert tuesday[0] == monday[0] and tuesday[1] >= monday[3]
    assert next_monday[1] == monday[1] and next_monday[0] >= monday[2]


def test_the_calendar_runs_from_a_monday_to_today():
    assert day_box(date(2026, 9, 14)) and day_box(TODAY)
    assert day_box(date(2026, 9, 13)) is None
    assert day_box(TODAY + timedelta(days=1)) is None


@pytest.mark.parametrize("theme", Theme)
def test_each_number_of_solves_shows_on_a_grey_phone(theme):
    cards = (replace(NOTHING, solves={TODAY: solves}) for solves in range(6))
    seen = [on_a_grey_phone(picture(card, theme)) for card in cards]
    assert all(plainly_different(seen[at], other) >= 6 for at in range(6) for other in seen[:at])


@pytest.mark.parametrize(
    "change",
    [
        {"streak": 3},
        {"best_streak": 10},
        {"railz_games": 4},
        {"railz_best": 1297},
        {"railz_mean": 403},
        {"hints": {"Counting": 5, "Try it": 31}},
        {"levels": (LevelStats("Easy", 1200, 48, 95), CARD.levels[1])},
        {"levels": (LevelStats("Easy", 1200, 47, 96), CARD.levels[1])},
    ],
)
def test_each_figure_is_drawn(change):
    assert changed_box(picture(CARD), picture(replace(CARD, **change)))


def test_a_huge_figure_keeps_to_its_own_place():
    left, _, right, _ = changed_box(picture(CARD), picture(replace(CARD, best_streak=10**9)))
    assert 240 <= left < right <= 480


def test_freezes_and_races_show_only_when_there_are_some():
    hard = RaceStats("Hard", 12, 3, 3900)
    racer = replace(CARD, freezes=1, races=(hard,))
    assert "best 9. 1 freeze in hand. Days" in stats_alt_text(racer)
    assert "Races, Hard: 12 entered, 3 won, best 1:05:00." in stats_alt_text(racer)
    assert picture(racer).height > picture(replace(racer, freezes=0)).height > picture(CARD).height
    assert changed_box(picture(racer), picture(replace(racer, freezes=2)))
    for change in ({"entered": 13}, {"won": 4}, {"best_seconds": None}):
        changed = replace(racer, races=(replace(hard, **change),))
        assert changed_box(picture(racer), picture(changed))
    assert picture(replace(racer, races=(hard, hard))).height > picture(racer).height


def test_many_kinds_of_hint_do_not_lengthen_the_card():
    five, nine = (replace(CARD, hints={f"Kind {n}": n + 1 for n in range(most)}) for most in (5, 9))
    assert picture(nine).size == picture(five).size
    assert "Kind 0 1." in stats_alt_text(nine)


def test_the_card_speaks_the_language_given():
    levels, races = LevelStats(Level.EASY.label, 1, 47, 95), RaceStats(Level.EASY.label, 1, 0, 50)
    card = replace(CARD, levels=(levels,), hints={}, races=(races,))
    assert not re.search("[a-z]", stats_alt_text(card, SHOUTED).replace("Railz!", ""))
    assert changed_box(picture(card), opened(draw_stats(card, Theme.LIGHT, SHOUTED)))
