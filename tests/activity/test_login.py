"""Who gets in, and as whom."""

import asyncio
import logging
from dataclasses import replace
from pathlib import Path

import aiohttp
import pytest

from railtracks_bot import alerts
from railtracks_bot.chat.core.pacing import Pace
from railtracks_bot.config import Config
from railtracks_bot.service.browser_board import browser_board
from railtracks_bot.service.doctor import findings
from railtracks_bot.web.activity.discord_api import DiscordApi
from railtracks_bot.web.sessions import SESSION_LIFE, pass_for, read_pass
from tests.passes import stored_pass


def refused(answer, status, words):
    assert answer[0] == status and list(answer[1]) == ["error"] and words in answer[1]["error"]


async def test_a_code_works_once_and_only_for_someone_in_the_instance(activity_server):
    activity_server.member("Ann"), activity_server.member("Eve", instance=None)
    refused(await activity_server.attempt("made-up"), 400, "did not accept that login")
    code = activity_server.code("Ann")
    assert (await activity_server.attempt(code))[0] == 200
    refused(await activity_server.attempt(code), 400, "did not accept that login")
    refused(await activity_server.attempt(activity_server.code("Eve")), 400, "does not list you")
    refused(
        await activity_server.attempt(activity_server.code("Ann"), "another"),
        400,
        "does not list you",
    )
    refused(
        await activity_server.attempt(activity_server.code("Ann"), "../../users"), 400, "instance"
    )
    assert (
        await activity_server.play.players.name_in(
            activity_server.guild.id, activity_server.members["Eve"].id
        )
        == ""
    )


async def test_the_server_is_the_one_that_discord_names(activity_server, socket_server):
    ann, (other, _) = activity_server.member("Ann"), await socket_server.server()
    login = await activity_server.log_in("Ann", guild_id=str(other.id), user_id="1")
    session = read_pass(play := activity_server.play, login["pass"])
    assert (session.user_id, session.server_id) == (ann.id, activity_server.guild.id)

    claim = pass_for(play, replace(session, server_id=other.id)).rpartition(".")[0]
    forged = {"pass": f"{claim}.{login['pass'].rpartition('.')[2]}"}
    refused(await activity_server.post("player/open", forged, level="easy"), 401, "not valid")
    refused(await activity_server.start(forged, "race"), 401, "not valid")
    by_link = {"pass": await stored_pass(play, replace(session.visitor, name="Ann"), 0)}
    refused(await activity_server.start(by_link, "race"), 403, "Forbidden")

    # A server without the bot is no server, as in chat.
    activity_server.member(
        "Bo", activity_server.discord.add_guild(has_bot=False).channel, "elsewhere"
    )
    outside = await activity_server.log_in("Bo", "elsewhere")
    assert not (await activity_server.room(outside))["canStart"]
    refused(await activity_server.start(outside, "race"), 400, "only in a server")

    activity_server.play.clock.advance(seconds=SESSION_LIFE.total_seconds())
    assert "Open the Activity again" in (await activity_server.room(login))["error"]


@pytest.mark.parametrize("route", ["oauth", "login", "instance"])
async def test_discord_failing_lets_nobody_in(activity_server, route, monkeypatch):
    activity_server.member("Ann")
    with monkeypatch.context() as patch:
        patch.setattr("railtracks_bot.web.activity.discord_api.LOOKUP_TIMEOUT", 0.3)
        for trouble in ({"status": 403}, {"status": 502}, {"hang": True}):
            fault = activity_server.discord.inject(route, **trouble)
            refused(
                await activity_server.attempt(activity_server.code("Ann")), 503, "could not confirm"
            )
            fault.clear()
    await activity_server.log_in("Ann")

    activity_server.discord.inject(route, status=429, retry_after=60)
    refused(await activity_server.attempt(activity_server.code("Ann")), 503, "could not confirm")
    asked = len(activity_server.discord.requests)
    refused(await activity_server.attempt(activity_server.code("Ann")), 503, "could not confirm")
    assert len(activity_server.discord.requests) == asked


async def test_a_wrong_secret_is_told_to_the_host_and_no_token_is_kept(
    activity_server, caplog, socket_server
):
    caplog.set_level(logging.DEBUG, "railtracks_bot")
    activity_server.member("Ann")
    secret, activity_server.discord.activities.client_secret = (
        activity_server.discord.activities.client_secret,
        "new",
    )
    refused(await activity_server.attempt(activity_server.code("Ann")), 400, "client secret")
    assert "client secret" in alerts.current()
    activity_server.discord.activities.client_secret = secret
    token = (await activity_server.log_in("Ann"))["accessToken"]
    assert "client secret" not in alerts.current()
    file = Path(socket_server.database_url)
    stored = b"".join(each.read_bytes() for each in file.parent.glob(f"{file.name}*"))
    assert token in activity_server.discord.activities.tokens
    assert token not in caplog.text and token.encode() not in stored


