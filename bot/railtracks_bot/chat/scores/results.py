"""What the end of any game shows: its rank, its streak, where it counted, and Share."""

from railtracks_bot.chat.core.context import Context, Route
from railtracks_bot.chat.core.markdown import (
    bold,
    dotted,
    hints_used,
    ordinal,
    plain,
    points,
    signed,
    small,
)
from railtracks_bot.chat.core.screens import Part, Screen, button, main_button
from railtracks_bot.play.dailies import DAILIES, LEVELS
from railtracks_bot.play.errors import RefusedError
from railtracks_bot.play.games.interface import AnyGame
from railtracks_bot.play.games.results import Result
from railtracks_bot.play.scoring.streaks import Streak
from railtracks_bot.store.games import Mode, Outcome
from railtracks_bot.store.puzzles import Series
from railtracks_engine.messages import Text, all_of, duration, joined, tr, trn

_SERVERS_NAMED = 3


def streak_line(streak: Streak | None) -> Text | None:
    if not (streak and streak.current):
        return None
    days = trn("{count}-day streak", "{count}-day streak", streak.current)
    freezes = trn("{count} freeze", "{count} freezes", streak.freezes) if streak.freezes else None
    return dotted(signed("🔥", days), signed("🧊", freezes))


def standing_lines(ctx: Context, result: Result) -> list[Text | None]:
    """Rank and streak, and where the game counted or why it did not."""
    own = result.standing
    rank = own and tr("{place} of {among} in this server", place=ordinal(own.rank), among=own.among)
    return [
        signed("🏆", rank),
        streak_line(result.streak),
        small(result.note),
        small(_elsewhere(ctx, result)),
    ]


def _elsewhere(ctx: Context, result: Result) -> Text | None:
    others = [each for each in result.counted_in if each != ctx.visitor.server_id]
    if not others:
        if result.counted_in or not result.streak:
            return None
        return tr("It counts for your streak, and in any server that you play in today.")
    names: list[Text] = [plain(server.name) for server in map(ctx.bot.get_guild, others) if server]
    names = names[:_SERVERS_NAMED]
    if unnamed := len(others) - len(names):
        names.append(trn("{count} other server", "{count} other servers", unnamed))
    if len(others) < len(result.counted_in):
        return tr("It also counts in {servers}.", servers=all_of(names))
    return tr("It counts in {servers}.", servers=all_of(names))


def share_button(game: AnyGame) -> Part | None:
    first_solve = game.row.mode == Mode.SOLO and game.row.outcome == Outcome.FINISHED
    worth_telling = first_solve and game.puzzle.series is Series.DAILY
    return button(tr("Share"), "share-game", game.id) if worth_telling else None


def again_button(game: AnyGame) -> Part | None:
    return None if game.row.ranked else button(tr("Play again"), "again", game.id)


async def _share(ctx: Context, game_id: str) -> None:
    game = await ctx.play.games.load(ctx.visitor, int(game_id))
    puzzle, row = game.puzzle, game.row
    if share_button(game) is None or game.id in ctx.session.shared:
        raise RefusedError(tr("You have just shared that result."))
    name = bold(plain(ctx.interaction.user.display_name))
    figures = (
        dotted(duration(row.seconds), hints_used(row.hints))
        if puzzle.level in LEVELS
        else points(row.points)
    )
    feat = dotted(joined(" ", DAILIES[puzzle.level].emoji, name), bold(game.title), figures)
    play = main_button(tr("Play it too"), "play", puzzle.day, puzzle.level)
    await ctx.send(Screen().text(feat).row(play), public=True)
    ctx.session.shared.add(game.id)


ROUTES: dict[str, Route] = {"share-game": _share}
