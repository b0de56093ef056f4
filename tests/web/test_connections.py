"""Push, and how many connections are kept and for how long."""

import asyncio
import logging
import resource
import sys
from contextlib import AsyncExitStack
from urllib.parse import urlsplit

import aiohttp
import pytest

from railtracks_bot.play.games.interface import GameAction
from railtracks_bot.play.players import Visitor
from railtracks_bot.web import connections, limits, push, sessions
from railtracks_engine.grid import Cell
from tests.bot.command import CLEAN
from tests.hosting.programs import server
from tests.hosting.waiting import free_port
from tests.passes import stored_pass
from tests.samples import BLANK
from tests.web.conftest import ANN


@pytest.fixture
async def watch(site, http):
    """Opens a push connection to the visitor's game of the blank puzzle."""
    async with AsyncExitStack() as stack:

        async def watch(visitor=ANN, **hello):
            game = await site.play.opener.custom(visitor, BLANK)
            socket = await stack.enter_async_context(http.ws_connect("/api/push"))
            shown = await stored_pass(site.play, visitor, game.id)
            await socket.send_json({"pass": shown} | hello)
            return game.id, socket

        yield watch


async def next_from(socket):
    message = await socket.receive(timeout=20)
    return message.json() if message.type is aiohttp.WSMsgType.TEXT else "closed"


async def test_a_change_is_pushed_and_a_heartbeat_follows_until_the_link_expires(
    site, watch, clock, monkeypatch
):
    game_id, socket = await watch()
    assert (await next_from(socket))["empty"] == []
    monkeypatch.setattr(push, "HEARTBEAT", 0.05)
    await site.play.games.act(ANN, game_id, GameAction("cross", (Cell.named("C3"),)))
    while (view := await next_from(socket)) is None:
        pass
    assert (view["empty"], view["cursor"]) == (["C3"], "C3")
    assert await next_from(socket) is None
    clock.advance(seconds=sessions.SESSION_LIFE.total_seconds())
    while (last := await next_from(socket)) is None:
        pass
    assert last == "closed"


async def test_a_second_tab_on_one_game_waits_longer_between_pushes(site, watch, monkeypatch):
    monkeypatch.setattr(push, "_PAUSE_PER_COPY", 3600)
    game_id, first = await watch()
    await next_from(first)
    _, second = await watch()
    await next_from(second)
    await site.play.games.act(ANN, game_id, GameAction("cross", (Cell.named("C3"),)))
    assert (await next_from(first))["empty"] == ["C3"]
    with pytest.raises(TimeoutError):
        await second.receive(timeout=0.3)


async def test_push_needs_a_pass_for_that_game_and_is_bounded(watch, monkeypatch):
    bos_game, bos = await watch(Visitor(2, 10, "Bo"))
    assert await next_from(bos) != "closed"
    for hello in ({"pass": "forged"}, {"game": bos_game}, {"game": "x"}, {"more": "x" * 2000}):
        assert await next_from((await watch(**hello))[1]) == "closed"
    firsts = [await next_from((await watch())[1]) for _ in range(push.PER_PLAYER + 1)]
    assert firsts.index("closed") == push.PER_PLAYER
    monkeypatch.setattr(push, "SHARE", 5 / connections.most_connections())
    assert await next_from((await watch(Visitor(3, 10, "Cy")))[1]) == "closed"


async def test_silent_slow_and_broken_requests_are_closed_without_a_word_in_the_log(
    site, monkeypatch, caplog
):
    async def closed_after(sent):
        reader, writer = await asyncio.open_connection("127.0.0.1", urlsplit(site.url).port)
        writer.write(sent)
        await reader.read()
        writer.close()

    monkeypatch.setattr(connections, "IDLE_SECONDS", 0.3)
    head = b"Host: x\r\nUpgrade: websocket\r\nConnection: upgrade\r\nSec-WebSocket-Version: 13\r\n"
    async with asyncio.timeout(20):
        await asyncio.gather(
            closed_after(b""),
            closed_after(b"GET / HTTP/1.1\r\nHost"),
            closed_after(
                b"POST /api/guest/game HTTP/1.1\r\nHost: x\r\nContent-Length: 99\r\n\r\n{"
            ),
            closed_after(b"GET /api/guest HTTP/1.1\r\nHost: x\r\n\r\n"),
            closed_after(b"GET /api/guest HTTP/1.1\r\nContent-Length: no\r\n\r\n"),
            closed_after(
                b"GET /api/push HTTP/1.1\r\n%sSec-WebSocket-Key: %s==\r\n\r\n" % (head, b"A" * 22)
            ),
        )
    await asyncio.sleep(0.05)
    assert [record for record in caplog.records if record.levelno >= logging.WARNING] == []


async def test_one_address_gives_up_its_own_oldest_connection(site, monkeypatch):
    monkeypatch.setattr(connections.Proxies, "include", lambda self, peer: False)
    port = urlsplit(site.url).port
    opened = [
        await asyncio.open_connection("127.0.0.1", port) for _ in range(connections.PER_ADDRESS + 1)
    ]
    await asyncio.wait_for(opened[0][0].read(), 10)
    assert not any(reader.at_eof() for reader, _ in opened[1:])
    for _, writer in opened:
        writer.close()


@pytest.mark.slow
async def test_1050_silent_connections_leave_a_server_with_1024_descriptors_working(tmp_path):
    if connections.most_connections() < 600:
        pytest.skip(f"This process may open only {resource.getrlimit(resource.RLIMIT_NOFILE)}")
    port, log = free_port(), tmp_path / "log"
    script = f'ulimit -n 1024; exec "{sys.executable}" -m railtracks_bot web >"{log}" 2>&1'
    env = CLEAN | {"RAILTRACKS_WEB_PORT": str(port)}
    async with server("sh", "-c", script, port=port, cwd=tmp_path, env=env):
        opened = await asyncio.gather(
            *(asyncio.open_connection("127.0.0.1", port) for _ in range(1050))
        )
        async with aiohttp.ClientSession(f"http://127.0.0.1:{port}") as http:
            answer = await http.post("/api/guest/game", json={"level": "easy"})
            assert (await answer.json())["level"] == "easy"
        for _, writer in opened:
            writer.close()
    assert len(log.read_text()) < 1000 and "Too many open files" not in log.read_text()


async def test_one_address_has_few_requests_in_hand_and_holds_up_no_other(site, http, monkeypatch):
    begun, go_on, daily = [], asyncio.Event(), site.play.guests.daily

    async def held(day, level):
        begun.append(level)
        if level == "medium":
            await go_on.wait()
        return await daily(day, level)

    async def look(level, address):
        headers = {"X-Forwarded-For": address}
        async with http.post("/api/guest/game", json={"level": level}, headers=headers) as answer:
            return answer.status

    monkeypatch.setattr(site.play.guests, "daily", held)
    flood = [
        asyncio.create_task(look("medium", "192.0.2.1")) for _ in range(limits.MOST_IN_HAND + 1)
    ]
    assert await next(asyncio.as_completed(flood)) == 429
    assert await look("easy", "192.0.2.2") == 200
    assert begun == ["medium"] * limits.AT_ONCE + ["easy"]
    go_on.set()
    assert sorted(await asyncio.gather(*flood)) == [200] * limits.MOST_IN_HAND + [429]
