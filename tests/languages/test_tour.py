"""A tour of every screen in Discord, in each language and in one that shows up bare English."""

from functools import partial
from math import inf

import pytest

from railtracks_bot import locales
from railtracks_bot.chat.admin.welcome import say_hello
from railtracks_bot.chat.routes import ROUTES
from railtracks_bot.play.costs import Throttle
from railtracks_bot.play.games.railz import RAILZ
from railtracks_bot.play.games.tracks import hint_on_show
from railtracks_bot.play.jobs import Jobs
from railtracks_engine.messages import tr
from railtracks_renderer.canvas.stencils import font
from tests.bot.fakes import last_game, typed
from tests.bot.leagues import credit, start_league
from tests.languages.pseudo import bare_english, speak_only_pseudo

NAMES = ("Ann", "Bo", "Admin", "Server 1", "English", "en_XA", "XA")
TYPED = {
    "de": ("B3 rechts", "gestern", "leicht-schwer", "Deutschland"),
    "es-419": ("B3 derecha 2", "ayer", "facil-dificil", "Alemania"),
    "fr": ("B3 droite", "hier", "facile-difficile", "Allemagne"),
    "pt-BR": ("B3 direita", "ontem", "facil-dificil", "Alemanha"),
    "en-US": ("B3 right", "yesterday", "easy-hard", "Germany"),
}
PHONE = 265
"""Pixels that a message has on a screen 390 wide."""


class Tourist:
    """Finds controls by their ids, which are the same in every language."""

    def __init__(self, player, seen):
        self.player, self.seen, self.last = player, seen, None

    async def command(self, name, /, **options):
        return self._saw(await self.player.command(name, **options))

    async def use(self, route, *values, ending="", on=None):
        on = on or self.last.message
        usable = (part.get("custom_id", "") for part in on.parts if not part.get("disabled"))
        custom_id = next(c for c in usable if c.split(":")[0] == route and c.endswith(ending))
        self.seen.routes.add(route)
        use = self.player.select if values else self.player.press
        return self._saw(await use(on, custom_id, *values))

    async def submit(self, *values):
        self.seen.routes.add(self.last.modal["custom_id"].split(":")[0])
        return self._saw(await self.player.submit(self.last, *values))

    def _saw(self, answer):
        self.seen.append(answer)
        self.last = answer
        return None if answer.modal else answer.message


class Seen(list):
    def __init__(self):
        self.routes = set()


async def set_up(server, guild, admin, locale):
    _, _, levels, country = TYPED[locale]
    await admin.use("wizard", on=(await server.discord.until(lambda: guild.channel.messages))[0])
    await admin.use("wizard-channel", guild.channel)
    await admin.use("wizard-region", "Europe Atlantic")
    await admin.use("wizard-zone", "Europe/London")
    await admin.use("wizard-time", "9")
    await admin.use("wizard-language", "discord")
    options = {"levels": levels, "timezone": country, "railz": True, "role": guild.add_role()}
    await admin.command("railtracks-admin setup", channel=guild.channel, **options)
    setup = await server.play.setups.of(guild.id)
    assert (setup.zone, len(setup.channels)) == ("Europe/Berlin", 4)
    await server.tick()
    await admin.use("admin-no-ping")
    for name in ("repost", "pause", "resume", "status"):
        await admin.command(f"railtracks-admin {name}")


async def hard_by_hints(server, ann, post):
    await ann.use("post", ending="hard", on=post)
    await ann.use("first-step")
    await ann.use("game")
    board = await ann.use("tools")
    await ann.use("goto", "0")
    await ann.use("goto-cell")
    for key in ("pencil", "drop-pencil", "aim-wall", "aim-wall", "loose-end"):
        await ann.use("key", ending=f":{key}")
    for choice in ("help", "settings", "restart", "give-up"):
        await ann.use("menu", choice, on=board)
    while not (game := await last_game(server.play, ann.player)).over:
        hint = await hint_on_show(game, Jobs())
        if not (hint and hint.highlight.join):
            await ann.command("hint")
            continue
        if len(hint.steps) > 1:
            await ann.use("hint-step")
        await ann.command("move", steps=typed(hint.highlight.join))
    result = ann.last.message
    for route in ("share-game", "topic", "review"):
        await ann.use(route, on=result)
    await ann.use("walk")


async def together(server, guild, ann, bo):
    await ann.command("railtracks race", level="easy")
    race = guild.channel.messages[-1]
    await bo.use("race", on=race)
    await ann.use("race", on=race)
    await bo.command("hint")
    await ann.command(
        "path", steps=typed((await last_game(server.play, ann.player)).state.solution)
    )
    await ann.command("railtracks together", size=6)
    await bo.use("join", on=guild.channel.messages[-1])
    await bo.command("path", steps=typed((await last_game(server.play, bo.player)).state.solution))
    await server.tick(seconds=30)
    ann.seen.append(race.latest)
    await server.tick(minutes=10)
    await server.tick(seconds=3)
    await bo.use("rematch", on=race.latest)
    await bo.use("sprint", on=guild.channel.messages[1])


