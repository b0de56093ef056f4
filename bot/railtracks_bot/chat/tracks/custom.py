"""A puzzle from elsewhere: pasted whole, or typed into a form with a box for each part."""

from discord import app_commands

from railtracks_bot.chat.core.commands import described, slash_command
from railtracks_bot.chat.core.context import Context, Route
from railtracks_bot.chat.core.screens import Box, Form, Screen, main_button
from railtracks_bot.play.costs import SOLVING_COST
from railtracks_engine.errors import PuzzleError
from railtracks_engine.formats import read_parts, read_puzzle
from railtracks_engine.formats.typed import PUZZLE_WORDS
from railtracks_engine.messages import tr

from .board import TRACKS_BOARD

_FORM = Form(
    tr("Your own puzzle"),
    "custom-sent",
    (
        Box("columns", tr("Column counts"), tr("From left to right"), "2 1 3 1", required=True),
        Box("rows", tr("Row counts"), tr("From top to bottom"), "1 3 1 2", required=True),
        Box(
            "a",
            tr("Where A is"),
            tr("Its cell and outer side. Columns are letters, and row 1 is at the top"),
            PUZZLE_WORDS.example("A1 left"),
            required=True,
        ),
        Box(
            "b",
            tr("Where B is"),
            tr("Its cell and outer side"),
            PUZZLE_WORDS.example("D4 down"),
            required=True,
        ),
        Box(
            "pieces",
            tr("Fixed pieces"),
            tr("Each cell with its two ends: U, D, L or R"),
            "C2 DL, C4 UR",
            max_length=1000,
        ),
    ),
)


async def _open_form(ctx: Context) -> None:
    await ctx.open_form(_FORM)


async def _refuse(ctx: Context, refusal: PuzzleError) -> None:
    form = main_button(tr("Open the form"), "custom")
    await ctx.show(Screen().text(ctx.warning(refusal)).row(form))


async def _submit_form(ctx: Context) -> None:
    typed = ctx.read_form()
    ctx.spend(SOLVING_COST)
    try:
        puzzle = read_parts(
            *(typed.get(box.name, "") for box in _FORM.boxes), language=ctx.language
        )
        game = await ctx.play.opener.custom(ctx.visitor, puzzle)
    except PuzzleError as refusal:
        await _refuse(ctx, refusal)
    else:
        ctx.form_taken()
        await TRACKS_BOARD.show_opened(ctx, game)


@slash_command("Play a puzzle from elsewhere, with this board and these hints")
@app_commands.describe(
    puzzle=described(
        "Leave out for a form. Or: cols 2 1 3 1 rows 1 3 1 2 A A1 left B D4 down, or a game ID"
    )
)
async def custom(ctx: Context, puzzle: str | None = None) -> None:
    if not puzzle:
        await _open_form(ctx)
        return
    ctx.spend(SOLVING_COST)
    try:
        game = await ctx.play.opener.custom(ctx.visitor, read_puzzle(puzzle, ctx.language))
    except PuzzleError as refusal:
        await _refuse(ctx, refusal)
    else:
        await TRACKS_BOARD.show_opened(ctx, game)


ROUTES: dict[str, Route] = {"custom": _open_form, "custom-sent": _submit_form}
