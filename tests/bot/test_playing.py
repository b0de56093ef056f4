"""Games played inside Discord, through discord.py."""

from itertools import pairwise
from random import Random

import pytest

from railtracks_bot.chat.routes import ROUTES
from railtracks_bot.play.games.railz import RAILZ
from railtracks_bot.play.players import Visitor
from railtracks_bot.store import puzzles
from railtracks_engine.grid import Cell, joins_along
from railtracks_engine.hints import walkthrough
from railtracks_engine.lessons import LESSONS
from railtracks_engine.puzzle import Level
from railtracks_engine.railz import deal
from tests.bot.fakes import act, last_game, typed

BLANK_ID = '{"cols":[6,1,4,3,3,3,4],"rows":[3,3,6,5,2,3,2],"a":["A6","left"],"b":["E7","down"]}'


async def on_blank(simcord_server):
    ann = await simcord_server.regular()
    await ann.command("railtracks custom", puzzle=BLANK_ID)
    return ann


async def joins(member):
    return " ".join(map(str, sorted((await member.game()).state.board.joins)))


async def follow_hints_on_the_pad(member):
    """Makes each hinted join, in order: the cursor goes to whichever end of it suits best."""
    state = (await member.game()).state
    order = [stage.hint.join for stage in walkthrough(state.game.puzzle, state.solution)]
    for join, after in pairwise([*order, ()]):
        cursor = (await member.game()).state.pad.cursor
        start, end = join
        if cursor == end or (cursor != start and start in after):
            start, end = end, start
        if cursor != start:
            await member.go_to(str(start))
        await member.tap(start.side_towards(end))


async def test_a_whole_game_with_a_restart_in_the_middle(simcord_server):
    ann = simcord_server.member()
    assert "/railtracks today" in (await ann.command("move", steps="B3 right")).text
    assert "Hard #359" in (await ann.command("railtracks today", level="hard")).text
    assert ann.result.ephemeral
    solution = (await ann.game()).state.solution
    await ann.command("move", steps=typed(solution[:6]))
    laid = await joins(ann)
    assert "Hint 1 of 3" in (await ann.command("hint")).text
    await simcord_server.restart()
    assert laid and await joins(ann) == laid
    assert "Hint 2 of 3" in (await ann.tap("Hint")).text
    assert "Hint 3 of 3" in (await ann.command("hint")).text
    won = await ann.command("path", steps=typed(solution))
    for words in ("Solved!", "3 hints", "255 points", "1-day streak"):
        assert words in won.text
    assert won.message.attachments[0].filename == "train.gif"
    assert "**Ann** (you) · **255**" in (await ann.command("leaderboard")).text
    assert "Expert #359" in (await ann.tap("Next: Expert", on=won)).text


@pytest.mark.parametrize("level", list(Level))
async def test_each_level_by_buttons_and_menus_alone(simcord_server, level):
    ann = await simcord_server.regular()
    await ann.command("railtracks today", level=level)
    await follow_hints_on_the_pad(ann)
    assert "Solved!" in ann.shown.text


@pytest.mark.parametrize("level", list(Level))
async def test_each_level_by_typing_alone(simcord_server, level):
    ann = simcord_server.member()
    await ann.command("railtracks today", level=level)
    for cell, onto in pairwise((await ann.game()).state.solution):
        if "Solved!" not in ann.shown.text:
            await ann.command("move", steps=f"{cell} {cell.side_towards(onto)}")
    assert "Solved!" in ann.shown.text


async def test_arrows_are_one_stroke_and_the_opposite_takes_back(simcord_server):
    ann = await on_blank(simcord_server)
    for name in ("up", "up", "right", "left"):
        await ann.tap(name)
    assert await joins(ann) == "A4–A5 A5–A6"
    await ann.tap("undo")
    assert await joins(ann) == ""
    await ann.tap("redo")
    await ann.tap("down")
    assert await joins(ann) == "A5–A6"
    await ann.tap("Pen down")
    await ann.tap("right")
    assert await joins(ann) == "A5–A6" and "at B5" in ann.shown.text


async def test_the_pen_glides_over_fixed_pieces(simcord_server):
    ann = simcord_server.member()
    fixed = BLANK_ID.replace("}", ',"fixed":{"A4":"UD","A3":"UD"}}')
    await ann.command("railtracks custom", puzzle=fixed)
    await ann.tap("up")
    assert "at A2" in (await ann.tap("up")).text


