"""What a release has stored or sent must work for ever. Add to these; never change them."""

import inspect
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from railtracks_bot.chat.catalogue import ROUTES
from railtracks_bot.play.games.tracks_state import TracksState
from railtracks_bot.play.installation import Play
from railtracks_bot.play.players import Visitor
from railtracks_bot.play.scoring.standings import Period
from tests.bot.fakes import finish
from tests.samples import cells

DUMPS = sorted((Path(__file__).parents[1] / "data").glob("database-*.sql"))
CONTROL_IDS = [
    "admin-no-ping",
    "board:1",
    "day:2026-12-25:easy",
    "forget",
    "go:1:0:0",
    "go-line:1:row:0",
    "keep",
    "lesson:rules",
    "lessons",
    "more:1:0",
    "pad:1:up",
    "play:2026-12-25:easy",
    "post:2026-12-25:easy",
    "practice:easy",
    "railz-board:1",
    "railz-place:1:0:0",
    "railz-play",
    "railz-play:2026-12-25",
    "railz-practice",
    "railz-rules:1",
    "ranks-level:week",
    "ranks-period:easy",
    "share:tracks:1",
    "steps:1:1",
    "steps:1:2:next",
    "switch:wasd:1:1",
    "ranks:week:easy:2",
    "theme:1",
    "today",
    "type:1",
    "typed:1",
]


@pytest.mark.parametrize("dump", DUMPS, ids=lambda dump: dump.stem)
async def test_an_earlier_database_opens_whole(dump, tmp_path, clock):
    with closing(sqlite3.connect(tmp_path / "old.db")) as db:
        db.executescript(dump.read_text("utf-8"))
    ann = Visitor(2**62, 10)
    async with Play.open(str(tmp_path / "old.db"), clock) as play:
        view = await play.tracks.look(ann)
        assert sorted(map(str, view.sitting.board.joins)) == ["F4–F5", "F4–G4", "G4–G5"]
        assert (view.sitting.board.empty, view.hint.tier) == (set(cells("A1")), 3)
        assert (await play.tracks.act(ann, None, TracksState.redo)).sitting.board.dots == {
            *cells("B2")
        }
        assert (await play.pool.daily_like(view.sitting.game.puzzle)).id == view.seat.entry.id
        assert (await play.railz.look(ann)).game.moves == cells("A1 C1 D1")
        assert (await play.setups.of(10)).channels["expert"] == 11
        await finish(play, ann)
        (row,) = (await play.standings.leaderboard(10, Period.ALL, clock().date())).rows
        assert (row.name, row.points) == ("Ann ✨", 100 + 255)


def test_every_control_ever_sent_still_has_its_route():
    for name, *arguments in (each.split(":") for each in CONTROL_IDS):
        assert inspect.signature(ROUTES[name]).bind(None, *arguments)
    assert {each.partition(":")[0] for each in CONTROL_IDS} == ROUTES.keys()
