"""Playing by typing: the slash commands that act on the last game, and the board's form."""

from discord import app_commands

from railtracks_bot.chat.core.commands import described, slash_command
from railtracks_bot.chat.core.context import Context, Route
from railtracks_bot.chat.core.screens import Box, Form, control_id
from railtracks_bot.play.errors import RefusedError
from railtracks_bot.play.games.tracks import TRACKS
from railtracks_engine.messages import tr
from railtracks_engine.notation import MAX_TEXT
from railtracks_engine.notation.tokens import MOVE_WORDS

from .actions import action_for
from .board import TRACKS_BOARD

# Each box is named after the action that takes its text.
_BOXES = (
    Box(
        "steps",
        tr("Moves"),
        tr("A cell and directions, cells, or marks"),
        MOVE_WORDS.example("B3 right 2 down; x D4"),
        max_length=MAX_TEXT,
    ),
    Box(
        "path",
        tr("Or the whole line"),
        tr("From A to B; it replaces your track"),
        "A6 A1 C1 C2 D2 …",
        max_length=MAX_TEXT,
    ),
)


async def _act(ctx: Context, name: str, text: str = "") -> None:
    game = await ctx.play.games.act(ctx.visitor, TRACKS, action_for(ctx, name, text))
    await TRACKS_BOARD.show(ctx, game)


@slash_command("Lay track or mark cells in the game you last touched")
@app_commands.describe(steps=described("Such as: B3 right, B3 to E3, right 2 down, x D4, erase B3"))
async def move(ctx: Context, steps: str) -> None:
    await _act(ctx, "steps", steps)


@slash_command("Lay the whole line from A to B, in place of your track")
@app_commands.describe(
    steps=described("Its corners (A6 A1 C1 C2 …) or its directions (up 5 right 2 …)")
)
async def path(ctx: Context, steps: str) -> None:
    await _act(ctx, "path", steps)


@slash_command("Where to look, then how, then why. Each costs 5% on a daily, 30 s in a race")
async def hint(ctx: Context) -> None:
    await _act(ctx, "hint")


@slash_command("Take back your last move")
async def undo(ctx: Context) -> None:
    await _act(ctx, "undo")


@slash_command("Restore the move you took back")
async def redo(ctx: Context) -> None:
    await _act(ctx, "redo")


async def _open_form(ctx: Context, game_id: str, seen: str = "") -> None:
    await ctx.open_form(Form(tr("Type moves"), control_id("form-sent", game_id, seen), _BOXES))


async def _submit_form(ctx: Context, game_id: str, seen: str = "") -> None:
    typed = ctx.read_form()
    if len(typed) != 1:
        refusal = RefusedError(tr("Fill in one of the two boxes: moves, or the whole line."))
        await TRACKS_BOARD.refuse(ctx, int(game_id), refusal)
        return
    ((name, text),) = typed.items()
    if await TRACKS_BOARD.act(ctx, int(game_id), action_for(ctx, name, text, game_id, seen)):
        ctx.form_taken()


ROUTES: dict[str, Route] = {"form": _open_form, "form-sent": _submit_form}
