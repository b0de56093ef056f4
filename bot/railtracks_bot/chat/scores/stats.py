"""A player's own figures, as a picture."""

import asyncio
from statistics import mean, median_low

import discord
from discord import app_commands

from railtracks_bot.chat.core.context import Context, answer
from railtracks_bot.chat.core.screens import Screen
from railtracks_bot.play.games.tracks_state import MISTAKE
from railtracks_bot.play.scoring.stats import stats_of
from railtracks_engine.hints import Technique
from railtracks_engine.puzzle import Level
from railtracks_renderer import LevelStats, StatsCard, Theme, draw_stats, stats_alt_text

_HINT_LABELS = {str(technique): technique.label for technique in Technique} | {MISTAKE: "Mistakes"}


def _level(level: Level, seconds: list[int]) -> LevelStats:
    if not seconds:
        return LevelStats(level.title(), 0, None, None)
    return LevelStats(level.title(), len(seconds), min(seconds), median_low(seconds))


async def _show(ctx: Context) -> None:
    play, user_id, server_id = ctx.play, ctx.visitor.user_id, ctx.visitor.server_id
    stats = await stats_of(play.database, user_id)
    streak = await play.streaks.of_player(user_id, server_id)
    card = StatsCard(
        today=await play.days.today(server_id),
        solves=stats.ranked_solves,
        streak=streak.current,
        best_streak=streak.best,
        levels=tuple(_level(level, stats.seconds[level]) for level in Level),
        hints={label: stats.hints[name] for name, label in _HINT_LABELS.items()},
        railz_games=len(stats.railz_scores),
        railz_best=max(stats.railz_scores, default=0),
        railz_mean=round(mean(stats.railz_scores or [0])),
    )
    settings = await play.players.settings(user_id)
    if settings.text_board:
        await ctx.show(Screen().text(stats_alt_text(card)))
        return
    picture = await asyncio.to_thread(draw_stats, card, Theme(settings.theme))
    await ctx.show(Screen().picture("stats.png", picture, stats_alt_text(card)))


@app_commands.command(description="Your calendar, streaks, times, and where you needed hints")
async def stats(interaction: discord.Interaction) -> None:
    await answer(interaction, _show)
