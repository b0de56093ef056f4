"""The same play ends the same way, with a perfect connection or with a commuter's."""

from datetime import date
from random import Random

import pytest

from railtracks_bot.play.costs import Throttle
from railtracks_bot.play.players import Visitor
from railtracks_bot.play.puzzles.bodies import puzzle_of
from railtracks_bot.store.puzzles import Series
from railtracks_engine.grid import Cell, Side

pytestmark = pytest.mark.slow

LEVELS = ("easy", "medium", "hard")
ACTIONS = {"drag": 12, "Undo": 4, "Redo": 2, "pencil": 6, "switch": 3, "solve": 0.5}
MISHAPS = {None: 24, "cut": 3, "reconnect": 1.5, "reload": 1, "close": 0.5}
_PENCILLED = "document.querySelectorAll('#board .pencil').length"


class Rider:
    """One person, whose tab may be closed and replaced."""

    def __init__(self, tab, new_tab, site):
        self.tab, self._new_tab, self._site, self._who = tab, new_tab, site, ""

    async def arrive(self, address):
        await self.tab.open(address)
        await self.tab.works_offline()
        who = self.tab.page.url.partition("#")[2].partition("&")[0]
        self._who = f"{who}&" if who.startswith("player=") else ""

    async def go(self, level, day):
        self._address = f"#{self._who}level={level}&day={day}"
        await self.tab.page.evaluate(
            "(address) => { window.left = document.querySelector('#board'); location = address }",
            self._address,
        )
        await self.tab.until("![window.left, null].includes(document.querySelector('#board'))")

    async def suffer(self, mishap):
        if mishap in ("cut", "reconnect"):
            await self.tab.page.context.set_offline(mishap == "cut")
        elif mishap == "reload":
            await self.tab.page.reload()
            await self.tab.page.locator("#A1").wait_for()
        elif mishap == "close":
            old, self.tab = self.tab, await self._new_tab(beside=self.tab)
            await old.page.close()
            await self.tab.open(f"{self._site.url}/{self._address}")

    async def board(self):
        return await self.tab.labels(), await self.tab.page.evaluate(_PENCILLED)

    async def record(self):
        """The tabs and the stats, as they read."""
        await self.tab.press("Your stats")
        stats = await self.tab.page.get_by_role("dialog").inner_text()
        await self.tab.press("Close")
        return await self.tab.page.locator("#levels").aria_snapshot(), stats


def scribble(rng):
    """In one corner, so that moves often cross each other."""
    cells = [Cell(rng.randrange(1, 4), rng.randrange(1, 4))]
    for _ in range(rng.randrange(4)):
        step = cells[-1].step(rng.choice(list(Side)))
        cells += [step] if step not in cells and 0 <= min(step) <= max(step) < 5 else []
    return list(map(str, cells))


@pytest.mark.parametrize(("who", "seed"), [("guest", 1), ("player", 2)])
async def test_cuts_reloads_closed_tabs_and_midnight_change_nothing(
    site, new_tab, clock, who, seed
):
    site.play.costs, rng = Throttle(burst=10**9), Random(seed)
    series = Series.GUEST if who == "guest" else Series.DAILY
    at_home, commuter = riders = [Rider(await new_tab(), new_tab, site) for _ in range(2)]
    for user_id, rider in enumerate(riders, 1):
        visitor = Visitor(user_id, 10, "Ann")
        game = await site.play.opener.daily(visitor, "easy")
        await rider.tab.page.clock.set_fixed_time(clock())
        await rider.arrive(site.url if who == "guest" else site.link(visitor, game.id))
    solved, level, day = set(), "medium", "2026-12-25"

    async def pass_time(**length):
        await at_home.tab.wait(clock, **length)
        await commuter.tab.wait(clock)

    async def go(*puzzle):
        for rider in riders:
            await rider.go(*puzzle)

    async def both(*words):
        for rider in riders:
            await rider.tab.quickly(*words)
        assert await commuter.board() == await at_home.board(), words

    async def solve():
        puzzle = await site.play.pool.dated(date.fromisoformat(day), level, series)
        await both("More", "Restart", "Restart")
        await pass_time(seconds=rng.randrange(200))
        await both(*map(str, puzzle_of(puzzle)[1]))
        await commuter.tab.shows("Solved!")
        solved.add((level, day))

    async def play(steps):
        nonlocal level
        for action in rng.choices([*ACTIONS], [*ACTIONS.values()], k=steps):
            await commuter.suffer(*rng.choices([*MISHAPS], [*MISHAPS.values()]))
            if action == "switch" or (level, day) in solved:
                await go(level := rng.choice([each for each in LEVELS if each != level]), day)
            elif action == "solve":
                await solve()
            elif action == "drag":
                await both(*scribble(rng))
            elif action != "pencil":
                await both(action)
            elif await at_home.tab.page.locator(".pencil-bar").is_visible():
                await both(rng.choice(["Drop", "Drop", "Keep"]))
            else:
                await both("More", "Try a line in pencil")

    await go(level, day)
    await play(45)
    await commuter.suffer("cut")
    await go(level := "expert", day)
    await solve()
    days = [day]
    if who == "guest":  # A player's finish is ranked by when it reaches the server.
        await pass_time(hours=20)
        days.append(day := "2026-12-26")
        await go(level := "easy", day)
        await solve()
        await play(20)
    await go("railz", day)  # so that the moves which wait are all of other games
    await commuter.suffer("reconnect")

    for rider in riders:
        await rider.tab.saved()
    for puzzle in [(level, day) for day in days for level in LEVELS]:
        await go(*puzzle)
        assert await commuter.board() == await at_home.board(), puzzle
    if who == "guest":
        assert await commuter.record() == await at_home.record()
    for rider in riders:
        await rider.tab.press("Your stats")
        await rider.tab.shows(f"Solved{len(solved)}Streak{len(days)}")
