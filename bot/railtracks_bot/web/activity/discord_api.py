"""What the Activity asks Discord: whose a code is, and who is in an instance.

It has a client of its own, which never retries and never logs a request, since these hold secrets.
"""

import time
from collections.abc import Callable
from typing import Any, Protocol, TypeVar

import aiohttp
from pydantic import BaseModel, Field, ValidationError

from railtracks_bot.config import Config
from railtracks_bot.play.errors import BusyError, RefusedError
from railtracks_engine.messages import tr

API = "https://discord.com/api/v10"
LOOKUP_TIMEOUT = 5.0
"""Seconds for each request."""

Model = TypeVar("Model", bound=BaseModel)


class LoginError(RefusedError):
    """Discord does not vouch for the player."""


class BadCodeError(LoginError):
    def __init__(self) -> None:
        super().__init__(tr("Discord did not accept that login. Try again."))


class BadSecretError(LoginError):
    def __init__(self) -> None:
        super().__init__(
            tr("Discord refused this bot's client secret. Please tell whoever hosts the bot.")
        )


class NoAnswerError(BusyError):
    def __init__(self) -> None:
        super().__init__(tr("Discord could not confirm who you are just now. Try again soon."))


class User(BaseModel):
    id: int
    username: str
    global_name: str | None = None
    locale: str = Field("en", pattern=r"^[A-Za-z0-9-]{1,20}$")


class Location(BaseModel):
    channel_id: int
    guild_id: int | None = None


class Instance(BaseModel):
    location: Location
    users: list[int]


class _Grant(BaseModel):
    access_token: str = Field(pattern=r"^[!-~]+$", repr=False)


class _Pause(BaseModel):
    retry_after: float = Field(ge=0, le=3600)


class Discord(Protocol):
    @property
    def application_id(self) -> int: ...

    async def identify(self, code: str) -> tuple[User, str]:
        """With the access token, which the page needs. A code works once."""

    async def instance(self, instance_id: str) -> Instance | None: ...


class DiscordApi:
    def __init__(
        self,
        config: Config,
        application_id: Callable[[], int | None],
        pacing: aiohttp.TraceConfig | None = None,
    ) -> None:
        """The id is not known until the bot has logged in.

        Requests with the bot's token share its rate limit, so they wait their turn in `pacing`.
        """
        self._config, self._application_id = config, application_id
        self._pacing = [pacing] if pacing else []
        self._paused_until = 0.0

    @property
    def application_id(self) -> int:
        if not (known := self._application_id()):
            raise NoAnswerError
        return known

    async def identify(self, code: str) -> tuple[User, str]:
        form = {
            "client_id": str(self.application_id),
            "client_secret": self._config.client_secret,
            "grant_type": "authorization_code",
            "code": code,
        }
        status, body = await self._ask("POST", "/oauth2/token", data=form)
        if status == 401 or (status == 400 and b"invalid_client" in body):
            raise BadSecretError
        if status == 400:
            raise BadCodeError
        token = _read(_Grant, status, body).access_token
        bearer = {"Authorization": f"Bearer {token}"}
        return _read(User, *await self._ask("GET", "/users/@me", headers=bearer)), token

    async def instance(self, instance_id: str) -> Instance | None:
        path = f"/applications/{self.application_id}/activity-instances/{instance_id}"
        as_bot = {"Authorization": f"Bot {self._config.token}"}
        status, body = await self._ask("GET", path, paced=True, headers=as_bot)
        return None if status == 404 else _read(Instance, status, body)

    async def _ask(
        self, method: str, path: str, *, paced: bool = False, **options: Any
    ) -> tuple[int, bytes]:
        if time.monotonic() < self._paused_until:
            raise NoAnswerError
        url = (self._config.api_url or API) + path
        agent = {"User-Agent": "DiscordBot (railtracks-bot, 1)"}
        try:
            async with (
                aiohttp.ClientSession(
                    headers=agent,
                    timeout=aiohttp.ClientTimeout(LOOKUP_TIMEOUT),
                    trace_configs=self._pacing if paced else [],
                ) as http,
                http.request(method, url, allow_redirects=False, **options) as answer,
            ):
                status, body = answer.status, await answer.read()
        except (aiohttp.ClientError, OSError):
            raise NoAnswerError from None
        if status == 429:
            self._paused_until = time.monotonic() + _pause_in(body)
        return status, body


def _read(model: type[Model], status: int, body: bytes) -> Model:
    if status != 200:
        raise NoAnswerError
    try:
        return model.model_validate_json(body)
    except ValidationError:  # its text would quote the body
        raise NoAnswerError from None


def _pause_in(body: bytes) -> float:
    try:
        return _Pause.model_validate_json(body).retry_after
    except ValidationError:  # a ban comes as a web page
        return 60
