from random import Random

from railtracks_engine.game import Game
from railtracks_engine.moves import read_move
from railtracks_engine.puzzle import Level
from railtracks_engine.record import RECORD_BYTES, Record
from tests.bot.fakes import seeded_puzzle
from tests.engine.players import imperfect_game
from tests.samples import BLANK


def test_a_record_rebuilds_every_board_with_its_time_and_is_small():
    for seed in range(6):
        puzzle, path = seeded_puzzle(Level.EXPERT, 1 + seed % 2)
        played = imperfect_game(puzzle, path, Random(seed))
        moments = Record(played.record.text).moments(puzzle)
        assert [(moment.seconds, moment.board) for moment in moments] == played.boards
        assert len(played.record.text) < 2000


def test_the_stored_form():
    start = Game(BLANK)
    laid = start.play(read_move("lay A6 A5;cross B6"))
    trying = laid.start_pencil().play(read_move("dot C3"))
    record = Record().after(start, laid, 4).after(laid, laid, 9).after(laid, laid, 31, hinted=True)
    record = record.after(laid, trying, 40).after(trying, trying.keep_pencil(), 38)
    assert record.text == "4xB6|A5 31? 40~oC3 38"
    assert [moment.seconds for moment in record.moments(BLANK)] == [4, 31, 40, 40]


def test_moves_made_before_the_record_began_are_kept_as_untimed():
    old = Game(BLANK).play(read_move("lay A6 A5"))
    new = old.play(read_move("lay A5 A4"))
    first, second = Record().after(old, new, 70).moments(BLANK)
    assert (first.board, first.untimed) == (old.board, True)
    assert (second.board, second.untimed) == (new.board, False)


def test_a_full_record_stops_and_says_so():
    games = Game(BLANK), Game(BLANK).play(read_move("lay A6 A5 A4 A3 A2 A1"))
    record, moves = Record(), 0
    while not record.is_cut_short:
        record, moves = record.after(games[moves % 2], games[1 - moves % 2], moves), moves + 1
    assert len(record.text) <= RECORD_BYTES
    assert record.after(*games, 10**6) == record
    assert len(list(record.moments(BLANK))) == moves - 1
