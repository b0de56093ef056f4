"""Moves, puzzles, dates, times, levels and places, typed in other languages."""

import re
from datetime import UTC, date, datetime, time, timedelta
from functools import cache
from importlib.resources import files
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from railtracks_bot.locales.catalogue import Catalogue
from railtracks_bot.play.errors import RefusedError
from railtracks_bot.play.parsing.dates import read_dates, split_level, suggest_dates
from railtracks_bot.play.parsing.levels import read_levels
from railtracks_bot.play.parsing.places import places, rules_of
from railtracks_bot.play.parsing.times import read_time
from railtracks_bot.play.parsing.zones import describe_zone, read_zone, suggest_zones
from railtracks_engine.board import Board
from railtracks_engine.errors import MoveError, PuzzleError, RailTracksError
from railtracks_engine.formats import EXAMPLE, read_parts, read_puzzle
from railtracks_engine.grid import Cell
from railtracks_engine.messages import ENGLISH, Message, placeholders
from railtracks_engine.notation import read_cell, read_path, read_steps
from tests.samples import BLANK
from tools.catalogues.checks import VOCABULARIES
from tools.catalogues.sources import Sources

TODAY = date(2026, 12, 25)
NOW = datetime(2026, 12, 25, 12, tzinfo=UTC)
CODES = ["de", "es", "fr", "pt_BR"]
BOARD = Board(BLANK)


def catalogue(code, lines):
    entries = ['msgid ""\nmsgstr "Content-Type: text/plain; charset=utf-8\\n"']
    for line in lines:
        context, _, rest = line[1:].partition("] ")
        english, _, words = rest.partition(": ")
        entries.append(f'msgctxt "{context}"\nmsgid "{english}"\nmsgstr "{words}"')
    return Catalogue(code, "\n\n".join(entries).encode())


@cache
def speaking(code):
    if code == "en":
        return ENGLISH
    return Catalogue(code, (files("railtracks_bot.locales") / f"{code}.po").read_bytes())


def cases(table):
    return [
        (expected, *each.strip().split(": ", 1))
        for expected, typed in table
        for each in typed.split("|")
    ]


@pytest.mark.parametrize(
    ("english", "code", "text"),
    cases(
        [
            ("B3 right", "de: B3 rechts | de: b3Rechts | de: von B3 nach rechts | fr: B3 à droite"),
            ("B3 right 2", "es: B3 derecha 2 | es: B3 dos a la derecha | pt_BR: B3 pra direita 2"),
            ("B3 right down 2", "fr: B3 droite puis 2 fois en bas | de: B3 rechts, zwei runter"),
            ("B3 to E3", "de: B3 bis E3 | pt_BR: de B3 ate E3 | fr: de B3 jusqu’à E3"),
            ("A3 right", "fr: 3A droite | es: 3a derecha"),
            ("B3 to A3", "fr: B3 jusqu'à A3 | es: B3 hasta A3"),
            ("x D4", "es: x en D4 | es: D4 vacia | de: Kreuz auf D4 | fr: croix en D4"),
            ("x row 3", "de: x Zeile 3 | fr: x ligne 3 | pt_BR: x na linha 3"),
            ("x column A", "es: x columna A | de: leer Spalte A"),
            ("erase B3", "de: lösche B3 | de: losche B3 | de: LOESCHE B3 | de: lo\u0308sche B3"),
            ("wall B3 up", "de: Wand B3 oben | es: muro B3 arriba"),
            (
                "B3-C3",
                "fr: Relie B3 à C3 | es: une B3 y C3 | pt_BR: ligue B3 e C3 | es: de B3 a C3",
            ),
            ("x A1", "fr: croix sur A1 | en: put a cross on A1 | de: setze ein Kreuz auf A1"),
            ("x rows 1-3", "fr: x lignes 1 à 3 | es: x filas 1 a 3"),
            ("B3 right", "fr: B3 :point_right:"),
        ]
    ),
)
def test_moves(english, code, text):
    assert read_steps(text, BOARD, language=speaking(code)) == read_steps(english, BOARD)


