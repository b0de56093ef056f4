"""Races and challenges in the browser."""

import pytest

from railtracks_bot.play.players import Visitor
from railtracks_bot.store.outbox import Item
from railtracks_bot.store.public_messages import MessageKind
from tests.bot.fakes import finish, typed
from tests.passes import bearing
from tests.web.conftest import ANN

BO, CHANNEL = Visitor(2, 10, "Bo"), 11


async def solved_practice(play, visitor=ANN):
    await play.opener.practice(visitor, "easy")
    return await finish(play, visitor)


@pytest.mark.slow
async def test_a_race_shows_when_it_closes_and_a_hidden_racer_their_own_time(site, tab, clock):
    play, race = site.play, await site.play.races.open(BO, "easy")
    game = await play.races.start(ANN, race.id)
    await play.players.choose(ANN.user_id, hidden=True)
    clock.advance(seconds=75)
    await tab.open(site.link(ANN, game.id))
    await tab.shows("Closes in 8:")
    await tab.drag(typed(game.state.solution))
    await tab.shows("Your race time is 1:15. Only you see it.")
    await tab.shows(f"The race is open until Friday {race.closes_at:%-I:%M}")


@pytest.mark.slow
async def test_a_result_posts_a_challenge_once(site, tab):
    await tab.open(site.link(ANN, (await solved_practice(site.play)).id, channel_id=CHANNEL))
    for said in ("on its way to the channel", "open here already"):
        await tab.press("Challenge")
        await tab.press("Post the challenge")
        await tab.shows(said)
        await tab.press("Close")
    (race,) = await site.play.races.open_in(10)
    assert (await site.play.public.of(Item(MessageKind.RACE, race.id, 10))).channel_id == CHANNEL


async def test_a_challenge_needs_a_channel_in_a_server(site, http):
    for visitor, channel_id in ((ANN, 0), (Visitor(3, 0, ""), CHANNEL)):
        game = await solved_practice(site.play, visitor)
        headers = await bearing(site.link(visitor, game.id, channel_id=channel_id))
        answer = await http.post("/api/game/challenge", json={}, headers=headers)
        assert "a channel that I can post in" in (await answer.json())["error"]
        assert await site.play.races.open_in(visitor.server_id) == []


async def test_a_challenge_is_listed_for_the_others_alone(site, http):
    game = await solved_practice(site.play)
    await site.play.challenges.open(ANN, game.id)
    for visitor, titles in ((ANN, []), (BO, ["Challenge"])):
        own = await site.play.opener.daily(visitor, "easy")
        headers = await bearing(site.link(visitor, own.id))
        listed = await (await http.get("/api/player/together", headers=headers)).json()
        assert [race["title"] for race in listed["races"]] == titles
