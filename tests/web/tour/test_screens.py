"""Every screen is translated, fits a phone in every language, and can be used by everyone.

Set RAILTRACKS_TEST_PICTURES to a folder to get a picture of each, in each language and shape.
"""

import os
from pathlib import Path

import pytest

from railtracks_bot.locales import CODES, language_for, name_of, page_messages
from railtracks_bot.play.costs import Throttle
from railtracks_engine.messages import ENGLISH, Message
from tests.browser import missing
from tests.languages.pseudo import CLOSE, OPEN, PSEUDO, bare_english, speak_only_pseudo
from tests.web.tour.screens import NAMES, Tour

pytestmark = pytest.mark.slow

AXE = Path(__file__).parents[3] / "node_modules/axe-core/axe.min.js"
PHONE = {"width": 390, "height": 844}
OTHER_SHAPES = [{"width": w, "height": h} for w, h in ((667, 330), (844, 390), (1280, 800))]

_VIOLATIONS = """async (only) => (await axe.run({ preload: false, resultTypes: [], ...only }))
  .violations.map((fault) => `${fault.id}: ${fault.nodes[0].html}`)"""
_COLOUR_RULES = {"runOnly": ["color-contrast", "link-in-text-block"]}
# The browser's own words count as translated if it is asked for them in the page's language.
_MARK_DATES_AND_LISTS = f"""{{
  const {{ toLocaleDateString }} = Date.prototype;
  const marked = (text, locale) => (locale === "{PSEUDO.tag}" ? `{OPEN}${{text}}{CLOSE}` : text);
  Date.prototype.toLocaleDateString = function (locale, style) {{
    return marked(toLocaleDateString.call(this, locale, style), locale);
  }};
  Intl.ListFormat = class {{
    constructor(locale) {{ this.format = (items) => items.join(` ${{marked("and", locale)}} `); }}
  }};
}}"""


@pytest.fixture(autouse=True)
def no_rate_limit(site):
    site.play.costs = Throttle(burst=10**9)


@pytest.fixture
def faults_on_tour(site, new_tab, clock):
    async def faults_on_tour(language, check, **script):
        tab = await new_tab(viewport=PHONE, locale=language.tag, reduced_motion="reduce")
        await tab.page.clock.set_fixed_time(clock())
        for name in ("driving.js", "reading.js"):
            await tab.page.add_init_script(path=Path(__file__).with_name(name))
        if script:
            await tab.page.add_init_script(**script)
        found = {}
        async for name in Tour(tab, site, language).screens():
            found[name] = await check(tab.page)
            if folder := os.environ.get("RAILTRACKS_TEST_PICTURES"):
                await photograph(tab.page, Path(folder, language.code), f"{len(found):02} {name}")
        return {name: faults for name, faults in found.items() if faults}

    return faults_on_tour


async def photograph(page, folder, name):
    for shape in (*(OTHER_SHAPES if folder.name == ENGLISH.code else ()), PHONE):
        await page.set_viewport_size(shape)
        await page.screenshot(path=folder / str(shape["width"]) / f"{name}.png")
    await page.emulate_media(color_scheme="dark")
    await page.screenshot(path=folder / "dark" / f"{name}.png")
    await page.emulate_media(color_scheme="light")


async def misfits(page):
    return await page.evaluate("misfits()")


async def test_no_english_is_left_bare(site, faults_on_tour, monkeypatch):
    def in_pseudo(key, translation):
        said = PSEUDO.template(Message(key.rpartition("\x04")[2]))
        return dict.fromkeys(translation, said) if isinstance(translation, dict) else said

    async def bare(page):
        texts = set(await page.evaluate("allTexts()")) - own_names
        return sorted({words for text in texts for words in bare_english(text, allowed=NAMES)})

    own_names = {name_of(each.code) for each in (ENGLISH, PSEUDO)}
    catalogue = {key: in_pseudo(key, it) for key, it in page_messages(language_for("de")).items()}
    monkeypatch.setattr("railtracks_bot.web.words.page_messages", lambda _: catalogue)
    speak_only_pseudo(monkeypatch)
    assert await faults_on_tour(PSEUDO, bare, script=_MARK_DATES_AND_LISTS) == {}


@pytest.mark.parametrize("code", CODES)
async def test_a_translation_fits_a_phone(faults_on_tour, code):
    assert await faults_on_tour(language_for(code), misfits) == {}


async def test_english_fits_a_phone_and_axe_finds_nothing_in_either_theme(faults_on_tour):
    async def check(page):
        await page.emulate_media(color_scheme="dark")  # only the colours differ
        in_the_dark = await page.evaluate(_VIOLATIONS, _COLOUR_RULES)
        await page.emulate_media(color_scheme="light")
        return [*await misfits(page), *await page.evaluate(_VIOLATIONS), *in_the_dark]

    if not AXE.exists():
        missing("axe-core is not installed: run npm ci")
    assert await faults_on_tour(ENGLISH, check, path=AXE) == {}
