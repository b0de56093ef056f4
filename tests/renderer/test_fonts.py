"""No language can put a missing-glyph box in a picture."""

import ast
from datetime import date, timedelta
from pathlib import Path

import pytest

import railtracks_renderer
from railtracks_bot.locales import all_codes, language_for
from railtracks_bot.play.dailies import DAILIES
from railtracks_engine.hints import Pattern, Technique
from railtracks_engine.messages import all_of, duration, tr, trc, trn
from railtracks_renderer import Theme
from railtracks_renderer.canvas.fonts import drawable, font
from railtracks_renderer.canvas.themes import COLOURS
from railtracks_renderer.canvas.tiles import Mosaic, Type

COLOUR = COLOURS[Theme.LIGHT]


def messages_in_pictures():
    """Every message in the renderer, but for those of alt text and text boards."""
    for file in Path(railtracks_renderer.__file__).parent.rglob("*.py"):
        if file.name == "words.py":
            continue
        for call in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            match call:
                case ast.Call(func=ast.Name("tr"), args=[english]):
                    yield tr(english.value)
                case ast.Call(func=ast.Name("trc"), args=[context, english]):
                    yield trc(context.value, english.value)
                case ast.Call(func=ast.Name("trn"), args=[one, many, _]):
                    yield from (trn(one.value, many.value, count) for count in (1, 2))


def characters_of(language):
    year = [date(2027, 1, 1) + timedelta(days=days) for days in range(0, 365, 5)]
    labels = [each.label for each in (*DAILIES.values(), *Technique, *Pattern)]
    figures = [-1_234_567_890, duration(3723), duration(10**6), all_of("abc", 2)]
    said = [language.template(message) for message in messages_in_pictures()]
    said += map(language.say, [*year, *labels, *figures])
    said += (language.say(day, "long") for day in year)
    for width in ("narrow", "abbreviated", "wide"):
        said += (
            language.month(d.month, width) + language.weekday(d.weekday(), width) for d in year
        )
    return set("".join(said))


def written(text):
    page = Mosaic((200, 50), 50, COLOUR)
    page.write(text, (0, 40), Type(30, COLOUR.ink))
    return page.png()


@pytest.mark.parametrize("code", all_codes())
def test_every_character_of_a_language_is_drawn_as_itself_or_as_a_space(code):
    characters = characters_of(language_for(code))
    assert len(characters) > 60
    for character in characters:
        drawn = drawable(character)
        assert drawn == character or (character.isspace() and drawn == " "), hex(ord(character))
        for face in (font(30, True), font(30, False)):
            assert bytes(face.getmask(drawn)) != bytes(face.getmask("\uffff")), character


def test_french_groups_digits_with_a_gap():
    assert written(language_for("fr").say(1130)) == written("1 130") != written("1130")
