"""The system's Chromium, kept from reaching anything but this machine."""

import os
import shutil
import signal
import subprocess
import time
from contextlib import asynccontextmanager, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from playwright.async_api import async_playwright

_FLAGS = [
    "--headless",
    "--no-sandbox",
    "--no-first-run",
    "--no-proxy-server",
    "--hide-scrollbars",
    "--disable-dev-shm-usage",
    "--disable-background-networking",
    "--disable-background-timer-throttling",
    "--disable-component-update",
    "--disable-extensions",
    "--disable-sync",
    "--disable-quic",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
    "--remote-debugging-port=0",
]
# If the tests are killed, the pipe on standard input closes, and the process group stops itself.
_STOP_WITH_PARENT = 'exec 3<&0; (read -r _ <&3; kill 0) & exec "$@"'


def missing(reason):
    """Skips the test, except in CI, where everything is meant to be installed."""
    (pytest.fail if os.environ.get("RAILTRACKS_TEST_REQUIRE_BROWSER") else pytest.skip)(reason)


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    return found or missing(f"{names[0]} is not installed, or not on the PATH")


@contextmanager
def running(*command, env=None):
    """A browser starts many processes, so it gets a process group, and all of that is stopped."""
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(
        ["sh", "-c", _STOP_WITH_PARENT, "sh", *command],
        stdin=subprocess.PIPE,
        env=env,
        start_new_session=True,
        **quiet,
    ) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGTERM)


def written_by(process, path):
    """Waits for the file in which a browser says which port it took."""
    deadline = time.monotonic() + 90
    while not (path.exists() and (text := path.read_text())):
        assert process.poll() is None, "The browser stopped as it started"
        assert time.monotonic() < deadline, "The browser did not start in time"
        time.sleep(0.05)
    return text


@contextmanager
def chromium_process():
    """Gives its address. It belongs to no event loop, so many tests can share it."""
    path = program("chromium", "chromium-browser")
    with (
        TemporaryDirectory(ignore_cleanup_errors=True) as profile,
        running(path, *_FLAGS, f"--user-data-dir={profile}", "about:blank") as process,
    ):
        port = written_by(process, Path(profile, "DevToolsActivePort")).split()[0]
        yield f"http://127.0.0.1:{port}"


@asynccontextmanager
async def connected(address):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.connect_over_cdp(address)
        try:
            yield browser
        finally:
            await browser.close()  # closes only what this connection opened


@asynccontextmanager
async def chromium():
    with chromium_process() as address:
        async with connected(address) as browser:
            yield browser
