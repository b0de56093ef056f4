from dataclasses import asdict

import pytest
from PIL import Image, ImageColor

from railtracks_renderer import Theme
from railtracks_renderer.canvas.palette import indexed
from railtracks_renderer.canvas.themes import COLOURS

TEXT_ON_GROUND = [
    *((ink, "page") for ink in ("ink", "quiet", "good", "bad", "hint", "station")),
    *((ink, "cell") for ink in ("quiet", "rail", "good", "bad", "hint", "ghost", "cursor")),
    ("fixed_rail", "fixed_cell"),
    ("good", "good_cell"),
    ("hint", "hint_cell"),
    ("rail", "recent_cell"),
]


def luminance(colour):
    levels = [level / 255 for level in ImageColor.getrgb(colour)]
    red, green, blue = (x / 12.92 if x <= 0.04045 else ((x + 0.055) / 1.055) ** 2.4 for x in levels)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@pytest.mark.parametrize("theme", Theme)
def test_text_and_rails_meet_wcag_contrast(theme):
    colours, least = asdict(COLOURS[theme]), 7 if theme is Theme.CONTRAST else 4.5
    for pair in TEXT_ON_GROUND:
        dark, light = sorted(luminance(colours[name]) + 0.05 for name in pair)
        assert light / dark >= least, pair


@pytest.mark.parametrize("theme", Theme)
def test_the_palette_keeps_every_colour_exact(theme):
    for name, colour in asdict(COLOURS[theme]).items():
        swatch = indexed(Image.new("RGB", (1, 1), colour), COLOURS[theme])
        assert swatch.convert("RGB").getpixel((0, 0)) == ImageColor.getrgb(colour), name