@pytest.mark.parametrize("code", CODES)
@pytest.mark.parametrize("wasd", [False, True])
def test_english_and_single_letters_keep_their_meaning(code, wasd):
    compass = "B3 da" if wasd else "B3 en"
    for text in ("B3 right 2 down", compass, "C3 s s", "o D4", "del B3", "B3 ur", "F2 le2"):
        own = read_steps(text, BOARD, wasd=wasd, language=speaking(code))
        assert own == read_steps(text, BOARD, wasd=wasd)


@cache
def instructions():
    """Every message that is one order about one cell or two, wherever the bot says it."""
    order = re.compile(r"(Join|Drag|Lay|Place|Put|Mend|Close) [^.:]*\{(cell|other)\}\.?")
    entries = Sources(Path(__file__).parents[2]).entries.values()
    return [entry for entry in entries if order.fullmatch(entry.english[0])]


@pytest.mark.parametrize("code", ["en", *CODES])
@pytest.mark.parametrize(("one", "other"), [("A1", "B1"), ("E1", "E2"), ("D2", "D3"), ("B2", "A2")])
def test_what_the_bot_says_to_do_can_be_typed_back(code, one, other):
    language = speaking(code)
    cells = {"one": Cell.named(one), "other": Cell.named(other), "cell": Cell.named(one)}
    assert "Join {one} to {other}." in [entry.english[0] for entry in instructions()]
    for entry in instructions():
        names = [name for name, _ in placeholders(entry.english[0])]
        said = language.say(Message(entry.english[0], tuple((n, cells[n]) for n in names)))
        if "other" in names:
            typed = read_steps(said, BOARD, language=language)
            assert typed == read_steps(f"{one} to {other}", BOARD), said
        else:
            assert read_cell(said, language) == cells["cell"], said


def test_paths_and_cells():
    german = speaking("de")
    assert read_path("hoch 5 rechts 2", BOARD, language=german) == read_path("U5 R2", BOARD)
    assert read_cell("Zeile 4 Spalte C", german) == read_cell("C4")


def test_a_refusal_advises_in_the_words_of_the_language():
    with pytest.raises(MoveError) as refusal:
        read_steps("B3 rehcts", BOARD, language=speaking("de"))
    said = speaking("de").say(refusal.value.message)
    assert "rechts?" in said and "B3 rechts." in said


@pytest.mark.parametrize("code", CODES)
def test_the_example_puzzle_can_be_typed_back(code):
    language = speaking(code)
    with pytest.raises(PuzzleError) as refusal:
        read_puzzle("hello", language)
    example = re.search(r"\w+ 2 1 3 1 .* C2 DL", language.say(refusal.value.message))[0]
    assert example != EXAMPLE
    assert read_puzzle(example, language) == read_puzzle(EXAMPLE, language) == read_puzzle(EXAMPLE)
    assert read_parts(*example.split("  "), language=language) == read_puzzle(EXAMPLE)


@pytest.mark.parametrize(
    ("ago", "code", "text"),
    cases(
        [
            (0, "de: heute | fr: aujourd’hui | fr: aujourdhui | es: today"),
            (1, "de: gestern | de: 24. Dez | de: am 24. | de: Do | es: el 24 de diciembre de 2026"),
            (1, "fr: 24 dec. | fr: jeudi dernier | pt_BR: dia 24 | pt_BR: quinta-feira passada"),
            (2, "de: vor 2 Tagen | es: hace dos días | fr: avant-hier | pt_BR: há 2 dias"),
            (2, "es: hace 2 dias | es: 2 days ago | fr: il y a 2 jours | pt_BR: 2 dias atrás"),
            (24, "fr: le 1er décembre | pt_BR: 1º de dezembro | es: mar, 1 dic"),
            (123, "es: 24 ago | fr: 24 aout | pt_BR: 24 de agosto"),
            (276, "de: 24. März | de: 24 Maerz | es: 24 mar | es: mar 24 mar 2026"),
        ]
    ),
)
def test_dates(ago, code, text):
    assert read_dates(text, TODAY, speaking(code)) == [TODAY - timedelta(ago)]


@pytest.mark.parametrize("code", CODES)
def test_a_date_as_the_bot_says_it_can_be_typed_back(code):
    language = speaking(code)
    for day in (TODAY - timedelta(ago) for ago in range(0, 350, 3)):
        for said in (language.say(day), language.say(day, "long")):
            assert read_dates(said, TODAY, language) == [day], said


