"""The race as a GIF: parallel tracks, and trains that arrive in the order the racers finished."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from math import log

from PIL import Image

from railtracks_engine.grid import Side
from railtracks_engine.messages import ENGLISH, Language, duration, tr
from railtracks_renderer.canvas import signs, track, vehicles
from railtracks_renderer.canvas.animation import Animation
from railtracks_renderer.canvas.fonts import drawable_name
from railtracks_renderer.canvas.palette import indexed
from railtracks_renderer.canvas.stencils import CENTRE
from railtracks_renderer.canvas.themes import COLOURS, Theme
from railtracks_renderer.canvas.tiles import Mosaic, Type

MOST_LANES = 8

_COLOURS = COLOURS[Theme.LIGHT]  # the message is public, so no one player's theme applies
_WIDTH, _MARGIN, _LANE = 540, 14, 84
_CELL, _TRACK = 60, 40  # a lane shows the middle of each cell
_BADGE, _TEXT = 36, 26  # 13 px on a phone
_NAME_LEFT, _NAME_ROOM, _TIME_ROOM = 60, 340, 116
_FINISH, _CHEQUER = 404, 10
_COUPLING = 47
_START, _STOP = 0, _WIDTH - _CELL - _COUPLING - 6  # of a train's left edge
_FRAME_MS, _START_MS, _RESULT_MS = 80, 500, 1500
_FRAMES = 32  # that the slowest train takes
_WIDEST_RATIO = 2.5  # of the slowest train's journey to the fastest's
_MEDALS = {1: _COLOURS.gold, 2: _COLOURS.fixed_cell, 3: _COLOURS.sleeper}


@dataclass(frozen=True)
class Lane:
    name: str
    seconds: int
    place: int
    """From 1. Equal times may share a place."""


def draw_race(lanes: Sequence[Lane], language: Language = ENGLISH) -> bytes:
    """A looping GIF of the first eight places. It starts on the result, for apps that show
    only a first frame."""
    if not lanes:
        raise ValueError("A race is drawn only if someone finished it.")
    lanes = sorted(lanes, key=lambda lane: (lane.place, lane.seconds))[:MOST_LANES]
    course = Mosaic((_WIDTH, 2 * _MARGIN + len(lanes) * _LANE), _CELL, _COLOURS)
    tops = range(_MARGIN, _MARGIN + len(lanes) * _LANE, _LANE)
    for lane, top in zip(lanes, tops, strict=True):
        _lay_track(course, top + _BADGE + 2)
        _write_name(course, lane, top, language)
    result = course.copy()
    for lane, top in zip(lanes, tops, strict=True):
        _write_result(result, lane, top, language)
    trains, arrivals = [_train(lane.place) for lane in lanes], _arrivals(lanes)

    def frame(number: int) -> Image.Image:
        image = course.image.copy()
        for (train, outline), top, arrival in zip(trains, tops, arrivals, strict=True):
            if number >= arrival:
                image.paste(result.image.crop((0, top, _WIDTH, top + _LANE)), (0, top))
            left = _START + (_STOP - _START) * min(number, arrival) // arrival
            image.paste(train, (left, top + _BADGE + 2 - (_CELL - _TRACK) // 2), outline)
        return image

    last = arrivals[-1]
    animation = Animation(frame(last), _RESULT_MS)
    for number in range(last + 1):
        animation.add(
            frame(number), (0, 0), {0: _START_MS, last: _RESULT_MS}.get(number, _FRAME_MS)
        )
    return animation.gif()


def _arrivals(lanes: Sequence[Lane]) -> list[int]:
    """The frame in which each train arrives: in proportion to its time, unless the times are so
    far apart that the winner would be a blur. However close, a later place arrives later."""
    times = [max(lane.seconds, 1) for lane in lanes]
    ratio = max(times) / min(times)
    squeeze = log(_WIDEST_RATIO, ratio) if ratio > _WIDEST_RATIO else 1
    frames = [round(_FRAMES * (time / max(times)) ** squeeze) for time in times]
    for at in range(1, len(lanes)):
        behind = lanes[at].place > lanes[at - 1].place
        frames[at] = max(frames[at], frames[at - 1] + behind)
    return frames


def _lay_track(sheet: Mosaic, top: int) -> None:
    straight = frozenset({Side.LEFT, Side.RIGHT})
    for left in range(0, _WIDTH, _CELL):
        box = (left, top, left + _CELL, top + _TRACK)
        sheet.put_within(box, _COLOURS.page, track.own(straight, straight, _COLOURS))
    for row in range(_TRACK // _CHEQUER):
        for column in range(2):
            x, y = _FINISH + column * _CHEQUER, top + row * _CHEQUER
            colour = _COLOURS.cell if (row + column) % 2 else _COLOURS.ink
            sheet.fill((x, y, x + _CHEQUER, y + _CHEQUER), colour)


def _write_name(sheet: Mosaic, lane: Lane, top: int, language: Language) -> None:
    sheet.put((_MARGIN, top), _COLOURS.page, [(_COLOURS.grid, signs.ring(0.48, 0.06))], _BADGE)
    if name := drawable_name(lane.name, _TEXT, _NAME_ROOM):
        style = Type(_TEXT, _COLOURS.ink, bold=True)
    else:
        name = language.say(tr("Racer {place}", place=lane.place))
        style = Type(_TEXT, _COLOURS.quiet)
    sheet.write(name, (_NAME_LEFT, top + 27), style, _NAME_ROOM)


def _write_result(sheet: Mosaic, lane: Lane, top: int, language: Language) -> None:
    badge = [
        (_MEDALS.get(lane.place, _COLOURS.ballast), signs.disc(CENTRE, 0.48)),
        (_COLOURS.ink, signs.label(str(lane.place), CENTRE, 0.68, True)),
    ]
    sheet.put((_MARGIN, top), _COLOURS.page, badge, _BADGE)
    style = Type(_TEXT, _COLOURS.ink, lane.place == 1, "right")
    time = language.say(duration(lane.seconds))
    sheet.write(time, (_WIDTH - _MARGIN, top + 27), style, _TIME_ROOM)


def _train(place: int) -> tuple[Image.Image, Image.Image]:
    """An engine and a carriage in the palette, and the mask to paste them through."""
    carriage = vehicles.carriage(_MEDALS.get(place, _COLOURS.cursor), _COLOURS)
    train = Image.new("RGBA", (_COUPLING + _CELL, _CELL))
    for left, layers in ((0, carriage), (_COUPLING, vehicles.engine(_COLOURS))):
        train.alpha_composite(vehicles.sprite(tuple(layers), _CELL, 0), (left, 0))
    outline = train.getchannel("A").convert("1", dither=Image.Dither.NONE)
    return indexed(train.convert("RGB"), _COLOURS), outline
