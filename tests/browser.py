"""The system's Chromium, kept from reaching anything but the page it is given."""

import os
import shutil
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import async_playwright

_QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]


@asynccontextmanager
async def chromium():
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
    if path is None:
        required = os.environ.get("RAILTRACKS_TEST_REQUIRE_BROWSER")
        (pytest.fail if required else pytest.skip)("Chromium is not installed, or not on the PATH")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=path, args=_QUIET)
        yield browser
        await browser.close()
