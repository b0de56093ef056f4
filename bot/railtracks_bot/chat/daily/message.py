"""The public message of the day. It shows puzzles as they are set, and never a track or a hint."""

from datetime import date

from discord import ButtonStyle

from railtracks_bot.chat.core.context import Context, Route
from railtracks_bot.chat.core.phrases import LEVEL_EMOJI, day_name, plain
from railtracks_bot.chat.core.screens import Item, Screen, button, control_id
from railtracks_bot.chat.railz.board import open_deal
from railtracks_bot.chat.scores.leaderboard import MEDALS
from railtracks_bot.chat.tracks.opening import open_daily
from railtracks_bot.play.games.titles import level_name
from railtracks_bot.play.games.tracks import POINTS
from railtracks_bot.play.installation import Play
from railtracks_bot.play.puzzles.pool import RAILZ, puzzle_of
from railtracks_bot.play.schedule.days import DAY, number_of
from railtracks_bot.play.schedule.posts import schedule_of
from railtracks_bot.play.scoring.standings import Period
from railtracks_bot.store.posts import Post
from railtracks_bot.store.setups import Setup
from railtracks_engine.board import Board
from railtracks_engine.puzzle import Level
from railtracks_renderer import Scene, alt_text, draw_poster, draw_railz_cover

_DAYS_DRAWN = 4  # servers are never more than three dates apart

Picture = tuple[str, bytes, str]


def marker_of(post: Post) -> str:
    """The id of a button that only this post has, by which it can be found again."""
    return control_id("post", post.day, post.levels.split()[0])


def title_of_day(day: date) -> str:
    return f"Rail Tracks #{number_of(day)} · {day_name(day)}"


class DailyPosts:
    """Builds the messages, drawing each picture once for all servers."""

    def __init__(self, play: Play) -> None:
        self._play = play
        self._pictures: dict[tuple[date, str], Picture] = {}

    async def screen(self, post: Post, setup: Setup) -> Screen:
        levels, solved = post.levels.split(), await self._play.posts.solved(post)
        ping = f"<@&{setup.role_id}>" if setup.role_id and post.leads else None
        screen = Screen().text(f"### 🚂 {title_of_day(post.day)}", ping)
        screen.gallery([await self._picture(post.day, level) for level in levels])
        for level in levels:
            count = solved.get((post.day, level), 0)
            screen.beside(_line(level, count), _play_button(post.day, level))
        if post.leads and any((post.day - DAY, level) in solved for level in Level):
            screen.text(*await self._recap(post, setup))
        screen.text("-# Your board is private. New here? Try `/railtracks learn`.")
        return screen

    async def _picture(self, day: date, level: str) -> Picture:
        if level == RAILZ:
            return "railz.png", draw_railz_cover(), "Railz!: a train on a closed loop of track."
        if (day, level) not in self._pictures:
            puzzle, _ = puzzle_of(await self._play.pool.dated(day, level))
            if (day, level) not in self._pictures:  # another post may have drawn it meanwhile
                name = level_name(level)
                words = f"{name}. {alt_text(Scene(Board(puzzle)))}"
                self._pictures[day, level] = f"{level}.png", draw_poster(puzzle, name), words
        picture = self._pictures[day, level]
        if len(self._pictures) > _DAYS_DRAWN * len(Level):
            del self._pictures[min(self._pictures)]
        return picture

    async def _recap(self, post: Post, setup: Setup) -> list[str]:
        play = self._play
        board = await play.standings.leaderboard(post.server_id, Period.TODAY, post.day - DAY)
        streak = await play.streaks.of_server(post.server_id, schedule_of(setup), post.day)
        podium = [
            f"{MEDALS[row.rank]} {plain(row.name)} · {row.points:,}"
            for row in board.rows[: len(MEDALS)]
        ]
        return ["**Yesterday**", *podium, f"🔥 This server is on a {streak.current}-day streak."]


def _play_button(day: date, level: str) -> Item:
    return button(f"Play {level_name(level)}", "post", day, level, style=ButtonStyle.primary)


def _line(level: str, count: int) -> str:
    worth, verb = (
        ("close loops", "played") if level == RAILZ else (f"{POINTS[level]} points", "solved")
    )
    so_far = f"{count:,} {verb}" if count else "Be the first"
    return f"{LEVEL_EMOJI[level]} **{level_name(level)}** · {worth}\n-# {so_far}"


async def _open(ctx: Context, day: str, level: str) -> None:
    if level == RAILZ:
        await open_deal(ctx, day)
    else:
        await open_daily(ctx, level, date.fromisoformat(day))


ROUTES: dict[str, Route] = {"post": _open}
