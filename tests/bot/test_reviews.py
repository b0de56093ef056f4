"""Reviews in Discord, and the pace that stats draw from them."""

import pytest

from railtracks_bot.play.errors import NoGameError, RefusedError
from railtracks_bot.play.games.interface import GameAction
from railtracks_bot.play.players import Visitor
from railtracks_engine.hints import key_moments
from railtracks_renderer import Scene, Theme, draw_board
from tests.bot.fakes import finish
from tests.bot.reviewed import play_with_setbacks

ANN, BO = Visitor(1, 10, "Ann"), Visitor(2, 10, "Bo")


async def at_the_review(simcord_server):
    ann = await simcord_server.regular()
    await ann.command("railtracks today", level="hard")
    visitor = Visitor(ann.actor.id, simcord_server.guild.id)
    game, key = await play_with_setbacks(simcord_server.play, visitor, await ann.game())
    await ann.command("railtracks today", level="hard")
    await ann.tap("Review")
    return ann, game, key


async def test_the_cards_show_the_players_own_game_and_lead_to_practice(simcord_server):
    ann, game, key = await at_the_review(simcord_server)
    assert ann.shown.message.flags.ephemeral
    assert "pause was 1:35" in ann.shown.text and f"by {key.topic.label}." in ann.shown.text
    pause = (await simcord_server.play.reviews.of(game, 0)).cards[0].summary
    drawn = draw_board(
        Scene(pause.board, highlight=pause.remark.highlight), Theme(game.settings.theme)
    )
    assert await ann.shown.message.attachments[0].read() == drawn and pause.board.joins
    await ann.tap("Show why")
    while not ann.shown.button("Next").get("disabled"):
        await ann.tap("Next")
    assert "**Join {} to {}.**".format(*key.join) in ann.shown.text
    await simcord_server.restart()
    assert "It stood for 0:17." in (await ann.tap("First mistake")).text
    assert "Suppose" in (await ann.tap("Show why")).text
    assert "It stood for" in (await ann.tap("Back")).text
    assert "You took 1:35." in (await ann.tap("Key moments")).text
    await ann.tap(f"Practise: {key.topic.label}")
    assert (await ann.game()).puzzle.name == key.topic


async def test_the_walkthrough_opens_on_the_key_moments_and_can_show_every_step(simcord_server):
    ann, game, _ = await at_the_review(simcord_server)
    keys = len(key_moments(game.state.game.puzzle, game.state.solution))
    await ann.tap("Key moments")
    first = (await ann.tap("Walkthrough")).text
    assert f"Key moment 1 of {keys}" in first and ann.shown.button("Back")["disabled"]
    while not ann.shown.button("Next").get("disabled"):
        assert "Key moment" in (await ann.tap("Next")).text
    assert f"Key moment {keys} of" in ann.shown.text
    assert "Step 1 of" in (await ann.tap("Every step")).text
    assert (await ann.tap("Key moments")).text == first
    await ann.tap("Back to the review")
    assert "Solved!" in (await ann.tap("Back to the result")).text


async def test_only_its_player_gets_a_review_and_only_once_its_race_has_closed(play, clock):
    race = await play.races.open(BO, "easy")
    game = await finish(play, ANN, (await play.races.start(ANN, race.id)).id)
    for look_back in (play.reviews.of, play.reviews.walkthrough):
        with pytest.raises(RefusedError, match="until the race has closed"):
            await look_back(game, ANN.user_id)
    clock.advance(minutes=10)
    await play.races.close_due()
    assert (await play.reviews.of(await play.games.load(ANN, game.id), ANN.user_id)).cards
    with pytest.raises(NoGameError):
        await play.games.load(BO, game.id)


async def test_a_shared_board_has_key_moments_but_no_times_and_railz_has_no_review(play):
    game_id = await play.shared.open(ANN, 6)
    await play.shared.join(ANN, game_id)
    game = await play.games.act(ANN, game_id, GameAction("give-up"))
    review = await play.reviews.of(game, ANN.user_id)
    assert [card.kind for card in review.cards] == ["key-moments"]
    assert "no timed moves" in str(review.note)
    with pytest.raises(RefusedError, match="no review"):
        await play.reviews.of(await play.opener.daily(ANN, "railz"), ANN.user_id)


@pytest.mark.parametrize(("later", "gained"), [(30, [("last-cell", 90, 30)]), (85, [])])
async def test_pace_compares_the_first_games_with_the_latest(play, later, gained):
    for pause in (90, 90, 90, later, later, later):
        assert await play.reviews.gains_of(ANN.user_id) == [] or pause == later
        game = await play.opener.practice_on(ANN, "last-cell")
        await play_with_setbacks(play, ANN, game, pause)
    assert await play.reviews.gains_of(ANN.user_id) == gained
    assert await play.reviews.gains_of(BO.user_id) == []


async def test_stats_say_which_pattern_a_player_is_quicker_at(simcord_server):
    ann, play = await simcord_server.regular(), simcord_server.play
    visitor = Visitor(ann.actor.id, simcord_server.guild.id)
    assert "quicker" not in (await ann.command("railtracks stats")).text
    for pause in (90, 90, 90, 30, 30, 30):
        game = await play.opener.practice_on(visitor, "last-cell")
        await play_with_setbacks(play, visitor, game, pause)
    shown = await ann.command("railtracks stats")
    assert "You are quicker at Last cell: from 1:30 to 0:30." in shown.text
