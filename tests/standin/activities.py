"""What an Activity's server asks: the OAuth exchange, and who is in an instance."""

import secrets

from .traffic import Request
from .wire import Json, Refusal
from .world import BOT, Channel, User


class Activities:
    def __init__(self) -> None:
        self.client_secret = "standin-client-secret"
        self.tokens: dict[str, Json] = {}  # each one handed out, with its user
        self._codes: dict[str, Json] = {}
        self._instances: dict[str, tuple[Channel, list[User]]] = {}

    def join(self, instance_id: str, user: User, channel: Channel) -> None:
        self._instances.setdefault(instance_id, (channel, []))[1].append(user)

    def authorize(self, user: User, locale: str = "en-US") -> str:
        """The code that Discord's client gives a page once the user consents."""
        self._codes[code := secrets.token_hex(15)] = user.payload() | {"locale": locale}
        return code

    def exchange(self, request: Request) -> Json:
        form = request.body
        if (form["client_id"], form["client_secret"]) != (str(BOT.id), self.client_secret):
            raise Refusal(401, 0, "invalid_client")
        if form["grant_type"] != "authorization_code" or form["code"] not in self._codes:
            raise Refusal(400, 0, "invalid_grant")
        self.tokens[token := secrets.token_hex(15)] = self._codes.pop(form["code"])
        return {"access_token": token, "token_type": "Bearer", "scope": "identify"}

    def current_user(self, request: Request) -> Json:
        if request.bearer is None:
            return BOT.payload()
        if request.bearer not in self.tokens:
            raise Refusal(401, 0, "401: Unauthorized")
        return self.tokens[request.bearer]

    def instance(self, request: Request) -> Json:
        if (instance_id := request.params["instance"]) not in self._instances:
            raise Refusal(404, 0, "404: Not Found")
        channel, users = self._instances[instance_id]
        location = {"kind": "gc" if channel.guild else "pc", "channel_id": str(channel.id)}
        return {
            "application_id": str(BOT.id),
            "instance_id": instance_id,
            "location": location | {"guild_id": channel.guild and str(channel.guild.id)},
            "users": [str(user.id) for user in users],
        }
