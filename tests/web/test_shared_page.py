"""A shared board in the browser, while a partner plays in Discord."""

import pytest

from railtracks_bot.play.games.interface import GameAction
from railtracks_bot.play.players import Visitor
from tests.bot.fakes import typed
from tests.web.conftest import ANN

pytestmark = pytest.mark.slow

BO = Visitor(2, 10, "Bo")


async def test_a_drag_that_began_as_laying_erases_nothing_and_both_are_credited(site, tab):
    await site.play.shared.join(BO, shared := await site.play.shared.open(BO, 6))
    game = await site.play.shared.join(ANN, shared)
    line, fixed = game.state.solution, game.state.board.puzzle.fixed
    free = [cell for cell in line if all(cell != at for at, _ in fixed)]
    stretch = next(line[n : n + 3] for n in range(1, len(line)) if {*line[n : n + 3]} <= {*free})
    await tab.open(site.link(ANN, shared))
    await tab.drag(typed(stretch), release=False)
    await site.play.games.act(BO, shared, GameAction("lay", stretch))
    await tab.page.locator(".other").wait_for(state="attached")
    await tab.page.mouse.up()
    assert len((await tab.game())["joins"]) == 2
    await tab.drag(typed(line))
    await tab.shows("Laid by Bo and Ann.")
