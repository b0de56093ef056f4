"""Who should hold a server's champion's role, and who does."""

from dataclasses import dataclass

from railtracks_bot.play.schedule.days import DAY
from railtracks_bot.play.scoring.standings import Period, Standings
from railtracks_bot.store import leagues, role_holders, servers
from railtracks_bot.store.database import Database
from railtracks_bot.store.role_holders import RoleHolder


@dataclass(frozen=True)
class Champions:
    database: Database
    standings: Standings

    async def changes(self, server_id: int) -> tuple[list[RoleHolder], list[RoleHolder]]:
        """Who is to lose the role, and who is to get it.

        It belongs to those whom Monday's post crowns, once their week has been settled.
        """
        async with self.database.read() as db:
            role_id = (await servers.get(db, server_id)).champion_role_id
            league = await leagues.get(db, server_id)
            held = await role_holders.of_server(db, server_id)
        if league is None:
            return [], []
        wanted = []
        if role_id:
            podium = await self.standings.podium(server_id, Period.WEEK, league.week - DAY)
            wanted = [
                RoleHolder(server_id, role_id, row.user_id) for row in podium if row.rank == 1
            ]
        losing = [holder for holder in held if holder not in wanted]
        return losing, [holder for holder in wanted if not held.get(holder)]

    async def note_unsure(self, holder: RoleHolder) -> None:
        """Call it before asking Discord, so that a crash leaves a trace."""
        async with self.database.write_once() as db:
            await role_holders.put(db, holder, given=False)

    async def note_given(self, holder: RoleHolder) -> None:
        async with self.database.write_once() as db:
            await role_holders.put(db, holder, given=True)

    async def note_taken(self, holder: RoleHolder) -> None:
        async with self.database.write_once() as db:
            await role_holders.drop(db, holder)
