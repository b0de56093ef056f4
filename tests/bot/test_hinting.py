"""Hints in Discord: their steps, their price, the practice they lead to, and the work they take."""

import random
import re

import pytest

from railtracks_bot.play.games.tracks import hint_on_show
from railtracks_bot.play.players import Visitor
from railtracks_engine.generator import generate_for
from railtracks_engine.hints import Coaching, Pattern, walkthrough
from tests.bot.fakes import SeededMaker, act, last_game, typed
from tests.bot.test_playing import BLANK_ID

ANN = Visitor(1)
PATTERNED = (
    '{"cols":[5,5,3,2,2,4,7],"rows":[5,4,4,2,4,3,6],"a":["D1","up"],"b":["A1","up"],'
    '"fixed":{"B2":"LR"}}'
)


@pytest.fixture
def worked_out(monkeypatch):
    """The boards on which a hint has been worked out."""
    boards, press = [], Coaching.press

    def counted(coaching, board, solution):
        boards.append(board)
        return press(coaching, board, solution)

    monkeypatch.setattr(Coaching, "press", counted)
    return boards


async def at_a_pattern(ann):
    """Lays the joins before the first hint that needs a pattern, and asks until it is argued."""
    await ann.command("railtracks custom", puzzle=PATTERNED)
    state = (await ann.game()).state
    stage = next(s for s in walkthrough(state.game.puzzle, state.solution) if s.hint.pattern)
    await ann.command("move", steps="; ".join(f"{a} to {b}" for a, b in sorted(stage.board.joins)))
    for _ in range(3):
        await ann.tap("Hint")
    return await hint_on_show(await ann.game(), ann.simcord_server.play.jobs)


async def test_the_reasons_come_a_step_at_a_time_for_free(simcord_server):
    ann = await simcord_server.regular()
    hint, pictures = await at_a_pattern(ann), set()
    assert len(hint.steps) > 1 and ann.shown.button("Back")["disabled"]
    for number, step in enumerate(hint.steps, 1):
        if number > 1:
            await ann.tap("Next")
        assert ann.shown.text.startswith("💡 **Join ") and f"\n{step.text}\n" in ann.shown.text
        pictures.add(await ann.shown.message.attachments[0].read())
    assert len(pictures) > 1 and ann.shown.button("Next")["disabled"]
    assert f"Step {len(hint.steps) - 1} of" in (await ann.tap("Back")).text
    state = (await ann.game()).state
    assert state.hints == {hint.pattern: 3} and state.pad.cursor in hint.highlight.join
    await simcord_server.restart()
    stale = ann.shown
    await ann.command("move", steps="{} to {}".format(*hint.highlight.join))
    assert "💡" not in (await ann.tap("Next", on=stale)).text


async def test_the_price_is_said_before_the_press(simcord_server):
    ann = simcord_server.member()
    await ann.command("railtracks today", level="easy")
    for _ in range(3):
        assert "costs 5% of the points" in ann.shown.text
        await ann.command("hint")
    assert "next press of Hint is free" in ann.shown.text
    assert "3 hints" in (await ann.tap("Hint")).text
    await ann.command("railtracks today", level="medium")
    simcord_server.play.clock.advance(days=2)
    assert "5%" not in (await ann.tap("Hint")).text
    assert "5%" not in (await ann.command("railtracks practice", level="easy")).text
    play, visitor = simcord_server.play, Visitor(ann.actor.id, simcord_server.guild.id, "Ann")
    await play.races.start(visitor, (await play.races.open(visitor, "easy")).id)
    assert "adds 30 s" in (await ann.command("hint")).text


async def test_help_with_a_pattern_leads_to_shared_practice(simcord_server, monkeypatch):
    made = []

    async def make_for(_, topic, owner=None):
        made.append((topic, owner))
        return generate_for(Pattern.LAST_CELL, random.Random(len(made)))

    monkeypatch.setattr(SeededMaker, "make_for", make_for)
    ann, bo = simcord_server.member(), simcord_server.member("Bo")
    pattern = (await at_a_pattern(ann)).pattern
    won = await ann.command("path", steps=typed((await ann.game()).state.solution))
    assert f"Hints helped with {pattern.label}." in won.text
    assert f"Practice: {pattern.label}" in (await ann.tap(f"Practise: {pattern.label}")).text
    first = (await ann.game()).puzzle.id
    shared = await simcord_server.play.opener.practice_on(Visitor(bo.actor.id), pattern)
    assert shared.puzzle.id == first and made == [(pattern, ann.actor.id)]
    assert f"Hints: {pattern.label} 3" in (await ann.command("railtracks stats")).alt_text
    await ann.pick(pattern)
    assert (await ann.game()).puzzle.id != first


async def test_a_hint_is_worked_out_once_and_passed_on(play, worked_out):
    await play.opener.daily(ANN, "easy")
    given = await hint_on_show(await act(play, ANN, "hint"), play.jobs)
    assert given.tier == 1 and len(worked_out) == 1
    assert await hint_on_show(await last_game(play, ANN), play.jobs) == given


async def test_the_third_press_names_the_join_and_a_further_one_steps_on_free(simcord_server):
    ann = simcord_server.member()
    hint = await at_a_pattern(ann)
    answer = re.search(r"Join (\w+) to (\w+)", ann.shown.text)
    assert set(answer.groups()) == set(map(str, hint.highlight.join))
    for step in (*range(2, len(hint.steps) + 1), 1):
        text = (await ann.command("hint")).text
        assert answer[0] in text and f"Step {step} of" in text and "3 hints" in text


async def test_a_mistake_offers_to_go_back_in_one_step_that_undo_reverses(simcord_server):
    ann = simcord_server.member()
    await ann.command("railtracks custom", puzzle=BLANK_ID)
    await ann.command("move", steps="A6 to A3")
    before = (await ann.game()).state.board
    for steps in ("A3 to B3", "B3 to B5", "x G1"):
        await ann.command("move", steps=steps)
    astray = (await ann.game()).state.board
    await ann.tap("Hint")
    assert "at A3" in (await ann.tap("Go back to before it")).text
    assert (await ann.game()).state.board == before
    await ann.tap("undo")
    assert (await ann.game()).state.board == astray


async def test_a_wrong_dot_is_named_and_not_the_crosses_that_follow_it(simcord_server):
    ann = simcord_server.member()
    await simcord_server.play.players.choose(ann.actor.id, auto_cross=True)
    await ann.command("railtracks custom", puzzle=BLANK_ID)
    await ann.command("move", steps="dot B4")
    said = (await ann.command("hint")).text
    assert "B4" in said and "B1" not in said
    refused = (await ann.command("move", steps="erase B1")).text
    assert "B1 is crossed out because" in refused and "Cleared" not in refused
    await ann.command("move", steps="erase B4")
    assert not (await ann.game()).state.board.empty
