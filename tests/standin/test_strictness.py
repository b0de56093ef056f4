"""The stand-in refuses what Discord would."""

import aiohttp
import pytest

from railtracks_bot.chat.core.requests import USER_AGENT
from tests.standin import Message, StandIn, openapi
from tests.standin.limits import check_message
from tests.standin.wire import Violation


def as_bot(discord, agent=USER_AGENT):
    return aiohttp.ClientSession(
        headers={"Authorization": f"Bot {discord.token}", "User-Agent": agent}
    )


async def test_a_request_needs_a_bots_user_agent():
    async with StandIn() as discord, as_bot(discord, "Python/3.11") as http:
        refusal = await http.get(f"{discord.api_url}/users/@me")
        assert (await refusal.json())["code"] == 40333 and "User-Agent" in discord.violations[0]


async def test_each_channel_has_a_bucket_which_its_headers_count_down():
    async with StandIn() as discord, as_bot(discord) as http:
        discord.buckets.speed = 0.01
        guild, seen = discord.add_guild(), []
        for channel in [guild.channel] * 6 + [guild.add_channel()]:
            url = f"{discord.api_url}/channels/{channel.id}/messages"
            async with http.post(url, json={"content": "Hello"}) as reply:
                seen.append((reply.status, int(reply.headers["X-RateLimit-Remaining"])))
    assert seen == [(200, 4), (200, 3), (200, 2), (200, 1), (200, 0), (429, 0), (200, 4)]


def test_a_buttons_emoji_must_be_one():
    def check(name):
        button = {"type": 2, "custom_id": "go", "emoji": {"name": name}}
        check_message(Message(None, components=[{"type": 1, "components": [button]}]))

    for name in ("⬆️", "❌", "1️⃣", "🇩🇪", "👩🏽‍🔧"):
        check(name)
    for name in ("●", "✓", "★", "1", "❌❌"):
        with pytest.raises(Violation, match="not an emoji"):
            check(name)


@pytest.mark.skipif(
    not openapi.DESCRIPTION.exists(),
    reason=f"Discord's API description is not ours to ship, and is not at {openapi.DESCRIPTION}",
)
async def test_a_shape_that_discords_description_refuses_fails_the_test():
    with pytest.raises(AssertionError, match=r"\$\.tts"):
        async with StandIn() as discord, as_bot(discord) as http:
            url = f"{discord.api_url}/channels/{discord.add_guild().channel.id}/messages"
            async with http.post(url, json={"content": "Hello", "tts": "loudly"}) as reply:
                assert reply.status == 200
