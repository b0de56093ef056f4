"""A race as the page gets it."""

from railtracks_bot.play.dailies import DAILIES
from railtracks_bot.play.games.interface import AnyGame, Json
from railtracks_bot.play.installation import Play
from railtracks_bot.play.players import Visitor
from railtracks_bot.play.scoring.ratings import HINT_SECONDS
from railtracks_bot.store.races import Race
from railtracks_engine.messages import Language, all_of, tr

_PLACES_SHOWN = _NAMES_SHOWN = 5


def shows_standings(game: AnyGame) -> bool:
    """If so, its view can change while its version does not."""
    return game.over and game.row.race_id is not None


async def open_races(play: Play, visitor: Visitor, language: Language) -> list[Json]:
    """Lists the races that the visitor can enter, without their grids."""

    async def entry(race: Race) -> Json:
        level = DAILIES[race.level].label
        entrants = [each.entrant.user_id for each in await play.races.standings(race)]
        return {
            "id": race.id,
            "title": language.say(tr("Sprint") if race.day else tr("{level} race", level=level)),
            "secondsLeft": (race.closes_at - play.clock()).total_seconds(),
            "entered": visitor.user_id in entrants,
        }

    return [await entry(race) for race in await play.races.open_in(visitor.server_id)]


async def written(
    play: Play, visitor: Visitor, game: AnyGame, race_id: int, language: Language
) -> Json:
    """The standings are the first few to finish, and the visitor. They show once the game ends."""
    order = []
    if game.over:
        order = await play.races.standings(await play.races.get(race_id, game.row.opened_in))
    standings = [
        {"place": place, "name": entrant.name, "seconds": seconds, "isYou": is_you}
        for index, (entrant, place, seconds) in enumerate(order)
        if ((is_you := entrant.user_id == visitor.user_id) or index < _PLACES_SHOWN)
        and seconds is not None
    ]
    others = [each.entrant for each in order if each.seconds is None]
    running = [each.name for each in others if game.sealed and not each.outcome]
    out = [each.name for each in others if each.outcome or not game.sealed]
    said = [
        running and tr("On the line: {names}", names=all_of(running, _NAMES_SHOWN)),
        out and tr("Did not finish: {names}", names=all_of(out, _NAMES_SHOWN)),
    ]
    race = {"standings": standings, "others": [language.say(text) for text in said if text]}
    return {"race": race | {"hintSeconds": HINT_SECONDS, "open": game.sealed}}
