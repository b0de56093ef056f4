"""A race's standings. Chat and the browser both show a `Field`, so they cannot disagree."""

from collections.abc import Callable, Sequence

from railtracks_bot.play.dailies import DAILIES
from railtracks_bot.play.scoring.ratings import Placed, placed
from railtracks_bot.store import races
from railtracks_bot.store.database import Connection
from railtracks_bot.store.races import Entrant, Progress, Race
from railtracks_engine.messages import Text, all_of, tr, trn

_NAMED = 5


class Field:
    """A race and its entrants. Hidden and removed members are not in it, and take no place."""

    def __init__(self, race: Race, entrants: Sequence[Entrant], progress: Progress) -> None:
        self.race, self.progress = race, progress
        self.order = placed(entrants)
        self.arrived = [each for each in self.order if each.seconds is not None]
        others = [each.entrant for each in self.order if each.seconds is None]
        self._running = [each for each in others if each.outcome is None]
        self._out = [each for each in others if each.outcome is not None]
        self._by_user = {each.entrant.user_id: each for each in self.order}

    @classmethod
    async def read(cls, db: Connection, race: Race) -> "Field":
        # The progress is read first, so that a change between the two reads shows as news later.
        progress = (await races.progress(db, [race.id]))[race.id]
        return cls(race, await races.entrants(db, race), progress)

    def of(self, user_id: int | None) -> Placed | None:
        return None if user_id is None else self._by_user.get(user_id)

    def shown(self, most: int, user_id: int | None = None) -> list[Placed]:
        """The first few to arrive, and that member wherever they came."""
        first, own = self.arrived[:most], self.of(user_id)
        return [*first, own] if own and own.seconds is not None and own not in first else first

    def more_arrived(self, shown: Sequence[Placed]) -> Text | None:
        more = len(self.arrived) - len(shown)
        return (
            trn("{count} more has arrived.", "{count} more have arrived.", more) if more else None
        )

    def on_the_line(self, name_of: Callable[[Entrant], Text]) -> Text | None:
        if not self._running:
            return None
        return tr("On the line: {names}", names=all_of(map(name_of, self._running), _NAMED))

    def did_not_finish(self, name_of: Callable[[Entrant], Text]) -> Text | None:
        if not self._out:
            return None
        return tr("Did not finish: {names}", names=all_of(map(name_of, self._out), _NAMED))


def title_of_race(race: Race) -> Text:
    if race.day:
        return tr("Sprint")
    if race.is_challenge:
        return tr("Challenge")
    return tr("{level} race", level=DAILIES[race.level].label)
