"""Taking members off a server's leaderboards, listing them, and putting them back."""

import discord
from discord import app_commands

from railtracks_bot.chat.core.commands import described, slash_command
from railtracks_bot.chat.core.context import Context, Route
from railtracks_bot.chat.core.markdown import heading, plain, small
from railtracks_bot.chat.core.screens import Screen, button
from railtracks_engine.messages import Text, joined, tr, trn

LISTED = 10


async def _set_removed(ctx: Context, user_id: int, *, removed: bool) -> bool:
    changed = await ctx.play.players.set_removed(ctx.admin_server_id(), user_id, removed)
    await ctx.play.races.close_due()  # This rates their races again before the admin is answered.
    return changed


async def take_off(ctx: Context, user_id: int, name: str) -> Text:
    """Removes the member, and says what came of it."""
    if await _set_removed(ctx, user_id, removed=True):
        return tr("{name} is off this server's leaderboards.", name=plain(name))
    return tr("{name} was off this server's leaderboards already.", name=plain(name))


async def put_back(ctx: Context, user_id: int, name: str) -> Text:
    """Restores the member, and says what came of it."""
    name = plain(name)
    if not await _set_removed(ctx, user_id, removed=False):
        return tr("{name} was not removed, so nothing has changed.", name=name)
    if (await ctx.play.players.settings(user_id)).hidden:
        return tr("{name} is no longer removed, but has chosen to be hidden.", name=name)
    return tr("{name} is back on the leaderboards.", name=name)


async def _list(ctx: Context, page_text: str, news: Text | None = None) -> None:
    names, forgotten = await ctx.play.players.removed_in(ctx.admin_server_id())
    pages = max(-(-len(names) // LISTED), 1)
    page = min(int(page_text), pages)
    screen = Screen().text(heading(tr("Removed members")), news)
    for user_id, name in list(names.items())[(page - 1) * LISTED : page * LISTED]:
        screen.beside(plain(name), button(tr("Restore"), "admin-restore", user_id, page))
    if forgotten:
        unnamed = trn(
            "{count} removed member has deleted their data, so I cannot name them.",
            "{count} removed members have deleted their data, so I cannot name them.",
            forgotten,
        )
        screen.text(small(joined(" ", unnamed, tr("`restore` still works for them."))))
    elif not names:
        screen.text(tr("Nobody is removed."))
    await ctx.show(screen.pages(page, pages, "admin-removed"))


async def _restore_listed(ctx: Context, user_id: str, page: str) -> None:
    names, _ = await ctx.play.players.removed_in(ctx.admin_server_id())
    name = names.get(int(user_id))
    await _list(ctx, page, None if name is None else await put_back(ctx, int(user_id), name))


@slash_command("Take a member off this server's leaderboards")
@app_commands.describe(member=described("Pick them, or paste the id of someone who has left"))
async def remove(ctx: Context, member: discord.User) -> None:
    news = await take_off(ctx, member.id, member.display_name)
    kept = small(tr("Their points are kept: `/railtracks-admin restore` brings them back."))
    await ctx.show(Screen().text(news, kept).row(button(tr("Removed members"), "admin-removed", 1)))


@slash_command("Put a removed member back on the leaderboards")
@app_commands.describe(member=described("Who"))
async def restore(ctx: Context, member: discord.User) -> None:
    await ctx.show(Screen().text(await put_back(ctx, member.id, member.display_name)))


ROUTES: dict[str, Route] = {"admin-removed": _list, "admin-restore": _restore_listed}
