"""A game as the page gets it, and the games that a player could join."""

from collections.abc import Awaitable, Callable
from datetime import datetime

from railtracks_bot.play.errors import StaleError
from railtracks_bot.play.games.interface import LONGEST_GAP, AnyGame, Json
from railtracks_bot.play.games.railz import RAILZ
from railtracks_bot.play.games.sharing import lost_notice, name_of
from railtracks_bot.play.games.tracks import TRACKS
from railtracks_bot.play.installation import Play
from railtracks_bot.play.jobs import Jobs
from railtracks_bot.play.players import Visitor
from railtracks_bot.play.scoring.ratings import HINT_SECONDS
from railtracks_bot.play.together.challenges import offers_challenge
from railtracks_bot.play.together.field import Field
from railtracks_bot.store.games import Mode, Outcome
from railtracks_engine.errors import RailTracksError
from railtracks_engine.messages import Language, all_of, tr

from . import race_view, railz_view, tracks_view

_WRITERS: dict[str, Callable[[AnyGame, Language, Jobs], Awaitable[Json]]] = {
    TRACKS.name: tracks_view.written,
    RAILZ.name: railz_view.written,
}


async def written(game: AnyGame, now: datetime, language: Language, jobs: Jobs) -> Json:
    pauses_at = game.row.played_ms / 1000 + (LONGEST_GAP.total_seconds() if game.clock_runs else 0)
    return {
        "game": game.kind.name,
        "title": language.say(game.title),
        "series": game.puzzle.series,
        "level": game.puzzle.name,
        "day": game.puzzle.day and str(game.puzzle.day),
        "version": game.row.version,
        "outcome": game.row.outcome,
        "seconds": game.played_ms(now) / 1000,
        "pausesAt": None if game.row.mode == Mode.RACE else pauses_at,
        "hints": game.row.hints,
        **await _WRITERS[game.kind.name](game, language, jobs),
    }


async def written_for(
    play: Play, visitor: Visitor, game: AnyGame, language: Language, field: Field | None = None
) -> Json:
    """With what only a Discord player's game has: what it counts for, and where."""
    row = game.row
    data = await written(game, play.clock(), language, play.jobs)
    # The key names the game in the browser's storage. It outlasts links, but not `forget`.
    data["key"] = play.keys.sign("page", visitor.user_id, row.puzzle_id, row.started_at)[:16]
    data["id"] = game.id
    if row.mode == Mode.SHARED:
        data |= await _shared(play, visitor, game, language)
    elif row.race_id:
        data |= await race_view.written(play, visitor, game, row.race_id, language, field)
    if game.over:
        return data | await _result(play, visitor, game, language)
    if not row.version and (warning := await play.results.warning(visitor, game)):
        data["notice"] = data["warning"] = language.say(warning)
    if game.kind is TRACKS:
        data["hintCost"] = await play.results.hint_cost(visitor, game)
    return data


async def together(play: Play, visitor: Visitor, language: Language) -> Json:
    """What is open in the visitor's server. A race's grid is no part of it."""

    races = await race_view.open_races(play, visitor, language)
    boards = [await play.shared.watch(g.id) for g in await play.shared.open_in(visitor.server_id)]
    shared = [
        {"id": board.game.id, "title": language.say(board.game.title), "players": board.players}
        for board in boards
    ]
    return {"races": races, "shared": shared, "hintSeconds": HINT_SECONDS}


def refused(refusal: RailTracksError, language: Language) -> Json:
    """Sent with the game as it stands."""
    text = language.say(refusal.message)
    if not isinstance(refusal, StaleError):
        return {"refused": text}
    # The page has its own words for a board that has merely changed, which name the action.
    has_cause = refusal.__context__ is not None
    return {"refused": text, "stale": True, "cause": text if has_cause else None}


async def _result(play: Play, visitor: Visitor, game: AnyGame, language: Language) -> Json:
    result, data = await play.results.of(visitor, game), dict[str, object]()
    if game.row.ranked:
        data["ranked"] = {
            "points": game.row.points,
            "streak": result.streak.current if result.streak else 0,
            "place": result.standing and [result.standing.rank, result.standing.among],
            "servers": len(result.counted_in),
        }
    if result.note:
        data["note"] = language.say(result.note)
    if result.league:
        data["league"] = language.say(result.league)
    if offers_challenge(visitor, game):
        data["canChallenge"] = True
    if result.next_daily:
        data["nextDaily"] = {"day": str(result.next_daily[0]), "level": result.next_daily[1]}
    return data


async def _shared(play: Play, visitor: Visitor, game: AnyGame, language: Language) -> Json:
    names = await play.shared.names(game.id)
    others = [
        {"name": names.get(number, ""), "cell": str(cell)}
        for number, cell in game.state.cursors.items()
    ]
    data: Json = {"shared": {"others": others, "isOwner": game.row.owner_id == visitor.user_id}}
    if game.row.outcome == Outcome.FINISHED:
        layers = [name_of(number, names) for number in sorted(game.state.contributors)]
        data["credits"] = language.say(tr("Laid by {names}.", names=all_of(layers)))
    elif lost := lost_notice(game.state.lost, names):
        data["lost"] = language.say(lost)
    return data
