"""When dates begin and end, to the second."""

from datetime import date, datetime, time, timedelta

import pytest

from railtracks_bot.play.errors import RefusedError
from railtracks_bot.play.schedule import days
from railtracks_bot.play.schedule.days import Schedule
from railtracks_bot.store.servers import Setup

at = datetime.fromisoformat
SECOND = timedelta(seconds=1)


def december(*numbers):
    found = [date(2026, 12, number) for number in numbers]
    return found[0] if len(found) == 1 else found


def test_puzzles_are_numbered_from_the_first_day_and_come_out_on_their_own():
    assert [days.number_of(day) for day in (date(2026, 1, 1), date(2029, 1, 1))] == ["1", "1097"]
    for day in (date(2026, 1, 1), december(25)):
        days.check_is_out(day, december(25))
    for day, cause in ((date(2025, 12, 31), "1 January 2026"), (december(26), "25 December")):
        with pytest.raises(RefusedError, match=cause):
            days.check_is_out(day, december(25))


def test_a_date_begins_first_in_kiritimati_and_closes_last_at_utc_minus_twelve():
    begins, closes = at("2026-12-24T10:00Z"), at("2026-12-27T14:00Z")
    assert [days.latest_date(begins - SECOND), days.latest_date(begins)] == december(24, 25)
    assert [days.earliest_date(closes - SECOND), days.earliest_date(closes)] == december(25, 26)
    assert Schedule(time(23, 59), "Etc/GMT+12").end_of(december(25)) + days.GRACE < closes


@pytest.mark.parametrize(
    ("schedule", "start"),
    [
        (Schedule(), "2026-12-25T00:00Z"),
        (Schedule(time(9), "UTC-03:30"), "2026-12-25T12:30Z"),
        (Schedule(time(9), "UTC+12:45"), "2026-12-24T20:15Z"),
        (Schedule(time(9), "America/Los_Angeles"), "2026-12-25T17:00Z"),
    ],
)
def test_a_day_runs_from_one_posting_time_to_the_next(schedule, start):
    start, day = at(start), december(25)
    end = start + timedelta(days=1)
    moments = (start - SECOND, start, end - SECOND, end)
    assert [schedule.date_at(moment) for moment in moments] == december(24, 25, 25, 26)
    late = end + timedelta(hours=2)
    assert schedule.ranks(day, end - SECOND, late)
    assert not schedule.ranks(day, end, end) and not schedule.ranks(day, start, late + SECOND)


def test_a_move_east_keeps_each_old_end_and_excuses_what_it_cuts_short():
    old, now = Schedule(time(9), "America/Los_Angeles", december(25)), at("2026-12-25T21:00Z")
    new = Schedule.of(old.moved(time(9), "Pacific/Auckland", now).applied_to(Setup(1)))
    assert (new.date_at(now), old.cut_short_by(new, now)) == (december(26), december(25, 26))
    for day in december(24, 25, 26):
        assert new.end_of(day) == old.end_of(day)
    assert new.end_of(december(27)) == at("2026-12-27T20:00Z")
    end = old.end_of(december(25))
    assert [new.first_open(end - SECOND), new.first_open(end)] == december(25, 26)


def test_a_move_west_keeps_the_date_and_opens_no_earlier_one():
    old, now = Schedule(time(9), "Pacific/Auckland", december(26)), at("2026-12-25T21:00Z")
    new = old.moved(time(9), "America/Los_Angeles", now)
    assert (new.date_at(now), new.first_open(now)) == (december(26), december(26))
    assert new.end_of(december(26)) == at("2026-12-27T17:00Z")
    assert old.cut_short_by(new, now) == old.cut_short_by(old, now) == []


def test_a_date_that_nobody_has_seen_gives_way_to_a_first_set_up():
    now = at("2026-12-26T02:00Z")
    new = Schedule().moved(time(9), "America/Los_Angeles", now)
    assert new.date_at(now) == december(25) and new.ranks(december(25), now, now)


def test_a_date_is_lost_to_more_than_six_hours_of_outages_in_all():
    def lost(*outages):
        spans = [(at(f"2026-12-{began}Z"), at(f"2026-12-{ended}Z")) for began, ended in outages]
        return sorted(day.day for day in Schedule(time(9)).lost_to(spans))

    assert lost(("25T09:00", "25T15:00")) == []
    assert lost(("25T09:00", "25T12:00"), ("26T05:00", "26T08:01")) == [25]
    assert lost(("25T03:00", "25T15:00")) == []
    assert lost(("25T02:59", "27T15:01")) == [24, 25, 26, 27]


async def test_a_date_once_shown_stays_but_outside_servers_nothing_is_stored(play, clock):
    for server_id in (10, days.OUTSIDE):
        assert await play.days.today(server_id) == december(25)
    clock.advance(days=-1)
    assert [await play.days.today(10), await play.days.today(days.OUTSIDE)] == december(25, 24)
