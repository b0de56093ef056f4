"""Links that are sent to a friend, and their previews in chat."""

import re
from html import unescape
from io import BytesIO

import pytest
from PIL import Image

from railtracks_bot.config import Config
from railtracks_bot.web.puzzle_codes import code_of, puzzle_in
from railtracks_bot.web.server import serving
from railtracks_engine.formats import puzzle_to_json
from railtracks_engine.lessons import LESSONS
from railtracks_engine.puzzle import Level
from tests.bot.fakes import seeded_puzzle, typed
from tests.samples import BLANK, BLANK_SOLUTION
from tests.web.conftest import Games

CODE = "7761433343365232052461"


def test_a_code_keeps_its_spelling_and_holds_any_puzzle():
    assert code_of(BLANK) == CODE
    for puzzle in (*(each.puzzle for each in LESSONS), seeded_puzzle(Level.EASY, 1)[0]):
        assert puzzle_in(code_of(puzzle)) == puzzle


async def test_a_code_survives_a_full_stop_and_a_damaged_one_is_explained(http):
    assert await (await http.get(f"/api/puzzle?code={CODE}.")).json() == puzzle_to_json(BLANK)
    for code in (*(CODE[:length] for length in range(len(CODE))), "é", "z" * 999):
        answer = await http.get("/api/puzzle", params={"code": code})
        assert answer.status == 400 and (await answer.json())["error"], code


async def test_each_link_has_a_picture_of_its_own_puzzle(http):
    async def picture(query):
        page = await (await http.get("/", params=query)).text()
        assert "<b>" not in page
        address = unescape(re.search(r'"og:image" content="(.*?)"', page)[1])
        data = await (await http.get(address)).read()
        assert Image.open(BytesIO(data)).width >= 300
        return data

    front = await picture({})
    assert await picture({"code": '"><b>'}) == front
    assert await picture({"level": "hard", "day": "2027-06-01"}) == front  # not out yet
    named = ({"code": CODE}, {"level": "hard", "day": "2026-12-25"})
    assert len({front, *[await picture(query) for query in named]}) == 3


@pytest.mark.slow
async def test_a_puzzle_is_sent_before_it_is_solved(site, board, new_tab):
    await board.drag("A1 B1")
    await board.choose("Send this puzzle")
    link = await board.shared()
    assert link == f"{site.url}/?code={CODE}"
    friend = await new_tab()
    await friend.open(f"{link}.")
    await friend.holds("A1", "blank")
    await friend.quickly(*typed(BLANK_SOLUTION).split())
    assert (await friend.shared()).endswith(f"no hints\n{link}")


@pytest.mark.slow
async def test_where_no_guest_can_play_a_result_has_no_link(site, tab):
    async with serving(site.play, Config(web_port=0)) as without_guests:
        await tab.open(await Games(without_guests).link_to())
        await tab.quickly(*typed(BLANK_SOLUTION).split())
        assert (await tab.shared()).endswith("with no hints")
