"""The page's own files, read once and served from memory."""

import gzip
import hashlib
import json
from collections.abc import Iterator
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import PurePath

from aiohttp import web

from .shared_links import NAMING_A_PUZZLE, SharedLinks

PAGE_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self'; "
    "connect-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors {framed_by}"
)
"""The content security policy: the page may load only what this site serves."""
NOBODY = "'none'"

_STATIC = files(__package__) / "static"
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
_NOT_KEPT = ("activity/", "assets/icon-", "assets/OFL", "manifest")
"""The page opens offline without these."""


class _File:
    def __init__(self, name: str, data: bytes, policy: str = "default-src 'none'") -> None:
        self._policy, self._kind = policy, _TYPES[PurePath(name).suffix]
        self._data, self._packed = data, gzip.compress(data)
        self.digest = hashlib.sha256(data + policy.encode()).hexdigest()[:16]

    async def serve(self, request: web.Request) -> web.Response:
        tag = f'W/"{self.digest}"'
        headers = {
            "ETag": tag,
            "Railtracks-Digest": self.digest,  # for worker.js, since proxies rewrite an ETag
            "Cache-Control": "no-cache",
            "Vary": "Accept-Encoding",
            "Content-Security-Policy": self._policy,
        }
        if request.headers.get("If-None-Match") == tag:
            return web.Response(status=304, headers=headers)
        headers["Content-Type"] = self._kind
        if "gzip" in request.headers.get("Accept-Encoding", ""):
            return web.Response(body=self._packed, headers=headers | {"Content-Encoding": "gzip"})
        return web.Response(body=self._data, headers=headers)


def add_pages(app: web.Application, framed_by: str, links: SharedLinks) -> None:
    found, policy = dict(_read(_STATIC)), PAGE_POLICY.format(framed_by=framed_by)
    index, worker = found.pop("index.html").decode(), found.pop("worker.js").decode()
    served = {path: _File(path, data) for path, data in found.items()}
    kept = {path: file.digest for path, file in served.items() if not path.startswith(_NOT_KEPT)}
    # Named in the page, the modules load together, and not one round trip for each level of import.
    preloads = (
        f'<link rel="modulepreload" href="{path}">' for path in kept if path.endswith(".js")
    )
    index = index.replace("<!-- preload modules -->", "".join(preloads))

    def page(query: dict[str, str]) -> _File:
        text = index.replace("<!-- link preview -->", links.tags(query))
        return _File("index.html", text.encode(), policy)

    front = page({})

    async def serve_page(request: web.Request) -> web.Response:
        query = {name: request.query[name] for name in NAMING_A_PUZZLE if name in request.query}
        return await (page(query) if query else front).serve(request)

    served["worker.js"] = _File("worker.js", _filled(worker, kept | {"./": front.digest}), policy)
    app.router.add_get("/", serve_page)
    app.router.add_get("/help.html", serve_page)  # the page sees its address, and opens the help
    for path, file in served.items():
        app.router.add_get(f"/{path}", file.serve)


def _filled(worker: str, digests: dict[str, str]) -> bytes:
    """The service worker, with the files that it is to keep."""
    listed = json.dumps(digests, separators=(",", ":"))
    version = hashlib.sha256(listed.encode()).hexdigest()[:16]
    worker = worker.replace("FILES = {}", f"FILES = {listed}")
    return worker.replace('VERSION = ""', f'VERSION = "{version}"').encode()


def _read(folder: Traversable, prefix: str = "") -> Iterator[tuple[str, bytes]]:
    for each in sorted(folder.iterdir(), key=lambda each: each.name):
        if each.is_dir():
            yield from _read(each, f"{prefix}{each.name}/")
        elif PurePath(each.name).suffix in _TYPES:
            yield prefix + each.name, each.read_bytes()