async def league(server, guild, ann, admin):
    everyone = await start_league(server.play, guild.id, 16, ann.player, name="Bo")
    await credit(server.play, guild.id, server.clock().date(), dict.fromkeys(everyone, 1))
    await ann.command("leaderboard", level="league")
    await admin.command("railtracks-admin setup", channel=guild.channel, league=False)
    await ann.command("leaderboard", level="league")
    await admin.command("railtracks-admin setup", channel=guild.channel, league=True)
    await server.tick(days=2)
    await ann.command("leaderboard")
    await ann.use("division", ending="picture:1")
    await admin.command("railtracks-admin report")
    await admin.command("railtracks-admin member", member=ann.player)
    await admin.command("railtracks-admin event", name="XA", level="easy", rounds=2)


async def alone(server, ann, locale):
    move, yesterday, *_ = TYPED[locale]
    await ann.command("railtracks custom")
    await ann.submit("6 1 4 3 3 3 4", "3 3 6 5 2 3 2", "A6", "E7", "")
    await ann.command("move", steps=move)
    assert "B3–C3" in map(str, (await last_game(server.play, ann.player)).state.board.joins)
    await ann.use("form")
    await ann.submit("A1 ←", "")
    await ann.command("path", steps="A6 E6 E7")
    await ann.command("railtracks express")
    await ann.command("railtracks custom", puzzle="1 2 3")
    assert "#358" in (await ann.command("railtracks archive", date=yesterday)).text
    await ann.use("play")
    await ann.use("menu", "give-up")
    await ann.use("key")
    await ann.use("again")
    await ann.command("railtracks learn")
    await ann.use("lesson")
    for name in ("games", "stats", "help", "export", "settings"):
        await ann.command(f"railtracks {name}")
    await ann.use("reminder")
    await ann.submit("19:00", "")
    await ann.use("set", ending="text_board:1:")
    await ann.command("railtracks stats")
    await ann.command("hint")
    for level in ("races", "railz", "hard"):
        await ann.command("leaderboard", level=level)
    await ann.use("ranks-show")
    await ann.command("railz today")
    await ann.command(
        "railz place", cell=str((await last_game(server.play, ann.player, RAILZ)).state.free[0])
    )
    board = ann.last.message
    await ann.use("railz-help")
    await ann.use("railz-lesson")
    await ann.use("railz-ask-stop", on=board)
    await ann.use("railz-stop")


async def tour(server, locale):
    """Everything that was shown, in private and in public."""
    server.play.costs = Throttle(burst=inf)
    server.bot.joined = partial(say_hello, server.bot)
    guild, seen = server.discord.add_guild(has_bot=False), Seen()
    guild.locale = locale
    server.discord.invite(guild)
    ann, bo, admin = (
        Tourist(
            server.discord.player(guild.channel, name, manage_guild=True).speaking(locale), seen
        )
        for name in ("Ann", "Bo", "Admin")
    )
    await set_up(server, guild, admin, locale)
    await hard_by_hints(server, ann, guild.channel.messages[1])
    await together(server, guild, ann, bo)
    await alone(server, ann, locale)
    await admin.command("railtracks-admin remove", member=bo.player)
    await admin.use("admin-removed")
    await admin.use("admin-restore")
    for hours in (6, 24):
        await server.tick(hours=hours)
    confirmation, reminder = server.discord.dm(ann.player.user).messages
    await league(server, guild, ann, admin)
    await ann.command("railtracks forget")
    await ann.use("forget")
    assert seen.routes <= ROUTES.keys()
    return [*seen, *guild.channel.messages, confirmation, reminder]


async def test_no_screen_has_bare_english(socket_server, monkeypatch):
    speak_only_pseudo(monkeypatch)
    shown = await tour(socket_server, "en-US")
    assert {word for each in shown for word in bare_english(each, NAMES)} == set()


@pytest.mark.slow
@pytest.mark.parametrize("locale", ["de", "es-419", "fr", "pt-BR"])
async def test_a_set_up_a_hard_by_hints_and_a_race_in_each_language(socket_server, locale):
    """The stand-in checks every message against Discord's limits."""
    messages = [
        m for each in await tour(socket_server, locale) for m in getattr(each, "messages", [each])
    ]
    said, say = "\n".join(message.text for message in messages), locales.language_for(locale).say
    for text in (tr("All set"), tr("Yesterday"), tr("Solved together!")):
        assert say(text) in said and str(text) not in said
    labels = {label for message in messages for label in message.labels}
    padding = 32
    assert [each for each in labels if font(14).getlength(each) + padding > PHONE] == []


async def test_the_settings_override_the_players_and_the_servers_language(socket_server):
    guild, admin = await socket_server.server(language="Français")
    await socket_server.tick()
    assert "Jouer" in guild.channel.messages[0].labels[0]
    settings = await admin.speaking("de").command("railtracks settings")
    assert "Einstellungen" in settings.message.text
    await admin.speaking("de").select(settings, "set-language:", "es")
    await socket_server.restart(seconds=1)
    assert "Ajustes" in (await admin.speaking("de").command("railtracks settings")).message.text
    await admin.command("railtracks-admin setup", channel=guild.channel, language="discord")
    await socket_server.tick(days=1)
    assert guild.channel.messages[-1].labels[0] == "Play Easy"