async def test_marks_and_the_rare_actions(simcord_server):
    ann = await on_blank(simcord_server)
    await ann.go_to("B1")
    await ann.tap("dot")
    await ann.pick("cross-finished")
    board = (await ann.game()).state.board
    assert board.dots == {Cell.named("B1")} and len(board.empty) == 6
    await ann.pick("restart")
    await ann.tap("Keep playing")
    assert (await ann.game()).state.board == board
    await ann.pick("restart")
    await ann.tap("Restart")
    assert not (await ann.game()).state.board.empty
    await ann.pick("give-up")
    assert "the solution" in (await ann.tap("Give up")).text
    assert "Review" in ann.shown.labels


async def test_walls_pencil_and_the_next_end(simcord_server):
    ann = await on_blank(simcord_server)
    assert sum(part["type"] == 1 for part in ann.shown.parts) == 6
    await ann.tap("Wall")
    assert "Walls: A5–A6" in (await ann.tap("up")).alt_text
    assert "Wrong walls: A5–A6" in (await ann.tap("Hint")).alt_text
    await ann.tap("undo")
    await ann.tap("Pencil")
    assert "In pencil: A6–B6" in (await ann.tap("right")).alt_text
    assert "Keep or drop" in (await ann.tap("Hint")).text
    await ann.tap("Drop")
    assert await joins(ann) == "" and "at E7" in (await ann.tap("Next end")).text
    await ann.tap("Pencil")
    await ann.tap("up")
    assert "pencil" not in (await ann.tap("Keep")).alt_text and await joins(ann) == "E6–E7"


async def test_a_lesson_stays_in_view_and_leads_back_to_the_game(simcord_server):
    ann = await on_blank(simcord_server)
    assert "Resume: Your own puzzle" in (await ann.command("railtracks learn")).labels
    await ann.tap("2. Counting")
    assert str(LESSONS[1].message) in (await ann.tap("Hint")).text
    assert "Your own puzzle** · at A6" in (await ann.tap("Resume: Your own puzzle")).text


async def test_a_refusal_names_the_step_and_changes_nothing(simcord_server):
    ann = await on_blank(simcord_server)
    assert "leaves the grid" in (await ann.tap("left")).text
    assert "G3 right" in (await ann.command("move", steps="F3 right right")).text
    assert "<@1>" not in (await ann.command("move", steps="<@1> @everyone")).text
    assert await joins(ann) == ""


async def test_a_line_that_does_not_win_is_told_why(simcord_server):
    ann = await on_blank(simcord_server)
    shown = await ann.command("path", steps="A6 E6 E7")
    assert "A and B are linked, but column A has 1 of 6" in shown.text


async def test_a_pasted_puzzle_with_nothing_to_solve_is_refused(simcord_server):
    shown = await simcord_server.member().command(
        "railtracks custom", puzzle="3x3:fCb,S1,0,0,0,0,S1"
    )
    assert "nothing to solve" in shown.text


async def test_boards_do_not_pile_up(simcord_server):
    ann = await on_blank(simcord_server)
    for steps in ("B3 right", "down", "x G1"):
        await ann.command("move", steps=steps)
    assert len(simcord_server.channel.history(viewer=ann.actor)) == 1


async def test_an_old_board_acts_on_its_own_game_as_it_stands(simcord_server):
    ann = await on_blank(simcord_server)
    old = await ann.tap("up")
    await simcord_server.restart()
    await ann.command("move", steps="up")
    await ann.command("railtracks today", level="easy")
    assert "Your own puzzle** · at A3" in (await ann.tap("up", on=old)).text


async def test_a_form_survives_a_restart_and_keeps_what_was_refused(simcord_server):
    ann = await on_blank(simcord_server)
    await ann.tap("Type")
    form = ann.result
    await simcord_server.restart()
    assert "⚠️" in (await ann.submit(form, steps="B3 sideways")).text
    await ann.tap("Type")
    assert "B3 sideways" in str(ann.result.modal)
    await ann.submit(ann.result, steps="b3r; x d4")
    assert await joins(ann) == "B3–C3"


async def test_settings(simcord_server):
    ann = await on_blank(simcord_server)
    light = await ann.shown.message.attachments[0].read()
    await ann.pick("settings")
    await ann.pick("dark")
    await ann.tap("WASD: off")
    assert await (await ann.tap("Back to the board")).message.attachments[0].read() != light
    await ann.command("move", steps="B3 w d")
    assert await joins(ann) == "B2–B3 B2–C2"
    await ann.command("railtracks settings")
    await ann.tap("Text board: off")
    board = await ann.command("undo")
    assert not board.message.attachments and "Up" in board.labels


