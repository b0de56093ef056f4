"""After a game: the player's review, a card at a time."""

from discord import ButtonStyle

from railtracks_bot.chat.core.context import Context, Route
from railtracks_bot.chat.core.markdown import heading, small
from railtracks_bot.chat.core.screens import Part, button
from railtracks_bot.play.costs import LISTING_COST
from railtracks_engine.messages import Text, tr
from railtracks_engine.reviews import Card, CardKind
from railtracks_renderer import Scene

from .hints import instruction
from .scene import scene_screen


async def _review(ctx: Context, game_id: str, kind: str = "", step: str = "0") -> None:
    """Step 0 is the card itself, and the rest are its argument."""
    ctx.spend(LISTING_COST)
    game = await ctx.play.games.load(ctx.visitor, int(game_id))
    review = await ctx.play.reviews.of(game, ctx.visitor.user_id)
    card = next((card for card in review.cards if card.kind == kind), review.cards[0])
    at = min(int(step), len(card.why))
    board, remark = (card.summary, *card.why)[at]
    screen = scene_screen(ctx, Scene(board, highlight=remark.highlight), game.settings)
    if at:
        where = tr("Step {number} of {steps}", number=at, steps=len(card.why))
        screen.text(heading(card.kind.label), remark.message, instruction(remark), small(where))
    else:
        screen.text(heading(card.kind.label), remark.message, small(review.note))
    screen.row(_ways_in(game.id, card, at))
    others = (other.kind for other in review.cards if other is not card)
    screen.row([button(other.label, "review", game.id, other) for other in others])
    topic = review.practise
    screen.row(
        button(tr("Practise: {topic}", topic=topic), "topic", topic) if topic else None,
        button(tr("Back to the result"), "game", game.id),
    )
    await ctx.show(screen)


def _ways_in(game_id: int, card: Card, at: int) -> list[Part]:
    def turn(label: Text, to: int, style: ButtonStyle) -> Part:
        return button(
            label, "review", game_id, card.kind, to, style=style, disabled=to > len(card.why)
        )

    if card.kind is CardKind.KEY_MOMENTS:
        return [button(tr("Walkthrough"), "walk", game_id, style=ButtonStyle.primary)]
    if at:
        return [
            turn(tr("Back"), at - 1, ButtonStyle.secondary),
            turn(tr("Next"), at + 1, ButtonStyle.primary),
        ]
    return [turn(tr("Show why"), 1, ButtonStyle.primary)] if card.why else []


ROUTES: dict[str, Route] = {"review": _review}
