"""The sprint on the daily post: one button, and one line."""

from railtracks_bot.chat.core.markdown import bold, dotted, plain, signed
from railtracks_bot.chat.core.screens import Part, button
from railtracks_bot.play.installation import Play
from railtracks_bot.play.schedule.days import DAY
from railtracks_bot.store.posts import Post
from railtracks_bot.store.races import Race
from railtracks_bot.store.servers import Setup
from railtracks_engine.messages import Text, duration, tr, trn

from .recap import winners


async def sprint_on(play: Play, post: Post, setup: Setup) -> tuple[Part | None, Text | None]:
    """The line names today's leader or, until there is one, yesterday's winner."""
    race = await play.races.sprint_of(post.server_id, post.day)
    if race and race.closes_at <= play.clock():
        news = await (_won(play, race, today=True) if race.closed_at else _leader(play, race))
        return button(tr("Result"), "sprint", post.day, emoji="🏁"), signed("🏁", news)
    start = button(tr("Sprint"), "sprint", post.day, emoji="🏁") if setup.sprint or race else None
    news = await _leader(play, race) if race else None
    if not news and (last := await play.races.sprint_of(post.server_id, post.day - DAY)):
        news = await _won(play, last, today=False) if last.closed_at else None
    if not news and start:
        news = tr("Sprint: a hidden Medium, against the clock")
    return start, signed("🏁", news)


async def _leader(play: Play, race: Race) -> Text | None:
    order = await play.races.standings(race)
    if not order or order[0].seconds is None:
        return None
    name, time = plain(order[0].entrant.name), duration(order[0].seconds)
    entered = trn("{count} entered", "{count} entered", len(order)) if len(order) > 1 else None
    return dotted(tr("{name} leads in {time}", name=name, time=time), entered)


async def _won(play: Play, race: Race, *, today: bool) -> Text | None:
    order = await play.races.standings(race)
    if not order or order[0].seconds is None:
        return None
    first = [each.entrant.name for each in order if each.place == 1]
    names, time = bold(winners(first)), duration(order[0].seconds)
    if today:
        return trn(
            "{names} won the sprint in {time}.",
            "{names} won the sprint in {time}.",
            len(first),
            names=names,
            time=time,
        )
    return trn(
        "{names} won yesterday's sprint in {time}.",
        "{names} won yesterday's sprint in {time}.",
        len(first),
        names=names,
        time=time,
    )
