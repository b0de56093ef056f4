"""The public message of the day. It shows puzzles as they are set, and never a track or a hint.

Its buttons come before its pictures, so that they are on a phone's first screen.
"""

from datetime import date
from functools import lru_cache

from railtracks_bot.chat.core.bot import BaseBot
from railtracks_bot.chat.core.markdown import bold, dotted, heading, plain, signed, small
from railtracks_bot.chat.core.screens import Picture, Screen, button, control_id, main_button
from railtracks_bot.play.dailies import DAILIES, LEVELS, Daily
from railtracks_bot.play.games.titles import points
from railtracks_bot.play.games.tracks import puzzle_of
from railtracks_bot.play.installation import Play
from railtracks_bot.play.schedule.days import DAY, number_of
from railtracks_bot.play.scoring.ratings import Placed
from railtracks_bot.play.together.shared import LARGEST, SATURDAY
from railtracks_bot.store.posts import Post
from railtracks_bot.store.puzzles import PuzzleRow
from railtracks_bot.store.servers import Setup
from railtracks_engine.board import Board
from railtracks_engine.messages import Language, Text, duration, joined, tr, trn
from railtracks_renderer import Scene, alt_text, draw_poster, draw_railz_cover

from .recap import NAMED, champions, sprint_winner, yesterday


def marker_of(post: Post) -> str:
    """The id of a button that only this post has, by which it can be found again."""
    return control_id("post", post.day, post.levels.split()[0])


def title_of_day(day: date) -> Text:
    return joined(" · ", f"Rail Tracks #{number_of(day)}", day)


def role_to_ping(bot: BaseBot, setup: Setup) -> int | None:
    """None if there is none, or it has been deleted."""
    server = bot.get_guild(setup.server_id)
    return None if server and not server.get_role(setup.role_id or 0) else setup.role_id


async def post_screen(bot: BaseBot, post: Post, setup: Setup) -> Screen:
    play, language = bot.play, bot.language_of(setup)
    dailies, solved = [DAILIES[name] for name in post.levels.split()], await play.posts.solved(post)
    role_id = role_to_ping(bot, setup) if post.leads else None
    ping = f"<@&{role_id}>" if role_id else None
    screen = Screen().text(heading("🚂", title_of_day(post.day)), ping)
    for daily in dailies:
        line = await _line(play, post, daily, solved.get((post.day, daily.name), 0))
        screen.beside(
            line, main_button(tr("Play {level}", level=daily.label), "post", post.day, daily.name)
        )
    if post.leads:
        await _add_together(screen, play, post, setup)
        screen.text(*await champions(play, post))
        any_solved = any((post.day - DAY, level) in solved for level in LEVELS)
        screen.text(*await yesterday(play, post, setup, any_solved=any_solved))
    screen.gallery([await _picture(play, post.day, daily, language) for daily in dailies])
    return screen.text(small(tr("Your board is private. New here? Try `/railtracks learn`.")))


async def _line(play: Play, post: Post, daily: Daily, count: int) -> Text:
    worth = points(daily.points) if daily.points else tr("close loops")
    what = dotted(signed(daily.emoji, bold(daily.label)), worth)
    if not count:
        return joined("\n", what, small(tr("Be the first")))
    if daily.points:
        so_far = trn("{count} solved", "{count} solved", count)
    else:
        so_far = trn("{count} played", "{count} played", count)
    latest = await play.standings.latest_solvers(post.server_id, post.day, daily.name, NAMED)
    names = joined(", ", *map(plain, latest), "…" if latest and count > len(latest) else None)
    return joined("\n", what, small(dotted(so_far, names)))


async def _add_together(screen: Screen, play: Play, post: Post, setup: Setup) -> None:
    race = await play.races.sprint_of(post.server_id, post.day)
    if race and race.closes_at <= play.clock():
        screen.text(signed("🏁", await sprint_winner(play, race)))
    elif setup.sprint or race:
        order = await play.races.standings(race) if race else []
        about = joined("\n", signed("🏁", bold(tr("Sprint"))), small(_sprint_news(order)))
        screen.beside(about, button(tr("Start"), "sprint", post.day))
    if post.day.weekday() == SATURDAY:
        size = tr("A {size}×{size} for the whole channel", size=LARGEST)
        about = joined("\n", signed("🤝", bold(tr("Saturday's big one"))), small(size))
        screen.beside(about, button(tr("Join"), "saturday", post.day))


def _sprint_news(order: list[Placed]) -> Text:
    if not order or order[0].seconds is None:
        return tr("A hidden Medium, against the clock")
    name, time = plain(order[0].entrant.name), duration(order[0].seconds)
    entered = trn("{count} entered", "{count} entered", len(order)) if len(order) > 1 else None
    return dotted(tr("{name} leads in {time}", name=name, time=time), entered)


async def _picture(play: Play, day: date, daily: Daily, language: Language) -> Picture:
    if daily.name not in LEVELS:
        return Picture(
            "railz.png", draw_railz_cover(), tr("Railz!: a train on a closed loop of track.")
        )
    return _poster(await play.pool.dated(day, daily.name), language)


@lru_cache(maxsize=64)  # each is drawn once for all servers
def _poster(stored: PuzzleRow, language: Language) -> Picture:
    puzzle, name = puzzle_of(stored)[0], language.say(DAILIES[stored.name].label)
    words = f"{name}. {alt_text(Scene(Board(puzzle)), language)}"
    return Picture(f"{stored.name}.png", draw_poster(puzzle, name), words)
