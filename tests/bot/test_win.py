"""What the end of a game says, and the ticket that Share posts."""

import pytest

from railtracks_bot.play.players import Visitor
from railtracks_bot.play.scoring.earned import earned_line
from railtracks_bot.store.history import OwnRecord
from railtracks_engine.messages import ENGLISH
from tests.bot.fakes import act, last_game, solve_daily

CLEAN = {"hard": OwnRecord(solved=3, best_seconds=100, fewest_hints=0)}


@pytest.fixture
async def ann(socket_server):
    guild, _ = await socket_server.server()
    return socket_server.discord.player(guild.channel, "Ann")


async def solve_in(socket_server, player, seconds):
    await player.command("railtracks today", level="easy")
    socket_server.clock.advance(seconds=seconds)
    return await socket_server.finish(player)


@pytest.mark.parametrize(
    ("seconds", "hints", "before", "field", "line"),
    [
        (99, 0, {}, (9, 9), "Your first solve. Welcome aboard!"),
        (99, 0, {"hard": OwnRecord(3, 100, 1)}, (0, 0), "Your first Hard without hints!"),
        (99, 2, {"easy": OwnRecord(3, 100, 0)}, (0, 0), "Your first Hard!"),
        (99, 0, CLEAN, (9, 9), "A personal best! It was 1:40."),
        (100, 0, {"hard": OwnRecord(24, 100, 0)}, (9, 9), "That makes 25 puzzles solved!"),
        (100, 0, CLEAN, (4, 3), "Faster than 3 of the 4 others here."),
        (100, 0, CLEAN, (4, 2), None),
        (100, 0, CLEAN, (3, 3), None),
    ],
)
def test_a_solve_earns_its_rarest_feat_or_nothing(seconds, hints, before, field, line):
    earned = earned_line("hard", seconds, hints, before, field)
    assert (earned and ENGLISH.say(earned)) == line


async def test_a_personal_best_is_said_and_still_true_when_reopened(socket_server, ann, clock):
    assert "Your first solve" in (await solve_in(socket_server, ann, 60)).text
    clock.advance(days=1)
    assert "A personal best! It was 1:00." in (await solve_in(socket_server, ann, 39)).text
    clock.advance(days=1)
    assert "🏅" not in (await solve_in(socket_server, ann, 50)).text
    clock.advance(days=1)
    await solve_in(socket_server, ann, 20)
    again = await socket_server.press_id(ann, "play:2026-12-26:easy")
    assert "A personal best! It was 1:00." in again.message.text


async def test_a_freeze_is_shown_says_when_it_saved_the_streak_and_marks_the_day(
    socket_server, ann, clock
):
    for _ in range(7):
        won = await socket_server.solve(ann)
        clock.advance(days=1)
    assert "🔥 7-day streak · 🧊 1 freeze" in won.text and "saved" not in won.text
    clock.advance(days=1)
    assert "8-day streak\n🧊 A freeze saved your streak." in (await socket_server.solve(ann)).text
    clock.advance(days=1)
    assert "saved" not in (await socket_server.solve(ann)).text
    stats = (await ann.command("railtracks stats")).message
    assert "a freeze saved the streak: 1." in stats.alt_texts[0]


async def test_a_win_says_when_the_next_puzzles_come_and_offers_a_reminder_once(socket_server):
    guild, _ = await socket_server.server(time="9")
    ann = socket_server.discord.player(guild.channel)
    won = await socket_server.solve(ann)
    tomorrow = socket_server.clock().replace(day=26, hour=9)
    assert f"New puzzles <t:{tomorrow.timestamp():.0f}:R>" in won.text
    await ann.press(won, "Remind me")
    assert "Remind me" not in (await socket_server.solve(ann, "medium")).labels


async def test_giving_up_todays_daily_does_not_say_that_its_day_is_over(socket_server, ann):
    await ann.command("railtracks today", level="easy")
    await act(socket_server.play, Visitor(ann.id), "give-up")
    assert (await last_game(socket_server.play, ann)).over
    text = (await ann.command("railtracks today", level="easy")).message.text
    assert "No points for this one." in text and "day is over" not in text


async def test_share_is_one_ticket_for_the_day_that_keeps_up(socket_server, ann):
    await ann.press(await socket_server.solve(ann), "Share")
    first = ann.channel.messages[0].uploads[0].data
    hard = await socket_server.solve(ann, "hard")
    await socket_server.tick()
    (ticket,) = ann.channel.messages
    assert ticket.uploads[0].data != first
    assert ticket.alt_texts == [
        "A train ticket for 25 December 2026. Easy: 0:00, no hints. Hard: 0:00, no hints. "
        "400 points, 1-day streak"
    ]
    assert "already" in (await ann.press(hard, "Share")).message.text
    ticket.delete()
    await ann.press(hard, "Share")
    assert [message.alt_texts for message in ann.channel.messages] == [ticket.alt_texts]


async def test_an_updated_ticket_stays_in_the_servers_language(socket_server):
    guild, _ = await socket_server.server(time="13", language="de")
    ann = socket_server.discord.player(guild.channel)
    await ann.press(await socket_server.solve(ann), "Share")
    await socket_server.solve(ann, "hard")
    await socket_server.tick()
    assert "400 Punkte" in guild.channel.messages[0].alt_texts[0]


async def test_an_old_days_ticket_keeps_that_days_streak(socket_server, ann, clock):
    first = await socket_server.solve(ann)
    for _ in range(2):
        clock.advance(days=1)
        await solve_daily(socket_server.play, Visitor(ann.id))
    await ann.press(first, "Share")
    assert ann.channel.messages[0].alt_texts[0].endswith("1-day streak")


async def test_share_works_where_the_bot_is_only_an_app(socket_server):
    channel = socket_server.discord.add_guild(has_bot=False).channel
    ann = socket_server.discord.player(channel, "Ann")
    won = await socket_server.solve(ann)
    assert "100 points" in (await ann.press(won, "Share")).message.alt_texts[0]
    assert "just shared" in (await ann.press(won, "Share")).message.text
