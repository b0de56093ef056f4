"""An interaction's first response, sent in one write and with no copy asked for in return.

discord.py streams an upload in nine writes, then has Discord send the whole message back, and
parses it. Nothing here reads that copy. Retries and errors are still discord.py's. This rests on
its internals, which tests/bot/test_faults_library.py checks.
"""

import secrets
from typing import Any, NamedTuple

import aiohttp
from discord.http import MultipartParameters, Route
from discord.webhook.async_ import AsyncWebhookAdapter, async_context

_CALLBACK = "/interactions/{webhook_id}/{webhook_token}/callback"


class Callbacks(AsyncWebhookAdapter):
    def __init__(self) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        # Not the client's session, whose tracing is for requests that have a rate limit.
        self._session = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=0),
            cookie_jar=aiohttp.DummyCookieJar(),
            timeout=aiohttp.ClientTimeout(),  # `replies` sets the deadlines
        )

    def use(self) -> None:
        """For the interactions that this task, and those that it starts, go on to receive."""
        async_context.set(self)

    async def close(self) -> None:
        await self._session.close()

    async def create_interaction_response(
        self, interaction_id: int, token: str, *, params: MultipartParameters, **_: Any
    ) -> Any:
        route = Route("POST", _CALLBACK, webhook_id=interaction_id, webhook_token=token)
        session: Any = self._session
        if params.multipart:
            session = _Upload.of(session, params.multipart)
        await super().request(route, session, payload=params.payload)
        return {"interaction": {"id": interaction_id}}

    async def request(self, route: Route, session: aiohttp.ClientSession, **options: Any) -> Any:
        """Follow-ups, edits and deletions."""
        return await super().request(route, self._session, **options)


class _Upload(NamedTuple):
    """Takes a session's place, since `AsyncWebhookAdapter.request` accepts no ready body."""

    session: aiohttp.ClientSession
    body: bytes
    content_type: str

    @classmethod
    def of(cls, session: aiohttp.ClientSession, fields: list[dict[str, Any]]) -> "_Upload":
        """Field and file names are our own, so none needs quoting."""
        boundary = secrets.token_hex(16)
        parts: list[bytes] = []
        for field in fields:
            head = f'--{boundary}\r\nContent-Disposition: form-data; name="{field["name"]}"'
            if name := field.get("filename"):
                head += f'; filename="{name}"\r\nContent-Type: {field["content_type"]}'
            data = field["value"].read() if name else field["value"].encode()
            parts += f"{head}\r\n\r\n".encode(), data, b"\r\n"
        body = b"".join([*parts, f"--{boundary}--\r\n".encode()])
        return cls(session, body, f"multipart/form-data; boundary={boundary}")

    def request(self, method: str, url: str, **options: Any) -> Any:
        options |= {"data": self.body, "headers": {"Content-Type": self.content_type}}
        return self.session.request(method, url, **options)
