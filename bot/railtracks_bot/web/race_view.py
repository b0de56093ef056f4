"""A race as the page gets it."""

from datetime import datetime
from operator import attrgetter

from railtracks_bot.play.games.interface import AnyGame, Json
from railtracks_bot.play.installation import Play
from railtracks_bot.play.players import Visitor
from railtracks_bot.play.scoring.ratings import HINT_SECONDS, race_ms
from railtracks_bot.play.together.field import Field, title_of_race
from railtracks_bot.store.games import Outcome
from railtracks_bot.store.races import Race
from railtracks_engine.messages import Language

_PLACES_SHOWN = 5
_NAME = attrgetter("name")


def shows_standings(game: AnyGame) -> bool:
    """If so, its view can change while its version does not."""
    return game.over and game.row.race_id is not None


async def open_races(play: Play, visitor: Visitor, language: Language) -> list[Json]:
    """Lists the races that the visitor can enter, without their grids."""

    async def entry(race: Race) -> Json:
        return {
            "id": race.id,
            "title": language.say(title_of_race(race)),
            "secondsLeft": (race.closes_at - play.clock()).total_seconds(),
            "entered": await play.races.game_in(race, visitor.user_id) is not None,
        }

    open_here = await play.races.open_in(visitor.server_id)
    return [await entry(race) for race in open_here if race.setter_id != visitor.user_id]


async def written(
    play: Play,
    visitor: Visitor,
    game: AnyGame,
    race_id: int,
    language: Language,
    field: Field | None = None,
) -> Json:
    """The standings show once the game has ended. `field` saves reading them."""
    if game.over and field is None:
        field = await play.races.field(await play.races.get(race_id, game.row.opened_in))
    return {"race": seen_by(visitor.user_id, game, field, play.clock(), language)}


def seen_by(
    user_id: int, game: AnyGame, field: Field | None, now: datetime, language: Language
) -> Json:
    row, deadline = game.row, None if game.over else game.row.closes_at
    race: Json = {
        "hintSeconds": HINT_SECONDS,
        "open": game.sealed,
        "secondsLeft": (deadline - now).total_seconds() if deadline else None,
        "standings": [],
        "others": [],
    }
    if field is None:
        return race
    if field.race.takes_entries(now):
        race["closesAt"] = field.race.closes_at.isoformat()
    shown = field.shown(_PLACES_SHOWN, user_id)
    race["standings"] = [
        {"place": place, "name": who.name, "seconds": seconds, "isYou": who.user_id == user_id}
        for who, place, seconds in shown
    ]
    said = (field.more_arrived(shown), field.on_the_line(_NAME), field.did_not_finish(_NAME))
    race["others"] = [language.say(text) for text in said if text]
    if row.outcome == Outcome.FINISHED and field.of(user_id) is None:
        race["unlistedSeconds"] = race_ms(row.played_ms, row.hints) // 1000
    return race
