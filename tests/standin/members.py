"""The routes under /guilds/{guild}/members: looking one up, and giving and taking roles."""

from .traffic import Request
from .wire import Json, Refusal
from .world import Guild, Role, User


class MemberRoutes:
    """Every user is a member of every server, until they are in its `departed`."""

    def __init__(self, guilds: dict[int, Guild], users: dict[int, User]) -> None:
        self._guilds, self._users = guilds, users

    def member(self, request: Request) -> Json:
        guild, user = self._find(request)
        return user.member(*guild.member_roles[user.id])

    def give_role(self, request: Request) -> None:
        guild, user = self._find(request)
        guild.member_roles[user.id].add(_manageable(guild, request))

    def take_role(self, request: Request) -> None:
        guild, user = self._find(request)
        guild.member_roles[user.id].discard(_manageable(guild, request))

    def _find(self, request: Request) -> tuple[Guild, User]:
        guild = self._guilds.get(int(request.params["guild"]))
        if guild is None:
            raise Refusal(404, 10004, "Unknown Guild")
        guild.check_available()
        user = self._users.get(int(request.params["user"]))
        if user is None or user.id in guild.departed:
            raise Refusal(404, 10007, "Unknown Member")
        return guild, user


def _manageable(guild: Guild, request: Request) -> Role:
    role = next((each for each in guild.roles if str(each.id) == request.params["role"]), None)
    if role is None:
        raise Refusal(404, 10011, "Unknown Role")
    granted = guild.bot_role.permissions
    if (
        not (granted.manage_roles or granted.administrator)
        or role.position >= guild.bot_role.position
    ):
        raise Refusal(403, 50013, "Missing Permissions")
    return role