def test_dates_are_suggested_and_parted_from_their_level():
    german = speaking("de")
    assert suggest_dates("gest", TODAY, 5, german) == [date(2026, 12, 24)]
    assert suggest_dates("3 Ok schw", TODAY, 1, german) == [date(2026, 10, 31)]
    assert split_level("gestern Schwer", german) == ("gestern", "hard")
    assert len(read_dates("3 jui", TODAY, speaking("fr"))) == 2


@pytest.mark.parametrize(
    ("expected", "code", "text"),
    cases(
        [
            (time(9), "de: um 9 Uhr | es: a las 9 de la mañana | fr: à 9 heures | fr: 9 a"),
            (time(9, 30), "fr: 9h30 | de: 9 Uhr 30 | fr: 9 heures 30 | pt_BR: às 9h30min"),
            (time(21), "de: 9 Uhr abends | es: 9 de la noche | fr: 9h du soir | de: 9 at night"),
            (time(0), "es: 12 de la noche | pt_BR: meia noite | de: Mitternacht"),
            (time(2), "de: 2 Uhr nachts"),
            (time(0), "en: 12 in the evening | de: 12 Uhr abends | en: 12 in the morning"),
            (time(12), "en: 12 in the afternoon | es: 12 de la tarde | de: 12 Uhr mittags"),
            (time(7, 30), "en: half past 7 | en: half seven | de: halb 8 | de: um halb acht"),
            (time(8, 30), "es: 8 y media | fr: 8 heures et demie | pt_BR: oito e meia"),
            (time(20), "de: abends um 8 | fr: le soir à 8h | en: eight pm | pt_BR: à noite às 8"),
            (time(7, 45), "en: a quarter to 8 | de: dreiviertel 8 | es: las 8 menos cuarto"),
            (time(7, 45), "fr: 8h moins le quart | pt_BR: quinze para as 8 | de: Viertel vor 8"),
            (
                time(7, 25),
                "de: 5 vor halb 8 | en: twenty-five past seven | pt_BR: 7 e vinte e cinco",
            ),
            (time(12, 30), "fr: midi et demi | pt_BR: meio-dia e meia | de: halb 1 mittags"),
            (time(23, 30), "de: halb 12 nachts | es: once y media de la noche"),
            (time(11, 45), "en: quarter to 12 in the morning | en: quarter to noon"),
        ]
    ),
)
def test_times(expected, code, text):
    assert read_time(text, speaking(code)) == expected


@pytest.mark.parametrize(
    ("cause", "code", "text"),
    cases(
        [
            ("noon or midnight", "es: 12 de la mañana | de: 12 Uhr vormittags"),
            ("could not read", "en: 70 past 7 | en: half past 7:30 | de: morgens um 8 abends"),
            ("could not read", "en: 9 noon | en: half | de: 20 Uhr morgens | en: 9 to 17:00"),
        ]
    ),
)
def test_a_doubtful_time_is_refused(cause, code, text):
    with pytest.raises(RefusedError, match=cause):
        read_time(text, speaking(code))


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("en", "top 2 1 3 1 side 1 3 1 2 A A1 left B D4 down C2 DL"),
        ("en", "across 2 1 3 1 down 1 3 1 2 A row 1 B column 4 C2 DL"),
        ("en", "2 1 3 1 / 1 3 1 2 / A row 1 / B column D / row 2 column 3 DL"),
        ("en", "cols 2131 rows 1312 village A A1 left village B D4 down C2 DL"),
        ("en", "along the top 2 1 3 1, down the side 1 3 1 2, A left 1, B bottom 4, C2 ┐"),
        ("de", "oben 2 1 3 1 Seite 1 3 1 2 Bahnhof A Zeile 1 Bahnhof B Spalte 4 C2 DL"),
        ("es", "arriba 2 1 3 1 lado 1 3 1 2 A fila 1 B columna 4 C2 DL"),
        ("fr", "en haut 2 1 3 1 côté 1 3 1 2 gare A ligne 1 gare B colonne 4 C2 DL"),
        ("pt_BR", "em cima 2 1 3 1 lado 1 3 1 2 A linha 1 B coluna 4 C2 DL"),
    ],
)
def test_a_printed_puzzle_can_be_copied_as_it_looks(code, text):
    assert read_puzzle(text, speaking(code)) == read_puzzle(EXAMPLE)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("top 2 1 3 1 side 1 3 1 2 A row 9 B column 4", "no such row"),
        ("top 2 1 3 1 side 1 3 1 2 A row 1 down B column 4", "Terminal A must be"),
        ("cols 2 1 3 1 rows 1 3 1 2 hamlet A A1 left B D4 down", "word after the row counts"),
    ],
)
def test_a_miscopied_puzzle_is_told_the_real_cause(text, cause):
    with pytest.raises(PuzzleError, match=cause):
        read_puzzle(text)


