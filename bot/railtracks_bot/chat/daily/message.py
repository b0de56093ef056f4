"""The public message of the day. It shows puzzles as they are set, and never a track or a hint."""

from datetime import date
from functools import lru_cache
from itertools import groupby

from railtracks_bot.chat.core.bot import BaseBot
from railtracks_bot.chat.core.markdown import (
    MEDALS,
    bold,
    dotted,
    heading,
    number,
    plain,
    points,
    signed,
    small,
)
from railtracks_bot.chat.core.screens import Picture, Screen, control_id, main_button
from railtracks_bot.play.dailies import DAILIES, LEVELS, Daily
from railtracks_bot.play.installation import Play
from railtracks_bot.play.puzzles.pool import puzzle_of
from railtracks_bot.play.schedule.days import DAY, number_of
from railtracks_bot.play.scoring.standings import Period
from railtracks_bot.store.posts import Post
from railtracks_bot.store.puzzles import PuzzleRow
from railtracks_bot.store.servers import Setup
from railtracks_engine.board import Board
from railtracks_engine.messages import Language, Text, all_of, joined, tr, trn
from railtracks_renderer import Scene, alt_text, draw_poster, draw_railz_cover

NAMED = 5
"""How many members one line names."""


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
    screen = Screen().text(
        heading("🚂", title_of_day(post.day)), f"<@&{role_id}>" if role_id else None
    )
    screen.gallery([await _picture(play, post.day, daily, language) for daily in dailies])
    for daily in dailies:
        button = main_button(tr("Play {level}", level=daily.label), "post", post.day, daily.name)
        screen.beside(_line(daily, solved.get((post.day, daily.name), 0)), button)
    if post.leads and any((post.day - DAY, level) in solved for level in LEVELS):
        screen.text(*await _recap(play, post, setup))
    return screen.text(small(tr("Your board is private. New here? Try `/railtracks learn`.")))


async def _picture(play: Play, day: date, daily: Daily, language: Language) -> Picture:
    if daily.name not in LEVELS:
        return Picture(
            "railz.png", draw_railz_cover(), tr("Railz!: a train on a closed loop of track.")
        )
    return _poster(await play.pool.dated(day, daily.name), language)


@lru_cache(maxsize=64)  # each is drawn once for all servers
def _poster(stored: PuzzleRow, language: Language) -> Picture:
    puzzle, name = puzzle_of(stored)[0], language.say(DAILIES[stored.level].label)
    words = f"{name}. {alt_text(Scene(Board(puzzle)), language)}"
    return Picture(f"{stored.level}.png", draw_poster(puzzle, name), words)


def _line(daily: Daily, count: int) -> Text:
    if daily.points:
        worth, so_far = points(daily.points), trn("{count} solved", "{count} solved", count)
    else:
        worth, so_far = tr("close loops"), trn("{count} played", "{count} played", count)
    what = dotted(signed(daily.emoji, bold(daily.label)), worth)
    return joined("\n", what, small(so_far if count else tr("Be the first")))


async def _recap(play: Play, post: Post, setup: Setup) -> list[Text | None]:
    lines: list[Text | None] = [bold(tr("Yesterday"))]
    podium = await play.standings.podium(post.server_id, Period.TODAY, post.day - DAY)
    for (rank, total), rows in groupby(podium, lambda row: (row.rank, row.points)):
        names = all_of((plain(row.name) for row in rows), NAMED)
        lines.append(dotted(signed(MEDALS[rank], names), number(total)))
    days = await play.streaks.of_server(setup, post.day)
    streak = trn(
        "This server is on a {count}-day streak.", "This server is on a {count}-day streak.", days
    )
    return [*lines, signed("🔥", streak)]
