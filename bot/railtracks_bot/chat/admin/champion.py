"""The champion's role: which roles may be one, and moving it to last week's champions."""

from contextlib import suppress

import discord

from railtracks_bot.chat.core.bot import BaseBot
from railtracks_bot.chat.core.context import Context
from railtracks_bot.chat.core.faults import NotNowError
from railtracks_bot.chat.core.permissions import check_available
from railtracks_bot.play.errors import RefusedError
from railtracks_bot.play.scoring.league.champions import Champions
from railtracks_bot.store.outbox import Attempt
from railtracks_bot.store.role_holders import RoleHolder
from railtracks_engine.messages import Text, joined, tr

_MODERATING = discord.Permissions.elevated() | discord.Permissions(
    manage_nicknames=True,
    manage_events=True,
    mention_everyone=True,
    view_audit_log=True,
    mute_members=True,
    deafen_members=True,
    move_members=True,
    pin_messages=True,
)
_REASON = "Rail Tracks"
"""What the server's audit log gives as the cause."""


def _moderates(role: discord.Role) -> bool:
    """In the whole server, or in any channel that the bot knows."""
    granted = [channel.overwrites_for(role).pair()[0] for channel in role.guild.channels]
    return any((each & _MODERATING).value for each in (role.permissions, *granted))


def _why_out_of_reach(role: discord.Role) -> Text | None:
    me = role.guild.me
    if not me.guild_permissions.manage_roles:
        return tr("To give the champion's role I need Manage Roles. Add it to my role.")
    if role >= me.top_role:
        return tr("The champion's role is above mine. In Server Settings, drag mine above it.")
    return None


def why_cannot_give(role: discord.Role | None) -> Text | None:
    if role is None:
        return tr("The champion's role has been deleted.")
    if role.is_default() or role.managed:
        return tr("That role cannot be given. Make a new one for the champion.")
    if _moderates(role):
        return tr("The champion's role has moderating powers, which no game should hand out.")
    return _why_out_of_reach(role)


def check_champion_role(ctx: Context, role: discord.Role) -> None:
    """An admin must not be able to hand out, through the bot, what they could not by themselves."""
    admin = ctx.interaction.user
    assert isinstance(admin, discord.Member)
    may_give = admin.guild_permissions.manage_roles and role < admin.top_role
    obstacle = why_cannot_give(role)
    if not (may_give or admin.id == role.guild.owner_id):
        obstacle = tr(
            "You cannot give that role yourself: it takes Manage Roles and a higher role."
        )
    if obstacle:
        raise RefusedError(joined(" ", tr("Nothing was changed."), obstacle))


async def move_role(bot: BaseBot, attempt: Attempt) -> None:
    """The outbox's handler. Giving or taking a role twice is the same as once."""
    server_id, champions = attempt.item.server_id, Champions(bot.play.database, bot.play.standings)
    check_available(bot, server_id)
    if (server := bot.get_guild(server_id)) is None:
        return
    losing, gaining = await champions.changes(server_id)
    done = [await _take(champions, server, holder) for holder in losing]
    done += [await _give(champions, server, holder) for holder in gaining]
    if not all(done):
        raise NotNowError("an admin must mend the champion's role")


async def _take(champions: Champions, server: discord.Guild, holder: RoleHolder) -> bool:
    if role := server.get_role(holder.role_id):
        if _why_out_of_reach(role):
            return False
        await champions.note_unsure(holder)
        with suppress(discord.NotFound):  # They have left, or the role has just been deleted.
            member = await server.fetch_member(holder.holder_id)
            await member.remove_roles(role, reason=_REASON)
    await champions.note_taken(holder)
    return True


async def _give(champions: Champions, server: discord.Guild, holder: RoleHolder) -> bool:
    if (role := server.get_role(holder.role_id)) is None:
        return True
    if why_cannot_give(role):  # It may have gained powers since it was chosen.
        return False
    await champions.note_unsure(holder)
    with suppress(discord.NotFound):
        member = await server.fetch_member(holder.holder_id)
        if role not in member.roles:
            await member.add_roles(role, reason=_REASON)
    await champions.note_given(holder)
    return True
