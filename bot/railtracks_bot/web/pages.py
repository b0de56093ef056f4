"""The page's own files, read once and served from memory."""

import gzip
import hashlib
from dataclasses import dataclass
from importlib.resources import files
from pathlib import PurePath

from aiohttp import web

_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
    ".ttf": "font/ttf",
}


@dataclass(frozen=True)
class _File:
    kind: str
    data: bytes
    packed: bytes
    tag: str

    async def serve(self, request: web.Request) -> web.Response:
        headers = {"ETag": self.tag, "Cache-Control": "no-cache", "Vary": "Accept-Encoding"}
        if request.headers.get("If-None-Match") == self.tag:
            return web.Response(status=304, headers=headers)
        headers["Content-Type"] = self.kind
        if "gzip" in request.headers.get("Accept-Encoding", ""):
            return web.Response(body=self.packed, headers=headers | {"Content-Encoding": "gzip"})
        return web.Response(body=self.data, headers=headers)


def add_pages(app: web.Application) -> None:
    for folder in (files(__package__) / "static", files("railtracks_renderer") / "fonts"):
        for each in folder.iterdir():
            if kind := _TYPES.get(PurePath(each.name).suffix):
                data = each.read_bytes()
                tag = f'W/"{hashlib.sha256(data).hexdigest()[:16]}"'
                path = "/" if each.name == "index.html" else f"/{each.name}"
                app.router.add_get(path, _File(kind, data, gzip.compress(data), tag).serve)
