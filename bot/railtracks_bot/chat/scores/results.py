"""What the end of any game shows: what it earned, where it counted, and what comes next."""

from railtracks_bot.chat.core.context import Context
from railtracks_bot.chat.core.markdown import dotted, moment, plain, signed, small
from railtracks_bot.chat.core.screens import Part, Screen, button
from railtracks_bot.play.games.interface import AnyGame
from railtracks_bot.play.games.results import Result
from railtracks_bot.play.scoring.streaks import Streak
from railtracks_bot.store.games import Mode, Outcome
from railtracks_bot.store.puzzles import Series
from railtracks_engine.messages import Text, all_of, ordinal, tr, trn

_SERVERS_NAMED = 3


def streak_line(streak: Streak | None) -> Text | None:
    if not (streak and streak.current):
        return None
    days = trn("{count}-day streak", "{count}-day streak", streak.current)
    freezes = trn("{count} freeze", "{count} freezes", streak.freezes) if streak.freezes else None
    return dotted(signed("🔥", days), signed("🧊", freezes))


def rank_lines(ctx: Context, result: Result) -> list[Text | None]:
    """What the game earned, the streak, and where it counted or why it did not."""
    own = result.standing
    rank = own and tr("{place} of {among} in this server", place=ordinal(own.rank), among=own.among)
    return [
        signed("🏆", rank),
        signed("🏅", result.earned),
        signed("🚉", result.league),
        streak_line(result.streak),
        signed("🧊", tr("A freeze saved your streak.") if result.saved_by_freeze else None),
        small(result.note),
        small(_elsewhere(ctx, result)),
    ]


async def add_next_puzzles(ctx: Context, screen: Screen, result: Result) -> Screen:
    """Says when the next day begins, and offers a reminder to a player who has none."""
    if result.next_at is None:
        return screen
    when = small(tr("New puzzles {when}", when=moment(result.next_at, "R")))
    if await ctx.play.reminders.of(ctx.visitor.user_id):
        return screen.text(when)
    return screen.beside(when, button(tr("Remind me"), "remind-me"))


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
    alone = game.row.mode in (Mode.SOLO, Mode.REPLAY)
    return button(tr("Play again"), "again", game.id) if alone and not game.row.ranked else None
