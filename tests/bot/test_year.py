"""Clock changes neither skip nor repeat a day, and make no post late but for an hour they skip."""

from collections import defaultdict
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest

from railtracks_bot.play.installation import Play
from railtracks_bot.play.schedule.days import DAY, Schedule, dates
from railtracks_bot.store.servers import Shards

TIMES = (time(0), time(1, 30), time(2, 30), time(9))
CHANGES = {
    "Pacific/Auckland": ("2027-04-04", "2027-09-26"),
    "Europe/Berlin": ("2027-03-28", "2027-10-31"),
    "America/New_York": ("2027-03-14", "2027-11-07"),
    "America/Santiago": ("2027-04-04", "2027-09-05"),
}


def check_on_time(zone, at, starts):
    local = {day: moment.astimezone(ZoneInfo(zone)).replace(tzinfo=None) for day, moment in starts}
    late = [shown - datetime.combine(day, at) for day, shown in local.items()]
    assert [gap for gap in late if gap] in ([], [timedelta(hours=1)]), (zone, at)


@pytest.mark.parametrize("zone", [*CHANGES, "Asia/Kolkata"])
def test_every_date_of_a_year_begins_once_and_on_time(zone):
    for at in TIMES:
        schedule = Schedule(at, zone)
        starts = [
            (day, schedule.start_of(day)) for day in dates(date(2027, 1, 1), date(2027, 12, 31))
        ]
        check_on_time(zone, at, starts)
        for day, start in starts:
            just_before = start - timedelta(seconds=1)
            assert (schedule.date_at(just_before), schedule.date_at(start)) == (day - DAY, day)


@pytest.mark.parametrize(
    ("zone", "change"), [(z, day) for z, days in CHANGES.items() for day in days]
)
async def test_the_days_around_a_clock_change_get_one_post_each(
    tmp_path, clock, migrated, zone, change
):
    change, posted = date.fromisoformat(change), defaultdict(list)
    clock.set(f"{change - 3 * DAY}T00:00Z")
    async with Play.open(migrated(str(tmp_path / "year.db")), clock) as play:
        for server_id, at in enumerate(TIMES, 1):
            await play.setups.set_up(server_id, server_id, post_time=at, zone=zone)
        while clock().date() < change + 3 * DAY:
            if await play.posts.plan_some(Shards()):
                for post in await play.posts.due(Shards()):
                    await play.posts.sent(post, 1)
                    posted[post.server_id].append((post.day, clock()))
            clock.advance(minutes=30)
    around = dates(change - DAY, change + DAY)
    for server_id, at in enumerate(TIMES, 1):
        posts = [(day, moment) for day, moment in posted[server_id] if day in around]
        assert [day for day, _ in posts] == around, (zone, at)
        check_on_time(zone, at, posts)