@pytest.mark.parametrize(
    ("english", "code", "text"),
    cases(
        [
            ("easy-hard", "de: leicht-schwer | de: bis schwer | de: alle außer Experte"),
            ("easy-hard", "es: de facil a difícil | fr: tous sauf expert | pt_BR: até difícil"),
            ("hard, expert", "fr: difficile et plus | es: difícil y experto | de: hard, Profi"),
        ]
    ),
)
def test_levels(english, code, text):
    assert read_levels(text, speaking(code)) == read_levels(english)


@pytest.mark.parametrize(
    ("zone", "code", "text"),
    cases(
        [
            ("Europe/Vienna", "de: Österreich | de: Oesterreich | de: Wien | fr: autriche"),
            ("Europe/London", "es: Londres | pt_BR: Inglaterra | fr: Royaume-Uni | de: uk"),
            ("Europe/Madrid", "fr: Espagne | pt_BR: Valencia, Espanha"),
        ]
    ),
)
def test_places(zone, code, text):
    assert read_zone(text, speaking(code)) == zone


@pytest.mark.parametrize("code", CODES)
def test_a_zone_as_the_bot_says_it_can_be_typed_back(code):
    language = speaking(code)
    for zone in places().labels:
        said = language.say(describe_zone(zone, NOW))
        assert rules_of(read_zone(said, language)) == rules_of(zone), said


def test_places_are_named_in_the_language():
    german = speaking("de")
    assert german.say(describe_zone("Europe/Rome", NOW)) == "Rom, Italien (jetzt 13:00)"
    assert suggest_zones("Neusee", german)[0] == "Pacific/Auckland"
    with pytest.raises(RefusedError) as refusal:
        read_zone("Russland", german)
    assert "Moskau" in german.say(refusal.value.message)


@pytest.mark.parametrize("code", CODES)
@settings(max_examples=40)
@given(data=st.data())
def test_any_mix_of_its_words_is_read_or_refused(code, data):
    language = speaking(code)
    vocabulary = data.draw(st.sampled_from(VOCABULARIES))
    words = [phrase for phrase, _ in vocabulary.phrases(language)]
    word = st.sampled_from(words or ["a"]) | st.sampled_from(
        ["B3", "2", "24", "9" * 12, "mar", "-", "\ud800"]
    )
    text = data.draw(st.sampled_from(["", " ", ", "])).join(data.draw(st.lists(word, max_size=5)))
    readers = [(read_steps, BOARD), (read_dates, TODAY), (read_puzzle,), (read_time,)]
    for reader, *arguments in (*readers, (read_levels,), (read_zone,)):
        try:
            assert reader(text, *arguments, language=language) is not None
        except RailTracksError as refusal:
            assert 10 < len(language.say(refusal.message)) < 1000


def collisions(language):
    return [fault for vocabulary in VOCABULARIES for fault in vocabulary.collisions(language)]


@pytest.mark.parametrize(
    ("lines", "fault"),
    [
        (["[typed in a move] the: del"], "something else in English"),
        (["[typed in a move] the: en"], "something else in English"),
        (["[typed in a move] to: a"], "something else in English"),
        (["[typed in a move] the: das"], "something else in English"),
        (["[typed in a puzzle] the: de"], "something else in English"),
        (["[typed in a date] three: sept"], "something else in English"),
        (["[typed in a move] up: sube", "[typed in a move] down: súbe"], "also listed for 'up'"),
    ],
)
def test_a_word_with_two_meanings_is_found(lines, fault):
    (found,) = collisions(catalogue("es", lines))
    assert fault in found


@pytest.mark.parametrize("code", CODES)
def test_no_word_here_has_two_meanings(code):
    assert collisions(speaking(code)) == []
