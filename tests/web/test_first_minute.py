"""A new player's first minute in Discord, on a phone, in each language. Nothing is scrolled to."""

import re
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import expect

from railtracks_bot.chat.client import Bot
from railtracks_bot.chat.daily.poster import Poster
from railtracks_bot.chat.outbox import Sender
from railtracks_bot.locales import all_codes, language_for
from railtracks_bot.play.dailies import DAILIES, LEVELS
from railtracks_bot.play.installation import Play
from railtracks_bot.play.players import Visitor
from railtracks_bot.service.demo.simulator.internals import showing, simulating
from railtracks_bot.service.demo.simulator.narrator import Narrator
from railtracks_engine.messages import tr
from tests.bot.fakes import SeededMaker, finish, last_game, solve_daily
from tests.web.demo_tab import PATIENCE, DemoTab

pytestmark = pytest.mark.slow

ARROWS = {"up": "⬆️", "down": "⬇️", "left": "⬅️", "right": "➡️"}
MEMBERS = ["Ada", "Bruno", "Chiyo", "Margarethe", "Emil", "Francisco"]
ANY_ARROW = re.compile("|".join(ARROWS.values()))


class Club:
    """A simulated server with the daily post, whose one newcomer speaks its language."""

    def __init__(self, env, code):
        self.env, self.play, self.language = env, env.bot.play, language_for(code)
        self.server = env.create_guild("Puzzle Club")
        self.channel = self.server.create_text_channel("puzzles")
        self.newcomer = self.server.add_member(env.create_user("Ann"))
        self._poster = Poster(env.bot)
        self._sender = Sender(env.bot, self._poster)

    async def set_up(self, code):
        await self.env.settle()
        await self.play.players.choose(self.newcomer.id, language=code)
        extras = {"railz": True}
        await self.play.setups.set_up(self.server.id, self.channel.id, language=code, extras=extras)

    async def tick(self, **later):
        self.play.clock.advance(**later)
        await self.play.races.close_due()
        for worker in (self._poster, self._sender):
            await worker.tick()
            await worker.settle()

    @asynccontextmanager
    async def phone(self, tab):
        narrator = Narrator(self.env, self.channel)
        async with showing(self.env, self.channel, [self.newcomer], narrator, None) as page:
            demo = DemoTab(tab.page)
            await demo.open(page.url)
            yield demo
            await tab.page.goto("about:blank")

    def button(self, demo, text):
        return demo.last.get_by_role("button", name=self.language.say(text), exact=True)


@asynccontextmanager
async def club_speaking(code, database_url, clock):
    async with (
        Play.open(database_url, clock, SeededMaker()) as play,
        simulating(Bot(play, shard_count=1), clock) as env,
    ):
        club = Club(env, code)
        await club.set_up(code)
        await club.tick()
        yield club


@pytest.fixture
def database_url(tmp_path, migrated):
    return migrated(str(tmp_path / "railtracks.db"))


def play_label(level):
    return tr("Play {level}", level=DAILIES[level].label)


@pytest.mark.parametrize("code", all_codes())
async def test_from_the_post_through_the_lesson_to_a_shared_ticket(code, tab, database_url, clock):
    async with club_speaking(code, database_url, clock) as club, club.phone(tab) as demo:
        await demo.tap(club.button(demo, play_label("easy")))
        await demo.in_sight(club.button(demo, tr("Skip")))
        for _ in range(3):
            await demo.in_sight(demo.last.get_by_role("img").first)
            alive = demo.last.get_by_role("button", disabled=False)
            await demo.tap(alive.filter(has_text=ANY_ARROW))
        await demo.tap(demo.last.get_by_role("button", name="359"))

        places = set()
        while not (game := await last_game(club.play, club.newcomer)).over:
            line, cursor = game.state.solution, game.state.pad.cursor
            side = cursor.side_towards(line[line.index(cursor) + 1])
            await demo.in_sight(demo.last.get_by_role("img").first)
            box = await demo.tap(demo.last.get_by_role("button").filter(has_text=ARROWS[side]))
            places.add((side, round(box["x"]), round(box["y"])))
        assert game.row.ranked and game.puzzle.name == "easy"
        assert len(places) == len({side for side, _, _ in places}), "An arrow moved between taps."

        await demo.tap(club.button(demo, tr("Share")))
        alt_text = club.language.say(tr("A train ticket for {day:long}.", day=clock().date()))
        ticket = demo.page.get_by_role("img", name=alt_text)
        await expect(ticket).to_be_visible(timeout=PATIENCE)
        await demo.in_sight(ticket)


@pytest.mark.parametrize("code", all_codes())
async def test_the_pictures_and_play_buttons_share_a_screen_all_week(
    code, tab, database_url, clock
):
    """The week's Monday is also the first of a month, so it has the most news that a post can."""
    clock.set("2027-01-30T12:00Z")
    async with club_speaking(code, database_url, clock) as club, club.phone(tab) as demo:
        members = [Visitor(n, club.server.id, name) for n, name in enumerate(MEMBERS, 1)]
        for day in range(7):
            sprint = await club.play.races.sprint(club.server.id, clock().date())
            for member in members[: 4 + day]:
                await solve_daily(club.play, member)
            await club.play.races.start(members[0], sprint.id)
            await finish(club.play, members[0])
            await club.tick(minutes=1)
            await demo.shows(f"#{395 + day}")
            await demo.shows("✅")
            pictures = await demo.last.get_by_role("img").all()
            buttons = [club.button(demo, play_label(level)) for level in LEVELS]
            assert len(pictures) >= len(LEVELS)
            for part in pictures + buttons:
                await demo.in_sight(part)
            await club.tick(days=1)
