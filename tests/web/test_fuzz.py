"""Whatever is sent or was saved, the server gives a game or one of its own refusals.

As in tests/test_parsers.py, RAILTRACKS_FUZZ_SECONDS makes each run unseeded and long.
"""

import asyncio
import json

import pytest
from hypothesis import strategies as st

from railtracks_bot.play.costs import Throttle
from railtracks_bot.play.games.service import KINDS
from railtracks_engine.formats import puzzle_to_json
from tests.passes import bearing
from tests.samples import BLANK
from tests.test_parsers import damaged, fuzz
from tests.web.conftest import ANN

CELLS = st.lists(st.sampled_from([*["A1", "A2", "B2", "B1"] * 3, "D4", "Z9", "A0", ""]), max_size=4)
MARKS = st.lists(st.sampled_from(["A1-A2", "wA2-B2", "xB2", "oB1", "?"]), max_size=2)
ACTIONS = st.fixed_dictionaries(
    {"do": st.sampled_from(sorted({name for kind in KINDS.values() for name in kind.actions}))},
    optional={"cells": CELLS, "turn": st.integers(), "board": MARKS},
) | st.fixed_dictionaries(
    {
        "do": st.sampled_from(["lay", "undo", "wall", "hint"]),
        "cells": CELLS,
        "change": st.fixed_dictionaries({"adds": MARKS, "removes": MARKS}),
    }
)
BODIES = st.fixed_dictionaries(
    {"action": ACTIONS, "tab": st.just("a"), "number": st.integers(0, 2**32)},
    optional={
        "level": st.sampled_from(["easy", "railz", "stock"]),
        "day": st.sampled_from(["2026-12-25", "0001-01-01", "9999-12-31"]),
        "lesson": st.sampled_from(["rules", ""]),
        "practice": st.sampled_from(["easy", "railz"]),
        "puzzle": st.just(puzzle_to_json(BLANK)),
        "race": st.integers(0, 3),
        "shared": st.integers(0, 3),
        "autoCross": st.booleans(),
    },
)
PATHS = st.sampled_from(
    [
        *(
            "game/action",
            "game/action",
            "game?game=1",
            f"game?game={'9' * 30}",
            "player/open",
            "player/check",
        ),
        *(
            "player/settings",
            "guest/game",
            "guest/game",
            "guest/walkthrough",
            "guest/review",
            "guest/check",
        ),
    ]
)


@pytest.fixture(autouse=True)
def no_rate_limit(site):
    site.play.costs = Throttle(burst=10**9)


@pytest.fixture
async def post(site, http):
    """For Hypothesis, which runs in a thread of its own. Gives the JSON, or None if refused."""
    game = await site.play.opener.lesson(ANN, "rules")
    headers = await bearing(site.link(ANN, game.id))
    loop = asyncio.get_running_loop()

    async def post(path, text):
        data = text.encode(errors="surrogatepass")
        async with http.post(f"/api/{path}", data=data, headers=headers) as answer:
            assert answer.status < 500, await answer.text()
            assert answer.ok or 5 < len((await answer.json())["error"]) < 1000
            return await answer.json() if answer.status == 200 else None

    return lambda *asked: asyncio.run_coroutine_threadsafe(post(*asked), loop).result()


async def test_requests(post):
    def check(path, text):
        post(path, text)

    bodies = BODIES.map(json.dumps)
    await asyncio.to_thread(fuzz, check, PATHS, bodies | damaged(bodies))


@pytest.mark.slow
async def test_saved_games(post):
    """Any game opens again as it was left, and an altered save opens nothing else."""

    def look(saved, **more):
        return post("guest/game", json.dumps({"lesson": "rules", "saved": saved} | more))

    def check(actions, alter):
        view = look("")
        for action in actions:
            view = look(view["saved"], action=action) or view
        again = look(view["saved"])
        kept = view.keys() - {"notice", "refused", "cause", "stale"}
        assert {key: again[key] for key in kept} == {key: view[key] for key in kept}
        if text := alter(view["saved"]):
            assert look(text) in (None, again)  # Base64 skips what is not in its alphabet.

    def splice(at, drop, text):
        return lambda saved: saved[:at] + text + saved[at + drop :]

    splices = st.builds(splice, st.integers(0, 300), st.integers(0, 400), st.text(max_size=3))
    await asyncio.to_thread(fuzz, check, st.lists(ACTIONS, max_size=6), splices)
