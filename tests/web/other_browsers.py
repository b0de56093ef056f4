"""Debian's Firefox and WebKit, which Playwright cannot drive.

Firefox speaks WebDriver BiDi by itself, and WebKit speaks classic WebDriver through its driver.
Both take pointer actions in the same form, so each needs only `goto`, `evaluate` and `perform`.
"""

import asyncio
import json
import os
import socket
from contextlib import asynccontextmanager, suppress
from itertools import count

import aiohttp

from tests.browser import program, running, written_by

# With no name resolved and no proxy, it can reach only the page's own address.
_FIREFOX_SETTINGS = """
user_pref("network.dns.disabled", true);
user_pref("network.proxy.type", 0);
user_pref("network.trr.mode", 5);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
"""


def _environment(home):
    return {"PATH": os.environ["PATH"], "HOME": str(home), "TMPDIR": str(home)}


class _Firefox:
    def __init__(self, websocket):
        self._websocket, self._ids, self.context = websocket, count(), None

    async def call(self, method, **params):
        number = next(self._ids)
        await self._websocket.send_json({"id": number, "method": method, "params": params})
        while (answer := await self._websocket.receive_json()).get("id") != number:
            pass
        assert answer["type"] == "success", answer
        return answer["result"]

    async def goto(self, url):
        await self.call("browsingContext.navigate", context=self.context, url=url, wait="complete")

    async def evaluate(self, expression):
        answer = await self.call(
            "script.evaluate",
            expression=f"JSON.stringify({expression})",
            target={"context": self.context},
            awaitPromise=False,
        )
        return json.loads(answer["result"]["value"])

    async def perform(self, actions):
        await self.call("input.performActions", context=self.context, actions=actions)


@asynccontextmanager
async def firefox(folder):
    command = program("firefox-esr", "firefox"), "--headless", "--remote-debugging-port=0"
    (folder / "user.js").write_text(_FIREFOX_SETTINGS)
    with running(*command, "--profile", folder, env=_environment(folder)) as process:
        found = await asyncio.to_thread(written_by, process, folder / "WebDriverBiDiServer.json")
        address = f"ws://127.0.0.1:{json.loads(found)['ws_port']}/session"
        async with aiohttp.ClientSession() as http, http.ws_connect(address) as websocket:
            browser = _Firefox(websocket)
            await browser.call("session.new", capabilities={})
            browser.context = (await browser.call("browsingContext.create", type="tab"))["context"]
            yield browser


class _WebKit:
    def __init__(self, http):
        self._http, self.session = http, ""

    async def call(self, path, **body):
        async with self._http.post(f"/session{self.session}{path}", json=body) as answer:
            assert answer.ok, await answer.text()
            return (await answer.json())["value"]

    async def goto(self, url):
        await self.call("/url", url=url)

    async def evaluate(self, expression):
        return await self.call("/execute/sync", script=f"return {expression}", args=[])

    async def perform(self, actions):
        await self.call("/actions", actions=actions)


@asynccontextmanager
async def webkit(folder):
    # It has no headless mode, so it gets a screen that exists only in memory.
    command = program("xvfb-run"), "--auto-servernum", program("WebKitWebDriver")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    environment = _environment(folder) | {"WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    with running(*command, f"--port={port}", env=environment):
        async with aiohttp.ClientSession(f"http://127.0.0.1:{port}") as http:
            browser = _WebKit(http)
            async with asyncio.timeout(90):
                while not browser.session:
                    await asyncio.sleep(0.2)
                    with suppress(aiohttp.ClientConnectorError):
                        started = await browser.call("", capabilities={})
                        browser.session = f"/{started['sessionId']}"
            yield browser
