"""A player's own figures, as a picture."""

from statistics import mean, median_low

from railtracks_bot.chat.core.commands import slash_command
from railtracks_bot.chat.core.context import Context
from railtracks_bot.chat.core.markdown import signed
from railtracks_bot.chat.core.screens import Option, Screen
from railtracks_bot.play.costs import SOLVING_COST
from railtracks_bot.play.games.titles import hints_used
from railtracks_bot.play.games.topics import needed_help_with
from railtracks_bot.play.games.tracks_state import MISTAKE
from railtracks_bot.play.scoring.stats import Stats, stats_of
from railtracks_engine.hints import Pattern, Technique
from railtracks_engine.messages import tr
from railtracks_engine.puzzle import Level
from railtracks_renderer import LevelStats, RaceStats, StatsCard, Theme, draw_stats, stats_alt_text

_HINT_LABELS = {
    **{str(technique): technique.label for technique in Technique},
    **{str(pattern): pattern.label for pattern in Pattern},
    MISTAKE: tr("Mistakes"),
}


def _level(level: Level, seconds: list[int]) -> LevelStats:
    if not seconds:
        return LevelStats(level.label, 0, None, None)
    return LevelStats(level.label, len(seconds), min(seconds), median_low(seconds))


def _races(level: Level, stats: Stats) -> RaceStats:
    best = min(stats.race_seconds[level], default=None)
    return RaceStats(level.label, stats.races[level], stats.race_wins[level], best)


@slash_command("Your calendar, streaks, times, and where you needed hints")
async def stats(ctx: Context) -> None:
    ctx.spend(SOLVING_COST)
    play, user_id = ctx.play, ctx.visitor.user_id
    figures, days = await stats_of(play.database, user_id), await play.streaks.attendance(user_id)
    streak = days.streak
    railz_scores = figures.points["railz"]
    card = StatsCard(
        today=await play.players.today(ctx.visitor),
        solves=figures.ranked_solves,
        streak=streak.current,
        best_streak=streak.best,
        freezes=streak.freezes,
        frozen=frozenset(days.frozen),
        races=tuple(_races(level, figures) for level in Level if figures.races[level]),
        levels=tuple(_level(level, figures.seconds[level]) for level in Level),
        expresses=await play.express.count(user_id),
        hints={label: figures.hints[name] for name, label in _HINT_LABELS.items()},
        railz_games=len(railz_scores),
        railz_best=max(railz_scores, default=0),
        railz_mean=round(mean(railz_scores or [0])),
    )
    settings = await play.players.settings(user_id)
    screen, words = Screen(), stats_alt_text(card, ctx.language)
    if settings.text_board:
        screen.text(words)
    else:
        picture = await ctx.play.jobs.run(draw_stats, card, Theme(settings.theme), ctx.language)
        screen.picture("figures.png", picture, words)
    screen.text(*(signed("📈", gain.message) for gain in await play.reviews.gains_of(user_id)))
    if topics := needed_help_with(figures.hints):
        options = (Option(topic.label, topic, hints_used(figures.hints[topic])) for topic in topics)
        screen.menu(tr("Practise what you needed help with…"), options, "topic")
    await ctx.show(screen)
