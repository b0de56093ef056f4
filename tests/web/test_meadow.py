"""A win looks in the browser as it does in chat."""

import pytest
from playwright.async_api import expect

from tests.bot.fakes import typed
from tests.samples import BLANK_SOLUTION


@pytest.mark.slow
async def test_a_meadow_grows_only_once_the_line_is_whole(board):
    meadow, trees = (board.page.locator(f"#board .{kind}") for kind in ("meadow", "paint-tree"))
    await board.drag(typed(BLANK_SOLUTION[:-1]))
    await board.saved()
    await expect(meadow).to_have_count(0)
    await board.drag(typed(BLANK_SOLUTION[-2:]))
    await expect(meadow).to_be_visible()
    await expect(trees.first).to_have_css("fill", "rgb(108, 174, 92)")
