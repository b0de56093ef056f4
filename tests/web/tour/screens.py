"""One tour of every screen and dialog of the page, in any language.

Each part opens its screens in turn, and yields a name while that screen is on show.
"""

from datetime import date
from functools import cache

from railtracks_bot.play.games.interface import GameAction, Seen
from railtracks_bot.play.games.titles import title_of
from railtracks_bot.play.players import Visitor
from railtracks_bot.web.puzzle_codes import code_of
from railtracks_engine.grid import Cell
from railtracks_engine.hints import walkthrough
from railtracks_engine.messages import Message
from tests.bot.fakes import finish, typed
from tests.bot.test_railz_games import LOOP, stock_lesson_deal
from tests.samples import LARGEST
from tests.web.conftest import ANN, Games
from tests.web.tab import Tab

BO, CY, DEE = (
    Visitor(ANN.user_id + n, ANN.server_id, name)
    for n, name in enumerate(("Bo", "Wilhelmina_Wolfeschlegelsteinhau", "Dee"), 1)
)
NAMES = [each.name for each in (ANN, BO, CY, DEE)]

_stages = cache(walkthrough)

_NO_SOLUTION = """{"cols": ["2", "1", "3", "1"], "rows": ["1", "3", "1", "2"],
  "stations": {"A": ["A1", "L"], "B": ["D4", "D"]}, "fixed": {"B1": "LR"}}"""
_ONE_GAME = b"""{"railtracks": 1,
  "games": {"2026-12-01 easy": {"saves": [{"version": 1, "outcome": "finished"}]}}}"""
_SAVE_OF_ANOTHER_SERVER = """() => {
  localStorage["railtracks 2026-12-02 easy"] = JSON.stringify({ saved: "?", version: 1 });
  location.hash = "day=2026-12-02";
}"""
_JOIN_ROOM = """async () => {
  const sheet = Object.assign(document.createElement("link"), { rel: "stylesheet" });
  sheet.href = "activity/activity.css";
  await new Promise((loaded) => document.head.append(Object.assign(sheet, { onload: loaded })));
  (await import("./activity/room.js")).joinRoom("Ann");
}"""


