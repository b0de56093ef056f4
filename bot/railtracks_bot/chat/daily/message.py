"""The public message of the day. It shows puzzles as they are set, and never a track or a hint.

The rule, the pictures and the Play buttons come first, and fit one phone screen. News follows in
small print, and only where there is some.
"""

from datetime import date
from functools import lru_cache

from railtracks_bot.chat.core.bot import BaseBot
from railtracks_bot.chat.core.markdown import dotted, heading, plain, signed, small
from railtracks_bot.chat.core.screens import Part, Picture, Screen, button, control_id, main_button
from railtracks_bot.chat.scores.league import league_news
from railtracks_bot.play.dailies import DAILIES, EXPRESS, LEVELS, Daily
from railtracks_bot.play.installation import Play
from railtracks_bot.play.puzzles.bodies import puzzle_of
from railtracks_bot.play.schedule.days import number_of
from railtracks_bot.play.scoring.recaps import Recaps
from railtracks_bot.play.together.shared import SATURDAY
from railtracks_bot.store.posts import Post
from railtracks_bot.store.puzzles import PuzzleRow
from railtracks_bot.store.servers import Setup
from railtracks_engine.board import Board
from railtracks_engine.messages import Language, Text, joined, tr, trn
from railtracks_renderer import Scene, alt_text, draw_poster, draw_railz_cover

from .recap import NAMED, champions, express_finishers, yesterday
from .sprint import sprint_on

_RULES = {
    "tracks": tr(
        "Join the two stations with one track: each number says how many cells of its row or "
        "column have track."
    ),
    "railz": tr("Place the tiles as they come, and close loops of track to score."),
}


def marker_of(post: Post) -> str:
    """The id of a button that only this post has, by which it can be found again."""
    return control_id("post", post.day, post.levels.split()[0])


def title_of_day(day: date) -> Text:
    return joined(" · ", f"Rail Tracks #{number_of(day)}", day)


def role_to_ping(bot: BaseBot, setup: Setup) -> int | None:
    """The role that the post mentions. None if there is none, or it has been deleted."""
    server = bot.get_guild(setup.server_id)
    return None if server and not server.get_role(setup.role_id or 0) else setup.role_id


async def post_screen(bot: BaseBot, post: Post, setup: Setup) -> Screen:
    play, language = bot.play, bot.language_of(setup)
    dailies = [DAILIES[name] for name in post.levels.split()]
    # Railz! has the same cover every day, so it is shown only where there is no puzzle to show.
    shown = [daily for daily in dailies if daily.name in LEVELS] or dailies
    role_id = role_to_ping(bot, setup) if post.leads else None
    screen = Screen().text(
        heading("🚂", title_of_day(post.day)),
        joined(" ", _RULES[shown[0].kind], f"<@&{role_id}>" if role_id else None),
    )
    screen.gallery([await _picture(play, post.day, daily, language) for daily in shown])
    for first in range(0, len(shown), 2):  # Two to a row, as the gallery has them.
        screen.row([_play_button(post, daily) for daily in shown[first : first + 2]])
    extras: list[Part | None] = [
        button(daily.label, "post", post.day, daily.name, emoji=daily.emoji)
        for daily in dailies
        if daily not in shown
    ]
    lines = [await _solved_so_far(play, post)]
    if post.leads:
        sprint, news = await sprint_on(play, post, setup)
        express = button(EXPRESS.label, "express", post.day, emoji=EXPRESS.emoji)
        extras += [sprint, express, _saturday_button(post.day)]
        lines += [news, *await champions(play, post), await league_news(play, post)]
        lines.append(await express_finishers(play, post))
        lines += await yesterday(play, post, setup)
    return screen.row(*extras).text(*map(small, lines))


def _play_button(post: Post, daily: Daily) -> Part:
    return main_button(tr("Play {level}", level=daily.label), "post", post.day, daily.name)


def _saturday_button(day: date) -> Part | None:
    label = tr("Solve together")
    return button(label, "saturday", day, emoji="🤝") if day.weekday() == SATURDAY else None


async def _solved_so_far(play: Play, post: Post) -> Text | None:
    """How many of the post's puzzles have been finished, and who finished last."""
    names, tallies = post.levels.split(), await play.posts.solved(post)
    if not (count := sum(tallies.get((post.day, name), 0) for name in names)):
        return None
    latest = await Recaps(play.database).latest(post.server_id, post.day, names, NAMED + 1)
    who = joined(", ", *map(plain, latest[:NAMED]), "…" if latest[NAMED:] else None)
    return signed("✅", dotted(trn("{count} solved", "{count} solved", count), who))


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
