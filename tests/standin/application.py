"""The application, as set in the developer portal, and its global commands."""

from .limits import check_command, within
from .traffic import Request
from .wire import Json, Refusal, snowflake
from .world import BOT, OWNER, User

GUILD_INSTALL, USER_INSTALL = 0, 1
SLASH, ENTRY_POINT = 1, 4


class Application:
    def __init__(self) -> None:
        self.commands: list[Json] = []
        self.install_types = {GUILD_INSTALL, USER_INSTALL}
        self.team: User | None = None  # A team's application is owned by this placeholder.

    @property
    def entry_point(self) -> Json | None:
        return next((each for each in self.commands if each["type"] == ENTRY_POINT), None)

    def enable_activities(self) -> None:
        """Discord makes the Entry Point command itself, and no sync may then leave it out."""
        launch = {"name": "launch", "description": "Launch an activity", "type": ENTRY_POINT}
        launch |= {"handler": 2, "integration_types": sorted(self.install_types)}
        self.commands.append(self._registered(launch | {"contexts": [0, 1, 2]}))

    def describe(self, _: Request) -> Json:
        team = {"id": "1", "name": "Team", "icon": None, "members": [], "owner_user_id": OWNER.id}
        return {
            "id": str(BOT.id),
            "name": BOT.name,
            "description": "",
            "icon": None,
            "bot_public": True,
            "bot_require_code_grant": False,
            "owner": (self.team or OWNER).payload(),
            "team": self.team and team,
            "verify_key": "",
            "flags": 1 << 17 if self.entry_point else 0,
            "integration_types_config": {str(kind): {} for kind in self.install_types},
        }

    def sync(self, request: Request) -> list[Json]:
        within("commands", request.body, 100)
        for command in request.body:
            check_command(command)
            if not self.install_types.issuperset(command.get("integration_types") or ()):
                raise Refusal(400, 50035, "The application does not have that install context")
        if self.entry_point and not any(each.get("type") == ENTRY_POINT for each in request.body):
            raise Refusal(400, 50240, "You cannot remove this app's Entry Point command")
        self.commands = list(map(self._registered, request.body))
        return self.commands

    def _registered(self, command: Json) -> Json:
        ids = {each["name"]: each["id"] for each in self.commands}
        id = ids.get(command["name"], str(snowflake()))
        added = {"id": id, "application_id": str(BOT.id), "version": id, "dm_permission": True}
        granted = command.get("default_member_permissions")
        added |= {"default_member_permissions": granted and str(granted), "nsfw": False}
        return {"type": SLASH} | _trimmed(command) | added


def _trimmed(part: Json) -> Json:
    """Discord does not give back what was sent: it leaves out whatever is empty or false."""
    kept = {key: value for key, value in part.items() if value or type(value) in (int, float)}
    inner = {key: list(map(_trimmed, kept[key])) for key in ("options", "choices") if key in kept}
    return {"name_localizations": None, "description_localizations": None} | kept | inner
