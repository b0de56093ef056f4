"""Signing in by a link, as the page does."""

import secrets

import aiohttp


async def sign_in(link, browser=None):
    """The status and body of the answer. Without `browser`, it is one that is new."""
    site, _, secret = link.partition("#link=")
    asked = {"link": secret, "browser": browser or secrets.token_hex(16)}
    async with aiohttp.request("POST", f"{site}api/sign-in", json=asked) as answer:
        return answer.status, await answer.json()


async def pass_from(link):
    if "#pass=" in link:
        return link.partition("#pass=")[2]
    status, answer = await sign_in(link, "thetestsownbrowser")
    assert status == 200, answer
    return answer["pass"]


async def bearing(link):
    """The headers of a request by the link's player."""
    return {"Authorization": f"Bearer {await pass_from(link)}"}
