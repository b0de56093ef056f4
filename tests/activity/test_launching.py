"""From chat into the Activity, and the room that is there."""

import pytest
from discord import InteractionResponseType as Callback

from railtracks_bot.play.players import Visitor
from tests.bot.fakes import act, finish, last_game, typed


async def test_a_boards_button_opens_that_game_once_and_the_launcher_opens_todays(activity_server):
    ann = activity_server.member("Ann")
    await activity_server.play.players.choose(ann.id, all_tools=True)
    for command, options in (("railz today", {}), ("railtracks today", {"level": "hard"})):
        board = await ann.command(command, **options)
        assert {"Open Activity", "Open board"} <= set(board.message.labels)
    assert (await ann.press(board, "Open Activity")).callback is Callback.launch_activity
    game_id = (await last_game(activity_server.play, ann)).id
    login = await activity_server.log_in("Ann")
    assert login["game"] == game_id
    assert (await activity_server.log_in("Ann"))["game"] is None

    await ann.press(board, "Open Activity")  # with the Activity open already
    assert (await activity_server.room(login))["launch"]["game"] == game_id
    assert (await activity_server.play.privacy.export(ann.id))["players"][0][
        "launch_game"
    ] == game_id
    assert (await ann.command("launch")).callback is Callback.launch_activity
    login = await activity_server.log_in("Ann")
    assert (login["game"], login["level"]) == (None, "easy")

    await ann.press(board, "Open Activity")
    activity_server.play.clock.advance(minutes=6)
    assert (await activity_server.log_in("Ann"))["game"] is None


async def test_play_opens_it_for_those_who_choose_and_chat_always_remains(
    activity_server, socket_server
):
    ann, play = activity_server.member("Ann"), "play:2026-12-25:easy"
    assert (await socket_server.press_id(ann, play)).message.uploads
    await ann.press(await ann.command("railtracks settings"), "Activity: off")
    assert (await socket_server.press_id(ann, play)).callback is Callback.launch_activity
    board = await ann.command("railtracks today", level="easy")

    activity_server.discord.inject("callback", status=400, code=50234)
    assert "still play in chat" in (await ann.press(board, "Open Activity")).message.text
    await ann.command("railtracks race", level="easy")
    activity_server.discord.inject("callback", status=400, code=50234)
    assert (await ann.press(activity_server.guild.channel.messages[-1], "Start")).message.uploads

    socket_server.bot.has_activity = False
    assert "Open Activity" not in (await ann.press(board, "Open Activity")).message.labels
    assert (await socket_server.press_id(ann, play)).message.uploads
    assert "Activity: on" not in (await ann.command("railtracks settings")).message.labels
    assert "turned off" in (await ann.command("launch")).message.text


