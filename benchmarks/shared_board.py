"""Twenty players on one shared board, beside the same twenty on boards of their own."""

import asyncio
from random import Random
from statistics import median

from benchmarks.support.rig import at_rate, percentile, stocked
from tests.standin import BotProcess, StandIn

PLAYERS, PER_SECOND, SECONDS = 20, 20, 25


async def play(name: str, players: list) -> float:
    rng = Random(1)

    def move():
        cell = f"{rng.choice('ABCDEFGH')}{rng.randint(1, 8)}"
        return rng.choice(players).command("move", steps=f"{rng.choice(['x', 'erase'])} {cell}")

    answers = [await each for each in await at_rate(move, PER_SECOND, SECONDS, rng)]
    times = [1000 * answer.seconds for answer in answers]
    applied = sum(bool(answer.message.uploads) for answer in answers)
    slow = percentile(times, 99)
    print(
        f"{name}: {len(times)} moves, {applied} applied and the rest refused by the rules; "
        f"median {median(times):.0f} ms, 99th percentile {slow:.0f} ms"
    )
    return slow


async def measure() -> None:
    async with StandIn() as discord, stocked() as (database_url, _):
        channel = discord.add_guild().channel
        players = [discord.player(channel) for _ in range(PLAYERS)]
        async with BotProcess(discord, database_url):
            for player in players:
                await player.command("railtracks today", level="expert")
            alone = await play("Alone", players)
            await players[0].command("railtracks together", size=8)
            for player in players[1:]:
                await player.press(channel.messages[0], "Join")
            together = await play("Together", players)
        limited = sum(request.status == 429 for request in discord.requests)
        edits = len(discord.calls("edit"))
    print(f"Ratio {together / alone:.1f}; {edits} public edits; {limited} answered 429")


def main() -> None:
    asyncio.run(measure())


if __name__ == "__main__":
    main()
