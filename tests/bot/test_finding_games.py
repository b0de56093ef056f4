"""Getting to a game and on from it, through discord.py: no screen is a dead end."""

import pytest

from tests.bot.fakes import typed

TYPED = "cols 2 1 3 1  rows 1 3 1 2  A A1 left  B D4 down  C2 DL"


async def solve(member):
    return await member.command("path", steps=typed((await member.game()).state.solution))


def on_screen(member):
    return member.simcord_server.channel.history(viewer=member.actor)


async def test_a_half_played_practice_puzzle_is_found_again(simcord_server, clock):
    ann = simcord_server.member()
    assert "You have none" in (await ann.command("railtracks games")).text
    await ann.command("railtracks practice", level="medium")
    await ann.command("move", steps=typed((await ann.game()).state.solution[:4]))
    half_played = (await ann.game()).state.board
    for _ in range(8):
        clock.advance(minutes=1)
        await ann.command("railz practice")
    await ann.command("railtracks today", level="easy")
    await solve(ann)
    listed = await ann.command("railtracks games")
    assert listed.text.count("Railz! practice") == 8 and "Easy" not in listed.text
    assert "Medium practice" in (await ann.tap("▶️")).text
    assert "Medium practice" in (await ann.tap("Resume")).text
    assert (await ann.game()).state.board == half_played


async def test_an_unranked_puzzle_can_be_played_again(simcord_server):
    ann = simcord_server.member()
    await ann.command("railtracks today", level="easy")
    assert "Play again" not in (await solve(ann)).labels
    await ann.command("railtracks archive", date="yesterday easy")
    await solve(ann)
    assert "Easy #358, again" in (await ann.tap("Play again")).text
    assert not (await ann.game()).state.board.joins
    assert "Solved!" in (await solve(ann)).text


@pytest.mark.parametrize("text", ["the 24th", "-1", "Rail Tracks #358", "yesterday"])
async def test_the_archive_reads_yesterday_however_it_is_put(simcord_server, text):
    shown = await simcord_server.member().command("railtracks archive", date=text)
    assert "#358** · Thu 24 Dec 2026" in shown.text


async def test_a_date_completes_with_its_level(simcord_server):
    ann = simcord_server.member()
    for text, expected in (("yest", "2026-12-24"), ("hard yest", "2026-12-24 hard")):
        found = await ann.actor.autocomplete(ann.channel, "railtracks archive", "date", text)
        assert found[0]["value"] == expected


async def test_suggestions_follow_the_players_own_language_after_a_restart(socket_server):
    _, admin = await socket_server.server()
    await socket_server.play.players.choose(admin.id, language="de")
    days = await admin.autocomplete("railtracks archive", date="gestern")
    assert [each["value"] for each in days.choices] == ["2026-12-24"]
    await socket_server.restart()
    zones = await admin.autocomplete("railtracks-admin setup", timezone="Wien")
    assert "Österreich" in zones.choices[0]["name"]


async def test_after_a_late_finish_next_is_todays_and_in_the_archive_the_same_dates(
    simcord_server, clock
):
    ann = simcord_server.member()
    await ann.command("railtracks today", level="expert")
    clock.set("2026-12-26T00:30Z")
    await solve(ann)
    assert "Easy #360" in (await ann.tap("Next: Easy #360")).text
    await ann.command("railtracks archive", date="1 March", level="easy")
    await solve(ann)
    assert "Medium #60" in (await ann.tap("Next: Medium")).text


async def test_questions_and_refusals_name_their_puzzle(simcord_server):
    ann = await simcord_server.regular()
    await ann.command("railtracks settings")
    await ann.tap("Text board: off")
    await ann.command("railtracks today", level="hard")
    assert "Restart Hard #359?" in (await ann.pick("restart")).text
    await ann.tap("Keep playing")
    assert "Give up Hard #359?" in (await ann.pick("give-up")).text
    assert "Solved" not in (await ann.tap("Give up")).text
    assert "Hard #359 is over" in (await ann.command("undo")).text


async def test_refused_text_stays_with_its_own_game_and_its_warning_goes(simcord_server):
    ann = await simcord_server.regular()
    await ann.command("railtracks custom", puzzle=TYPED)
    await ann.tap("Type")
    assert "⚠️" in (await ann.submit(ann.result, steps="B3 sideways")).text
    await ann.command("railtracks today", level="easy")
    await ann.tap("Type")
    assert "sideways" not in str(ann.result.modal)
    assert "one of the two boxes" in (await ann.submit(ann.result, steps=" ")).text
    for steps in ("nonsense", "more nonsense", typed((await ann.game()).state.solution[:3])):
        await ann.command("move", steps=steps)
    assert len(on_screen(ann)) == 1 and "⚠️" not in ann.shown.text


async def test_a_newspapers_puzzle_goes_in_by_a_form_that_keeps_what_was_typed(simcord_server):
    ann = simcord_server.member()
    assert "cols " in (await ann.command("railtracks custom", puzzle="my puzzle")).text
    await ann.command("railtracks custom")
    parts = {"columns": "2,1,3,1", "rows": "1 3 1 1", "a": "a1 left", "b": "D4 down"}
    assert "add up to" in (await ann.submit(ann.result, **parts)).text
    await ann.tap("Open the form")
    assert "2,1,3,1" in str(ann.result.modal)
    board = await ann.submit(ann.result, **parts | {"rows": "1312", "pieces": "C2 ┐"})
    assert "Your own puzzle" in board.text and (await ann.game()).state.game.puzzle.rows == (
        1,
        3,
        1,
        2,
    )


async def test_the_list_tells_games_apart_and_discards_only_unranked_ones(simcord_server):
    ann = simcord_server.member()
    await ann.command("railtracks today", level="easy")
    daily = await ann.game()
    await ann.command("railtracks practice", level="easy", size=8)
    await ann.command("railtracks practice", level="easy")
    await ann.command("move", steps=typed((await ann.game()).state.solution[:9]))
    practice = await ann.game()
    listed = await ann.command("railtracks games")
    assert f"6×6 · {len(practice.state.board.ends)} of " in listed.text and "8×8 · " in listed.text
    offered = [option["value"] for option in listed.menu_with(str(practice.id))["options"]]
    assert len(offered) == 2 and str(daily.id) not in offered
    discarded = await ann.pick(str(practice.id))
    assert discarded.labels.count("Resume") == 2
    assert "no game open" in (await ann.command("undo")).text
    await ann.tap("Undo", on=discarded)
    assert (await ann.game()).state.board == practice.state.board
    assert (await ann.command("railtracks games")).labels.count("Resume") == 3


async def test_practice_comes_in_the_size_asked_for_and_so_does_the_next(simcord_server):
    ann = simcord_server.member()
    assert "6 to 10" in (await ann.command("railtracks practice", level="hard", size=12)).text
    await ann.command("railtracks practice", level="medium", size=9)
    first = await ann.game()
    await solve(ann)
    assert "Medium practice, 9×9" in (await ann.tap("Practise more")).text
    second = await ann.game()
    assert second.puzzle.id != first.puzzle.id and second.state.game.puzzle.width == 9