async def test_a_room_shows_how_far_along_others_are_and_nothing_of_their_boards(activity_server):
    ann, _, cy = map(activity_server.member, ("Ann", "Bo", "Cy"))
    activity_server.member("Di", instance="another")
    logins = [await activity_server.log_in(name) for name in ("Ann", "Bo", "Cy")]
    await activity_server.play.players.choose(cy.id, hidden=True)
    (
        await activity_server.room(logins[2]),
        await activity_server.room(await activity_server.log_in("Di", "another")),
    )
    game = await activity_server.play.opener.daily(
        Visitor(ann.id, activity_server.guild.id), "easy"
    )
    line = game.state.solution
    await act(activity_server.play, Visitor(ann.id), "path", typed(line[: len(line) // 2]))
    await activity_server.room(logins[0], game=game.id)
    (seen,) = (await activity_server.room(logins[1], game=game.id))["people"]
    assert 20 < seen.pop("percent") < 60 and "Easy" in seen.pop("title")
    assert seen == {"name": "Ann", "outcome": None}
    # Naming another's game shows nothing of it.
    assert (await activity_server.room(logins[0], game=game.id))["people"][0]["title"] == ""
    await finish(activity_server.play, Visitor(ann.id))
    await activity_server.room(logins[0], game=game.id)
    assert (await activity_server.room(logins[1]))["people"][0]["percent"] == 100
    activity_server.play.clock.advance(seconds=30)
    assert (await activity_server.room(logins[1]))["people"] == []


async def test_two_who_start_at_once_get_one_race_and_a_board_needs_no_message(activity_server):
    activity_server.member("Ann"), activity_server.member("Bo")
    ann, bo = await activity_server.log_in("Ann"), await activity_server.log_in("Bo")
    await activity_server.start(ann, "race", level="easy")
    (race,) = await activity_server.play.races.open_in(activity_server.guild.id)
    assert (await activity_server.room(bo))["invitation"] == {"race": race.id}
    await activity_server.start(bo, "race", level="hard")
    assert len(await activity_server.play.races.standings(race)) == 2
    assert (await activity_server.room(bo))["invitation"] is None
    await activity_server.tick()
    assert "Easy race" in activity_server.guild.channel.messages[-1].text

    activity_server.guild.channel.allow(send_messages=False)
    await activity_server.members["Ann"].command("railtracks help")
    _, started = await activity_server.start(bo, "shared")
    assert (await activity_server.room(ann))["invitation"] == {"shared": started["game"]}
    await activity_server.tick()
    assert len(activity_server.discord.calls("send")) == 1


async def test_start_a_race_joins_the_one_under_way_and_reopening_returns_to_it(activity_server):
    play, logins = activity_server.play, {}
    for name in ("Ann", "Bo"):
        activity_server.member(name)
        logins[name] = await activity_server.log_in(name)
    ann, bo = (
        Visitor(each.id, activity_server.guild.id) for each in activity_server.members.values()
    )
    _, anns = await activity_server.start(logins["Ann"], "race", level="easy")
    play.clock.advance(minutes=3)
    assert (await activity_server.log_in("Ann"))["game"] == anns["game"]
    await activity_server.room(logins["Ann"], game=anns["game"])
    _, bos = await activity_server.start(logins["Bo"], "race", level="hard")
    (race,) = await play.races.open_in(ann.server_id)
    assert len(await play.races.standings(race)) == 2

    await finish(play, ann, anns["game"])
    assert (await activity_server.log_in("Ann"))["game"] is None
    assert "still racing" in (await activity_server.start(logins["Ann"], "race"))[1]["error"]
    await finish(play, bo, bos["game"])
    await activity_server.start(logins["Ann"], "race", level="easy")
    assert len(await play.races.open_in(ann.server_id)) == 2


@pytest.mark.parametrize("choice", ["hide", "remove", "forget", "hide and forget"])
async def test_a_privacy_choice_takes_a_name_out_of_the_room_at_once(activity_server, choice):
    play, ann_id = activity_server.play, activity_server.member("Ann").id
    activity_server.member("Bo")
    ann, bo = await activity_server.log_in("Ann"), await activity_server.log_in("Bo")
    await activity_server.room(ann)
    assert [each["name"] for each in (await activity_server.room(bo))["people"]] == ["Ann"]
    if "hide" in choice:
        await play.players.choose(ann_id, hidden=True)
    if "remove" in choice:
        await play.players.set_removed(activity_server.guild.id, ann_id, True)
    if "forget" in choice:
        await play.privacy.forget(ann_id)
    assert (await activity_server.room(bo))["people"] == []
    assert ("error" in await activity_server.room(ann)) == ("forget" in choice)
    assert (await activity_server.room(bo))["people"] == []


async def test_the_fullest_boards_have_room_for_the_button(activity_server):
    ann = activity_server.member("Ann")
    for text_board in (False, True):
        await activity_server.play.players.choose(ann.id, text_board=text_board)
        await ann.command("railtracks today", level="expert")
        assert "Open Activity" in (await ann.command("hint")).message.labels
        assert "Open Activity" in (await ann.command("railz today")).message.labels
        assert "Open Activity" in (await ann.command("railtracks together", size=10)).message.labels
        assert "Open Activity" in (await ann.command("hint")).message.labels
