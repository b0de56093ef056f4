"""The page as a whole: its size, its words, and its place on a home screen."""

import re
from importlib.resources import files
from io import BytesIO
from pathlib import Path

import pytest
from babel.messages.extract import extract
from PIL import Image
from playwright.async_api import expect

slow = pytest.mark.slow

STATIC = Path(str(files("railtracks_bot.web") / "static"))
KEYWORDS = {"tr": None, "trn": (1, 2), "trc": ((1, "c"), 2)}


def messages_in(script):
    """Each has its context, and its template or its singular and plural."""
    found = extract("javascript", BytesIO(script.read_bytes()), KEYWORDS, options={"jsx": False})
    return [(context, text) for _, text, _, context in found]


def test_babel_finds_every_message():
    for script in set(STATIC.rglob("*.js")) - {STATIC / "text/messages.js"}:
        calls = re.findall(r"\btr[nc]?\(", script.read_text())
        assert len(messages_in(script)) == len(calls), script


async def test_the_manifest_names_icons_that_exist(http):
    manifest = await (await http.get("/manifest.webmanifest")).json(content_type=None)
    assert {icon["sizes"] for icon in manifest["icons"]} == {"192x192", "512x512"}
    for icon in manifest["icons"]:
        picture = Image.open(BytesIO(await (await http.get(f"/{icon['src']}")).read()))
        assert f"{picture.width}x{picture.height}" == icon["sizes"]


@slow
async def test_the_first_load_is_under_200_kb_and_the_manifest_loads(site, tab):
    await tab.open(site.url)
    sizes = await tab.page.evaluate(
        "document.fonts.ready.then(() => performance.getEntries().map((e) => e.transferSize ?? 0))"
    )
    print(f"The first load is {sum(sizes):,} bytes.")
    assert 50_000 < sum(sizes) < 200_000
    manifest = await tab.devtools.send("Page.getAppManifest")
    assert manifest["errors"] == [] and "standalone" in manifest["data"]


@slow
async def test_the_help_pages_address_opens_the_help(site, guest):
    await guest.open(f"{site.url}/help.html")
    await expect(guest.page.get_by_role("dialog")).to_contain_text("Where to start")
    await guest.press("Close")
    await guest.shows("Easy #359")
    assert guest.page.url == f"{site.url}/"


@slow
async def test_coordinates_show_only_with_words_that_need_them(board):
    await expect(board.page.locator(".coordinates")).to_be_hidden()
    await board.press("Hint")
    await expect(board.page.locator(".coordinates")).to_be_visible()


@slow
async def test_a_catalogue_is_used_with_its_own_plurals_and_dates(
    site, http, games, new_tab, clock
):
    messages = {
        "Hint": "Podpowiedź",
        "level\x04Easy": "Łatwy",
        "{time} with {count} hint": {"one": "jedna, {time}", "few": "{count} podpowiedzi, {time}"},
    }
    words = await (await http.get("/api/words")).json() | {"language": "pl", "messages": messages}
    guest = await new_tab(locale="pl-PL")
    await guest.page.clock.set_fixed_time(clock())
    await guest.page.route("**/api/words", lambda route: route.fulfill(json=words))
    await guest.open(site.url)
    await guest.press("Podpowiedź")
    await guest.press("Podpowiedź")
    await guest.drag(await games.guest_solution())
    for words in ("2 podpowiedzi, 0:00", "Łatwy", "25 gru", "Solved!"):
        await guest.shows(words)
    await expect(guest.page.locator("html")).to_have_attribute("lang", "pl-PL")
