"""Taps that come faster than Discord answers, and how much one person may ask for."""

import asyncio
import json
from types import SimpleNamespace

import pytest

from railtracks_bot.chat.core import admission
from railtracks_bot.play import costs
from railtracks_bot.play.costs import Throttle, TooFastError
from railtracks_engine.formats import puzzle_to_json
from tests.bot.tapping import cursor_of, drawn_in_order, press, rehearse
from tests.samples import BLANK, BLANK_SOLUTION


@pytest.fixture
def discord(socket_server):
    return socket_server.discord


async def on_blank(discord):
    player = discord.player()
    return player, await player.command(
        "railtracks custom", puzzle=json.dumps(puzzle_to_json(BLANK))
    )


async def test_fast_taps_apply_in_order_and_outdated_boards_are_not_drawn(discord):
    sides, cells = await rehearse(*await on_blank(discord), BLANK_SOLUTION, 60)
    ann, board = await on_blank(discord)
    discord.round_trip, taps = 0.3, []
    for side in sides:
        taps.append(press(ann, board, side))
        await asyncio.sleep(0.02)
    await taps[-1]
    await asyncio.gather(*(tap.acknowledged() for tap in taps))
    assert cursor_of(taps[-1]) == cells[-1] and drawn_in_order(taps, cells)
    assert sum(bool(tap.messages) for tap in taps) < len(taps)


async def test_players_who_only_wait_for_discord_leave_room_for_others(discord, monkeypatch):
    (ann, board), bo = await on_blank(discord), discord.player()
    monkeypatch.setattr(admission, "MAX_WORKING", 1)
    fault = discord.inject("callback", hang=True)
    waiting = press(ann, board, "up")
    await discord.until(lambda: fault.hits)
    assert "very busy" not in (await bo.command("railtracks help")).message.text
    await waiting


@pytest.mark.slow
async def test_two_hundred_players_who_ask_at_once_are_all_served(discord):
    discord.round_trip = 0.3
    asked = [discord.player().command("railtracks today", level="easy") for _ in range(200)]
    assert all(answer.message.uploads for answer in await asyncio.gather(*asked))


async def test_a_flood_is_refused_once_and_costs_others_nothing(socket_server, discord):
    ann, _ = await on_blank(discord)
    socket_server.play.costs = Throttle(per_second=0.001, burst=2.5)
    first, second, refused, ignored = (ann.command("move", steps="up") for _ in range(4))
    assert "too many requests" in (await refused).message.text
    await first
    assert "at A4" in (await second).message.text and ignored.callback is None
    assert (await ann.autocomplete("railtracks archive", date="yes")).choices == []
    (choice, *_) = (await discord.player().autocomplete("railtracks archive", date="yes")).choices
    assert choice["value"] == "2026-12-24"


async def test_a_long_move_is_charged_by_its_length(socket_server, discord):
    ann, _ = await on_blank(discord)
    socket_server.play.costs = Throttle(per_second=0.001, burst=15)
    there_and_back = "up down " * 25
    assert (await ann.command("move", steps=there_and_back)).message.uploads
    assert "too many requests" in (await ann.command("move", steps=there_and_back)).message.text
    socket_server.play.costs = Throttle()
    assert "2,000" in (await ann.command("move", steps="up " * 1999)).message.text


def test_what_is_spent_is_earned_back_and_a_refusal_costs_nothing(monkeypatch):
    now = [1000.0]
    monkeypatch.setattr(costs, "time", SimpleNamespace(monotonic=lambda: now[0]))
    throttle = Throttle(per_second=2, burst=10)
    throttle.charge("Ann", 10)
    for _ in range(100):
        with pytest.raises(TooFastError):
            throttle.charge("Ann", 1)
    throttle.charge("Bo", 10)
    now[0] += 2
    throttle.charge("Ann", 4)
    now[0] += 1000
    with pytest.raises(TooFastError):
        throttle.charge("Ann", 11)