async def test_fifty_players_at_one_address_log_in_side_by_side(activity_server, monkeypatch):
    names = [f"Player {number}" for number in range(50)]
    identify, everyone = DiscordApi.identify, asyncio.Barrier(len(names))

    async def once_all_are_being_served(self, code):
        found = await identify(self, code)
        await everyone.wait()
        return found

    monkeypatch.setattr(DiscordApi, "identify", once_all_are_being_served)
    monkeypatch.setattr("railtracks_bot.web.activity.discord_api.LOOKUP_TIMEOUT", 60)

    async def arrive(name):
        activity_server.member(name)
        for path in ("/api/words", "/api/activity", *["/main.js"] * 3):
            async with activity_server.http.get(path, raise_for_status=True):
                pass
        return await activity_server.log_in(name)

    async with asyncio.timeout(120):
        logins = await asyncio.gather(*map(arrive, names))
    assert len({login["player"] for login in logins}) == len(names)
    assert len(activity_server.discord.calls("instance")) == 1


async def test_only_the_request_with_the_bots_token_waits_its_turn(activity_server, monkeypatch):
    activity_server.member("Ann")
    asked_before = []

    async def wait(_pace):
        asked_before.append([len(activity_server.discord.calls(r)) for r in ("oauth", "instance")])

    monkeypatch.setattr(Pace, "wait", wait)
    await activity_server.log_in("Ann")
    assert asked_before == [[1, 0]]


async def test_bad_logins_stop_reaching_discord(activity_server):
    answers = [(await activity_server.attempt("made-up"))[0] for _ in range(60)]
    assert answers.count(400) == len(activity_server.discord.calls("oauth")) < 40
    assert set(answers) == {400, 429}

    async def from_address(number):
        body, address = {"code": "x", "instance": "x"}, {"X-Forwarded-For": f"192.0.2.{number}"}
        async with activity_server.http.post(
            "/api/activity/login", json=body, headers=address
        ) as answer:
            return answer.status

    assert 429 in await asyncio.gather(*map(from_address, range(150)))


async def test_only_discord_may_frame_the_page_and_only_when_the_activity_is_on(
    socket_server, monkeypatch, unused_tcp_port
):
    async def served(bundled, **settings):
        monkeypatch.setattr("railtracks_bot.service.browser_board.sdk_is_bundled", lambda: bundled)
        url, bot = f"http://127.0.0.1:{unused_tcp_port}", socket_server.bot
        api_url = socket_server.discord.api_url
        config = Config(web_port=unused_tcp_port, public_url=url, api_url=api_url, **settings)
        async with (
            browser_board(bot, config),
            aiohttp.ClientSession(url) as http,
        ):
            page, about = await http.get("/"), await http.get("/api/activity")
            assert "activity/" not in await page.text()
            framed_by = page.headers["Content-Security-Policy"].split("frame-ancestors ")[1]
            return framed_by, about.status, bot.has_activity

    assert await served(True, client_secret="") == ("'none'", 404, False)
    assert await served(False, client_secret="s") == ("'none'", 404, False)
    discord = (
        "https://discord.com https://*.discord.com https://discordapp.com https://*.discordapp.com"
    )
    assert await served(True, client_secret="s") == (discord, 200, True)


async def test_doctor_says_what_the_activity_still_needs(socket_server, monkeypatch, tmp_path):
    discord = socket_server.discord

    async def last(bundled, **settings):
        monkeypatch.setattr("railtracks_bot.service.doctor.sdk_is_bundled", lambda: bundled)
        # With no database yet, the public address is not tried.
        config = Config(database=str(tmp_path / "none.db"), api_url=discord.api_url, **settings)
        return [each async for each in findings(config.with_token(discord.token))][-1]

    good, text = await last(False, client_secret="wrong")
    needs = ("make activity", "public_url", "Enable Activities", "refuses client_secret")
    assert not good and all(each in text for each in needs)
    discord.application.enable_activities()
    secret = discord.activities.client_secret
    good, text = await last(True, client_secret=secret, public_url="https://127.0.0.1:1")
    assert good and "from / to 127.0.0.1:1" in text
