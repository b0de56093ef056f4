"""The page's own files, read once and served from memory, and its words in each language."""

import gzip
import hashlib
from collections.abc import Iterator
from contextlib import suppress
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import PurePath

from aiohttp import web

from railtracks_bot.locales import language_for, page_messages
from railtracks_bot.play.games.topics import TOPICS, needed_help_with
from railtracks_bot.play.installation import Play
from railtracks_engine.lessons import LESSONS

from .requests import language_of
from .sessions import SignInError, pass_in, read_pass

PAGE_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self'; "
    "connect-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors {framed_by}"
)
"""The content security policy: the page may load only what this site serves."""
NOBODY = "'none'"

_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".mjs": "text/javascript; charset=utf-8",
    ".txt": "text/plain; charset=utf-8",
    ".webmanifest": "application/manifest+json",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".woff2": "font/woff2",
}
_PRELOADS_GO_HERE = b"<!-- preload modules -->"
_TOPICS = needed_help_with(dict.fromkeys(TOPICS, 1))
"""All of them, with the basics last."""


class _File:
    def __init__(self, name: str, data: bytes, framed_by: str = NOBODY) -> None:
        self._policy = PAGE_POLICY.format(framed_by=framed_by)
        self._kind = _TYPES[PurePath(name).suffix]
        self._data, self._packed = data, gzip.compress(data)
        self._tag = f'W/"{hashlib.sha256(data).hexdigest()[:16]}"'

    async def serve(self, request: web.Request) -> web.Response:
        headers = {
            "ETag": self._tag,
            "Cache-Control": "no-cache",
            "Vary": "Accept-Encoding",
            "Content-Security-Policy": self._policy,
        }
        if request.headers.get("If-None-Match") == self._tag:
            return web.Response(status=304, headers=headers)
        headers["Content-Type"] = self._kind
        if "gzip" in request.headers.get("Accept-Encoding", ""):
            return web.Response(body=self._packed, headers=headers | {"Content-Encoding": "gzip"})
        return web.Response(body=self._data, headers=headers)


def add_pages(app: web.Application, framed_by: str) -> None:
    found = dict(_read(files(__package__) / "static"))
    # Named in the page, the modules load together, and not one round trip for each level of import.
    preloads = "".join(
        f'<link rel="modulepreload" href="{path}">'
        for path in found
        if path.endswith(".js") and not path.startswith("activity/")
    )
    index = found.pop("index.html").replace(_PRELOADS_GO_HERE, preloads.encode())
    page = _File("index.html", index, framed_by)
    app.router.add_get("/", page.serve)
    app.router.add_get("/help.html", page.serve)  # the page sees its address, and opens the help
    for path, data in found.items():
        app.router.add_get(f"/{path}", _File(path, data).serve)


async def words(play: Play, request: web.Request) -> web.Response:
    """In the language that a player chose, or else has in Discord, or else in their browser."""
    tag = None
    with suppress(SignInError):
        session = read_pass(play, pass_in(request))
        tag = (await play.players.settings(session.user_id)).language or session.language
    language = language_for(tag) if tag else language_of(request)
    answer = web.json_response(
        {
            "language": language.code.replace("_", "-"),
            "messages": page_messages(language),
            "lessons": [{"key": each.key, "title": language.say(each.label)} for each in LESSONS],
            "topics": {each.value: language.say(each.label) for each in _TOPICS},
        }
    )
    answer.enable_compression()
    return answer


def _read(folder: Traversable, prefix: str = "") -> Iterator[tuple[str, bytes]]:
    for each in sorted(folder.iterdir(), key=lambda each: each.name):
        if each.is_dir():
            yield from _read(each, f"{prefix}{each.name}/")
        elif PurePath(each.name).suffix in _TYPES:
            yield prefix + each.name, each.read_bytes()
