from collections import defaultdict
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from railtracks_bot.play.installation import Play
from railtracks_bot.store.servers import Shards
from tests.bot.fakes import MovedClock

ZONES = ("Pacific/Auckland", "Asia/Kolkata", "Europe/Berlin", "America/New_York")
TIMES = (time(0), time(1, 30), time(2, 30), time(9))


async def test_a_year_of_clock_changes_gives_one_post_a_day(tmp_path):
    clock = MovedClock("2026-12-30T00:00Z")
    servers = dict(enumerate(((z, at) for z in (*ZONES, "America/Santiago") for at in TIMES), 1))
    posted = defaultdict(list)
    async with Play.open(str(tmp_path / "year.db"), clock) as play:
        for server_id, (zone, at) in servers.items():
            await play.setups.set_up(server_id, server_id, post_time=at, zone=zone)
        while clock().year < 2028 or clock().day < 2:
            if await play.posts.plan_some(Shards()) or not posted:
                for post in await play.posts.due(Shards()):
                    await play.posts.sent(post, 1)
                    posted[post.server_id].append((post.day, clock()))
            clock.advance(minutes=30)

    year = [date(2027, 1, 1) + timedelta(days) for days in range(365)]
    for server_id, (zone, at) in servers.items():
        posts = [(day, moment) for day, moment in posted[server_id] if day.year == 2027]
        assert [day for day, _ in posts] == year, (zone, at)
        local = [moment.astimezone(ZoneInfo(zone)).replace(tzinfo=None) for _, moment in posts]
        late = [shown - datetime.combine(day, at) for day, shown in zip(year, local, strict=True)]
        # Only a time that the spring change skips may come late, and then by that hour.
        assert [gap for gap in late if gap] in ([], [timedelta(hours=1)]), (zone, at)
