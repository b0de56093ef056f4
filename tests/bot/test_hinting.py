"""Hints in Discord: their steps, their price, the practice they lead to, and the work they take."""

import asyncio
import random
import threading
from dataclasses import replace

import pytest

from railtracks_bot.play.games import hinting
from railtracks_bot.play.games.tracks import hint_on_show, walkthrough_of
from railtracks_bot.play.players import Visitor
from railtracks_engine.board import Board
from railtracks_engine.generator import generate_for
from railtracks_engine.hints import Coaching, Pattern, walkthrough
from railtracks_engine.lessons import LESSONS
from tests.bot.fakes import SeededMaker, act, last_game, typed

ANN, BO = Visitor(1), Visitor(2)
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

    hinting._presses.clear()
    hinting._walkthroughs.clear()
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
    return await hint_on_show(await ann.game())


async def test_the_reasons_come_a_step_at_a_time_for_free(simcord_server):
    ann = simcord_server.member()
    hint, pictures = await at_a_pattern(ann), set()
    assert len(hint.steps) > 1 and ann.shown.button("Back")["disabled"]
    for number, step in enumerate(hint.steps, 1):
        if number > 1:
            await ann.tap("Next")
        assert ann.shown.text.startswith(f"💡 {step.text}\n")
        assert ("**Join " in ann.shown.text) == (step is hint.steps[-1])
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


async def test_a_hint_is_worked_out_once(play, worked_out):
    await play.opener.daily(ANN, "easy")
    await play.opener.daily(BO, "easy")
    await asyncio.gather(act(play, ANN, "hint"), act(play, BO, "hint"))
    await act(play, ANN, "loose-end")
    game = await last_game(play, ANN)
    await asyncio.gather(*(hint_on_show(game) for _ in range(30)))
    assert len(worked_out) == 1
    hinting._presses.clear()
    await asyncio.gather(*(hint_on_show(game) for _ in range(30)))
    assert len(worked_out) == 2


async def test_a_walkthrough_is_worked_out_once(play, worked_out, monkeypatch):
    await play.opener.daily(ANN, "easy")
    game, asked, next_hint = await act(play, ANN, "give-up"), [], hinting.next_hint
    monkeypatch.setattr(hinting, "next_hint", lambda *given: asked.append(1) or next_hint(*given))
    first, *others = await asyncio.gather(*(walkthrough_of(game) for _ in range(5)))
    assert len(asked) == len(first) and others == [first] * 4


async def test_one_asker_has_one_hint_in_hand_and_holds_up_nobody(worked_out, monkeypatch):
    slow, quick = LESSONS[4], LESSONS[0]
    begun, busy, go_on, press = [], threading.Event(), threading.Event(), Coaching.press

    def held(coaching, board, solution):
        if board.puzzle == slow.puzzle:
            begun.append(board)
            busy.set()
            go_on.wait(30)
        return press(coaching, board, solution)

    def ask(asker, lesson, *dots):
        board = replace(Board(lesson.puzzle), dots=frozenset(dots))
        return asyncio.create_task(hinting.press_in_turn(asker, Coaching(), board, lesson.solution))

    monkeypatch.setattr(Coaching, "press", held)
    first, *rest = (ask("Ann", slow, cell) for cell in slow.puzzle.cells)
    try:
        await asyncio.to_thread(busy.wait, 30)
        first.cancel()
        assert (await ask("Bo", quick)).tier == 1
        assert len(begun) == 1
    finally:
        go_on.set()
    await asyncio.gather(*rest)
    assert len(begun) == len(slow.puzzle.cells)
