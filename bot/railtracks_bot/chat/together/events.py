"""An event's table, as each of its rounds' messages carries it."""

from railtracks_bot.chat.core.markdown import MEDALS, bold, dotted, plain, signed, small
from railtracks_bot.play.games.titles import points
from railtracks_bot.play.together.race_events import EventRow, EventTable
from railtracks_engine.messages import Text, all_of, joined, tr, trn

_LISTED, _LISTED_AT_THE_END, _WINNERS_NAMED = 5, 10, 5


def crowning(table: EventTable) -> Text | None:
    winners = [bold(plain(row.name)) for row in table.rows if row.place == 1]
    if not (table.is_final and winners):
        return None
    won = trn(
        "{names} wins {event}!",
        "{names} win {event}!",
        len(winners),
        names=all_of(winners, _WINNERS_NAMED),
        event=plain(table.event.name),
    )
    return signed("👑", won)


def table_lines(table: EventTable) -> list[Text | None]:
    if not table.rows:
        return [small(_note(table))]
    shown = table.rows[: _LISTED_AT_THE_END if table.is_final else _LISTED]
    more = len(table.rows) - len(shown)
    title = (
        tr("Final table")
        if table.is_final
        else tr("Table after round {round}", round=table.rounds_counted)
    )
    others = trn("{count} more has scored.", "{count} more have scored.", more) if more else None
    return [
        bold(title),
        *(_row(row, table.is_final) for row in shown),
        small(joined(" ", others, _note(table))),
    ]


def _row(row: EventRow, has_medals: bool) -> Text:
    medal = MEDALS.get(row.place) if has_medals else None
    return dotted(joined(" ", medal or f"`{row.place}`", plain(row.name)), points(row.points))


def _note(table: EventTable) -> Text | None:
    if table.event.cancelled:
        return tr("This event has been cancelled.")
    if table.is_final:
        return None
    return tr("A round scores a point for finishing, and one for each entrant you beat.")