async def test_lessons_are_offered_and_lead_one_to_the_next(simcord_server):
    ann = simcord_server.member()
    await ann.command("railtracks learn")
    await ann.tap(ann.shown.labels[0])
    for lesson in LESSONS:
        assert str(lesson.message) in ann.shown.text
        won = await ann.command("path", steps=typed(lesson.solution))
        await ann.tap(won.labels[0])
    assert "Easy" in ann.shown.labels
    lessons = await ann.command("railtracks learn")
    assert all(lessons.button(label)["emoji"]["name"] == "✅" for label in lessons.labels)
    assert "Full and empty lines first" in (await ann.command("railtracks help")).text


async def test_the_archive(simcord_server):
    ann = simcord_server.member()
    assert "Easy #1*" in (await ann.command("railtracks archive", date="1 jan", level="easy")).text
    won = await ann.command("path", steps=typed((await ann.game()).state.solution))
    assert "Unranked" in won.text
    choices = await ann.actor.autocomplete(
        simcord_server.channel, "railtracks archive", "date", "#1"
    )
    assert choices[0]["name"] == "Thu 1 Jan 2026 · #1 · ✓ Easy"
    asked = await ann.command("railtracks archive", date="03/04")
    assert asked.labels == ["4 March 2026", "3 April 2026"]
    assert "#93" in (await ann.tap("3 April 2026")).text
    assert "not out yet" in (await ann.command("railtracks archive", date="tomorrow")).text


async def test_a_bug_and_an_unknown_control_are_answered(simcord_server, monkeypatch):
    ann = await on_blank(simcord_server)
    board = ann.shown
    monkeypatch.setattr("railtracks_bot.chat.tracks.scene.draw_board", None)
    assert "went wrong on my side" in (await ann.tap("up")).text
    monkeypatch.setattr("railtracks_bot.chat.client.ROUTES", {"games": ROUTES["games"]})
    assert "Your unfinished games" in (await ann.tap("up", on=board)).text


@pytest.mark.slow
async def test_a_game_of_railz_with_a_restart_in_the_middle(simcord_server):
    async with simcord_server.play.database.write() as db:
        await puzzles.add(db, "railz", puzzles.Series.STOCK, "railz", deal(Random(1)).to_json())
    ann = simcord_server.member()
    await ann.command("railz today")
    await ann.command("railz place", cell="z9")
    assert "⚠️" in ann.shown.text
    await ann.command("railz today")
    while not (game := (await last_game(simcord_server.play, ann.actor, RAILZ)).state).over:
        if len(game.moves) == 20:
            await simcord_server.restart()
        best = max(game.free, key=lambda cell: game.place(cell).score)
        await ann.pick(str(best))
    assert ann.taps == 2 * len(game.moves) and "Game over" in ann.shown.text
    assert f"(you) · **{game.score:,}**" in (await ann.command("railz leaderboard")).text
    assert "Game over" in (await ann.command("railz today")).text
    assert "Railz" in (await ann.command("railtracks stats")).alt_text
    export = await (await ann.command("railtracks export")).message.attachments[0].read()
    assert b'"railz"' in export and str(game.moves[-1]).encode() in export
    await ann.command("railtracks forget")
    await ann.tap("Delete everything")
    assert "you have had your try" in (await ann.command("railz today")).text


async def test_undo_after_drop_brings_the_pencil_back_as_pencil(simcord_server):
    ann = await on_blank(simcord_server)
    assert "There is nothing to undo." in (await ann.command("undo")).text
    await ann.command("move", steps="x G1")
    for name in ("Pencil", "up", "Drop"):
        await ann.tap(name)
    back = await ann.tap("undo")
    assert "In pencil: A5–A6" in back.alt_text and "Drop" in back.labels
    await ann.command("undo")
    assert "Keep or drop it to go further back" in (await ann.command("undo")).text


async def test_each_move_is_recorded_with_its_time_in_under_two_kilobytes(simcord_server, clock):
    ann = await simcord_server.regular()
    await ann.command("railtracks today", level="expert")
    play, game = simcord_server.play, await ann.game()
    puzzle, line = game.state.game.puzzle, game.state.solution
    slipped_on = [cell for cell in line[::3] if cell not in puzzle.pieces]
    slips = [f"{verb} {cell}" for cell in slipped_on for verb in ("x", "erase")]
    crosses = [f"x {cell}" for cell in puzzle.cells if cell not in line]
    joins = [typed(join) for join in joins_along(line) if join not in puzzle.fixed_joins]
    for steps in (moves := [*slips, *crosses, *joins]):
        clock.advance(seconds=12)
        await act(play, Visitor(ann.actor.id), "steps", steps)
    won = (await ann.game()).state
    moments = list(won.record.moments(puzzle))
    assert [moment.seconds for moment in moments] == [12 * n for n in range(1, len(moves) + 1)]
    assert moments[-1].board == won.board and len(won.record.text) < 2000
