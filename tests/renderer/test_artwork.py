"""The page draws the renderer's stations, trees and train."""

import re

from railtracks_renderer import Theme
from railtracks_renderer.canvas.themes import COLOURS
from tools import artwork


def test_the_pages_artwork_is_the_renderers():
    assert artwork.FILE.read_text() == artwork.script(), "Run python -m tools.artwork"


def test_the_page_has_every_colour_of_the_artwork():
    styles = artwork.FILE.with_name("board.css").read_text()
    used = set(re.findall(r"paint-\w+", artwork.script()))
    assert used == set(re.findall(r"\.(paint-\w+)", styles))
    assert f"light-dark({COLOURS[Theme.LIGHT].tree}, {COLOURS[Theme.DARK].tree})" in styles
