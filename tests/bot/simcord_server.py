"""A simulated server with the real bot in it, and members who see what a phone would show."""

from contextlib import AsyncExitStack

from railtracks_bot.chat.client import Bot
from railtracks_bot.play.installation import Play
from tests.bot.fakes import SeededMaker, last_game


class SimcordServer:
    def __init__(self, env, play, database_url):
        self.env, self.play, self._database_url = env, play, database_url
        self.guild = env.create_guild("Puzzle Club")
        self.channel = self.guild.create_text_channel("puzzles")
        self._restarts = AsyncExitStack()

    def member(self, name="Ann", **options):
        return Member(self, self.guild.add_member(self.env.create_user(name), **options))

    async def regular(self, name="Ann"):
        """A member who has opened all the tools."""
        member = self.member(name)
        await self.play.players.choose(member.actor.id, all_tools=True)
        return member

    async def restart(self):
        """A new bot, which shares nothing with the old one but the database's file."""
        opening = Play.open(self._database_url, self.play.clock, SeededMaker())
        self.play = await self._restarts.enter_async_context(opening)
        await self.env.restart_bot(Bot(self.play, shard_count=1))

    async def close(self):
        await self._restarts.aclose()


class Shown:
    """One message."""

    def __init__(self, message):
        self.message = message
        self.parts = list(_walk(message.components))

    @property
    def text(self):
        return "\n".join(part["content"] for part in self.parts if "content" in part)

    @property
    def labels(self):
        return [part["label"] for part in self.parts if part.get("label")]

    @property
    def ids(self):
        return [part["custom_id"] for part in self.parts if "custom_id" in part]

    @property
    def alt_text(self):
        return "\n".join(i["description"] for part in self.parts for i in part.get("items", ()))

    def button(self, name):
        """By its label, or by the last word of its id, as for `up` or `undo`."""
        buttons = [part for part in self.parts if part["type"] == 2]
        found = [b for b in buttons if name in (b.get("label"), b.get("emoji", {}).get("name"))]
        (button,) = found or [b for b in buttons if b.get("custom_id", "").endswith(f":{name}")]
        return button

    def menu_with(self, value, placeholder=""):
        menus = (part for part in self.parts if placeholder in part.get("placeholder", ""))
        (menu,) = [m for m in menus if any(o["value"] == value for o in m.get("options", ()))]
        return menu


def _walk(parts):
    for part in parts:
        part = part if isinstance(part, dict) else part.to_dict()
        yield part
        yield from _walk(part.get("components", ()))
        yield from _walk([part["accessory"]] if "accessory" in part else ())


class Member:
    """`shown` is the last thing that the bot showed them. Taps are counted: a menu takes two."""

    def __init__(self, simcord_server, actor, channel=None):
        self.simcord_server, self.actor, self.channel = (
            simcord_server,
            actor,
            channel or simcord_server.channel,
        )
        self.shown = self.result = None
        self.taps = 0

    async def command(self, name, **options):
        return self._took(await self.actor.slash(self.channel, name, **options))

    async def tap(self, name, on=None):
        on = on or self.shown
        self.taps += 1
        return self._took(
            await self.actor.click(on.message, custom_id=on.button(name)["custom_id"])
        )

    async def pick(self, value, placeholder="", on=None):
        on = on or self.shown
        self.taps += 2
        custom_id = on.menu_with(value, placeholder)["custom_id"]
        return self._took(await self.actor.select(on.message, [value], custom_id=custom_id))

    async def go_to(self, name):
        """By the Go to menu: straight to a loose end, or else by way of the cell's column."""
        menu = self.shown.menu_with("0", "Go to")
        if any(option["value"] == name for option in menu["options"]):
            return await self.pick(name)
        await self.pick(str(ord(name[0]) - ord("A")))
        return await self.tap(name)

    async def submit(self, form, **fields):
        return self._took(await self.actor.submit_modal(form, fields))

    async def game(self):
        """Their last Rail Tracks game, as stored."""
        return await last_game(self.simcord_server.play, self.actor)

    def _took(self, result):
        assert result.acknowledged
        self.result = result
        if result.modal is None:
            self.shown = Shown(result.followups[-1] if result.followups else result.response)
        return self.shown
