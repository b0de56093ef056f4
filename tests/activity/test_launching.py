"""From chat into the Activity, and the room that is there."""

from discord import InteractionResponseType as Callback

from railtracks_bot.play.players import Visitor
from tests.bot.fakes import act, finish, last_game, typed


async def test_a_boards_button_opens_that_game_once_and_the_launcher_opens_todays(club):
    ann = club.member("Ann")
    for command, options in (("railz today", {}), ("railtracks today", {"level": "hard"})):
        board = await ann.command(command, **options)
        assert {"Open Activity", "Open board"} <= set(board.message.labels)
    assert (await ann.press(board, "Open Activity")).callback is Callback.launch_activity
    game_id = (await last_game(club.play, ann)).id
    login = await club.log_in("Ann")
    assert login["game"] == game_id
    assert (await club.log_in("Ann"))["game"] is None

    await ann.press(board, "Open Activity")  # with the Activity open already
    assert (await club.room(login))["launch"]["game"] == game_id
    assert (await club.play.privacy.export(ann.id))["players"][0]["launch_game"] == game_id
    assert (await ann.command("launch")).callback is Callback.launch_activity
    login = await club.log_in("Ann")
    assert (login["game"], login["level"]) == (None, "easy")

    await ann.press(board, "Open Activity")
    club.play.clock.advance(minutes=6)
    assert (await club.log_in("Ann"))["game"] is None


async def test_play_opens_it_for_those_who_choose_and_chat_always_remains(club, socket_server):
    ann, play = club.member("Ann"), "play:2026-12-25:easy"
    assert (await socket_server.press_id(ann, play)).message.uploads
    await ann.press(await ann.command("railtracks settings"), "Activity: off")
    assert (await socket_server.press_id(ann, play)).callback is Callback.launch_activity
    board = await ann.command("railtracks today", level="easy")

    club.discord.inject("callback", status=400, code=50234)
    assert "still play in chat" in (await ann.press(board, "Open Activity")).message.text
    await ann.command("railtracks race", level="easy")
    club.discord.inject("callback", status=400, code=50234)
    assert (await ann.press(club.guild.channel.messages[-1], "Start")).message.uploads

    socket_server.bot.has_activity = False
    assert "Open Activity" not in (await ann.press(board, "Open Activity")).message.labels
    assert (await socket_server.press_id(ann, play)).message.uploads
    assert "Activity: on" not in (await ann.command("railtracks settings")).message.labels
    assert "turned off" in (await ann.command("launch")).message.text


async def test_a_room_shows_how_far_along_others_are_and_nothing_of_their_boards(club):
    ann, _, cy = map(club.member, ("Ann", "Bo", "Cy"))
    club.member("Di", instance="another")
    logins = [await club.log_in(name) for name in ("Ann", "Bo", "Cy")]
    await club.play.players.choose(cy.id, hidden=True)
    await club.room(logins[2]), await club.room(await club.log_in("Di", "another"))
    game = await club.play.opener.daily(Visitor(ann.id, club.guild.id), "easy")
    line = game.state.solution
    await act(club.play, Visitor(ann.id), "path", typed(line[: len(line) // 2]))
    await club.room(logins[0], game=game.id)
    (seen,) = (await club.room(logins[1], game=game.id))["people"]
    assert 20 < seen.pop("percent") < 60 and "Easy" in seen.pop("title")
    assert seen == {"name": "Ann", "outcome": None}
    # Naming another's game shows nothing of it.
    assert (await club.room(logins[0], game=game.id))["people"][0]["title"] == ""
    await finish(club.play, Visitor(ann.id))
    await club.room(logins[0], game=game.id)
    assert (await club.room(logins[1]))["people"][0]["percent"] == 100
    club.play.clock.advance(seconds=30)
    assert (await club.room(logins[1]))["people"] == []


async def test_two_who_start_at_once_get_one_race_and_a_board_needs_no_message(club):
    club.member("Ann"), club.member("Bo")
    ann, bo = await club.log_in("Ann"), await club.log_in("Bo")
    await club.start(ann, "race", level="easy")
    (race,) = await club.play.races.open_in(club.guild.id)
    assert (await club.room(bo))["invitation"] == {"race": race.id}
    await club.start(bo, "race", level="hard")
    assert len(await club.play.races.standings(race)) == 2
    assert (await club.room(bo))["invitation"] is None
    await club.discord.until(lambda: club.guild.channel.messages)
    assert "Easy race" in club.guild.channel.messages[-1].text

    club.guild.channel.allow(send_messages=False)
    await club.members["Ann"].command("railtracks help")
    _, started = await club.start(bo, "shared")
    assert (await club.room(ann))["invitation"] == {"shared": started["game"]}
    assert len(club.discord.calls("send")) == 1


async def test_the_fullest_boards_have_room_for_the_button(club):
    ann = club.member("Ann")
    for text_board in (False, True):
        await club.play.players.choose(ann.id, text_board=text_board)
        await ann.command("railtracks today", level="expert")
        assert "Open Activity" in (await ann.command("hint")).message.labels
        assert "Open Activity" in (await ann.command("railz today")).message.labels
        assert "Open Activity" in (await ann.command("railtracks together", size=10)).message.labels
        assert "Open Activity" in (await ann.command("hint")).message.labels
