"""What stands behind a link that a friend is sent: its puzzle, and its preview in chat."""

from contextlib import suppress
from datetime import date
from html import escape
from urllib.parse import urlencode

from aiohttp import web

from railtracks_bot.play.costs import SOLVING_COST
from railtracks_bot.play.dailies import SCHEDULED
from railtracks_bot.play.games.titles import title_of
from railtracks_bot.play.games.tracks import TRACKS
from railtracks_bot.play.installation import Play
from railtracks_bot.play.puzzles.bodies import puzzle_of
from railtracks_engine.errors import RailTracksError
from railtracks_engine.formats import puzzle_to_json
from railtracks_engine.lessons import LESSONS
from railtracks_engine.messages import ENGLISH, Text
from railtracks_engine.puzzle import Puzzle
from railtracks_renderer import draw_poster

from .limits import Allowances
from .puzzle_codes import puzzle_in

NAMING_A_PUZZLE = ("code", "level", "day")
"""What a shared link's query may hold."""
_NAME = "Rail Tracks"


class SharedLinks:
    """A preview shows only a guest's blank puzzle or the link's own, and never a ranked one."""

    def __init__(self, play: Play, allowances: Allowances, public_url: str, guests: bool) -> None:
        self._play, self._allowances = play, allowances
        self._public_url, self._guests = public_url, guests

    def routes(self) -> list[web.RouteDef]:
        return [web.get("/api/puzzle", self._puzzle), web.get("/preview.png", self._picture)]

    def tags(self, query: dict[str, str]) -> str:
        """The Open Graph tags of the page at that query."""
        picture = f"{self._public_url}/preview.png" + (f"?{urlencode(query)}" if query else "")
        tags = {
            "title": _NAME,
            "description": "A daily logic puzzle: lay one line from A to B.",
            "type": "website",
            "image": picture,
        }
        return '<meta name="twitter:card" content="summary_large_image">' + "".join(
            f'<meta property="og:{name}" content="{escape(text)}">' for name, text in tags.items()
        )

    async def _puzzle(self, request: web.Request) -> web.Response:
        return web.json_response(puzzle_to_json(puzzle_in(request.query.get("code", ""))))

    async def _picture(self, request: web.Request) -> web.Response:
        self._allowances.spend(request, SOLVING_COST)
        picture = await self._play.jobs.run(draw_poster, *await self._subject(request), ENGLISH)
        headers = {"Cache-Control": "max-age=3600"}
        return web.Response(body=picture, content_type="image/png", headers=headers)

    async def _subject(self, request: web.Request) -> tuple[Puzzle, Text]:
        """A link that names no puzzle, or a wrong one, gets the first lesson's."""
        code, level, day = (request.query.get(name, "") for name in NAMING_A_PUZZLE)
        with suppress(RailTracksError, ValueError):
            if code:
                return puzzle_in(code), _NAME
            if self._guests and level in SCHEDULED and SCHEDULED[level].kind == TRACKS.name:
                daily = await self._play.guests.daily(date.fromisoformat(day[:10]), level)
                return puzzle_of(daily)[0], title_of(daily)
        return LESSONS[0].puzzle, _NAME
