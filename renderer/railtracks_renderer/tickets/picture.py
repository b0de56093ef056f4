"""A ticket as a picture: the day's puzzles are stops on a line, and the stub has the totals."""

from __future__ import annotations

from io import BytesIO

from PIL import Image, ImageDraw

from railtracks_engine.grid import Side
from railtracks_engine.messages import ENGLISH, Language
from railtracks_renderer.canvas import signs, track, vehicles
from railtracks_renderer.canvas.fonts import drawable, drawable_name, font
from railtracks_renderer.canvas.stencils import CENTRE
from railtracks_renderer.canvas.themes import COLOURS, Theme
from railtracks_renderer.canvas.tiles import paint

from .ticket import Leg, Ticket, totals

_COLOURS = COLOURS[Theme.LIGHT]
_WIDTH, _LEFT, _RIGHT = 720, 40, 680
_BAND, _HOLDER, _ROW, _STUB = 96, 92, 66, 104
"""The heights of the parts, from the top."""
_STOP, _NAME, _FIGURE, _NOTE = 36, 108, 424, 444
"""Where a row's mark and name begin, its figure ends, and its note begins."""
_CORNER, _NOTCH, _VEHICLE = 28, 20, 76
_SMALLEST_TYPE = 16
_OVERSAMPLE = 2


class _Card:
    """A full-colour picture, since its cut corners need smooth transparency."""

    def __init__(self, height: int, language: Language) -> None:
        self.image = Image.new("RGB", (_WIDTH, height), _COLOURS.cell)
        self.draw, self._language = ImageDraw.Draw(self.image), language

    def write(
        self,
        text: object,
        at: tuple[int, int],
        room: int,
        size: int,
        colour: str,
        anchor: str = "lm",
    ) -> None:
        """Shrinks the text until it fits `room`. Large text is bold."""
        said, bold = drawable(self._language.say(text)), size >= 34
        while size > _SMALLEST_TYPE and font(size, bold).getlength(said) > room:
            size -= 2
        self.draw.text(at, said, colour, font(size, bold), anchor)


def draw_ticket(ticket: Ticket, language: Language = ENGLISH) -> bytes:
    """The ticket as a PNG."""
    tear = _BAND + _HOLDER + _ROW * len(ticket.legs) + 20
    card = _Card(tear + _STUB, language)
    _heading(card, ticket)
    _line(card, ticket.legs)
    _stub(card, ticket, tear)
    card.image.putalpha(_outline(card.image.size, tear))
    file = BytesIO()
    card.image.save(file, "PNG", compress_level=3)
    return file.getvalue()


def _heading(card: _Card, ticket: Ticket) -> None:
    card.draw.rectangle((0, 0, _WIDTH, _BAND), _COLOURS.station)
    card.draw.rectangle((0, _BAND - 8, _WIDTH, _BAND), _COLOURS.gold)
    card.write("RAIL TRACKS", (_LEFT, 46), 400, 46, _COLOURS.cell)
    card.write(f"#{ticket.number}", (_RIGHT, 46), 200, 46, _COLOURS.gold, "rm")
    middle = _BAND + _HOLDER // 2 + 4
    if holder := drawable_name(ticket.holder, 42, 390):
        card.write(holder, (_LEFT, middle), 390, 42, _COLOURS.ink)
    card.write(ticket.day, (_RIGHT, middle), 240, 30, _COLOURS.quiet, "rm")


def _line(card: _Card, legs: tuple[Leg, ...]) -> None:
    top, mark = _BAND + _HOLDER + _ROW // 2, 56
    x = _STOP + mark // 2
    card.draw.line((x, top, x, top + _ROW * (len(legs) - 1)), _COLOURS.grid, 8)
    for number, leg in enumerate(legs):
        y = top + number * _ROW
        if leg.figure:
            stop = [(_COLOURS.good, signs.disc(CENTRE, 0.42)), (_COLOURS.cell, signs.tick())]
            card.write(leg.figure, (_FIGURE, y), 150, 38, _COLOURS.ink, "rm")
            card.write(leg.note or "", (_NOTE, y + 2), _RIGHT - _NOTE + 16, 30, _COLOURS.quiet)
        else:
            stop = [
                (_COLOURS.faint, signs.disc(CENTRE, 0.3)),
                (_COLOURS.cell, signs.disc(CENTRE, 0.2)),
            ]
        paint(card.image, (_STOP, y - mark // 2), mark, stop)
        card.write(leg.name, (_NAME, y), 160, 36, _COLOURS.ink if leg.figure else _COLOURS.faint)


def _stub(card: _Card, ticket: Ticket, tear: int) -> None:
    card.draw.rectangle((0, tear, _WIDTH, tear + _STUB), _COLOURS.page)
    for x in range(_LEFT, _RIGHT, 24):
        card.draw.line((x, tear, x + 12, tear), _COLOURS.faint, 3)
    middle, lines = tear + _STUB // 2, totals(ticket)
    looks = ((-18, 36, _COLOURS.station), (22, 28, _COLOURS.quiet))
    for text, (down, size, colour) in zip(lines, looks, strict=False):
        card.write(text, (_LEFT, middle + down), 340, size, colour)
    straight, top = frozenset({Side.LEFT, Side.RIGHT}), middle - _VEHICLE // 2
    for x in range(_WIDTH - 4 * _VEHICLE, _WIDTH, _VEHICLE):
        paint(card.image, (x, top), _VEHICLE, track.own(straight, straight, _COLOURS))
    for place, layers in reversed(list(enumerate(vehicles.train(_COLOURS)))):
        x = _RIGHT - _VEHICLE - round(place * vehicles.COUPLING * _VEHICLE)
        paint(card.image, (x, top), _VEHICLE, layers)


def _outline(size: tuple[int, int], tear: int) -> Image.Image:
    """The card's shape: round corners, and a notch at each end of the tear."""
    width, height, y, notch = (_OVERSAMPLE * each for each in (*size, tear, _NOTCH))
    shape = Image.new("L", (width, height))
    draw = ImageDraw.Draw(shape)
    draw.rounded_rectangle((0, 0, width - 1, height - 1), _OVERSAMPLE * _CORNER, 255)
    for x in (0, width):
        draw.circle((x, y), notch, 0)
    return shape.reduce(_OVERSAMPLE)
