"""The role that the champion of the week holds."""

from datetime import date

import pytest
from discord import Permissions

from railtracks_bot.play.players import Visitor
from tests.bot.leagues import credit, start_league


class Club:
    """Ann won last week and Bo came second. Bo leads this week."""

    async def open(self, server):
        self.server, discord = server, server.discord
        self.guild, self.admin = guild, admin = await server.server(time="0")
        self.ann, self.bo = (discord.player(guild.channel, name) for name in ("Ann", "Bo"))
        await start_league(server.play, guild.id, 2, self.ann, self.bo)
        await credit(
            server.play, guild.id, date(2026, 12, 25), {Visitor(self.bo.id, guild.id, "Bo"): 5}
        )
        guild.allow(manage_roles=True)
        guild.member_roles[admin.id] = {
            guild.add_role("Staff", permissions=Permissions(manage_roles=True), position=20)
        }
        self.role = guild.add_role("Champion")
        return self

    async def choose(self, role):
        options = {"channel": self.guild.channel, "champion_role": role}
        return await self.admin.command("railtracks-admin setup", **options)

    async def holders(self, **later):
        await self.server.heard()
        await self.server.tick(**later)
        roles = self.guild.member_roles
        return [each.user.name for each in (self.ann, self.bo) if self.role in roles[each.id]]


@pytest.fixture
async def club(socket_server):
    return await Club().open(socket_server)


async def test_it_moves_once_the_week_is_final_and_can_be_stopped(club):
    status = await club.choose(club.role)
    assert await club.holders() == ["Ann"]
    assert await club.holders(days=2, hours=13) == ["Ann"]
    assert await club.holders(hours=2) == ["Bo"]
    await club.admin.press(status, "Stop crowning")
    assert await club.holders() == []
    assert len(club.server.discord.calls("member_role")) == 4


async def test_a_crash_after_giving_it_neither_repeats_nor_strands_it(club, monkeypatch):
    await club.choose(club.role)
    with monkeypatch.context() as patch:
        patch.delattr("railtracks_bot.play.scoring.league.champions.Champions.note_given")
        assert await club.holders() == ["Ann"]
    await club.server.restart(minutes=1)
    assert await club.holders() == ["Ann"] and len(club.server.discord.calls("member_role")) == 1
    assert await club.holders(days=3) == ["Bo"]


async def test_it_waits_for_an_admin_to_mend_a_permission(club):
    await club.choose(club.role)
    await club.holders()
    club.guild.allow(manage_roles=False)
    assert await club.holders(days=3) == ["Ann"]
    assert "⚠️ To give" in (await club.admin.command("railtracks-admin status")).message.text
    club.guild.allow(manage_roles=True)
    assert await club.holders(minutes=1) == ["Bo"]


@pytest.mark.parametrize("how", ["hide", "remove", "forget"])
async def test_it_passes_on_from_a_champion_who_is_no_longer_listed(club, how):
    play, user_id = club.server.play, club.ann.id
    await club.choose(club.role)
    await club.holders()
    assert (await play.privacy.export(user_id))["role_holders"]
    match how:
        case "hide":
            await play.players.choose(user_id, hidden=True)
        case "remove":
            await play.players.set_removed(club.guild.id, user_id, True)
        case "forget":
            await play.privacy.forget(user_id)
    assert await club.holders() == ["Bo"]
    assert not (await play.privacy.export(user_id))["role_holders"]


async def test_a_champion_who_has_left_holds_nothing_up(club):
    await club.choose(club.role)
    club.guild.departed.add(club.ann.id)
    assert await club.holders() == []
    assert await club.holders(days=3) == ["Bo"]


async def test_a_role_that_gains_powers_is_no_longer_given(club):
    await club.choose(club.role)
    club.role.permissions = Permissions(ban_members=True)
    club.guild.announce(
        "GUILD_ROLE_UPDATE", {"guild_id": str(club.guild.id), "role": club.role.payload()}
    )
    assert await club.holders() == []


async def test_roles_that_must_not_be_handed_out_are_refused(club):
    guild = club.guild

    async def refused(role):
        text = (await club.choose(role)).message.text
        assert (await club.server.play.setups.of(guild.id)).champion_role_id is None
        return text

    for power in ("administrator", "kick_members", "manage_messages", "mention_everyone"):
        assert "moderating" in await refused(
            guild.add_role(permissions=Permissions(**{power: True}))
        )
    assert "cannot be given" in await refused(guild.everyone)
    assert "above mine" in await refused(guild.add_role(position=9))
    assert "yourself" in await refused(guild.add_role(position=21))
    guild.allow(manage_roles=False)
    assert "I need Manage Roles" in await refused(club.role)
    guild.allow(manage_roles=True)
    guild.member_roles[club.admin.id] = {guild.add_role(position=20)}
    assert "yourself" in await refused(club.role)
