from io import BytesIO

import pytest
from PIL import Image, ImageChops, ImageColor, ImageSequence

from railtracks_renderer import Theme
from railtracks_renderer.canvas.themes import COLOURS
from railtracks_renderer.races import Lane, draw_race
from tests.renderer.pictures import SHOUTED, changed_box, opened


def lanes(*times):
    return [Lane("Ada", time, 1 + sum(other < time for other in times)) for time in times]


def frames(data):
    return [frame.convert("RGB") for frame in ImageSequence.Iterator(Image.open(BytesIO(data)))]


def arrivals(*times):
    """For each lane, how many frames pass before its engine stands where it ends."""
    _, *running = frames(draw_race(lanes(*times)))
    width, height = running[0].size
    livery = Image.new("RGB", (width, height), ImageColor.getrgb(COLOURS[Theme.LIGHT].livery))
    engines = [
        ImageChops.difference(f, livery).convert("L").point([255] + [0] * 255) for f in running
    ]
    depth, found = height // len(times), []
    for lane in range(len(times)):
        strip = (0, lane * depth, width, (lane + 1) * depth)
        fronts = [frame.crop(strip).getbbox()[2] for frame in engines]
        assert fronts == sorted(fronts)
        found.append(fronts.index(fronts[-1]))
    return found


def result(name, **options):
    return opened(draw_race([Lane(name, 60, 1)], **options))


def test_twice_the_time_is_twice_the_journey():
    first, second = arrivals(60, 120)
    assert second == 2 * first


def test_a_second_behind_arrives_behind_and_a_tie_arrives_together():
    first, tied, third = arrivals(600, 600, 601)
    assert first == tied < third


def test_a_runaway_winner_is_still_seen_to_run():
    first, second, third = arrivals(0, 90, 80_000)
    assert 10 < first < second < third


def test_the_first_frame_is_the_result_and_no_train_leaves_a_trail():
    first, start, *_, last = frames(draw_race(lanes(61, 75, 130)))
    assert changed_box(first, last) is None
    assert changed_box(first, start) is not None


def test_a_crowd_is_cut_to_the_first_eight_and_stays_small():
    crowd = lanes(*range(100, 130))
    data = draw_race(crowd[::-1])
    assert data == draw_race(crowd[:8])
    assert len(data) < 300_000


@pytest.mark.parametrize("name", ["🚂 Ada ✨", "𝓐𝓭𝓪", "Ada\n", "\u202eAda", "Ada李"])
def test_what_the_font_lacks_is_left_out(name):
    assert changed_box(result(name), result("Ada")) is None


@pytest.mark.parametrize("name", ["さくら", "Дмитрий7", "محمد", "🚂", "\ud800"])
def test_a_name_that_cannot_be_written_gives_way_to_a_label(name):
    assert changed_box(result(name), result("")) is None


def test_accents_are_kept_and_the_label_is_translated():
    assert changed_box(result("Zoë"), result("Zoe"))
    assert changed_box(result(""), result("", language=SHOUTED))


def test_a_long_name_stops_short_of_the_time():
    short = result("W")
    assert changed_box(short, result("W" * 5000))[2] < 0.76 * short.width


def test_a_race_that_nobody_finished_has_no_picture():
    with pytest.raises(ValueError, match="someone finished"):
        draw_race([])
