"""Playing by typing: the slash commands that act on the last game, and the board's form."""

from functools import partial

import discord
from discord import app_commands, ui

from railtracks_bot.chat.core.context import Context, Route, answer
from railtracks_bot.chat.core.screens import control_id
from railtracks_bot.play.errors import RefusedError
from railtracks_bot.play.games.tracks import Act
from railtracks_bot.play.games.tracks_state import TracksState
from railtracks_engine.notation import MAX_TEXT

from .board import show_game
from .controls import act_on_board

_FIELDS = {
    "steps": ("Moves", "A cell and directions, cells, or marks", "B3 right 2 down; x D4"),
    "path": ("Or the whole line", "From A to B; it replaces your track", "A6 A1 C1 C2 D2 …"),
}


def _typing(field: str, text: str) -> Act:
    return partial(TracksState.type_path if field == "path" else TracksState.type_steps, text=text)


async def _act(ctx: Context, act: Act) -> None:
    await show_game(ctx, await ctx.play.tracks.act(ctx.visitor, None, act))


async def _type(ctx: Context, field: str, text: str) -> None:
    await _act(ctx, _typing(field, text))


@app_commands.command(description="Lay track or mark cells in the game you last opened")
@app_commands.describe(steps="Such as: B3 right, B3 to E3, right 2 down, x D4, erase B3")
async def move(interaction: discord.Interaction, steps: str) -> None:
    await answer(interaction, _type, "steps", steps)


@app_commands.command(description="Lay the whole line from A to B, in place of your track")
@app_commands.describe(steps="Its corners (A6 A1 C1 C2 …) or its directions (up 5 right 2 …)")
async def path(interaction: discord.Interaction, steps: str) -> None:
    await answer(interaction, _type, "path", steps)


@app_commands.command(description="Where to look; then which technique; then the step, explained")
async def hint(interaction: discord.Interaction) -> None:
    await answer(interaction, _act, TracksState.hint)


@app_commands.command(description="Take back your last move")
async def undo(interaction: discord.Interaction) -> None:
    await answer(interaction, _act, TracksState.undo)


@app_commands.command(description="Restore the move you took back")
async def redo(interaction: discord.Interaction) -> None:
    await answer(interaction, _act, TracksState.redo)


async def _open_form(ctx: Context, puzzle: str) -> None:
    draft = ctx.bot.sessions.of(ctx.visitor.user_id).draft
    form = ui.Modal(title="Type moves", custom_id=control_id("typed", puzzle))
    for name, (label, description, example) in _FIELDS.items():
        box: ui.TextInput[ui.Modal] = ui.TextInput(
            custom_id=name,
            placeholder=example,
            default=draft.get(name) or None,
            required=False,
            max_length=MAX_TEXT,
        )
        form.add_item(ui.Label(text=label, description=description, component=box))
    await ctx.open_form(form)


async def _submit_form(ctx: Context, puzzle: str) -> None:
    session = ctx.bot.sessions.of(ctx.visitor.user_id)
    session.draft = {name: text for name, text in ctx.typed.items() if text.strip()}
    if len(session.draft) != 1:
        raise RefusedError("Fill in one of the two boxes: moves, or the whole line.")
    ((field, text),) = session.draft.items()
    if await act_on_board(ctx, int(puzzle), _typing(field, text)):
        session.draft = {}


ROUTES: dict[str, Route] = {"type": _open_form, "typed": _submit_form}
