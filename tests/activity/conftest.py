import aiohttp
import pytest

from railtracks_bot.config import Config
from railtracks_bot.service.browser_board import activity_of, discord_api_of
from railtracks_bot.service.demo.activity.host import HOST_PATH, INSTANCE, host_routes
from railtracks_bot.web.server import serving


class ActivityServer:
    """A server whose members are in one instance, with the board served as an Activity."""

    def __init__(self, socket_server, guild):
        self.discord, self.play, self.guild = socket_server.discord, socket_server.play, guild
        self.members, self.tick = {}, socket_server.tick

    def member(self, name, channel=None, instance=INSTANCE):
        player = self.members[name] = self.discord.player(channel or self.guild.channel, name)
        if instance:
            self.discord.activities.join(instance, player.user, player.channel)
        return player

    def code(self, name):
        return self.discord.activities.authorize(self.members[name].user)

    def host(self, name):
        return f"{self.url}{HOST_PATH}?as={name}"

    async def post(self, path, login=None, **body):
        headers = {"Authorization": f"Bearer {login['pass']}"} if login else {}
        async with self.http.post(f"/api/{path}", json=body, headers=headers) as answer:
            return answer.status, await answer.json()

    async def attempt(self, code, instance=INSTANCE, **more):
        return await self.post("activity/login", code=code, instance=instance, **more)

    async def log_in(self, name, instance=INSTANCE, **more):
        status, login = await self.attempt(self.code(name), instance, **more)
        assert status == 200, login
        return login

    async def room(self, login, **more):
        return (await self.post("activity/room", login, **more))[1]

    async def start(self, login, kind, **more):
        return await self.post("activity/start", login, kind=kind, **more)


@pytest.fixture
async def activity_server(socket_server, monkeypatch):
    monkeypatch.setattr("railtracks_bot.web.activity.login.JOINING_WAITS", (0, 0))
    bot, discord = socket_server.bot, socket_server.discord
    discord.application.enable_activities()
    activity_server = ActivityServer(socket_server, (await socket_server.server())[0])
    secret = discord.activities.client_secret
    config = Config(web_port=0, api_url=discord.api_url, client_secret=secret, public_url="")
    api = discord_api_of(bot, config.with_token(discord.token))
    activity = activity_of(bot, api, host_routes(activity_server.members, activity_server.code))
    async with (
        serving(activity_server.play, config, activity=activity) as site,
        aiohttp.ClientSession(site.url) as activity_server.http,
    ):
        activity_server.url, bot.board_link, bot.has_activity = site.url, site.link, True
        yield activity_server
