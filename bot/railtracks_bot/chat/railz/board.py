"""Railz! in Discord. A tile takes two taps: open a menu, pick a free cell."""

from datetime import date

import discord
from discord import ButtonStyle, SelectOption, app_commands

from railtracks_bot.chat.core.context import Context, Route, answer
from railtracks_bot.chat.core.phrases import counted, unmarked
from railtracks_bot.chat.core.screens import Screen, button
from railtracks_bot.chat.scores.leaderboard import PERIOD_CHOICES, show_leaderboard
from railtracks_bot.chat.tracks.opening import why_unranked
from railtracks_bot.chat.tracks.panel import MENU_SIZE
from railtracks_bot.chat.tracks.results import share_button, standing
from railtracks_bot.play.errors import BusyError
from railtracks_bot.play.games.railz import RailzView
from railtracks_bot.play.games.titles import title_of
from railtracks_bot.play.puzzles.pool import RAILZ
from railtracks_bot.play.scoring.results import result_of
from railtracks_engine.errors import RailTracksError
from railtracks_engine.grid import Cell
from railtracks_engine.notation import read_cell
from railtracks_engine.railz import SIZE, Railz
from railtracks_renderer import Theme, draw_railz, railz_alt_text, railz_text

_RULES = """\
### Railz!
Place tiles to **close loops** of track. The next tile goes on any empty cell, as it is, or \
replaces a broken tile. There is no undo.
A closed loop scores its **length squared** and leaves the board. Each **bonus** tile in it adds \
that much again; each **broken** tile halves the total.
Tiles come in **cycles of 18**: six shapes, each once normal, once bonus and once broken. The \
picture shows which are still to come, so you can plan a long loop and know that its last tile \
will arrive.
The game ends after four cycles, or when no cell can take the tile. Everyone gets the same daily \
deal, and one try at it.
-# The deal is the original game's. Placing, scoring and the end are our house rules."""

group = app_commands.Group(name="railz", description="Railz!: close loops for points")


async def show_deal(ctx: Context, view: RailzView, notice: str = "") -> None:
    seat, game, screen = view.seat, view.game, Screen()
    if seat.settings.text_board:
        screen.text(railz_text(game))
    else:
        picture = draw_railz(game, Theme(seat.settings.theme))
        screen.picture("railz.png", picture, railz_alt_text(game))
    closed = game.last_loop
    loop = f"🔁 A loop of {len(closed.tiles)}: +{closed.points:,}" if closed else None
    if game.over:
        result = await result_of(ctx.play, ctx.visitor, seat)
        total = f"⭐ {counted(game.score, 'point')} from {counted(len(game.loops), 'loop')}"
        screen.text(f"### Game over: {title_of(seat.entry)}", loop, total, *standing(seat, result))
        again = button("Practise", "railz-practice", style=ButtonStyle.primary)
        screen.row(again, share_button(seat))
    else:
        turn = f"tile {len(game.moves) + 1} of {len(game.deal.tiles)}"
        screen.text(f"**{title_of(seat.entry)}** · {turn}", loop, notice)
        _add_menus(screen, game, seat.entry.id)
        screen.row(button("Rules", "railz-rules", seat.entry.id), ctx.browser_button(seat.entry.id))
    await ctx.show_board(screen, seat.entry.id)


def _add_menus(screen: Screen, game: Railz, puzzle_id: int) -> None:
    """The menus keep their cells all game, so that a thumb learns where each is."""
    cells = [Cell(col, row) for col in range(SIZE) for row in range(SIZE)]
    for first in range(0, len(cells), MENU_SIZE):
        part = cells[first : first + MENU_SIZE]
        options = [
            SelectOption(
                label=f"{cell} (replace the broken tile)" if cell in game.board else str(cell),
                value=str(cell),
            )
            for cell in part
            if cell in game.free
        ]
        if options:
            route = ("railz-place", puzzle_id, len(game.moves), first)
            screen.menu(f"Place on {part[0]} – {part[-1]}", options, *route)


async def open_deal(ctx: Context, day: str = "") -> None:
    view = await ctx.play.railz.daily(ctx.visitor, date.fromisoformat(day) if day else None)
    opening = "" if view.game.moves else "Close loops of track: long ones score far more."
    await show_deal(ctx, view, f"{opening}\n{await why_unranked(ctx, view.seat)}".strip())


async def _practice(ctx: Context) -> None:
    await show_deal(ctx, await ctx.play.railz.practice(ctx.visitor))


async def _look(ctx: Context, puzzle: str, notice: str = "") -> None:
    await show_deal(ctx, await ctx.play.railz.look(ctx.visitor, int(puzzle)), notice)


async def _place_typed(ctx: Context, text: str) -> None:
    await show_deal(ctx, await ctx.play.railz.place(ctx.visitor, None, read_cell(text)))


async def _place(ctx: Context, puzzle: str, turn: str, _menu: str) -> None:
    cell = Cell.named(ctx.choice)
    try:
        view = await ctx.play.railz.place(ctx.visitor, int(puzzle), cell, turn=int(turn))
    except BusyError:
        raise
    except RailTracksError as refusal:
        await _look(ctx, puzzle, f"⚠️ {unmarked(str(refusal))}")
    else:
        await show_deal(ctx, view)


async def _rules(ctx: Context, puzzle: str = "") -> None:
    back = button("Back to the board", "railz-board", puzzle) if puzzle else None
    await ctx.show(Screen().text(_RULES).row(back or button("Today's deal", "railz-play")))


@group.command(description="Open or resume today's deal, privately. You get one try")
async def today(interaction: discord.Interaction) -> None:
    await answer(interaction, open_deal)


@group.command(description="A fresh, unranked deal")
async def practice(interaction: discord.Interaction) -> None:
    await answer(interaction, _practice)


@group.command(description="Put the next tile on a cell. There is no undo")
@app_commands.describe(cell="Such as C4")
async def place(interaction: discord.Interaction, cell: str) -> None:
    await answer(interaction, _place_typed, cell)


@group.command(description="The best Railz! scores in this server")
@app_commands.describe(period="Today, unless you choose")
@app_commands.choices(period=PERIOD_CHOICES)
async def leaderboard(interaction: discord.Interaction, period: str = "today") -> None:
    await answer(interaction, show_leaderboard, period, RAILZ)


@group.command(description="How Railz! is played and scored")
async def rules(interaction: discord.Interaction) -> None:
    await answer(interaction, _rules)


ROUTES: dict[str, Route] = {
    "railz-play": open_deal,
    "railz-practice": _practice,
    "railz-board": _look,
    "railz-place": _place,
    "railz-rules": _rules,
}
