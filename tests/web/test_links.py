"""A link works in the first browser that opens it, until it expires or its player is forgotten."""

import asyncio
from dataclasses import replace

import pytest

from railtracks_bot.play.keys import Keys
from railtracks_bot.store import notes
from railtracks_bot.web.sign_in import LINK_LIFE, link_to
from tests.passes import bearing, sign_in
from tests.web.conftest import ANN

PHONE = "thebrowseronannsphone"


async def test_only_the_first_browser_gets_in_and_it_may_come_again(games):
    link = await games.link_to()
    status, first = await sign_in(link, PHONE)
    assert (status, first["name"]) == (200, "Ann")
    status, other = await sign_in(link)
    assert status == 401 and "another browser" in other["error"]
    assert "/railtracks today" in other["error"]
    assert await sign_in(link, PHONE) == (200, first)

    link = await games.link_to()
    answers = await asyncio.gather(*(sign_in(link) for _ in range(5)))
    assert sorted(status for status, _ in answers) == [200, 401, 401, 401, 401]


async def test_a_link_is_no_pass_and_cannot_be_altered(games, http):
    link = await games.link_to()
    site, _, secret = link.partition("#link=")
    answer = await http.get("/api/game", headers={"Authorization": f"Bearer {secret}"})
    assert answer.status == 401
    for altered in (secret[:-1], secret[1:], secret.swapcase(), "", "é.é"):
        status, refusal = await sign_in(f"{site}#link={altered}")
        assert status == 401 and "not valid" in refusal["error"]


async def test_an_expired_link_names_a_command_and_its_browser_plays_on(games, http, clock):
    used, unused = await games.link_to(), await games.link_to()
    headers = await bearing(used)
    clock.advance(seconds=LINK_LIFE.total_seconds())
    status, refusal = await sign_in(unused)
    assert status == 401 and "expired" in refusal["error"]
    assert "/railtracks today" in refusal["error"]
    assert (await http.get("/api/game", headers=headers)).status == 200


async def test_forget_ends_every_link_and_none_brings_the_player_back(site, games, http, clock):
    used, unused = await games.link_to(), await games.link_to()
    headers = await bearing(used)
    await site.play.privacy.forget(ANN.user_id)
    opening = await http.post("/api/player/open", json={"level": "easy"}, headers=headers)
    assert opening.status == 401
    assert [(await sign_in(link))[0] for link in (used, unused)] == [401, 401]
    left = await site.play.privacy.export(ANN.user_id)
    assert not any(rows for name, rows in left.items() if name != "summary")
    clock.advance(seconds=1)
    assert (await sign_in(await games.link_to()))[0] == 200


async def test_a_restore_ends_the_links_that_were_made_before_it(site, clock):
    async with site.play.database.write() as db:
        await notes.note_restore(db, clock())
        restored = await Keys.of(db)
    link = site.link(ANN, 1).partition("#link=")[2]
    assert site.play.keys.link_serializer().loads_unsafe(link)[0]
    assert not restored.link_serializer().loads_unsafe(link)[0]


async def test_the_longest_link_fits_a_button(site):
    big, name = 2**63 - 1, "".join(chr(0x1F300 + 23 * number) for number in range(32))
    visitor = replace(ANN, user_id=big, server_id=big, name=name)
    address = f"https://{'x' * 80}.example"
    assert len(link_to(site.play, address, visitor, 2**31, "pt-BR", big)) <= 512


@pytest.mark.slow
async def test_the_page_says_whose_game_it_is_and_keeps_no_secret_in_the_address(games, new_tab):
    link, ann, friend = await games.link_to(), await new_tab(), await new_tab()
    await ann.open(link)
    await ann.page.get_by_text("Playing as Ann").wait_for()
    assert "link=" not in ann.page.url and len(ann.page.url.partition("#")[2]) < 40
    for address, words in ((link, "another browser"), (ann.page.url, "your own link")):
        await friend.page.goto("about:blank")
        await friend.page.goto(address)
        await friend.shows(words)
        assert "link=" not in friend.page.url and not await friend.page.locator("#A1").count()
