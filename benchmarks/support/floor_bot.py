"""The least a discord.py bot can do for a move: send a ready 30 KB picture and 15 buttons.

Other benchmarks start it against the stand-in, as their baseline. It answers `/move` with a new
private message, and any of its buttons ("floor:0" to "floor:14") by updating that message.
"""

import io
import os
import random
import sys

import aiohttp
import discord
import yarl
from discord import app_commands, ui
from discord.gateway import DiscordWebSocket
from PIL import Image

SETTINGS = ("DISCORD_TOKEN", "RAILTRACKS_API_URL", "RAILTRACKS_GATEWAY_URL")


def ready_picture() -> bytes:
    """Noise does not compress, so 100 × 100 pixels of it make 30 KB."""
    noise = Image.frombytes("RGB", (100, 100), random.Random(0).randbytes(30_000))
    noise.save(encoded := io.BytesIO(), "PNG")
    return encoded.getvalue()


def ready_view() -> ui.LayoutView:
    view = ui.LayoutView(timeout=None)
    picture = discord.MediaGalleryItem("attachment://board.png", description="A board")
    view.add_item(ui.MediaGallery(picture))
    buttons = [ui.Button(label=str(number), custom_id=f"floor:{number}") for number in range(15)]
    for first in range(0, 15, 5):
        view.add_item(ui.ActionRow(*buttons[first : first + 5]))
    view.stop()  # Otherwise discord.py keeps track of it for every message.
    return view


class FloorBot(discord.AutoShardedClient):
    async def setup_hook(self) -> None:
        self.picture = ready_picture()
        self.view = ready_view()
        tree = app_commands.CommandTree(self)

        @tree.command(description="Make a move")
        async def move(interaction: discord.Interaction, steps: str) -> None:
            await interaction.response.send_message(
                view=self.view, file=self.file(), ephemeral=True
            )

        await tree.sync()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is discord.InteractionType.component:
            await interaction.response.edit_message(view=self.view, attachments=[self.file()])

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        """Skip the five seconds between shards, which the stand-in does not ask for."""

    def file(self) -> discord.File:
        return discord.File(io.BytesIO(self.picture), "board.png")


async def name_the_client(_session, _context, sent: aiohttp.TraceRequestStartParams) -> None:
    """Discord requires this of every request, and discord.py leaves it off its answers."""
    sent.headers.setdefault("User-Agent", "DiscordBot (floor, 1)")


def main() -> None:
    if missing := [name for name in SETTINGS if not os.environ.get(name)]:
        print(f"The floor bot only talks to a stand-in: set {', '.join(missing)}.", file=sys.stderr)
        sys.exit(2)
    token, api_url, gateway_url = (os.environ[name] for name in SETTINGS)
    discord.http.Route.BASE = api_url
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(gateway_url)
    trace = aiohttp.TraceConfig()
    trace.on_request_start.append(name_the_client)
    FloorBot(intents=discord.Intents(guilds=True), max_messages=None, http_trace=trace).run(token)


if __name__ == "__main__":
    main()