class Tour(Tab):
    """It names buttons in English, and presses them in its language."""

    def __init__(self, tab, site, language):
        super().__init__(tab.page, tab.devtools)
        self.site, self.play, self.language = site, site.play, language

    async def screens(self):
        parts = (self._guest, self._own_puzzles, self._alone, self._railz, self._together)
        for part in parts:
            async for name in part():
                yield name

    async def press(self, label, context=None):
        await self._do("press", self.language.say(Message(label, context=context)))

    async def sees(self, selector):
        await self._do("sees", selector)

    async def _do(self, step, argument):
        await self.page.evaluate(f"(argument) => tour.{step}(argument)", argument)

    async def _open_game(self, game):
        await self._do("go", self.site.link(ANN, game.id).partition("#")[2])

    async def _hint(self):
        await self.press("Hint")
        await self.saved()

    async def _act(self, visitor, game_id, name, cells=()):
        await self.play.games.act(visitor, game_id, GameAction(name, tuple(cells)))

    async def _guest(self):
        await self.open(self.site.url)
        yield "first visit"
        for button in ("How to play", "More"):
            await self.press(button)
            yield button
            await self.press("Close")
        for item in ("Lessons", "Practice", "Print", "Settings", "Give up"):
            await self.choose(item)
            yield item
            await self.press("Close")
        for tier in (1, 2, 3):
            await self._hint()
            yield f"hint {tier}"
        await self._do("drag", (await Games(self.site).guest_solution()).split())
        await self.sees("#result.won")
        yield "guest's win"
        await self.press("Review")
        await self.sees("dialog .row .primary")
        yield "review"
        await self.press("Walkthrough")
        await self.sees("dialog .stepper")
        yield "walkthrough"
        await self.press("Close")
        await self.page.evaluate("navigator.share = () => Promise.reject(), null")
        await self.press("Share")
        await self.sees("textarea")
        yield "result to copy"
        for button in ("Archive", "Your stats"):
            await self.press("Close")
            await self.press(button)
            yield button
        await self.press("Move to another browser")
        await self.sees("dialog .row")
        yield "moving"
        file = {"name": "games", "mimeType": "application/json", "buffer": _ONE_GAME}
        await self.page.locator("[type=file]").set_input_files(file)
        await self.sees("dialog .primary")
        yield "adding games"
        await self.page.evaluate(_SAVE_OF_ANOTHER_SERVER)
        await self.sees("#connection button")
        yield "an unreadable save"
        await self._do("go", "level=hard&day=2025-12-31")
        yield "a day with no puzzle"
        await self._do("go", "level=medium")
        self.play.clock.advance(days=1)
        await self.page.clock.set_fixed_time(self.play.clock())
        await self.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        await self.sees("#news a")
        yield "after midnight"

    async def _own_puzzles(self):
        for key in ("rules", "line-fit"):
            await self._do("go", f"lesson={key}")
            yield f"lesson {key}"
        await self._do("go", f"code={code_of(LARGEST)}")
        yield "a large grid"
        await self.press("Zoom")
        yield "zoomed"
        await self.choose("Send this puzzle")
        yield "sending a puzzle"
        await self.press("Close")
        await self.choose("Enter a puzzle")
        yield "editor"
        await self.press("Close")
        await self.page.evaluate("(it) => localStorage['railtracks draft'] = it", _NO_SOLUTION)
        await self.choose("Enter a puzzle")
        await self.sees("dialog .warning")
        yield "editor's warning"

    async def _alone(self):
        # A player's page fetches the day's puzzles ahead, so the deal is fixed before it opens.
        await stock_lesson_deal(self.play)
        await self.play.pool.dated(self.play.clock().date(), "railz")
        game = await self.play.opener.daily(ANN, "expert", date(2026, 12, 1))
        await self._open_game(game)
        yield "player's lobby"
        await self.press("Play together")
        await self.sees("dialog [aria-live]:not([aria-busy])")
        yield "nothing to join"
        await self.press("Close")

        stages = _stages(game.state.board.puzzle, game.state.solution)
        longest = max(range(len(stages)), key=lambda n: len(stages[n].hint.steps))
        for stage in stages[:longest]:
            await self._act(ANN, game.id, "lay", stage.hint.join)
        for _ in range(3):
            await self._act(ANN, game.id, "hint")
        await self.sees("#hint .stepper")
        await self.press("Next")
        yield "hint in steps"

        game = await self.play.opener.daily(ANN, "hard")
        await self._open_game(game)
        line, fixed = game.state.solution, dict(game.state.board.puzzle.fixed)
        await self.keys("p")
        await self.saved()
        await self.page.context.set_offline(True)
        await self._do("drag", typed(line[:8]).split())
        await self.sees("#connection:not(:empty)")
        yield "offline, in pencil"
        await self._act(ANN, game.id, "cross", [next(c for c in line[3:] if c not in fixed)])
        await self.page.context.set_offline(False)
        await self.saved()
        await self.sees("#losses button")
        yield "a lost move"
        await self.press("OK")
        await self.press("Keep", "pencil marks")
        await self._hint()
        yield "a mistake"
        await self._act(ANN, game.id, "restart")
        await self._act(ANN, game.id, "hint")
        await finish(self.play, ANN, game.id)
        await self.sees("#result.won")
        yield "ranked win"
        await self.page.goto(f"{self.site.url}/#link=forged")
        await self.sees("#levels[hidden] ~ #side #connection:not(:empty)")
        yield "a bad link"

    async def _railz(self):
        game = await self.play.opener.daily(ANN, "railz")
        await self._open_game(game)
        yield "Railz!"
        await self.press("Rules")
        yield "Railz! rules"
        await self.press("Play the lesson")
        yield "Railz! lesson"
        await self.press("Close")
        for turn, cell in enumerate(LOOP.moves):
            await self.play.games.act(ANN, game.id, GameAction("place", (cell,), turn=turn))
            if turn == 3:
                await self.sees("#board .tile.broken")
                yield "Railz! in play"
        await self.sees(".points")
        yield "Railz! loop"
        await self.choose("Stop and keep the score")
        yield "Railz! stop"
        await self.press("Stop and keep the score")
        await self.sees("#result h2")
        yield "Railz! result"
        await self.press("Your loops")
        yield "Railz! loops"
        await self.press("Close")

    async def _together(self):
        play = self.play
        race, shared = await play.races.open(BO, "medium"), await play.shared.open(BO, 6)
        await self.press("Play together")
        await self.sees("dialog h3")
        yield "Play together"
        await self.press("Start", "a race")
        yield "before a race"
        await self.press("Start my clock")
        await self.sees("#hint-cost")
        yield "race"
        games = [await play.races.start(each, race.id) for each in (ANN, CY, BO, DEE)]
        await self._act(DEE, games[3].id, "give-up")
        for visitor, game in zip((CY, ANN), (games[1], games[0]), strict=True):
            play.clock.advance(seconds=47)
            await finish(play, visitor, game.id)
        await self.sees(".standings")
        yield "race's standings"
        play.clock.advance(minutes=10)
        await play.races.close_due()
        await self.sees("#result .row button + button")
        yield "closed race"

        await self.press("Play together")
        await self.press("Join")
        await self.sees("#board.drawing")
        await play.shared.join(DEE, shared)
        await self._act(BO, shared, "lay", map(Cell.named, ("B2", "B3", "C3")))
        await self._act(DEE, shared, "go", [Cell.named("F1")])
        await self.sees(".other + .other")
        yield "shared board"
        await self._do("drag", ["E4", "E5"])
        await self.saved()
        game = await play.games.load(BO, shared)
        erase = GameAction("clear", (Cell.named("E4"),), seen=Seen(shared, game.row.version))
        await play.games.act(BO, shared, erase)
        await self.sees("#lost button")
        yield "erased by a partner"

        # The room alone. tests/activity has the login that leads to it.
        title = self.language.say(title_of(games[0].puzzle))
        people = [
            {"name": each.name, "title": title, "percent": 40, "outcome": outcome}
            for each, outcome in ((BO, "finished"), (CY, None), (DEE, "gave-up"))
        ]
        room = {"people": people, "canStart": True, "invitation": {"race": 1}, "hintSeconds": 30}
        await self.page.route("**/api/activity/room", lambda route: route.fulfill(json=room))
        await self.page.evaluate(_JOIN_ROOM)
        await self.sees("#room .person")
        yield "Activity's room"
