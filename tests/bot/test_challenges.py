"""Challenges, through discord.py and real sockets."""

import asyncio
import json

import pytest

from railtracks_bot.play.errors import NoGameError, RefusedError
from railtracks_bot.play.players import Visitor
from railtracks_engine.formats import puzzle_to_json
from tests.bot.fakes import act, finish, last_game, seeded_puzzle, solve_daily

PAPER = seeded_puzzle("easy", 900)[0]
PASTED = json.dumps(puzzle_to_json(PAPER))


@pytest.fixture
def socket_server_database(database_url):
    return database_url


async def a_result(socket_server, *names):
    """The first of them has entered the paper's puzzle, and solved it."""
    guild, admin = await socket_server.server()
    players = [socket_server.discord.player(guild.channel, name) for name in names]
    await players[0].command("railtracks custom", puzzle=PASTED)
    return guild.channel, admin, players, await socket_server.finish(players[0])


async def test_a_challenge_names_its_setter_and_moves_no_rating(socket_server, clock):
    channel, _, (ann, bo, cy), result = await a_result(socket_server, "Ann", "Bo", "Cy")
    await ann.press(result, "Challenge")
    (posted,) = channel.messages
    assert "Set by **Ann** · 6×6" in posted.text and not posted.uploads
    assert "for the others" in (await ann.press(posted, "Start")).message.text
    for player, seconds in ((bo, 70), (cy, 50)):
        assert "Challenge" in (await player.press(posted, "Start")).message.text
        clock.advance(seconds=seconds)
        assert "Challenge" not in (await socket_server.finish(player)).labels
    assert (await last_game(socket_server.play, cy)).state.game.puzzle == PAPER
    pasted = await bo.command("railtracks custom", puzzle=PASTED)
    assert "too like Challenge" in pasted.message.text
    await socket_server.tick(days=1)
    await socket_server.tick(seconds=3)
    assert "🥇 Cy · **0:50**\n🥈 Bo · **1:10**" in posted.latest.text
    assert posted.latest.labels == ["Solution"]
    assert "Nobody is here" in (await bo.command("leaderboard", level="races")).message.text
    assert (await cy.command("railtracks stats")).message.uploads


async def test_two_quick_presses_post_one_challenge(socket_server):
    channel, _, (ann,), result = await a_result(socket_server, "Ann")
    answers = await asyncio.gather(*(ann.press(result, "Challenge") for _ in range(2)))
    assert len(channel.messages) == 1
    assert sum("open here already" in each.message.text for each in answers) == 1


@pytest.mark.parametrize("how", ["hide", "remove", "forget"])
async def test_an_unlisted_setter_is_not_named_and_the_challenge_runs_on(socket_server, how):
    channel, admin, (ann, bo), result = await a_result(socket_server, "Ann", "Bo")
    await ann.press(result, "Challenge")
    match how:
        case "hide":
            await socket_server.play.players.choose(ann.id, hidden=True)
        case "remove":
            await admin.command("railtracks-admin remove", member=ann)
        case "forget":
            await socket_server.play.privacy.forget(ann.id)
    await socket_server.tick(seconds=3)
    assert "Ann" not in channel.messages[0].text
    await bo.press(channel.messages[0], "Start")
    assert "Solved! Challenge" in (await socket_server.finish(bo)).text


async def test_only_a_practice_or_entered_result_in_a_server_offers_it(socket_server):
    _, admin = await socket_server.server()
    assert "Challenge" not in (await socket_server.solve(admin)).labels
    for player, offered in ((admin, True), (socket_server.discord.player(), False)):
        await player.command("railtracks practice", level="easy")
        assert ("Challenge" in (await socket_server.finish(player)).labels) == offered


async def test_a_challenge_that_could_not_be_posted_can_be_set_again(socket_server):
    channel, _, (ann,), result = await a_result(socket_server, "Ann")
    socket_server.discord.inject("send", status=503)
    assert "try again" in (await ann.press(result, "Challenge")).message.text
    await ann.press(result, "Challenge")
    assert len(channel.messages) == 1


async def test_what_cannot_be_set(play):
    ann, bo = Visitor(1, 10, "Ann"), Visitor(2, 10, "Bo")
    with pytest.raises(RefusedError, match="can still score"):
        await play.challenges.open(ann, (await solve_daily(play, ann)).id)
    await play.opener.practice(ann, "easy")
    with pytest.raises(RefusedError, match="entered or finished"):
        await play.challenges.open(ann, (await act(play, ann, "give-up")).id)
    await play.races.start(ann, (await play.races.open(ann, "easy")).id)
    with pytest.raises(RefusedError, match="entered or finished"):
        await play.challenges.open(ann, (await finish(play, ann)).id)
    with pytest.raises(NoGameError):
        await play.challenges.open(bo, (await play.opener.custom(ann, PAPER)).id)


async def test_challenges_count_among_a_members_races(play):
    ann = Visitor(1, 10, "Ann")
    await play.challenges.open(ann, (await play.opener.custom(ann, PAPER)).id)
    await play.races.open(ann, "easy")
    another = await play.opener.custom(ann, seeded_puzzle("easy", 901)[0])
    with pytest.raises(RefusedError, match="2 races open"):
        await play.challenges.open(ann, another.id)


async def test_a_challenge_keeps_nobody_elsewhere_from_the_same_paper(play):
    ann, far = Visitor(1, 10, "Ann"), Visitor(2, 20, "Far")
    for visitor in (ann, far):
        await play.challenges.open(visitor, (await play.opener.custom(visitor, PAPER)).id)
    assert [len(await play.races.open_in(server)) for server in (10, 20)] == [1, 1]
