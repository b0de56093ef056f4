"""Three players act at once on boards that are out of date, and nobody's work goes unfairly."""

from collections import Counter
from contextlib import suppress
from random import Random
from typing import NamedTuple

import pytest

from railtracks_bot.chat.tracks.panel import seen_on
from railtracks_bot.play.errors import StaleError
from railtracks_bot.play.games.interface import GameAction, Seen
from railtracks_bot.play.players import Visitor
from railtracks_bot.web.marks import action_of, marks_on
from railtracks_bot.web.requests import ActionRequest
from railtracks_engine.errors import RailTracksError
from railtracks_engine.grid import Cell, Side
from railtracks_engine.history import JOINS, Sign

PLAYERS = [Visitor(number, 10, name) for number, name in enumerate(("Ann", "Bo", "Cy"), 1)]
CORNER = [Cell(col, row) for col in range(3) for row in range(3)]
ROUNDS = 120


class Attempt(NamedTuple):
    action: GameAction
    aimed_at: set
    """The cells where it may erase a partner's work."""


async def dragged(play, view, name, cells):
    """As the page sends it: with what it did to the board that its player saw."""
    asked = ActionRequest(do=name, cells=list(map(str, cells)))
    old = set(marks_on(view.state.board))
    new = set(marks_on((await view.after(action_of(asked), play.clock(), play.jobs)).state.board))
    change = {"adds": new - old, "removes": old - new}
    return Attempt(action_of(ActionRequest(**dict(asked) | {"change": change})), set(cells))


async def random_attempt(rng, play, view):
    cell, cursor = rng.choice(CORNER), view.state.pad.cursor
    beside = cell.step(rng.choice((Side.RIGHT, Side.DOWN)))
    on_control, on_last_board = Seen(view.id, *seen_on(view)), Seen(view.id, view.row.version)

    def typed(text, *aimed_at, name="steps"):
        return Attempt(GameAction(name, text=text, seen=on_last_board), set(aimed_at))

    def key(name, *aimed_at):
        return Attempt(GameAction(name, seen=on_control), set(aimed_at))

    if rng.random() < 0.3:
        name = rng.choice(("lay", "lay", "lift", "wall", "cross", "clear"))
        return await dragged(play, view, name, (cell,) if name[0] == "c" else (cell, beside))
    start, heading = view.state.solution[:2]
    return rng.choice(
        [
            *(Attempt(GameAction(side, seen=on_last_board), set()) for side in (*Side, *Side)),
            *[Attempt(GameAction("go", (cell,)), set())] * 3,
            *[typed(f"{cell} to {beside}", cell, beside)] * 4,
            typed(f"x {cell}", cell),
            typed(f"erase {cell}", cell),
            typed(f"erase {cell}-{beside}", cell, beside),
            typed(f"erase rows 1-{cell.row + 2}"),
            typed(f"x column {str(cell)[0]}"),
            typed(f"x {cell}-{beside}"),
            typed(f"{start} {heading}", name="path"),
            *(key(name, cursor) for name in ("cross", "dot", "clear")),
            *(key(name) for name in ("cross-finished", "pencil", "keep-pencil", "drop-pencil")),
            # These repeat or reverse a move that was aimed.
            *(key(name, *view.state.game.puzzle.cells) for name in ("undo", "redo", "put-back")),
        ]
    )


def joins_of(marks):
    return {mark for mark in marks if mark.sign in JOINS}


async def check(play, view, attempt, before, after):
    """Holds one action to the rules, and gives what it took from partners."""
    gone, laid = before - after.state.game.marks, after.state.board.ends
    taken = {
        mark
        for mark in gone
        if mark.player != view.player and not (mark.sign is Sign.DOT and mark.cell in laid)
    }
    assert taken <= view.state.game.marks
    assert all(attempt.aimed_at.intersection(mark.cells) for mark in taken)
    if attempt.action.name in (*Side, "lay") and joins_of(gone):
        meant = await view.after(attempt.action, play.clock(), play.jobs)
        assert joins_of(view.state.game.marks - meant.state.game.marks)
    for mark in taken:
        assert "erased a partner's work" in str(after.state.said)
        theirs = after.kind.load(after.puzzle, after.row.state, mark.player, after.settings)
        assert theirs.lost[mark] == view.player
        assert mark.sign not in JOINS or mark in theirs.put_back().game.marks
    return taken


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
@pytest.mark.parametrize("seed", range(3))
async def test_nobody_loses_work_except_as_the_rules_allow(play, seed):
    rng, happened = Random(seed), Counter()
    game_id = await play.shared.open(PLAYERS[0], 6)
    views = {player: await play.shared.join(player, game_id) for player in PLAYERS}
    marks = frozenset()
    for _ in range(ROUNDS):
        attempts = {}
        for player in PLAYERS:
            if rng.random() < 0.3:
                views[player] = await play.games.load(player, game_id)
            with suppress(RailTracksError):  # The page sends nothing that its own board refuses.
                attempts[player] = await random_attempt(rng, play, views[player])
        # All were chosen before any is made, and the order is seeded so that a failure repeats.
        for player, attempt in rng.sample(list(attempts.items()), len(attempts)):
            try:
                game = await play.games.act(player, game_id, attempt.action)
            except RailTracksError as refusal:
                happened[type(refusal)] += 1
                continue
            happened["taken"] += len(await check(play, views[player], attempt, marks, game))
            views[player], marks = game, game.state.game.marks
    assert happened["taken"] > 5 and happened[StaleError] > 5
